"""A pool's ratings in memory: read as they stood at some point, and moved on period by period.

Players are keyed by their id's hex, as the rating systems take names.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet

from ratings.models import Adjustment, Period, PeriodGame, Pool, RatingChange
from ratings.models.figures import read_state
from ratings.queries.results import read_games
from ratings.systems.catalogue import SYSTEMS, seed_state
from ratings.systems.interface import Rated, RatedEvent, RatedGame, State

PERIODS_IN_A_READ = 100


class SetRating(NamedTuple):
    player: str
    rating: int
    system: str  # Whose scale it is on.
    exact: str  # As in `Adjustment`.
    previous: str


class PeriodGames(NamedTuple):
    """A period with all that is needed to rate it."""

    period: int
    day: date
    divisions: list[list[RatedGame]]
    adjustment: SetRating | None = None


def steps_of(
    periods: QuerySet[Period], periods_in_a_read: int = PERIODS_IN_A_READ, *, though_held: Collection[Period] = ()
) -> Iterator[PeriodGames]:
    """In order of play, reading a few periods at a time so that memory stays small."""
    periods = periods.filter(Q(hold="") | Q(pk__in=[period.pk for period in though_held]), is_withdrawn=False)
    adjusted = Adjustment.objects.filter(period__in=periods).values_list(
        "period", "player", "rating", "system", "exact", "previous"
    )
    adjustments = {period: SetRating._make((player.hex, *figures)) for period, player, *figures in adjusted}
    dated = list(periods.order_by("played_on", "id").values_list("id", "played_on"))
    for start in range(0, len(dated), periods_in_a_read):
        days = dict(dated[start : start + periods_in_a_read])
        rows = PeriodGame.objects.filter(period__in=days)
        listed = [
            (game, (period, division), round_)
            for game, period, division, round_ in rows.values_list("pk", "period", "division", "round")
        ]
        divisions = defaultdict(list)
        for (period, _division), games in read_games(listed, rows.values("pk")).items():
            divisions[period].append(games)
        for period, day in days.items():
            yield PeriodGames(period, day, divisions[period], adjustments.get(period))


def players_in(steps: Iterable[PeriodGames]) -> set[str]:
    games = (game for step in steps for division in step.divisions for game in division)
    playing = {player for game in games for player in (game.first, game.second)}
    return playing | {step.adjustment.player for step in steps if step.adjustment}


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
        seeds = pool.seeds.filter(whose).order_by("-dated", "-pk").values_list("player", "rating", "system")
        ledger.states = {player.hex: seed_state(rating, source, system) for player, rating, source in seeds}
        if changes is not None:
            stored = RatingChange.objects.filter(changes, period__pool=pool)
            rows = stored.filter(whose).values_list("player", "exact", "before", "after")
            for player, exact, before, after in {row[0]: row for row in rows.iterator()}.values():
                ledger.states[player.hex] = read_state(exact)
                ledger.last_changes[player.hex] = None if before is None else after - before
        return ledger

    @classmethod
    def now(cls, pool: Pool) -> "Ledger":
        """As the pool will stand once any replay that is due has been made."""
        if pool.stale_from is None:
            states = {player.hex: read_state(exact) for player, exact in pool.ratings.values_list("player", "exact")}
            return cls(pool.system, pool.club_rules, states)
        ledger, steps = replay_from(pool, pool.stale_from)
        for step in steps:
            ledger.take(step)
        return ledger

    def event(self, games: Sequence[RatedGame], day: date) -> RatedEvent:
        return RatedEvent(games, day.toordinal(), {"club": self.club_rules})

    def rate(self, event: RatedEvent) -> Rated:
        rated = SYSTEMS[self.system].rate(self.states, event)
        self.states.update(rated.states)
        return rated

    def take(self, step: PeriodGames) -> dict[str, State | None]:
        """Rate a period. Return what those who moved had before it."""
        before = {player: self.states.get(player) for player in players_in([step])}
        for games in step.divisions:
            self.rate(self.event(games, step.day))
        if step.adjustment:
            self.states[step.adjustment.player] = self.adjusted(before[step.adjustment.player], step.adjustment)
        moved = {player: old for player, old in before.items() if self.states.get(player) is not old}
        for player, old in moved.items():
            self.last_changes[player] = round(self.states[player].rating) - round(old.rating) if old else None
        return moved

    def adjusted(self, old: State | None, given: SetRating) -> State:
        """One that is set by hand starts afresh like a seed, but keeps the career."""
        if given.exact:
            return self.carried(old, given)
        fresh = seed_state(given.rating, given.system, self.system)
        return fresh._replace(games=old.games, day=old.day) if old else fresh

    def carried(self, old: State | None, given: SetRating) -> State:
        """It goes on just as it was. A change is added to the player's rating here, so games in between still count."""
        new = self.on_own_scale(read_state(given.exact), given.system)
        if old is None or not given.previous:
            return new
        if given.previous == Adjustment.NEWCOMER:  # Each list has a first estimate, and they weigh by their games.
            games = old.games + new.games
            rating = new.rating + (old.rating - new.rating) * old.games / (games or 1)
        else:
            previous = self.on_own_scale(read_state(given.previous), given.system)
            # The association started from a rounded figure, and the fraction that it dropped is no game's doing.
            gained_here = 0 if round(old.rating) == round(previous.rating) else old.rating - previous.rating
            rating, games = new.rating + gained_here, new.games + (old.games - previous.games)
        if games > new.games:  # The association's figure knows nothing of the games here.
            new = new._replace(deviation=min(new.deviation, old.deviation))
        return new._replace(rating=rating, games=games, day=max(new.day or 0, old.day or 0) or None)

    def on_own_scale(self, state: State, system: str) -> State:
        if system == self.system:
            return state
        return seed_state(round(state.rating), system, self.system)._replace(games=state.games, day=state.day)


def replay_from(pool: Pool, day: date, as_if: Collection[Period] = ()) -> tuple[Ledger, Iterator[PeriodGames]]:
    """The ledger as it stood before a day, and the periods from then on.

    The periods `as_if` count too, although they are held, or are in another pool.
    """
    ledger = Ledger.after(pool, Q(played_on__lt=day), pool.system)
    periods = Period.objects.filter(Q(pool=pool) | Q(pk__in=[period.pk for period in as_if]), played_on__gte=day)
    return ledger, steps_of(periods, though_held=as_if)


class Milepost(NamedTuple):
    """A player's state after a period that moved it."""

    day: date
    state: State
    period: int


def histories_in(pool: Pool, players: Collection[UUID], as_if: Collection[Period] = ()) -> dict[UUID, list[Milepost]]:
    """As they will be once any due replay has been made."""
    histories, by_hex = defaultdict(list), {player.hex: player for player in players}
    since = min([pool.stale_from or date.max, *(period.played_on for period in as_if)])
    changes = RatingChange.objects.filter(played_on__lt=since, period__pool=pool, player__in=players)
    for player, day, exact, period in changes.values_list("player", "played_on", "exact", "period"):
        histories[player].append(Milepost(day, read_state(exact), period))
    if since < date.max:
        ledger, steps = replay_from(pool, since, as_if)
        for step in steps:
            for moved in ledger.take(step).keys() & by_hex.keys():
                histories[by_hex[moved]].append(Milepost(step.day, ledger.states[moved], step.period))
    return dict(histories)
