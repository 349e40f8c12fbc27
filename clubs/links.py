"""Signed links, which stand in for an account on a phone.

A link is an HMAC of its subject and that subject's revocation counter. Nothing is stored for it, so it can be
printed again; raising the counter revokes it.
"""

import base64
import secrets

from django.http import Http404
from django.utils.crypto import constant_time_compare, salted_hmac

from clubs.models import LinkKey


class DeadLink(Http404):
    """A private link that was replaced, revoked or mistyped. Its page says so, and whom to ask."""


def first_counter() -> int:
    """For a link whose subject is a row's number. After a restore, a new row can get the number of one that was lost.

    A counter that starts anywhere keeps the lost row's link from opening the new one.
    """
    return secrets.randbelow(10**9)


class Signer:
    """Reads the site's key once (making it on first use), to sign a whole field's links."""

    def __init__(self) -> None:
        self.key = LinkKey.objects.get_or_create(pk=1, defaults={"key": secrets.token_urlsafe(48)})[0].key

    def sign(self, subject: str, counter: int) -> str:
        digest = salted_hmac("tilehall.link", f"{subject}#{counter}", self.key, algorithm="sha256").digest()
        return base64.urlsafe_b64encode(digest[:15]).decode()  # 120 bits, and still a small QR code.

    def accepts(self, signature: str, subject: str, counter: int) -> bool:
        return constant_time_compare(signature, self.sign(subject, counter))
