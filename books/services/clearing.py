"""Clearing up after games that leave a night. The caller has the night's door open."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import Min, QuerySet

from clubs.models import Club
from games.models import Game
from nights.models import Night
from ratings.models import Period, PeriodGame, Pool
from ratings.services.periods import withdraw_period
from ratings.services.staleness import queue_replay


def unrate(club: Club, games: QuerySet[Game]) -> None:
    rated = PeriodGame.objects.filter(game__in=games)
    for pool, since in list(rated.order_by().values_list("period__pool").annotate(Min("period__played_on"))):
        queue_replay(Pool.objects.get(pk=pool), since, club=club)
    rated.delete()


def delete_empty_nights(club: Club, ids: Sequence[UUID]) -> None:
    """Only those that an import made, and that nobody has reopened or written about."""
    empty = Night.objects.filter(pk__in=ids, is_imported=True, note="", attendance=None).exclude(closed_at=None)
    rated = Period.objects.filter(subject__in=[night.subject for night in empty], is_withdrawn=False)
    for subject in list(rated.values_list("subject", flat=True)):
        withdraw_period(club=club, subject=subject)
    empty.delete()
