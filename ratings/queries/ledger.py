"""A pool's ratings in memory: read as they stood at some point, and moved on period by period.

Players are keyed by their id's hex, since making a UUID for every seat would cost more than rating it.
"""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import Count, F, FilteredRelation, Func, Max, Min, Q, QuerySet, TextField

from games.models import Game as StoredGame
from games.models import Result
from games.queries.seats import has_third_seat
from ratings.models import Adjustment, Period, Pool, RatingChange
from ratings.models.figures import read_state
from ratings.systems.catalogue import SYSTEMS, converted, seed_state
from ratings.systems.interface import Event, Game, Level, Rated, State
from ratings.systems.woogles import Woogles

GAMES_IN_A_READ = 60_000
PERIODS_IN_A_READ = 500

Span = tuple[int, int] | None  # The lowest and the highest of some games' ids.


def hex_of(column: str) -> Func:
    template = "replace(%(expressions)s::text, '-', '')" if connection.vendor == "postgresql" else "%(expressions)s"
    return Func(F(column), template=template, output_field=TextField())


def games_for_two(games: QuerySet[StoredGame], span: Span) -> QuerySet[StoredGame]:
    """Those with a settled result, and their seats as `one` and `two`."""

    def in_span(*columns: str) -> Q:
        # Said of each table, as PostgreSQL does not carry a range across a join.
        return Q(**{f"{column}__range": span for column in columns}) if span else Q()

    seats = {
        name: FilteredRelation("seats", condition=Q(seats__position=position))
        for position, name in enumerate(("one", "two"))
    }
    third = has_third_seat("pk", in_span("game__id"))
    settled = Q(one__place__isnull=False, two__place__isnull=False, is_provisional=False)
    return games.annotate(**seats).filter(~third, settled, in_span("id", "one__game__id", "two__game__id"))


def read_games(
    games: QuerySet[StoredGame], group: Sequence[Any], round_: Any, system: str, span: Span = None
) -> dict[Any, list[Game]]:
    """The games to rate, in a fixed order, by the two columns of `group`. Knowing their span makes it quicker."""
    conceded: set[int] = set()
    if system == Woogles.name:  # The only one that asks.
        standing = Result.objects.filter(game__in=games, revision=F("game__revision"))
        endings = (Result.Ending.RESIGNED, Result.Ending.TIME)
        conceded = set(standing.filter(ending__in=endings).values_list("game", flat=True))
    columns = (hex_of("one__player"), hex_of("two__player"), "one__score", "two__score", "one__place", "two__place")
    rows = games_for_two(games, span).values_list("pk", "first_seat", round_, *columns, *group)
    found = defaultdict(list)
    for pk, first_seat, number, one, two, score1, score2, place1, place2, outer, inner in sorted(rows):
        if score1 is None or score2 is None:
            score1 = score2 = 0
        if first_seat:
            one, two, score1, score2, place1, place2 = two, one, score2, score1, place2, place1
        if one != two:  # Merging two players can leave one on both sides.
            result = 1.0 if place1 < place2 else 0.0 if place1 > place2 else 0.5
            found[outer, inner].append(Game(one, two, score1, score2, result, number, pk, pk in conceded))
    return dict(sorted(found.items()))


class Step(NamedTuple):
    """A period with all that is needed to rate it."""

    period: int
    day: date
    divisions: list[list[Game]]
    adjustment: tuple[str, int, str] | None = None  # The player, the rating, and whose scale that is on.


def steps_of(periods: QuerySet[Period], system: str, games_in_a_read: int = GAMES_IN_A_READ) -> Iterator[Step]:
    """In order of play, reading a bounded number of games at a time."""
    periods = periods.filter(is_withdrawn=False)
    adjusted = Adjustment.objects.filter(period__in=periods).values_list("period", hex_of("player"), "rating", "system")
    adjustments = {row[0]: row[1:] for row in adjusted}
    sized = periods.annotate(size=Count("games"), lowest=Min("games"), highest=Max("games")).order_by("played_on", "id")
    batches: list[list[Any]] = []
    room = 0
    for period in sized.values_list("id", "played_on", "size", "lowest", "highest", named=True):
        if room <= 0 or len(batches[-1]) == PERIODS_IN_A_READ:
            batches.append([])
            room = games_in_a_read
        batches[-1].append(period)
        room -= period.size
    group = ("period_game__period", "period_game__division")
    for batch in batches:
        games = StoredGame.objects.filter(period_game__period__in=[each.id for each in batch])
        played = [each for each in batch if each.size]
        span = (min(each.lowest for each in played), max(each.highest for each in played)) if played else None
        divisions = defaultdict(list)
        for (pk, _division), found in read_games(games, group, "period_game__round", system, span).items():
            divisions[pk].append(found)
        for each in batch:
            yield Step(each.id, each.played_on, divisions[each.id], adjustments.get(each.id))


def players_in(steps: Iterable[Step]) -> set[str]:
    playing = {player for step in steps for games in step.divisions for game in games for player in game[:2]}
    return playing | {step.adjustment[0] for step in steps if step.adjustment}


def earlier_than(period: Period) -> Q:
    return Q(played_on__lt=period.played_on) | Q(played_on=period.played_on, period__lt=period.pk)


@dataclass(slots=True)
class Ledger:
    system: str
    club_rules: bool = False
    states: dict[str, State] = field(default_factory=dict)
    level: Level = ()
    last_changes: dict[str, int | None] = field(default_factory=dict)

    @classmethod
    def after(cls, pool: Pool, changes: Q | None, system: str, only: Collection[str] | None = None) -> "Ledger":
        """The seeds, and on top of them the stored changes that match. `only` keeps to some players."""
        ledger, whose = cls(system, pool.club_rules), Q() if only is None else Q(player__in=only)
        seeds = pool.seeds.filter(whose).order_by("-dated", "-pk").values_list(hex_of("player"), "rating", "system")
        ledger.states = {player: seed_state(rating, source, system) for player, rating, source in seeds}
        if changes is not None:
            stored = RatingChange.objects.filter(changes, period__pool=pool)
            rows = stored.filter(whose).values_list(hex_of("player"), "exact", "before", "after")
            for player, exact, before, after in {row[0]: row for row in rows.iterator()}.values():
                ledger.states[player] = read_state(exact)
                ledger.last_changes[player] = None if before is None else after - before
            ledger.level = tuple(json.loads(stored.values_list("level", flat=True).last() or "[]"))
        return ledger

    def event(self, games: Sequence[Game], day: date) -> Event:
        return Event(games, day.toordinal(), {"club": self.club_rules})

    def rate(self, event: Event) -> Rated:
        rated = SYSTEMS[self.system].rate(self.states, event, self.level)
        self.states.update(rated.states)
        self.level = rated.level
        return rated

    def take(self, step: Step) -> dict[str, State | None]:
        """Rate a period. Return what those who moved had before it."""
        before = {player: self.states.get(player) for player in players_in([step])}
        for games in step.divisions:
            self.rate(self.event(games, step.day))
        if step.adjustment:
            player, rating, source = step.adjustment
            self.states[player] = self.adjusted(before[player], converted(rating, source, self.system))
        moved = {player: old for player, old in before.items() if self.states.get(player) is not old}
        for player, old in moved.items():
            self.last_changes[player] = round(self.states[player].rating) - round(old.rating) if old else None
        return moved

    def adjusted(self, old: State | None, rating: int) -> State:
        """It starts afresh like a seed, but keeps the career."""
        fresh = SYSTEMS[self.system].seeded(rating)
        return fresh._replace(games=old.games, day=old.day) if old else fresh
