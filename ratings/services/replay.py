"""The job that rates a pool's periods in order of play."""

import itertools
from collections import defaultdict
from uuid import UUID

from games.models import Seat
from jobs.kinds import Attempt
from ratings.models import Period, Pool, Rating, RatingChange
from ratings.systems.tilehall import RatedGame, Strength, rate_division


class PoolChanged(Exception):
    """What is rated changed while the replay was computing."""


def run_replay(attempt: Attempt) -> None:
    while True:
        pool = Pool.objects.get(pk=attempt.payload["pool"])
        ratings, changes = replay(pool, attempt)
        try:
            with attempt.finishing():  # One transaction, so that readers switch to the new figures all at once.
                if Pool.objects.select_for_update().get(pk=pool.pk).revision != pool.revision:
                    raise PoolChanged
                pool.ratings.all().delete()
                RatingChange.objects.filter(period__pool=pool).delete()
                Rating.objects.bulk_create(ratings)
                RatingChange.objects.bulk_create(changes)
        except PoolChanged:
            continue
        return


def replay(pool: Pool, attempt: Attempt) -> tuple[list[Rating], list[RatingChange]]:
    strengths = {player: Strength.seeded(rating) for player, rating in pool.seeds.values_list("player", "rating")}
    changes: list[RatingChange] = []
    periods = list(pool.periods.all())
    for done, period in enumerate(periods):
        attempt.report(done / len(periods))
        for games in divisions_of(period):
            for player, after in rate_division(strengths, games, period.played_on).items():
                before = strengths.get(player)
                figures = {
                    "before": round(before.rating) if before else None,
                    "after": round(after.rating),
                    "games": after.games - (before.games if before else 0),
                }
                changes.append(RatingChange(period=period, player_id=player, **figures))
                strengths[player] = after
    last_changes = {change.player_id: change.change for change in changes}
    ratings = [
        Rating(
            pool=pool,
            player_id=player,
            rating=round(strength.rating),
            deviation=round(strength.deviation),
            games=strength.games,
            last_change=last_changes.get(player),
            last_played=strength.last_played,
        )
        for player, strength in strengths.items()
    ]
    return ratings, changes


def divisions_of(period: Period) -> list[list[RatedGame[UUID]]]:
    """The period's games for two that have scores."""
    seats = Seat.objects.filter(game__period_game__period=period, score__isnull=False).order_by("game_id", "position")
    rows = seats.values_list("game_id", "game__period_game__division", "game__first_seat", "player_id", "score")
    divisions = defaultdict(list)
    for (_game, division, first_seat), group in itertools.groupby(rows, key=lambda row: row[:3]):
        sides = [(player, score or 0) for *_rest, player, score in group]
        if len(sides) == 2:
            (starter, own), (second, other) = sides[first_seat], sides[1 - first_seat]
            divisions[division].append(RatedGame(starter, second, own - other))
    return list(divisions.values())
