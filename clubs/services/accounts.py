"""Directors, their tokens, and the one-time links that let the first one in."""

import secrets

from axes.utils import reset as forgive_failures
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from clubs import audit
from clubs.models import ApiToken, Club, Invitation, Role, User
from clubs.models.accounts import digest_of
from clubs.services.clubs import found_club
from web.refusals import BadInput, Conflict


def check_password(password: str, user: User) -> None:
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise BadInput("weak_password", " ".join(error.messages), field="password") from None


@transaction.atomic
def reset_password(*, user: User, password: str) -> None:
    """For whoever has shown that they sit at the laptop or read the user's mail, so no permission is asked."""
    check_password(password, user)
    user.set_password(password)
    user.save(update_fields=["password"])
    forgive_failures(username=user.username)
    for club in Club.objects.staffed_by(user):
        audit.record(None, club, "password.reset", about={"user": user.username})


@transaction.atomic
def create_user(*, username: str, password: str | None) -> User:
    """The first account owns the site."""
    user = User(username=User.normalize_username(username), is_superuser=not User.objects.exists())
    user.set_password(password)
    try:
        user.full_clean()
    except ValidationError as error:
        raise BadInput("bad_username", " ".join(error.messages), field="username") from None
    if password is not None:
        check_password(password, user)
    user.save()
    return user


@transaction.atomic
def appoint_director(*, username: str, password: str | None, slug: str, club_name: str = "") -> tuple[User, Club]:
    """For whoever has the server's command line, so no permission is asked."""
    user = User.objects.filter(username=username).first() or create_user(username=username, password=password)
    club = Club.objects.filter(slug=slug).first()
    if club is None:
        return user, found_club(actor=user, name=club_name or slug.replace("-", " ").title(), slug=slug)
    Role.objects.update_or_create(club=club, user=user, defaults={"kind": Role.Kind.DIRECTOR})
    audit.record(None, club, "director.appointed", about={"user": user.username})
    return user, club


def issue_token(*, user: User, name: str) -> str:
    key = secrets.token_hex(20)
    ApiToken.objects.create(user=user, name=name, digest=digest_of(key))
    return key


def revoke_token(*, user: User, token_id: int) -> None:
    user.tokens.filter(pk=token_id).delete()


@transaction.atomic
def _invite(user: User | None) -> str:
    key = secrets.token_urlsafe(18)
    Invitation.objects.filter(user=user).delete()
    Invitation.objects.create(user=user, digest=digest_of(key))
    return key


def invite_founder() -> str | None:
    """Return the key of a link that makes the first director, unless the site has one already."""
    return None if User.objects.exists() else _invite(None)


def invite_to_sign_in(user: User) -> str:
    return _invite(user)


def use_invitation(invitation: Invitation) -> None:
    deleted, _counts = Invitation.objects.filter(pk=invitation.pk).delete()
    if not deleted or (invitation.user is None and User.objects.exists()):
        raise Conflict("link_used", _("This link has been used already."))


@transaction.atomic
def found_site(*, invitation: Invitation, username: str, password: str, club_name: str, time_zone: str) -> User:
    use_invitation(invitation)
    user = create_user(username=username, password=password)
    found_club(actor=user, name=club_name, time_zone=time_zone)
    return user
