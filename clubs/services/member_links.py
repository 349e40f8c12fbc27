"""The one lasting link to a member's own page."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import F
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from clubs import audit
from clubs.access import require_director
from clubs.links import DeadLink, Signer
from clubs.mail.bulk import recipient_for, require_mail
from clubs.mail.outbox import tell
from clubs.mail.wording import filled, paragraphs
from clubs.models import Club, FormerLink, Membership, User
from clubs.privacy.aliases import with_duplicates
from web.addresses import address_for_mail, is_only_for_this_laptop
from web.refusals import BadInput, Conflict


def member_subject(member: Membership | FormerLink) -> str:
    return f"member:{member.club_id}:{member.player_id}"


def member_path(member: Membership, route: str = "clubs:own-page", *arguments: object) -> str:
    signature = Signer().sign(member_subject(member), member.link_counter)
    return reverse(route, args=[*arguments, member.pk, signature])


def member_by_link(member_id: int, signature: str) -> Membership:
    members, signer = Membership.objects.select_related("player", "club").filter(is_erased=False), Signer()
    member = members.filter(pk=member_id).first()
    if member and signer.accepts(signature, member_subject(member), member.link_counter):
        return member
    former = FormerLink.objects.filter(pk=member_id, player__merged_into__isnull=False).first()
    if not (former and signer.accepts(signature, member_subject(former), former.link_counter)):
        raise DeadLink
    if (member := members.filter(club=former.club_id, player=former.player.as_merged()).first()) is None:
        raise DeadLink
    return member


def require_link_stands(member: Membership) -> Membership:
    """For a service that has taken its locks: the member as they are now, unless their link has ended since."""
    return member_by_link(member.pk, Signer().sign(member_subject(member), member.link_counter))


def mail_link(member: Membership, *, by_visitor: bool = False) -> bool:
    told = _("This link opens the page of %(name)s: games, entries, rating and details. Keep it to yourself.")
    return tell(
        recipient_for(member),
        member.club,
        filled(_("Your own page at %(club)s"), club=member.club.name),
        paragraphs(filled(told, name=member.player.full_name), address_for_mail() + member_path(member)),
        by_visitor=by_visitor,
    )


@transaction.atomic
def send_links(*, actor: User, club: Club, members: Iterable[Membership]) -> int:
    """Return how many were sent."""
    require_director(actor, club)
    require_mail()
    if is_only_for_this_laptop(address_for_mail()):
        detail = _("Nothing was sent, since the link would open only on this laptop. Let phones in first.")
        raise Conflict("phones_kept_out", str(detail))
    if not (count := sum(mail_link(member) for member in members)):
        raise BadInput("nobody_to_write_to", str(_("Choose someone who has an email address.")))
    audit.record(actor, club, "mail.written", about={"count": count})
    return count


@transaction.atomic
def send_lost_links(*, club: Club, address: str) -> None:
    """Anyone may ask, since a link goes only to the address that the club already has."""
    members = club.memberships.filter(email__iexact=address, is_erased=False).exclude(email="")
    for member in members.select_related("player"):
        mail_link(member, by_visitor=True)


@transaction.atomic
def revoke_member_link(*, actor: User, member: Membership) -> None:
    require_director(actor, member.club)
    Membership.objects.filter(pk=member.pk).update(link_counter=F("link_counter") + 1)
    FormerLink.objects.filter(club=member.club, player__in=with_duplicates(member.player)).delete()
    member.refresh_from_db(fields=["link_counter"])
    about = {"player": member.player_id, "name": member.player.full_name}
    audit.record(actor, member.club, "member.link_revoked", about=about)
