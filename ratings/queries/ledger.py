"""A pool's ratings in memory: read as they stood at some point, and moved on period by period.

Players are keyed by their id's hex, since making a UUID for every seat would cost more than rating it.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from django.db.models import F, Q, QuerySet

from ratings.models import Adjustment, Period, PeriodGame, Pool, RatingChange
from ratings.models.figures import read_state
from ratings.queries.bulk import Numbers, hex_of
from ratings.queries.results import list_games, read_games
from ratings.systems.catalogue import SYSTEMS, converted, seed_state
from ratings.systems.columns import GameColumns
from ratings.systems.interface import Event, Game, Rated, State

GAMES_IN_A_READ = 200_000
PERIODS_IN_A_READ = 500


class Step(NamedTuple):
    """A period with all that is needed to rate it."""

    period: int
    day: date
    divisions: list[GameColumns]
    adjustment: tuple[str, int, str] | None = None  # The player, the rating, and whose scale that is on.


def batches_of(
    periods: QuerySet[Period], games_in_a_read: int
) -> Iterator[tuple[dict[int, date], dict[tuple[int, int], Numbers]]]:
    """Some periods with their days, in order of play, and the ids and rounds of their games by period and division."""
    dated = list(periods.order_by("played_on", "id").values_list("id", "played_on"))
    for start in range(0, len(dated), PERIODS_IN_A_READ):
        some = dict(dated[start : start + PERIODS_IN_A_READ])
        listed = list_games(PeriodGame.objects.filter(period__in=some), ["period", "division"], F("round"))
        sizes: Counter[int] = Counter()
        for (pk, _division), table in listed.items():
            sizes[pk] += len(table)
        days, room = {}, games_in_a_read
        for number, (pk, day) in enumerate(some.items(), 1):
            days[pk], room = day, room - sizes[pk]
            if room <= 0 or number == len(some):
                yield days, {key: table for key, table in listed.items() if key[0] in days}
                days, room = {}, games_in_a_read


def steps_of(periods: QuerySet[Period], system: str, games_in_a_read: int = GAMES_IN_A_READ) -> Iterator[Step]:
    """In order of play, reading a bounded number of games at a time."""
    periods = periods.filter(is_withdrawn=False)
    adjusted = Adjustment.objects.filter(period__in=periods).values_list("period", hex_of("player"), "rating", "system")
    adjustments = {row[0]: row[1:] for row in adjusted}
    for days, listed in batches_of(periods, games_in_a_read):
        ids = PeriodGame.objects.filter(period__in=days).values("pk")
        divisions = defaultdict(list)
        for (pk, _division), games in read_games(listed, ids, system).items():
            divisions[pk].append(games)
        for pk, day in days.items():
            yield Step(pk, day, divisions.pop(pk, []), adjustments.get(pk))


def players_in(steps: Iterable[Step]) -> set[str]:
    playing = {player for step in steps for games in step.divisions for player in games.players}
    return playing | {step.adjustment[0] for step in steps if step.adjustment}


def earlier_than(period: Period) -> Q:
    return Q(played_on__lt=period.played_on) | Q(played_on=period.played_on, period__lt=period.pk)


@dataclass(slots=True)
class Ledger:
    system: str
    club_rules: bool = False
    states: dict[str, State] = field(default_factory=dict)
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
        return ledger

    def event(self, games: Sequence[Game], day: date) -> Event:
        return Event(games, day.toordinal(), {"club": self.club_rules})

    def rate(self, event: Event) -> Rated:
        rated = SYSTEMS[self.system].rate(self.states, event)
        self.states.update(rated.states)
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
