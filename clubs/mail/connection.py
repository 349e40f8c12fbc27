"""Opening a conversation with the mail server."""

import smtplib
import ssl
from base64 import b64encode
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any
from urllib.parse import urlsplit

import truststore
from django.conf import settings

from clubs.mail.account import Account, Encryption

SIGNED_IN = 235
END_OF_TEXT = b"\r\n.\r\n"


class SmtpLine(smtplib.SMTP):
    """Notes whether the last thing said was a letter's whole text. If the line breaks then, the server may have it."""

    has_handed_over = False

    def send(self, said: Any) -> None:
        self.has_handed_over = False
        super().send(said)
        self.has_handed_over = isinstance(said, bytes) and said.endswith(END_OF_TEXT)


class EncryptedSmtpLine(SmtpLine, smtplib.SMTP_SSL):
    """Encrypted from the start."""


def greeting_name(account: Account) -> str:
    """Servers refuse a name that is no domain, and a laptop's or a container's own name is none."""
    site = urlsplit(settings.SITE_URL).hostname or ""
    is_domain = "." in site and not site.replace(".", "").isdigit()
    return site.encode("idna").decode() if is_domain else account.sender.rpartition("@")[2]


def sign_in(server: smtplib.SMTP, account: Account) -> None:
    if (account.user + account.password).isascii():
        server.login(account.user, account.password)
        return
    # smtplib sends only ASCII, though the PLAIN method takes UTF-8.
    server.ehlo_or_helo_if_needed()
    code, answer = server.docmd("AUTH PLAIN", b64encode(f"\0{account.user}\0{account.password}".encode()).decode())
    if code != SIGNED_IN:
        raise smtplib.SMTPAuthenticationError(code, answer)


@contextmanager
def connected(account: Account) -> Iterator[SmtpLine]:
    """Every fault is raised as an OSError."""
    trusted = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # The system's certificates: a Mac's Python has none.
    place = (account.host, account.port, greeting_name(account))
    server = (
        EncryptedSmtpLine(*place, timeout=settings.EMAIL_TIMEOUT, context=trusted)
        if account.encryption is Encryption.SSL
        else SmtpLine(*place, timeout=settings.EMAIL_TIMEOUT)
    )
    with closing(server):
        if account.encryption is Encryption.STARTTLS:
            server.starttls(context=trusted)
        if account.user and account.password:
            sign_in(server, account)
        yield server
        with suppress(OSError):  # Every letter has had its answer by now.
            server.quit()
