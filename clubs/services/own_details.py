"""What a member changes, or takes a copy of, through their own link."""

from typing import Any

from django.db import transaction

from clubs import audit
from clubs.links import Signer
from clubs.mail.bulk import choose_bulk_mail, digest_of_address
from clubs.mail.kept import follow_member
from clubs.models import Membership, Player
from clubs.privacy.player_data import changing_players
from clubs.privacy.services import data_of
from clubs.services.member_links import require_link_stands
from clubs.services.players import home_of, is_more_open, not_home, require_may_show, set_full_name, set_privacy


def locked_self(member: Membership) -> Membership:
    Player.objects.select_for_update(no_key=True).get(pk=member.player_id)
    return require_link_stands(member)


def change_own_details(
    *, member: Membership, name: str = "", privacy: str = "", wants_mail: bool | None = None, **details: Any
) -> None:
    """Give only what they changed. `details` are fields of `Membership`."""
    with changing_players(member.player):
        member = locked_self(member)
        club, player = member.club, member.player
        if (name or (privacy and is_more_open(privacy, player))) and home_of(player) != member:
            raise not_home(player, None)
        if name:
            set_full_name(None, club, player, name)
        if privacy:
            require_may_show(player, privacy)
            set_privacy(None, [club], player, privacy)
        if details:
            Membership.objects.filter(pk=member.pk).update(**details, is_edited=True)
            audit.record(None, club, "member.changed", about={"player": player.pk, "name": player.full_name})
        if "email" in details:
            follow_member(club, player, member.email, details["email"])
        if wants_mail is not None and (address := details.get("email", member.email)):
            choose_bulk_mail(club=club, digest=digest_of_address(address, Signer()), is_wanted=wants_mail)


@transaction.atomic
def export_own_data(*, member: Membership) -> dict[str, Any]:
    member = locked_self(member)
    return data_of(None, member.club, member.player)
