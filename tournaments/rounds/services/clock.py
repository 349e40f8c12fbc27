"""Pausing a round's clock, and giving or taking minutes."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.models import User
from tournaments.locking import lock_as_director, log
from tournaments.models import Round, RoundClock
from web.refusals import BadInput, Conflict

LONGEST_EXTENSION = 120


def locked_clock(actor: User, round_: Round) -> RoundClock:
    clocks = lock_as_director(actor, round_.division.tournament).clocks
    clock = clocks.filter(rounds=round_, rounds__started_at__isnull=False).first()
    if clock is None:
        raise Conflict("not_started", _("Round %(round)d has not started.") % {"round": round_.number})
    return clock


@transaction.atomic
def pause_clock(*, actor: User, round_: Round) -> None:
    clock = locked_clock(actor, round_)
    if clock.paused_at is None:
        clock.paused_at = timezone.now()
        clock.save()
        log(actor, clock.tournament, "clock.paused", about={"round": clock.number})


@transaction.atomic
def resume_clock(*, actor: User, round_: Round) -> None:
    clock = locked_clock(actor, round_)
    if clock.paused_at is not None:
        clock.paused_for += timezone.now() - clock.paused_at
        clock.paused_at = None
        clock.save()
        log(actor, clock.tournament, "clock.resumed", about={"round": clock.number})


@transaction.atomic
def extend_clock(*, actor: User, round_: Round, minutes: int) -> None:
    """Negative minutes take time off. Once time is up, added minutes count from now."""
    if not 1 <= abs(minutes) <= LONGEST_EXTENSION:
        detail = _("Add or take off from 1 to %(most)d minutes.")
        raise BadInput("bad_minutes", detail % {"most": LONGEST_EXTENSION})
    clock = locked_clock(actor, round_)
    left, change = clock.ends_at - (clock.paused_at or timezone.now()), timedelta(minutes=minutes)
    if minutes < 0 and left < -change:
        detail = _("Less than %(minutes)d minutes are left, so nothing was taken off.")
        raise Conflict("too_little_left", detail % {"minutes": -minutes})
    clock.duration += max(-left, timedelta()) + change
    clock.save()
    action = "clock.extended" if minutes > 0 else "clock.shortened"
    log(actor, clock.tournament, action, about={"round": clock.number, "minutes": abs(minutes)})
