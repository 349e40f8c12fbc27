"""Locking a pool, and noting from when it must be rated again."""

from datetime import date

from django.db.models import F, Q
from django.utils.translation import gettext as _

from clubs.models import Club
from jobs.models import Job
from jobs.services import queue
from ratings.models import Pool, PoolClub
from web.refusals import BadInput

REPLAY = "ratings.replay"
CARRY_AFRESH = "ratings.carry_afresh"


def main_pool(club: Club) -> Pool:
    """A club's first pool is made when it is first needed."""
    if pool := Pool.objects.of_club(club).first():
        return pool
    Club.objects.select_for_update(no_key=True).get(pk=club.pk)
    if (pool := Pool.objects.of_club(club).first()) is None:
        pool = Pool.objects.create(club=club)
        PoolClub.objects.create(pool=pool, club=club, is_main=True)
    return pool


def check_pool(club: Club, pool: Pool | None) -> None:
    if pool and not Pool.objects.of_club(club).filter(pk=pool.pk).exists():
        raise BadInput("unknown_pool", _("That is not one of the club's rating pools."), field="pool")


def pool_to_change(club: Club, pool: Pool | None = None) -> Pool:
    check_pool(club, pool)
    return locked(pool.pk if pool else main_pool(club).pk)


def locked(pool_id: int) -> Pool:
    """Lock a pool and read it afresh. A replay that is under way will start again."""
    Pool.objects.filter(pk=pool_id).update(revision=F("revision") + 1)
    return Pool.objects.get(pk=pool_id)


def mark_stale(pool_id: int, since: date) -> None:
    locked(pool_id)
    Pool.objects.filter(Q(stale_from=None) | Q(stale_from__gt=since), pk=pool_id).update(stale_from=since)


def queue_replay(pool: Pool, since: date = date.min, *, club: Club | None = None, subject: str = "") -> Job:
    mark_stale(pool.pk, since)
    return queue(REPLAY, {"pool": pool.pk}, club_id=club.pk if club else pool.club_id, subject=subject or pool.subject)


def queue_carrying(pool: Pool, since: date) -> None:
    """For ratings that were carried out of the pool, or into it. A change from that day on may have outdated them."""
    for left, taken in pool.carried.items():
        is_back = PoolClub.objects.filter(pool=left, club=pool.club_id, is_accepted=True).exists()
        if since.isoformat() <= taken["until"] and not is_back and Pool.objects.filter(pk=left).exists():
            queue(CARRY_AFRESH, {"pool": int(left), "club": str(pool.club_id)}, club_id=pool.club_id)
    members = pool.uses.filter(is_accepted=True).values("club")
    for own in Pool.objects.exclude(carried={}).exclude(club__in=members):
        if taken := own.carried.get(str(pool.pk)):
            later = pool.periods.filter(club=own.club_id, played_on__gte=since)
            if since.isoformat() <= taken["until"] or later.exists():
                queue(CARRY_AFRESH, {"pool": pool.pk, "club": str(own.club_id)}, club_id=own.club_id)
