"""Rounds as pages show them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from games.models import Seat
from tournaments.models import Entrant, Pairing, Round, RoundClock, Tournament, Unplayed
from tournaments.queries.scorecards import Scorecard


def open_pairings() -> QuerySet[Pairing]:
    """Published games that have no result."""
    return Pairing.objects.filter(is_forfeited=False, game__seats__position=0, game__seats__place__isnull=True)


@dataclass(slots=True)
class Side:
    entrant: Entrant
    starts: bool
    score: int | None = None
    place: int | None = None
    won: bool = False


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


@dataclass(slots=True)
class RoundSheet:
    round: Round
    tables: list[Table]
    unplayed: list[Unplayed]

    @property
    def missing(self) -> list[Table]:
        return [table for table in self.tables if table.is_open]

    @property
    def byes(self) -> list[Unplayed]:
        return [each for each in self.unplayed if each.kind == Unplayed.Kind.BYE]

    @property
    def entrants(self) -> list[Entrant]:
        seated = [side.entrant for table in self.tables for side in table.sides]
        return sorted([*seated, *(bye.entrant for bye in self.byes)], key=lambda entrant: entrant.player.sort_key)

    def by_name(self) -> list[dict[str, Any]]:
        """A row for each player, with the three facts that they want: table, opponent, who starts."""
        rows: dict[int, dict[str, Any]] = {
            own.entrant.pk: {"player": own.entrant.player, "table": table, "own": own, "other": other}
            for table in self.tables
            for own, other in (table.sides, table.sides[::-1])
        }
        rows |= {each.entrant_id: {"player": each.entrant.player, "unplayed": each} for each in self.unplayed}
        return [{**row, "round": self.round} for row in sorted(rows.values(), key=lambda row: row["player"].sort_key)]


def tables_of(pairings: QuerySet[Pairing]) -> list[Table]:
    seats = Seat.objects.filter(game__in=pairings.values("game")).values_list("game_id", "position", "score", "place")
    standing = {(game, position): (score, place) for game, position, score, place in seats}
    tables = []
    for pairing in pairings.select_related("first__player", "second__player", "game"):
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
    return RoundSheet(round_, tables_of(round_.pairings.all()), list(unplayed))


def mark_repeats(sheet: RoundSheet, cards: Mapping[int, Scorecard]) -> None:
    for table in sheet.tables:
        earlier = (line for line in cards[table.pairing.first_id].lines if line.round < sheet.round.number)
        table.met_in = tuple(line.round for line in earlier if line.opponent == table.pairing.second_id)


def rounds_of(tournament: Tournament) -> list[list[Round]]:
    """Each division's rounds, without their bulky pairing input."""
    rounds = Round.objects.filter(division__tournament=tournament).select_related("division").defer("paired_from")
    grouped: dict[int, list[Round]] = {}
    for round_ in rounds.order_by("division__position", "number"):
        round_.division.tournament = tournament
        grouped.setdefault(round_.division.position, []).append(round_)
    return list(grouped.values())


def running_clock(tournament: Tournament) -> RoundClock | None:
    """The clock of the latest round that is being played."""
    playing = Round.objects.filter(division__tournament=tournament, state=Round.State.PLAYING)
    return tournament.clocks.filter(number__in=playing.values("number")).order_by("number").last()


def published_sheets(tournament: Tournament, number: int | None = None) -> list[RoundSheet]:
    """That round in each division, or each one's latest."""
    published = [[each for each in rounds if each.is_published] for rounds in rounds_of(tournament)]
    return [
        round_sheet(each) for rounds in published for each in (rounds[number - 1 : number] if number else rounds[-1:])
    ]


def entrants_of(tournament: Tournament) -> QuerySet[Entrant]:
    entrants = Entrant.objects.filter(division__tournament=tournament).select_related("player", "division__tournament")
    return entrants.order_by("player__sort_name", "pk")


def by_surname(tournament: Tournament) -> list[Entrant]:
    return sorted(entrants_of(tournament), key=lambda entrant: entrant.player.sort_key)
