"""What ratings would be. Nothing here is stored."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple
from uuid import UUID

from django.db.models import F, Q, QuerySet, Value

from clubs.models import Club, Player
from games.models import Game
from ratings.models import Period, Pool, Rating
from ratings.queries.current import period_changes, pool_of
from ratings.queries.ledger import Ledger, PeriodGames, earlier_than, players_in, steps_of
from ratings.queries.results import read_games
from ratings.systems.catalogue import DEFAULT
from ratings.systems.interface import RatedGame

# A preview rates the corrected event and then later ones, until it has rated this many games or periods.
PREVIEW_GAMES, PREVIEW_PERIODS = 5000, 150


class Estimate(NamedTuple):
    before: int | None
    after: int

    @property
    def change(self) -> int | None:
        return None if self.before is None else self.after - self.before


def estimate_ratings(
    club: Club,
    games: QuerySet[Game],
    *,
    subject: str,
    played_on: date,
    round_: str = "",
    pool: Pool | None = None,
) -> dict[UUID, Estimate]:
    """The ratings if a division or a night ended now. `round_` is the path from a game to its round's number."""
    pool = pool_of(club, pool)
    system = pool.rated_by if pool else DEFAULT
    listed = games.values_list("pk", "club", F(round_) if round_ else Value(1))
    step = PeriodGames(0, played_on, list(read_games(listed, games.values("pk")).values()))
    earlier = Q(played_on__lte=played_on) & ~Q(period__subject=subject)
    ledger = Ledger.after(pool, earlier, system, players_in([step])) if pool else Ledger(system)
    return {
        UUID(player): Estimate(round(old.rating) if old else None, round(ledger.states[player].rating))
        for player, old in ledger.take(step).items()
    }


def period_gains(subject: str) -> dict[UUID, int | None]:
    """What a rated event does to each rating, by its scores as they are now. A first rating has no gain.

    The stored changes lag behind a correction until the pool is rated again, which never happens within a preview.
    """
    gains = {player: change.change for player, change in period_changes(subject).items()}
    stale = Period.objects.filter(subject=subject, pool__stale_from__lte=F("played_on"))
    if gains and (period := stale.select_related("pool").first()):
        gains = {}
        for step in steps_of(stale):
            ledger = Ledger.after(period.pool, earlier_than(period), period.pool.rated_by, players_in([step]))
            gains |= {UUID(player): ledger.last_changes[player] for player in ledger.take(step)}
    return gains


def preview_correction(game: Game, scores: Sequence[int]) -> list[tuple[Player, int, int]]:
    """Whose rating would move if the game had these scores, by seat: now and after, the largest move first.

    It is exact unless much has been played since. Then the move as it stands at the bound is carried to today.
    """
    period = Period.objects.filter(games__game=game).select_related("pool").first()
    if period is None or len(scores) != 2:
        return []
    pool, steps, count = period.pool, [], 0
    later = Q(played_on__gt=period.played_on) | Q(played_on=period.played_on, pk__gte=period.pk)
    bounded = list(pool.periods.filter(later).values_list("pk", flat=True)[:PREVIEW_PERIODS])
    for step in steps_of(Period.objects.filter(pk__in=bounded), periods_in_a_read=10):
        steps.append(step)
        if (count := count + sum(map(len, step.divisions))) >= PREVIEW_GAMES:
            break
    if not steps:
        return []
    score1, score2 = reversed(scores) if game.first_seat else scores

    def corrected(games: Iterable[RatedGame]) -> list[RatedGame]:
        return [
            RatedGame.by_score(*rated[:2], score1, score2, rated.round, rated.id) if rated.id == game.pk else rated
            for rated in games
        ]

    old = Ledger.after(pool, earlier_than(period), pool.rated_by, players_in(steps))
    new = replace(old, states=dict(old.states))
    for step in steps:
        old.take(step)
        new.take(step._replace(divisions=list(map(corrected, step.divisions))) if step is steps[0] else step)
    moves = {
        player: move
        for player, state in new.states.items()
        if player in old.states and (move := round(state.rating) - round(old.states[player].rating))
    }
    ratings = Rating.objects.filter(pool=pool, player__in=list(map(UUID, moves))).select_related("player")
    rows = [(rating.player, rating.rating, rating.rating + moves[rating.player_id.hex]) for rating in ratings]
    return sorted(rows, key=lambda row: (-abs(row[2] - row[1]), row[0].sort_key))
