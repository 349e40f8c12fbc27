"""Inviting directors and desk helpers by link, and letting them go."""

import secrets

from django.db import transaction
from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import require_director
from clubs.models import Club, Role, StaffInvitation, User
from clubs.models.accounts import digest_of
from clubs.services.accounts import create_user
from web.refusals import Conflict


@transaction.atomic
def invite_staff(*, actor: User, club: Club, kind: str) -> str:
    """Return the link's key, which is not stored."""
    require_director(actor, club)
    key = secrets.token_urlsafe(18)
    club.invitations.create(kind=Role.Kind(kind), digest=digest_of(key), author=actor)
    audit.record(actor, club, "staff.invited")
    return key


def withdraw_invitation(*, actor: User, invitation: StaffInvitation) -> None:
    require_director(actor, invitation.club)
    invitation.delete()


@transaction.atomic
def accept_invitation(*, invitation: StaffInvitation, user: User) -> None:
    """A director who opens a helper's link stays a director."""
    if not StaffInvitation.objects.valid().filter(pk=invitation.pk).delete()[0]:
        raise Conflict("link_used", _("This link has been used already."))
    role, _is_new = invitation.club.roles.get_or_create(user=user, defaults={"kind": invitation.kind})
    if invitation.kind == Role.Kind.DIRECTOR:
        role.kind = invitation.kind
        role.save()
    audit.record(user, invitation.club, f"{role.kind}.appointed", about={"user": user.username})


@transaction.atomic
def join_with_new_account(*, invitation: StaffInvitation, username: str, password: str) -> User:
    user = create_user(username=username, password=password)
    accept_invitation(invitation=invitation, user=user)
    return user


@transaction.atomic
def remove_staff(*, actor: User, role: Role) -> None:
    """Their unused invitations go too, or they could let themselves back in."""
    club = Club.objects.select_for_update(no_key=True).get(pk=role.club_id)
    require_director(actor, club)
    if not club.roles.filter(kind=Role.Kind.DIRECTOR).exclude(pk=role.pk).exists():
        raise Conflict("last_director", _("A club needs at least one director."))
    club.invitations.filter(author=role.user).delete()
    audit.record(actor, club, "staff.removed", about={"user": role.user.username})
    role.delete()
