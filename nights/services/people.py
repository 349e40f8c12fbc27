"""Who is here. Coming late or leaving early is normal: no forfeits, no byes, no warning."""

from typing import Any

from django.db import transaction
from django.template.defaultfilters import floatformat
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs import names
from clubs.access import require_desk, require_director
from clubs.models import Player, User
from clubs.services.visitors import add_member, enrol_visitors
from games.models import Seat
from games.services.games import lock_players
from nights.models import Attendance, Night
from nights.services.locking import lock, lock_as_director, log, require_open
from nights.services.nights import rate_if_closed
from text.names import fold
from web.questions import YES, Question
from web.refusals import BadInput, Conflict


def attend(actor: User | None, night: Night, player: Player, *, is_newcomer: bool = False) -> Attendance:
    """For other services, which hold the lock. Someone's choice of word list carries over from their last night."""
    lock_players([player.pk])
    if present := night.attendance.filter(player=player).first():
        return present
    enrol_visitors(actor, night.club, [player.pk])
    if not Player.objects.members_of(night.club).filter(pk=player.pk).exists():
        raise BadInput("unknown_player", _("That player is not a member of %(club)s.") % {"club": night.club})
    last = player.attendance.filter(night__club=night.club).order_by("night__played_on").last()
    log(actor, night, "night.arrived", name=player.name)
    return night.attendance.create(player=player, is_newcomer=is_newcomer, word_list=last.word_list if last else "")


@transaction.atomic
def arrive(*, actor: User, night: Night, player: Player) -> Attendance:
    require_desk(actor, night.club)
    night = lock(night)
    require_open(night)
    return attend(actor, night, player)


@transaction.atomic
def add_newcomer(*, actor: User, night: Night, name: str, answer: str = "") -> Attendance:
    """A name is enough, unless it may be a visitor's: `answer` then says whose. Sending it twice adds one person."""
    night = lock_as_director(actor, night)
    require_open(night)
    namesakes = Player.objects.members_of(night.club).filter(full_search_name=fold(names.tidy(name)))
    if present := night.attendance.filter(player__in=namesakes, is_newcomer=True).first():
        return present
    if member := namesakes.first():
        detail = _("%(name)s is a member already. Tick them off, or add something to the newcomer's name.")
        raise Conflict("is_member", detail % {"name": member.full_name}, field="name")
    player, is_new = add_member(actor=actor, club=night.club, name=name, answer=answer)
    return attend(actor, night, player, is_newcomer=is_new)


def lock_for_attendance(actor: User, night: Night) -> Night:
    """Once a night is closed, its attendance and fees are the director's to change."""
    require_desk(actor, night.club)
    night = lock(night)
    if night.closed_at:
        require_director(actor, night.club)
    return night


@transaction.atomic
def change_attendance(*, actor: User, attendance: Attendance, **changes: Any) -> None:
    """Any of `state`, `is_last_game`, `is_newcomer`, `word_list` and `fee_paid`."""
    night = lock_for_attendance(actor, attendance.night)
    rows = night.attendance.filter(pk=attendance.pk)
    before = rows.values(*changes).first() or changes
    if before != changes:
        is_back = changes.get("state") == Attendance.State.WAITING != before.get("state")
        rows.update(**changes, **({"free_since": timezone.now()} if is_back else {}))
        log(actor, night, "night.attendance", before, changes, name=str(attendance))
        if not night.rates_newcomers and before.get("is_newcomer") != changes.get("is_newcomer"):
            rate_if_closed(night)


@transaction.atomic
def untick(*, actor: User, attendance: Attendance, asks: bool = False) -> None:
    """For someone ticked off by mistake. The log keeps any fee."""
    night = lock_for_attendance(actor, attendance.night)
    if Seat.objects.filter(game__night_game__night=night, player=attendance.player_id).exists():
        raise Conflict("has_played", _("%(name)s has a game tonight.") % {"name": attendance})
    fee = night.attendance.filter(pk=attendance.pk).values_list("fee_paid", flat=True).first()
    if asks and fee:
        detail = _("%(name)s has paid %(fee)s. The note of that payment goes too.")
        facts = {"name": attendance.player.full_name, "fee": floatformat(fee, -2)}
        raise Question(detail % facts, {YES: _("Not here")})
    log(actor, night, "night.attendance", {"fee_paid": fee}, name=str(attendance))
    attendance.delete()
