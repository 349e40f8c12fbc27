"""An event as it stands, read once. Standings, the control page, printouts, prizes and pairing all follow from it.

Each part is read with one query when it is first needed, and then remembered, so make a new snapshot after a change.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from datetime import date
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar
from uuid import UUID

from django.db.models import FilteredRelation, IntegerField, Q, QuerySet, UUIDField

from tournaments.models import Division, Entrant, Pairing, PairRule, Penalty, Prize, Round, Tournament, Unplayed
from tournaments.namesakes import tell_apart, tell_from_others
from web.prepared import Prepared

Row = TypeVar("Row")


class Paired(NamedTuple):
    """A pairing with its game and both its seats. They are one row, so a result is seen whole or not at all."""

    pk: int
    round_id: int
    table: int
    first_id: int
    second_id: int
    game_id: int | None  # A draft's pairing has no game yet.
    played_on: date | None
    is_forfeited: bool
    revision: int
    first_seat: int | None
    result_revision: int | None
    is_provisional: bool | None
    score: int | None  # The first's, here and below, and then the second's.
    against: int | None
    place: int | None
    their_place: int | None


def paired_rows() -> QuerySet[Any, Any]:
    seats = {
        "one": FilteredRelation("game__seats", condition=Q(game__seats__position=0)),
        "other": FilteredRelation("game__seats", condition=Q(game__seats__position=1)),
    }
    return (
        Pairing.objects.annotate(**seats)
        .order_by()
        .values_list(
            *("pk", "round", "table", "first", "second", "game", "played_on", "is_forfeited", "revision"),
            *("game__first_seat", "game__revision", "game__is_provisional"),
            *("one__score", "other__score", "one__place", "other__place"),
        )
    )


class KindOfRow(Generic[Row]):
    """One kind of row, which can be read for an event, a division or many divisions. `division` is the path to that."""

    def __init__(self, rows: Callable[[], QuerySet[Any, Row]], division: str) -> None:
        self.rows = rows
        self.division = division
        self.of_event = Prepared(lambda pk: rows().filter(**{f"{division}__tournament": pk}), UUIDField)
        self.of_division = Prepared(lambda pk: rows().filter(**{division: pk}), UUIDField)

    def of_divisions(self, divisions: Collection[Division]) -> list[Row]:
        return list(self.rows().filter(**{f"{self.division}__in": divisions}))


DIVISIONS = Prepared(lambda pk: Division.objects.filter(tournament=pk), UUIDField)
ROUNDS = KindOfRow(lambda: Round.objects.select_related("clock").defer("paired_from"), "division")
ENTRANTS = KindOfRow(lambda: Entrant.objects.select_related("player"), "division")
GAMES = KindOfRow(paired_rows, "round__division")
GAMES_IN_A_ROUND = Prepared(lambda pk: paired_rows().filter(round=pk), IntegerField)
GAMES_OF_AN_ENTRANT = Prepared(lambda pk: paired_rows().filter(Q(first=pk) | Q(second=pk)), IntegerField)
UNPLAYED = KindOfRow(lambda: Unplayed.objects.order_by("pk"), "round__division")
PENALTIES = KindOfRow(lambda: Penalty.objects.order_by("pk"), "entrant__division")
PRIZES = KindOfRow(Prize.objects.all, "division")
PAIR_RULES = KindOfRow(PairRule.objects.all, "division")


def grouped(rows: Iterable[Row], key: Callable[[Row], Any]) -> dict[Any, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups


class StoredDivisions:
    """The rows of some divisions, which may be of many events, as for a player's career."""

    def __init__(self, divisions: Iterable[Division]) -> None:
        self.divisions = list(divisions)
        self.games_by_round: dict[int, list[Paired]] = {}
        self.known_entrants: dict[int, Entrant] = {}
        self.scorecards: dict[UUID, Any] = {}  # `standings.scorecards` keeps here what it has worked out.

    def read(self, part: KindOfRow[Row]) -> list[Row]:
        return part.of_divisions(self.divisions)

    @cached_property
    def division_by_id(self) -> dict[UUID, Division]:
        return {division.pk: division for division in self.divisions}

    def in_divisions(self, rows: list[Any]) -> dict[UUID, list[Any]]:
        """By division. A row of a division that was added after those were read is left out."""
        found: dict[UUID, list[Any]] = {pk: [] for pk in self.division_by_id}
        for row in rows:
            if division := self.division_by_id.get(row.division_id):
                type(row).division.field.set_cached_value(row, division)
                found[division.pk].append(row)
        return found

    @cached_property
    def rounds_by_division(self) -> dict[UUID, list[Round]]:
        """Without their bulky pairing input."""
        return self.in_divisions(self.read(ROUNDS))

    @property
    def plans(self) -> list[list[Round]]:
        """Each division's rounds."""
        return list(filter(None, self.rounds_by_division.values()))

    @cached_property
    def round_by_id(self) -> dict[int, Round]:
        return {round_.pk: round_ for rounds in self.rounds_by_division.values() for round_ in rounds}

    @cached_property
    def entrants_by_division(self) -> dict[UUID, list[Entrant]]:
        entrants = self.read(ENTRANTS)
        self.known_entrants |= {entrant.pk: entrant for entrant in entrants}
        return self.in_divisions(entrants)

    @cached_property
    def all_games(self) -> dict[int, list[Paired]]:
        """By round."""
        return grouped(map(Paired._make, self.read(GAMES)), lambda game: game.round_id)

    @cached_property
    def unplayed(self) -> dict[int, list[Unplayed]]:
        """By round."""
        return grouped(self.read(UNPLAYED), lambda outcome: outcome.round_id)

    @cached_property
    def penalties(self) -> dict[int, list[Penalty]]:
        """By entrant."""
        return grouped(self.read(PENALTIES), lambda penalty: penalty.entrant_id)

    @cached_property
    def prizes(self) -> dict[UUID, list[Prize]]:
        return self.in_divisions(self.read(PRIZES))

    @cached_property
    def pair_rules(self) -> dict[UUID, list[PairRule]]:
        return self.in_divisions(self.read(PAIR_RULES))


class Snapshot(StoredDivisions):
    """One event, with its namesakes told apart. `only` keeps to one division."""

    def __init__(self, tournament: Tournament, only: Division | None = None) -> None:
        super().__init__([only] if only else DIVISIONS(tournament.pk))
        self.tournament = tournament
        self.only = only
        for division in self.divisions:
            division.tournament = tournament

    def read(self, part: KindOfRow[Row]) -> list[Row]:
        rows = part.of_division(self.only.pk) if self.only else part.of_event(self.tournament.pk)
        if part is ENTRANTS:
            tell_apart(rows)  # type: ignore[arg-type]
        return rows

    @property
    def entrants(self) -> list[Entrant]:
        return [entrant for entrants in self.entrants_by_division.values() for entrant in entrants]

    def entrants_among(self, ids: Collection[int]) -> dict[int, Entrant]:
        """A page about a few players does not read the whole field. One who has just been removed is left out."""
        if lacking := set(ids) - self.known_entrants.keys():
            found = list(ENTRANTS.rows().filter(pk__in=lacking))
            tell_from_others(found)
            self.in_divisions(found)
            self.known_entrants |= {entrant.pk: entrant for entrant in found}
        return {pk: self.known_entrants[pk] for pk in ids if pk in self.known_entrants}

    def games_in(self, round_: Round) -> list[Paired]:
        """A page about the present round does not read the earlier ones."""
        if "all_games" in vars(self):
            return self.all_games[round_.pk]
        if round_.pk not in self.games_by_round:
            self.games_by_round[round_.pk] = list(map(Paired._make, GAMES_IN_A_ROUND(round_.pk)))
        return self.games_by_round[round_.pk]

    def games_of(self, entrant_id: int) -> list[Paired]:
        """Those of the published rounds, in order."""
        games = map(Paired._make, GAMES_OF_AN_ENTRANT(entrant_id))
        numbers = {pk: round_.number for pk, round_ in self.round_by_id.items() if round_.is_published}
        return sorted((game for game in games if game.round_id in numbers), key=lambda game: numbers[game.round_id])
