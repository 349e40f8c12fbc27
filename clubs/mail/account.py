"""Reading EMAIL_URL. No complaint quotes it, since it holds a password."""

import re
from dataclasses import dataclass, field
from enum import Enum
from urllib.parse import unquote

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from web.email_addresses import ascii_address, check_address


class Encryption(Enum):
    """Each value is the usual port."""

    NONE = 25
    STARTTLS = 587
    SSL = 465


SCHEMES = {"smtp": Encryption.NONE, "smtp+tls": Encryption.STARTTLS, "smtp+ssl": Encryption.SSL}
# People paste a password as it is, so it may hold any character, and the login ends at the last @.
SERVER = re.compile(
    r"(?:(?P<user>[^:/?]*)(?::(?P<password>.*))?@)?(?P<host>\[[\da-fA-F:.]+\]|[\w.-]+)(?::(?P<port>\d{0,5}))?/?"
)
START_OF_OPTIONS = re.compile(r"\?(?=(?:\w+=[^&]*&)*from=)", re.IGNORECASE)
# As in "host?sender=club@example.org", where example.org must not be taken for the server and given the password.
MISSPELT_OPTION = re.compile(r"@[\w-]+\.[\w.:/-]+[?&]\w+=")
HIGHEST_PORT = 65_535


class BadMailUrl(Exception):
    """What is wrong with EMAIL_URL, worded for whoever runs the site."""


@dataclass(frozen=True, slots=True)
class Account:
    host: str
    port: int
    encryption: Encryption
    sender: str
    sender_name: str = ""
    user: str = ""
    password: str = field(default="", repr=False)


def encryption_of(scheme: str, port: int | None) -> Encryption:
    if scheme == "smtps":
        return Encryption.STARTTLS if port == Encryption.STARTTLS.value else Encryption.SSL
    if scheme not in SCHEMES:
        raise BadMailUrl(_("EMAIL_URL must begin with smtp+tls://, smtp+ssl:// or smtp://."))
    # A server on port 465 says nothing until the connection is encrypted.
    return Encryption.SSL if port == Encryption.SSL.value else SCHEMES[scheme]


def sender_in(text: str) -> tuple[str, str]:
    """Return the name and the address of "Club <club@example.org>", or of an address alone."""
    name, _bracket, address = text.strip().removesuffix(">").rpartition("<")
    try:
        check_address(address.strip())
        return name.replace("+", " ").strip(' "'), ascii_address(address.strip())
    except (ValidationError, ValueError):
        raise BadMailUrl(_("EMAIL_URL must name the sender. End it like this: ?from=club@example.org")) from None


def read_account(url: str) -> Account:
    scheme, _slashes, rest = url.strip().partition("://")
    place, *query = START_OF_OPTIONS.split(rest, maxsplit=1)
    pairs = (option.partition("=") for option in re.split(r"&(?=\w+=)", "".join(query)))
    options = {name.lower(): unquote(value) for name, _equals, value in pairs}
    server = SERVER.fullmatch(place)
    if (
        server is None
        or int(server["port"] or 0) > HIGHEST_PORT
        or (not query and MISSPELT_OPTION.search(place))
        or any(name.endswith(("tls", "ssl")) for name in options)  # Ignoring it would send the password unencrypted.
    ):
        example = "smtp+tls://USER:PASSWORD@smtp.example.org?from=club@example.org"
        raise BadMailUrl(_("EMAIL_URL must look like this: %(example)s") % {"example": example})
    port = int(server["port"] or 0) or None
    encryption = encryption_of(scheme.lower(), port)
    user = unquote(server["user"] or "")
    sender_name, sender = sender_in(options.get("from") or user)
    return Account(
        host=server["host"].strip("[]"),
        port=port or encryption.value,
        encryption=encryption,
        sender=sender,
        sender_name=sender_name,
        user=user,
        password=unquote(server["password"] or ""),
    )


def fault_in(url: str) -> str:
    """Return what is wrong with the setting, or nothing if it is right or not given."""
    try:
        if url:
            read_account(url)
    except BadMailUrl as fault:
        return str(fault)
    return ""
