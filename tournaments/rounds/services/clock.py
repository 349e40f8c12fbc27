"""Pausing a round's clock, and giving or taking minutes."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.models import User
from tournaments.changes.door import changing, log
from tournaments.models import Round, RoundClock
from web.refusals import BadInput, Conflict

LONGEST_EXTENSION = 120


@contextmanager
def changing_clock(actor: User, round_: Round) -> Iterator[RoundClock]:
    with changing(actor, round_.division.tournament, even_finished=True) as tournament:
        clock = tournament.clocks.filter(rounds=round_, rounds__started_at__isnull=False).first()
        if clock is None:
            raise Conflict("not_started", _("Round %(round)d has not started.") % {"round": round_.number})
        yield clock


def pause_clock(*, actor: User, round_: Round) -> None:
    with changing_clock(actor, round_) as clock:
        if clock.paused_at is None:
            clock.paused_at = timezone.now()
            clock.save()
            log(actor, clock.tournament, "clock.paused", about={"round": clock.number})


def resume_clock(*, actor: User, round_: Round) -> None:
    with changing_clock(actor, round_) as clock:
        if clock.paused_at is not None:
            clock.paused_for += timezone.now() - clock.paused_at
            clock.paused_at = None
            clock.save()
            log(actor, clock.tournament, "clock.resumed", about={"round": clock.number})


def extend_clock(*, actor: User, round_: Round, minutes: int) -> None:
    """Negative minutes take time off. Once time is up, added minutes count from now."""
    if not 1 <= abs(minutes) <= LONGEST_EXTENSION:
        detail = _("Add or take off from 1 to %(most)d minutes.")
        raise BadInput("bad_minutes", detail % {"most": LONGEST_EXTENSION})
    with changing_clock(actor, round_) as clock:
        left, change = clock.ends_at - (clock.paused_at or timezone.now()), timedelta(minutes=minutes)
        if minutes < 0 and left < -change:
            detail = _("Less than %(minutes)d minutes are left, so nothing was taken off.")
            raise Conflict("too_little_left", detail % {"minutes": -minutes})
        clock.duration += max(-left, timedelta()) + change
        clock.save()
        action = "clock.extended" if minutes > 0 else "clock.shortened"
        log(actor, clock.tournament, action, about={"round": clock.number, "minutes": abs(minutes)})
