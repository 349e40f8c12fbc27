"""Rounds as pages show them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from games.models import Seat
from tournaments.models import Division, Entrant, Pairing, Round, Tournament, Unplayed
from tournaments.namesakes import tell_apart
from tournaments.planning.queries.brackets import knockout_of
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
    met_in: tuple[int, ...] = ()

    @property
    def in_turn(self) -> list[Side]:
        return sorted(self.sides, key=lambda side: not side.starts)

    @property
    def has_result(self) -> bool:
        return self.sides[0].place is not None

    @property
    def is_provisional(self) -> bool:
        return bool(self.pairing.game and self.pairing.game.is_provisional)

    @property
    def is_open(self) -> bool:
        return self.pairing.game_id is not None and not self.has_result and not self.pairing.is_forfeited

    @property
    def was_taken_back(self) -> bool:
        return bool(self.is_open and self.pairing.game and self.pairing.game.revision)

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


def tables_of(pairings: QuerySet[Pairing]) -> list[Table]:
    # The games before their seats, so that a result saved in between never has its revision shown beside old scores.
    found = list(pairings.select_related("first__player", "second__player", "game"))
    seats = Seat.objects.filter(game__in=pairings.values("game")).values_list("game_id", "position", "score", "place")
    standing = {(game, position): (score, place) for game, position, score, place in seats.order_by()}
    tables = []
    for pairing in found:
        first_seat = pairing.game.first_seat if pairing.game else 0
        one, other = (
            Side(entrant, seat == first_seat, *standing.get((pairing.game_id or 0, seat), (None, None)))
            for seat, entrant in enumerate((pairing.first, pairing.second))
        )
        one.won, other.won = other.place == 2, one.place == 2
        tables.append(Table(pairing, (one, other)))
    return tables


def round_sheet(round_: Round) -> RoundSheet:
    unplayed = round_.unplayed.select_related("entrant__player").order_by("pk")
    sheet = RoundSheet(round_, tables_of(round_.pairings.all()), list(unplayed))
    if round_.is_in_play:
        sheet.idle = idle_entrants(sheet)
    return sheet


def idle_entrants(sheet: RoundSheet) -> list[Entrant]:
    """Those who are out of a bracket are left off, since they wait for nothing."""
    placed = {side.entrant.pk for table in sheet.tables for side in table.sides}
    placed |= {missed.entrant_id for missed in sheet.unplayed}
    here = Entrant.objects.filter(division=sheet.round.division_id, is_withdrawn=False)
    idle = set(here.values_list("pk", flat=True)) - placed
    if idle and sheet.round.traits.is_bracket:
        knockout = knockout_of(list(sheet.round.division.rounds.all()))
        idle -= knockout.out if knockout else set()
    return list(here.filter(pk__in=idle).select_related("player")) if idle else []


def mark_repeats(sheet: RoundSheet, cards: Mapping[int, Scorecard]) -> None:
    for table in sheet.tables:
        earlier = (line for line in cards[table.pairing.first_id].lines if line.round < sheet.round.number)
        table.met_in = tuple(line.round for line in earlier if line.opponent == table.pairing.second_id)


def rounds_by_division(wanted: Iterable[Division]) -> dict[Division, list[Round]]:
    """Without their bulky pairing input."""
    divisions = {division.pk: division for division in wanted}
    grouped: dict[Division, list[Round]] = {division: [] for division in divisions.values()}
    for round_ in Round.objects.filter(division__in=divisions).select_related("clock").defer("paired_from"):
        round_.division = divisions[round_.division_id]
        grouped[round_.division].append(round_)
    return grouped


def rounds_of(tournament: Tournament) -> list[list[Round]]:
    """Each division's rounds."""
    return list(filter(None, rounds_by_division(tournament.divisions.all()).values()))


def rounds_label(rounds: Sequence[Round], divisions: int) -> str:
    """Names rounds of one number, with their divisions unless all `divisions` of the event are among them."""
    label = rounds[0].title
    if len(rounds) >= divisions:
        return label
    names = ", ".join(round_.division.name for round_ in rounds)
    return f"{label} · {_('Division %(name)s') % {'name': names}}"


def present_rounds(rounds: Sequence[Round]) -> list[Round]:
    """Of one division's rounds, those that are published and wait for results, or else the latest."""
    published = [round_ for round_ in rounds if round_.is_published]
    return [round_ for round_ in published if round_.state != Round.State.CLOSED] or published[-1:]


def is_behind(round_: Round, rounds: Sequence[Round]) -> bool:
    """Whether play has moved on, while this round still waits for a slow game or a result that was taken back."""
    begun = (Round.State.PLAYING, Round.State.CLOSED)
    return round_.is_in_play and any(later.state in begun for later in rounds[round_.number :])


def current_rounds(rounds: Sequence[Round]) -> list[Round]:
    """Of one division's rounds, those that the whole field is at."""
    current = [round_ for round_ in present_rounds(rounds) if not is_behind(round_, rounds)]
    return current or [round_ for round_ in rounds if round_.is_published][-1:]


def is_ahead(round_: Round, rounds: Sequence[Round]) -> bool:
    """Whether it was published early, and has not been started while one before it is still being played."""
    earlier = rounds[: round_.number - 1]
    is_waiting = any(before.is_in_play and not is_behind(before, rounds) for before in earlier)
    return round_.state == Round.State.PUBLISHED and is_waiting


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
