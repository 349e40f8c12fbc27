"""Rating players again after a merge. The caller checks permission, moves their rows, and logs."""

from django.db import transaction

from clubs.models import Player
from jobs.models import Job
from ratings.models import Pool, Rating
from ratings.services.staleness import queue_replay


@transaction.atomic
def rerate_players(*players: Player) -> list[Job]:
    """Replay every pool that these players are in. Call it before any of them is deleted."""
    rated = Rating.objects.filter(player__in=players).values_list("pool", flat=True)
    pools = Pool.objects.filter(pk__in=rated) | Pool.objects.exclude(stale_from=None)
    return [queue_replay(pool) for pool in pools.order_by("pk")]
