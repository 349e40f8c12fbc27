"""Ratings' part in merging and erasing players. The caller checks permission, moves the seats, and logs."""

from django.db import transaction

from clubs.models import Player
from jobs.models import Job
from ratings.models import Adjustment, NationalRating, Pool, Rating, Seed
from ratings.services.staleness import queue_replay


@transaction.atomic
def rerate_players(*players: Player) -> list[Job]:
    """Replay every pool that these players are in. Call it before any of them is deleted."""
    rated = Rating.objects.filter(player__in=players).values_list("pool", flat=True)
    pools = Pool.objects.filter(pk__in=rated) | Pool.objects.exclude(stale_from=None)
    return [queue_replay(pool) for pool in pools.order_by("pk")]


@transaction.atomic
def merge_ratings(*, keep: Player, drop: Player) -> list[Job]:
    """Give `keep` what `drop` had, and re-rate. Where both have a seed, the earlier counts."""
    jobs = rerate_players(keep, drop)
    Seed.objects.filter(player=drop).update(player=keep)
    Adjustment.objects.filter(player=drop).update(player=keep)
    listed = keep.national_ratings.values("national_list")
    NationalRating.objects.filter(player=drop).exclude(national_list__in=listed).update(player=keep)
    return jobs


@transaction.atomic
def erase_ratings(*, player: Player) -> list[Job]:
    """Drop the national ratings, which would say who it was, and re-rate. Games that stay still count for opponents."""
    player.national_ratings.all().delete()
    return rerate_players(player)
