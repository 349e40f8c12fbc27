"""Who is here. Coming late or leaving early is normal: no forfeits, no byes, no warning."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.template.defaultfilters import floatformat
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs import names
from clubs.access import require_director
from clubs.doors import DESK
from clubs.models import Player, User
from clubs.services.visitors import add_member, enrol_visitors
from games.models import Seat
from nights.models import Attendance, Night
from nights.services.door import changing_night, log
from text.names import fold
from web.questions import YES, Question
from web.refusals import BadInput, Conflict


def attend(actor: User | None, night: Night, player: Player, *, is_newcomer: bool = False) -> Attendance:
    """The caller has the night's door open. Someone's choice of word list carries over from their last night."""
    if present := night.attendance.filter(player=player).first():
        return present
    enrol_visitors(actor, night.club, [player.pk])
    if not Player.objects.members_of(night.club).filter(pk=player.pk).exists():
        raise BadInput("unknown_player", _("That player is not a member of %(club)s.") % {"club": night.club})
    last = player.attendance.filter(night__club=night.club).order_by("night__played_on").last()
    log(actor, night, "night.arrived", name=player.name)
    return night.attendance.create(player=player, is_newcomer=is_newcomer, word_list=last.word_list if last else "")


def arrive(*, actor: User, night: Night, player: Player) -> Attendance:
    with changing_night(actor, night, by=DESK) as night:
        return attend(actor, night, player)


def add_newcomer(*, actor: User, night: Night, name: str, answer: str = "") -> Attendance:
    """A name is enough, unless it may be someone else's: `answer` then says whose. Sending it twice adds one person."""
    with changing_night(actor, night) as night:
        namesakes = Player.objects.members_of(night.club).filter(full_search_name=fold(names.tidy(name)))
        if present := night.attendance.filter(player__in=namesakes, is_newcomer=True).first():
            return present
        player, is_new = add_member(actor=actor, club=night.club, name=name, answer=answer)
        return attend(actor, night, player, is_newcomer=is_new)


@contextmanager
def changing_attendance(actor: User, night: Night) -> Iterator[Night]:
    """Once a night is closed, its attendance and fees are the director's to change."""
    with changing_night(actor, night, by=DESK, even_closed=True) as night:
        if night.closed_at:
            require_director(actor, night.club)
        yield night


def change_attendance(*, actor: User, attendance: Attendance, **changes: Any) -> None:
    """Any of `state`, `is_last_game`, `is_newcomer`, `word_list` and `fee_paid`."""
    with changing_attendance(actor, attendance.night) as night:
        rows = night.attendance.filter(pk=attendance.pk)
        before = rows.values(*changes).first() or changes
        if before != changes:
            is_back = changes.get("state") == Attendance.State.WAITING != before.get("state")
            rows.update(**changes, **({"free_since": timezone.now()} if is_back else {}))
            log(actor, night, "night.attendance", before, changes, name=str(attendance))


def untick(*, actor: User, attendance: Attendance, asks: bool = False) -> None:
    """For someone ticked off by mistake. The log keeps any fee."""
    with changing_attendance(actor, attendance.night) as night:
        if Seat.objects.filter(game__night_game__night=night, player=attendance.player_id).exists():
            raise Conflict("has_played", _("%(name)s has a game tonight.") % {"name": attendance})
        fee = night.attendance.filter(pk=attendance.pk).values_list("fee_paid", flat=True).first()
        if asks and fee:
            detail = _("%(name)s has paid %(fee)s. The note of that payment goes too.")
            facts = {"name": attendance.full_name, "fee": floatformat(fee, -2)}
            raise Question(detail % facts, {YES: _("Not here")})
        log(actor, night, "night.attendance", {"fee_paid": fee}, name=str(attendance))
        night.attendance.filter(pk=attendance.pk).delete()
