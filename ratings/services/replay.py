"""The job that rates a pool from its first stale day on.

It writes new rows beside the old under its own number, and at the end points the pool and its periods at that number.
So readers switch all at once, and a replay that dies leaves only unseen rows, which the next one sweeps away.
"""

import time
from datetime import date
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import F, Q

from jobs.kinds import Attempt
from ratings.models import Pool, Rating, RatingChange
from ratings.queries.ledger import Ledger, steps_of
from ratings.services import rows
from ratings.services.staleness import queue_carrying

SECONDS_BETWEEN_REPORTS = 0.5


class PoolChanged(Exception):
    """What is rated changed while the replay was computing, or another replay finished first."""


def run_replay(attempt: Attempt) -> None:
    while (pool := start_replay(attempt.payload["pool"])) and pool.stale_from:
        try:
            write_replay(pool, pool.stale_from, attempt)
            with attempt.finishing():
                show_replay(pool, pool.stale_from)
                queue_carrying(pool, pool.stale_from)
        except PoolChanged:
            continue
        except IntegrityError:
            if is_unchanged(pool):  # Otherwise a player was merged or erased meanwhile.
                raise
            continue
        sweep_before(pool, pool.replays_started)
        return
    with attempt.finishing():
        pass  # An earlier job took this one's changes in.


@transaction.atomic
def start_replay(pool_id: int) -> Pool | None:
    Pool.objects.filter(pk=pool_id).update(replays_started=F("replays_started") + 1)
    return Pool.objects.filter(pk=pool_id).first()


def is_unchanged(pool: Pool) -> bool:
    return Pool.objects.filter(pk=pool.pk, revision=pool.revision, replay=pool.replay).exists()


def write_replay(pool: Pool, since: date, attempt: Attempt) -> None:
    replay, periods = pool.replays_started, pool.periods.filter(played_on__gte=since)
    ledger = Ledger.after(pool, Q(played_on__lt=since) if since > date.min else None, pool.system)
    total, reported = periods.count(), time.monotonic()
    changes: list[tuple[Any, ...]] = []
    for done, step in enumerate(steps_of(periods), 1):
        moved = ledger.take(step)
        day = step.day.isoformat()
        for player, old in moved.items():
            new = ledger.states[player]
            before, games = (round(old.rating), new.games - old.games) if old else (None, new.games)
            games = 0 if step.adjustment else games
            changes.append((replay, step.period, player, day, before, games, *rows.figures(new)))
        if len(changes) >= rows.ROWS_IN_A_WRITE:
            rows.insert(RatingChange, rows.CHANGE, changes)
            changes = []
        if time.monotonic() - reported > SECONDS_BETWEEN_REPORTS:
            attempt.report(done / (max(total, done) + 1))
            reported = time.monotonic()
            if not is_unchanged(pool):
                raise PoolChanged
    rows.insert(RatingChange, rows.CHANGE, changes)
    ratings = [
        rows.rating_row(replay, pool.pk, player, state, ledger.last_changes.get(player))
        for player, state in ledger.states.items()
    ]
    rows.insert(Rating, rows.RATING, ratings)


def show_replay(pool: Pool, since: date) -> None:
    unchanged = Pool.objects.filter(pk=pool.pk, revision=pool.revision, replay=pool.replay)
    if not unchanged.update(replay=pool.replays_started, rated_by=pool.system, stale_from=None):
        raise PoolChanged
    pool.periods.filter(is_withdrawn=True).delete()
    pool.periods.filter(played_on__gte=since).update(replay=pool.replays_started)


def sweep_before(pool: Pool, replay: int) -> None:
    """No replay with a lower number can be shown any more."""
    rows.sweep(Rating.of_any_replay.filter(pool=pool, replay__lt=replay))
    rows.sweep(
        RatingChange.of_any_replay.filter(period__pool=pool, replay__lt=replay).exclude(replay=F("period__replay"))
    )
