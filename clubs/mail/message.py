"""A letter as it goes to the mail server."""

import hashlib
from email import policy
from email.header import Header
from email.message import EmailMessage
from email.utils import format_datetime, quote

from django.utils.encoding import iri_to_uri

from clubs.mail.account import Account
from clubs.models import Letter
from clubs.services.passwords import with_reset_link
from text.names import one_line
from web.addresses import is_only_for_this_laptop
from web.email_addresses import ascii_address

LONGEST_SENDER = 60
LONGEST_ENCODED_LINE = 76  # RFC 2047.
# Headers are folded here. Left to itself, the library would encode a long link, and mail programs would not find it.
POLICY = policy.SMTP.clone(refold_source="none", cte_type="7bit")


def is_plain(text: str) -> bool:
    """Text that looks like an encoded word must itself be encoded, or the reader's program would decode it."""
    return text.isascii() and "=?" not in text


def folded(header: str, text: str) -> str:
    charset = "us-ascii" if is_plain(text) else "utf-8"
    return Header(text, charset, LONGEST_ENCODED_LINE, header).encode()


def sender_of(letter: Letter, account: Account) -> str:
    name = one_line(letter.club.name if letter.club else account.sender_name or "Tilehall", LONGEST_SENDER)
    if is_plain(name):
        return f'"{quote(name)}" <{account.sender}>'
    return f"{folded('From', name)}\n <{account.sender}>"


def message_id(letter: Letter, account: Account) -> str:
    """It is the same at every try, so that a mail program shows a letter once even if it arrives twice."""
    digest = hashlib.sha256(f"{letter.pk} {letter.created_at.timestamp()}".encode()).hexdigest()[:32]
    return f"<{digest}@{account.sender.rpartition('@')[2]}>"


def headers_of(letter: Letter, account: Account) -> dict[str, str]:
    headers = {
        "From": sender_of(letter, account),
        "To": ascii_address(letter.address),
        "Subject": folded("Subject", letter.subject),
        "Date": format_datetime(letter.created_at),
        "Message-ID": message_id(letter, account),
    }
    if letter.reply_to and letter.reply_to.rpartition("@")[0].isascii():
        headers["Reply-To"] = ascii_address(letter.reply_to)
    if letter.is_automatic:
        headers["Auto-Submitted"] = "auto-generated"
    if letter.unsubscribe_url and not is_only_for_this_laptop(letter.unsubscribe_url):
        headers["List-Unsubscribe"] = f"<{iri_to_uri(letter.unsubscribe_url)}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return headers


def message_of(letter: Letter, account: Account) -> bytes:
    """Raise ValueError if the letter's address cannot be written in a header."""
    message = EmailMessage(POLICY)
    for name, value in headers_of(letter, account).items():
        message.set_raw(name, value)
    message.set_content(with_reset_link(letter.body, letter.user) if letter.user else letter.body)
    return message.as_bytes()
