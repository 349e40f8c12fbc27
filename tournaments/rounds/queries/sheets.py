"""Rounds as pages show them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import DEFAULT_DB_ALIAS
from django.db.models import QuerySet
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from tournaments.models import Entrant, Pairing, Round, Tournament, Unplayed
from tournaments.namesakes import tell_apart
from tournaments.snapshot import Paired
from tournaments.standings.scorecards import Scorecard


@dataclass(slots=True)
class Side:
    entrant: Entrant
    starts: bool
    score: int | None = None
    place: int | None = None
    won: bool = False

    @property
    def turn(self) -> str:
        return _("first") if self.starts else _("second")


@dataclass(slots=True)
class Table:
    pairing: Pairing
    sides: tuple[Side, Side]
    revision: int = 0  # Of its result.
    is_provisional: bool = False
    met_in: tuple[int, ...] = ()

    @property
    def in_turn(self) -> list[Side]:
        return sorted(self.sides, key=lambda side: not side.starts)

    @property
    def has_result(self) -> bool:
        return self.sides[0].place is not None

    @property
    def is_open(self) -> bool:
        return self.pairing.game_id is not None and not self.has_result and not self.pairing.is_forfeited

    @property
    def was_taken_back(self) -> bool:
        return bool(self.is_open and self.revision)

    @property
    def is_awaited(self) -> bool:
        return self.is_open or self.is_provisional


@dataclass(slots=True)
class RoundSheet:
    round: Round
    tables: list[Table]
    unplayed: list[Unplayed]
    idle: Sequence[Entrant] = ()  # Those who are here with neither a game nor a bye, such as one who has come back.
    is_ahead: bool = False
    is_behind: bool = False  # Then it holds only the tables that are still awaited.

    @property
    def awaited(self) -> list[Table]:
        return [table for table in self.tables if table.is_awaited]

    @property
    def missing(self) -> list[Table]:
        return [table for table in self.tables if table.is_open]

    @property
    def byes(self) -> list[Unplayed]:
        return [missed for missed in self.unplayed if missed.kind == Unplayed.Kind.BYE]

    @property
    def without_a_game(self) -> list[tuple[Entrant, str]]:
        """Everyone who has no game to play, with what to say in its place."""
        missed = [(missed.entrant, capfirst(str(missed.get_kind_display()))) for missed in self.unplayed]
        return missed + [(entrant, _("No game")) for entrant in self.idle]

    @property
    def entrants(self) -> list[Entrant]:
        playing = [side.entrant for table in self.tables for side in table.sides]
        return [*playing, *(missed.entrant for missed in self.unplayed), *self.idle]

    def rows(self) -> list[dict[str, Any]]:
        """A row for each player, with the three facts that they want: table, opponent, who starts."""
        rows: dict[int, dict[str, Any]] = {
            own.entrant.pk: {"entrant": own.entrant, "table": table, "own": own, "other": other}
            for table in self.tables
            for own, other in (table.sides, table.sides[::-1])
        }
        rows |= {entrant.pk: {"entrant": entrant, "instead": told} for entrant, told in self.without_a_game}
        return [{**row, "player": row["entrant"].player, "round": self.round} for row in rows.values()]


# The fields of a pairing that a snapshot has, in the model's order. The others are read if anything asks for them.
KNOWN = ("id", "round_id", "table", "first_id", "second_id", "game_id", "played_on", "is_forfeited", "revision")


def table_from(game: Paired, round_: Round, first: Entrant, second: Entrant) -> Table:
    pairing = Pairing.from_db(DEFAULT_DB_ALIAS, KNOWN, game[: len(KNOWN)])
    pairing._state.fields_cache.update(round=round_, first=first, second=second)
    one = Side(first, not game.first_seat, game.score, game.place, won=game.their_place == 2)
    other = Side(second, bool(game.first_seat), game.against, game.their_place, won=game.place == 2)
    return Table(pairing, (one, other), game.result_revision or 0, bool(game.is_provisional))


def mark_repeats(sheet: RoundSheet, cards: Mapping[int, Scorecard]) -> None:
    for table in sheet.tables:
        earlier = (line for line in cards[table.pairing.first_id].lines if line.round < sheet.round.number)
        table.met_in = tuple(line.round for line in earlier if line.opponent == table.pairing.second_id)


def rounds_label(rounds: Sequence[Round], divisions: int) -> str:
    """Names rounds of one number, with their divisions unless all `divisions` of the event are among them."""
    label = rounds[0].title
    if len(rounds) >= divisions:
        return label
    names = ", ".join(round_.division.name for round_ in rounds)
    return f"{label} · {_('Division %(name)s') % {'name': names}}"


@dataclass(frozen=True, slots=True)
class SameRound:
    """One round's sheets in the divisions that are at it, to be shown under one heading."""

    sheets: list[RoundSheet]
    label: str

    @property
    def is_ahead(self) -> bool:
        return self.sheets[0].is_ahead

    @property
    def is_behind(self) -> bool:
        return self.sheets[0].is_behind

    @property
    def tables(self) -> list[Table]:
        tables = (table for sheet in self.sheets for table in sheet.tables)
        return sorted(tables, key=lambda table: table.pairing.table)

    @property
    def rows(self) -> list[dict[str, Any]]:
        rows = (row for sheet in self.sheets for row in sheet.rows())
        return sorted(rows, key=lambda row: row["player"].sort_key)


def by_round(sheets: Sequence[RoundSheet], divisions: int) -> list[SameRound]:
    """`divisions` is how many the event has."""
    grouped = defaultdict(list)
    for sheet in sheets:
        grouped[sheet.is_behind, sheet.is_ahead, sheet.round.number].append(sheet)
    return [
        SameRound(same, rounds_label([sheet.round for sheet in same], divisions))
        for _order, same in sorted(grouped.items())
    ]


def entrants_of(tournament: Tournament) -> QuerySet[Entrant]:
    entrants = Entrant.objects.filter(division__tournament=tournament).select_related("player", "division__tournament")
    return entrants.order_by("player__sort_name", "pk")


def by_surname(tournament: Tournament) -> list[Entrant]:
    tell_apart(entrants := list(entrants_of(tournament)))
    return sorted(entrants, key=lambda entrant: entrant.player.sort_key)
