"""A director's own address, and resetting a forgotten password through it."""

from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from clubs.links import DeadLink
from clubs.mail.outbox import Recipient, tell
from clubs.mail.wording import filled, paragraphs
from clubs.models import User
from web.addresses import address_for_mail
from web.refusals import BadInput


def set_own_email(*, user: User, email: str, password: str) -> None:
    """It takes the password, or anyone at an open laptop could have a reset sent to themselves."""
    if user.has_usable_password() and not user.check_password(password):
        raise BadInput("wrong_password", str(_("That is not your password.")), field="password")
    User.objects.filter(pk=user.pk).update(email=email)


def reset_path(user: User) -> str:
    return reverse("clubs:new-password", args=[user.pk, default_token_generator.make_token(user)])


def with_reset_link(body: str, user: User) -> str:
    """A stored reset ends with the site's address. The rest of its link is added as it is sent, and is never stored."""
    return body + reset_path(user)


@transaction.atomic
def ask_for_reset(*, address: str) -> None:
    told = _(
        "This link sets a new password for %(user)s. It works once, within an hour. If you did not ask, ignore it."
    )
    for user in User.objects.filter(email__iexact=address, is_active=True).exclude(email=""):
        body = paragraphs(filled(told, user=user.username), address_for_mail())
        tell(Recipient(user.email), None, _("Reset your password"), body, by_visitor=True, resets=user)


def user_by_reset_link(user_id: int, key: str) -> User:
    user = User.objects.filter(pk=user_id, is_active=True).first()
    if user is None or not default_token_generator.check_token(user, key):
        raise DeadLink
    return user
