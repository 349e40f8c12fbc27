"""Email addresses that every mail server can carry."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext_lazy as _

LONGEST_ADDRESS = 254
PLAIN_LETTERS = _("Before the @, an email address has only the plain letters a to z: i and not ı, for instance.")


def refuse_other_letters(address: str) -> None:
    """Django's check ignores case, and so takes ı, İ and ſ for i and s."""
    if not address.rpartition("@")[0].isascii():
        raise ValidationError(PLAIN_LETTERS, code="invalid")


def check_address(address: str) -> None:
    refuse_other_letters(address)
    validate_email(address)


def ascii_address(address: str) -> str:
    """The address as mail servers take it, with its domain in Punycode. Raise ValueError if it has no such form."""
    mailbox, _at, domain = address.rpartition("@")
    if not (mailbox and mailbox.isascii() and address.isprintable()):
        raise ValueError("The address has characters that mail cannot carry.")
    return f"{mailbox}@{domain.encode('idna').decode()}"


class EmailField(forms.EmailField):
    default_validators = [check_address]

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"label": _("Email"), "max_length": LONGEST_ADDRESS, **options})
