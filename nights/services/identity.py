"""Putting it right when the wrong member was ticked off."""

from uuid import UUID

from django.utils.translation import gettext as _

from clubs.models import AuditEntry, Player, User
from clubs.services.players import locked_member
from clubs.services.visitors import person_instead
from games.models import Game
from nights.models import Attendance, Night
from nights.services.door import changing_night, log
from ratings.services.players import pass_games, rerate_players
from ratings.services.unused_players import delete_unused
from web.refusals import Conflict

REASSIGNED = "night.reassigned"


def give_place(night: Night, attendance: int, old: Player, new: Player, *, is_newcomer: bool) -> None:
    if night.attendance.filter(player=new).exists():
        raise Conflict("here_already", _("%(name)s is ticked off already.") % {"name": new.full_name}, field="member")
    if not night.attendance.filter(pk=attendance, player=old).update(player=new, is_newcomer=is_newcomer):
        raise Conflict("stale_page", _("That has changed since this page was opened. Look again."))
    pass_games(Game.objects.filter(night_game__night=night), old, new)
    rerate_players(old, new)


def reassign_attendance(
    *, actor: User, attendance: Attendance, member: Player | None = None, name: str = "", was: UUID | None = None
) -> None:
    """Give someone's games and fee of that night to whoever really came. `was` is the player whom the page showed."""
    with changing_night(actor, attendance.night, even_closed=True) as night:
        if was not in (None, attendance.player_id):
            raise Conflict("stale_page", _("That has changed since this page was opened. Look again."))
        old, new = attendance.player, person_instead(actor, night.club, member, name)
        give_place(night, attendance.pk, old, new, is_newcomer=member is None)
        before = {"attendance": attendance.pk, "is_newcomer": attendance.is_newcomer}
        log(
            actor,
            night,
            REASSIGNED,
            before,
            player=new.pk,
            name=new.name,
            was=old.pk,
            other=old.name,
            is_new=not member,
        )


def undo_reassigning(actor: User, entry: AuditEntry) -> None:
    night = entry.club.nights.filter(pk=entry.subject.partition(":")[2]).first()
    found = Player.objects.in_bulk([entry.about["player"], entry.about["was"]])
    if night is None or len(found) < 2:
        raise Conflict("not_undoable", _("This kind of change cannot be undone."))
    with changing_night(actor, night, even_closed=True) as night:
        new, old = (found[UUID(entry.about[key])].as_merged() for key in ("player", "was"))
        give_place(night, old=new, new=locked_member(night.club, old), **entry.before)
        if entry.about["is_new"]:
            delete_unused(night.club, {UUID(entry.about["player"])})
