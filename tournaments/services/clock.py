"""Pausing and extending a round's clock."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.models import User
from clubs.refusals import BadInput, Conflict
from tournaments.models import RoundClock, Tournament
from tournaments.services.locking import lock_as_director, log

LONGEST_EXTENSION = 120


def locked_clock(actor: User, tournament: Tournament, number: int) -> RoundClock:
    clock = lock_as_director(actor, tournament).clocks.filter(number=number).first()
    if clock is None:
        raise Conflict("not_started", _("Round %(round)d has not started.") % {"round": number})
    return clock


@transaction.atomic
def pause_clock(*, actor: User, tournament: Tournament, number: int) -> None:
    clock = locked_clock(actor, tournament, number)
    if clock.paused_at is None:
        clock.paused_at = timezone.now()
        clock.save()
        log(actor, tournament, "clock.paused", about={"round": number})


@transaction.atomic
def resume_clock(*, actor: User, tournament: Tournament, number: int) -> None:
    clock = locked_clock(actor, tournament, number)
    if clock.paused_at is not None:
        clock.paused_for += timezone.now() - clock.paused_at
        clock.paused_at = None
        clock.save()
        log(actor, tournament, "clock.resumed", about={"round": number})


@transaction.atomic
def extend_clock(*, actor: User, tournament: Tournament, number: int, minutes: int) -> None:
    """Once time is up, the minutes count from now."""
    if not 1 <= minutes <= LONGEST_EXTENSION:
        raise BadInput("bad_minutes", _("Add from 1 to %(most)d minutes.") % {"most": LONGEST_EXTENSION})
    clock = locked_clock(actor, tournament, number)
    overrun = max((clock.paused_at or timezone.now()) - clock.ends_at, timedelta())
    clock.duration += overrun + timedelta(minutes=minutes)
    clock.save()
    log(actor, tournament, "clock.extended", about={"round": number, "minutes": minutes})
