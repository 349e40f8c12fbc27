"""An association's say in which of its clubs' events are rated."""

from collections.abc import Collection

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import require_director
from clubs.models import Club, User
from jobs.models import Job
from ratings.models import Period, Pool, PoolClub
from ratings.queries.associations import shared_by
from ratings.queries.waiting import answers_to, periods_of_event, stamp_of, to_look_at, with_stamps
from ratings.services.joining import take_history
from ratings.services.moving import move_periods
from ratings.services.staleness import locked, main_pool, queue_replay
from web.numbers import number_in
from web.refusals import BadInput, Conflict


def locked_pools(actor: User, association: Club) -> list[Pool]:
    require_director(actor, association)
    if not (pools := [locked(pool.pk) for pool in shared_by(association)]):
        raise Conflict("no_association", _("Invite a club first."))
    return pools


@transaction.atomic
def require_approval(*, actor: User, association: Club, is_required: bool) -> None:
    """What counts already stays. When it is no longer required, whatever waits counts, but not what was sent back."""
    pools = locked_pools(actor, association)
    if shared_by(association).exclude(needs_approval=is_required).update(needs_approval=is_required):
        audit.record(actor, association, "approval.required" if is_required else "approval.dropped")
        # From now on the officer is shown any correction to what counts already.
        counted = Period.objects.filter(pool__in=pools, hold="").exclude(club=association)
        counted.update(approved_at=timezone.now() if is_required else None)
    if not is_required:
        waiting = Period.objects.filter(pool__in=pools, hold=Period.Hold.WAITING, is_withdrawn=False)
        decide(actor, association, list(waiting.select_related("club", "pool")), hold="")
        for use in PoolClub.objects.filter(pool__in=pools, waiting_history__isnull=False).select_related(
            "club", "pool"
        ):
            take_history(actor, use)


def as_seen(actor: User, association: Club, seen: Collection[str]) -> list[Period]:
    if not seen:
        require_director(actor, association)
        raise BadInput("nothing_ticked", _("Tick an event first."))
    periods = Period.objects.filter(pool__in=locked_pools(actor, association), is_withdrawn=False)
    chosen = periods.filter(pk__in=[number_in(stamp.partition(":")[0]) or 0 for stamp in seen]).exclude(
        club=association
    )
    found = list(with_stamps(chosen).select_related("club", "pool"))
    if set(map(stamp_of, found)) != set(seen):
        raise Conflict("stale_page", _("An event has changed since this page was opened. Look again."))
    return found


@transaction.atomic
def approve_events(*, actor: User, association: Club, seen: Collection[str]) -> list[Job]:
    """All or none. Each is rated on the date when it was played."""
    periods = as_seen(actor, association, seen)
    Period.objects.filter(pk__in=[period.pk for period in periods]).update(approved_at=timezone.now())
    return decide(actor, association, periods, hold="")


@transaction.atomic
def send_back(*, actor: User, association: Club, seen: Collection[str], reason: str) -> list[Job]:
    """They do not count until they are approved, which their club asks for by sending them again."""
    periods = as_seen(actor, association, seen)
    if to_look_at(association).filter(pk__in=[period.pk for period in periods]).count() < len(periods):
        raise Conflict("stale_page", _("An event has changed since this page was opened. Look again."))
    if not reason.strip():
        raise BadInput("reason_missing", _("Say what the club should put right."), field="reason")
    return decide(actor, association, periods, hold=Period.Hold.SENT_BACK, reason=reason.strip())


@transaction.atomic
def send_again(*, actor: User, club: Club, subject: str) -> None:
    """For an event that was sent back. It counts at once where no officer is waiting to look at it any more."""
    require_director(actor, club)
    held = periods_of_event(club, subject).exclude(hold="")
    for pool_id in sorted(set(held.values_list("pool", flat=True))):
        pool = locked(pool_id)
        if not answers_to(club, pool_id):
            periods = list(held.filter(pool=pool))
            move_periods(periods, main_pool(club), club)
        elif periods := list(held.filter(pool=pool, hold=Period.Hold.SENT_BACK)):
            hold = Period.Hold.WAITING if pool.needs_approval else ""
            Period.objects.filter(pk__in=[period.pk for period in periods]).update(hold=hold)
            if not hold:
                queue_replay(pool, min(period.played_on for period in periods), club=club, subject=subject)
        if periods:
            audit.record(
                actor, club, "period.sent_again", subject=subject, about={"date": periods[0].played_on.isoformat()}
            )


def decide(actor: User, association: Club, periods: list[Period], *, hold: str, reason: str = "") -> list[Job]:
    changing = [period for period in periods if period.hold != hold]
    Period.objects.filter(pk__in=[period.pk for period in changing]).update(hold=hold, hold_reason=reason)
    action = "period.sent_back" if hold else "period.approved"
    for period in changing:
        about = {"date": period.played_on.isoformat()}
        audit.record(None, period.club, action, subject=period.subject, about=about, reason=reason)
        # Only the club's own log has the reason, which may name one of its players.
        whose = {**about, "club": period.club.name}
        audit.record(actor, association, action, subject=period.pool.subject, about=whose)
    return [
        queue_replay(pool, min(period.played_on for period in changing if period.pool == pool))
        for pool in {period.pool for period in changing}
    ]
