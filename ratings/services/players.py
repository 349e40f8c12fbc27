"""Rating players again when games have passed from one to another. The caller checks permission, and logs."""

from django.db import transaction
from django.db.models import F, QuerySet

from clubs.models import Player
from games.models import Game, Seat
from jobs.models import Job
from ratings.models import Pool, Rating
from ratings.queries.twins import possible_twins
from ratings.services.staleness import queue_replay
from ratings.services.twins import look_again_at, untie, untie_other_players


@transaction.atomic
def rerate_players(*players: Player) -> list[Job]:
    """Replay every pool that these players are in. Call it before any of them is deleted."""
    untie_other_players(Game.objects.filter(seats__player__in=players))
    look_again_at(possible_twins(Seat.objects.filter(player__in=players)))
    rated = Rating.objects.filter(player__in=players).values_list("pool", flat=True)
    pools = Pool.objects.filter(pk__in=rated) | Pool.objects.exclude(stale_from=None)
    return [queue_replay(pool) for pool in pools.order_by("pk")]


def pass_games(games: QuerySet[Game], old: Player, new: Player) -> None:
    """Put one player in another's seats. The caller has their event's door open, and then rates both again."""
    theirs = list(games.filter(seats__player=old).values_list("pk", flat=True))
    untie(Game.objects.filter(pk__in=theirs))  # A copy in another event still has the old player.
    Seat.objects.filter(game__in=theirs, player=old).update(player=new)
    Game.objects.filter(pk__in=theirs).update(sheet_version=F("sheet_version") + 1)
