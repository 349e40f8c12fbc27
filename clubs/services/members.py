"""What a club keeps about its members. The log says that it changed, but never holds it."""

from datetime import date
from decimal import Decimal
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import require_director
from clubs.mail.kept import follow_member
from clubs.models import Club, Dues, Membership, Player, User
from clubs.services.players import locked_member
from web.refusals import BadInput


@transaction.atomic
def change_membership(*, actor: User, club: Club, player: Player, **details: Any) -> None:
    """Any fields of `Membership`. Leaving is a `left_on`, and coming back is none."""
    require_director(actor, club)
    player = locked_member(club, player)
    rows = club.memberships.filter(player=player)
    before = rows.values().get()
    after = {**before, **details}
    if after["left_on"] and after["joined_on"] and after["left_on"] < after["joined_on"]:
        raise BadInput("left_before_joining", _("Nobody can leave before they joined."), field="left_on")
    if after != before:
        rows.update(**details, is_edited=True)
        if after["email"] != before["email"]:
            follow_member(club, player, before["email"], after["email"])
        action = "member.left" if after["left_on"] and not before["left_on"] else "member.changed"
        audit.record(actor, club, action, about={"player": player.pk, "name": player.full_name})


@transaction.atomic
def record_dues(*, actor: User, club: Club, player: Player, amount: Decimal, paid_on: date, until: date) -> None:
    """Sending it twice records it once."""
    require_director(actor, club)
    player = locked_member(club, player)
    if club.dues.get_or_create(player=player, amount=amount, paid_on=paid_on, until=until)[1]:
        audit.record(actor, club, "dues.changed", about={"player": player.pk, "name": player.full_name})


@transaction.atomic
def remove_dues(*, actor: User, dues: Dues) -> None:
    require_director(actor, dues.club)
    about = {"player": dues.player_id, "name": dues.player.full_name}
    audit.record(actor, dues.club, "dues.changed", about=about, before={"amount": dues.amount, "until": dues.until})
    dues.delete()


@transaction.atomic
def keep_restored_member(*, actor: User, member: Membership) -> None:
    """For someone whose erasure was the mistake that a restore put right. Their name stays hidden until it is shown."""
    require_director(actor, member.club)
    if Membership.objects.filter(pk=member.pk, was_erased=True).update(was_erased=False):
        about = {"player": member.player_id, "name": member.player.full_name}
        audit.record(actor, member.club, "member.changed", about=about)
