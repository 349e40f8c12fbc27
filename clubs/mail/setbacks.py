"""What a mail server's refusal means.

A code from 500 up does not show that an address is wrong: servers also use those codes for a daily limit, a denied
relay or a sender that they do not know. So an address counts as refused only where the answer says so.
"""

import re
import smtplib
import ssl
from typing import NamedTuple

from clubs.models import Letter
from text.names import one_line

Reason = Letter.Reason

CLOSING, SIGN_IN_FIRST, FINAL = 421, 530, 500
# The figures are RFC 3463's status codes, which most servers put before their words.
WANTS_ENCRYPTION = re.compile(r"starttls|encryption (is )?required")
FULL_MAILBOX = re.compile(r"\b[45]\.2\.2\b|(mailbox|inbox)\b.*\b(full|quota|storage)|(user|recipient) is over quota")
LIMIT = re.compile(r"\b[45]\.4\.5\b|quota|\blimit|too many|too (fast|quickly|much)|\brate\b|throttl|exceeded")
TOO_LARGE = re.compile(r"\b5\.(3\.4|2\.3)\b|\bsize\b")
OF_THE_SENDER = re.compile(r"\b[45]\.1\.[78]\b|sender|from address|send ?as\b")
RELAY = re.compile(r"\brelay(?! recipient table)|rcpthosts|authenticat|not local")
NO_SUCH_ADDRESS = re.compile(
    r"\b5\.1\.([1236]|10)\b|\b5\.2\.1\b|no such (user|mailbox|recipient|address|person|domain)|no mailbox|unroute?able"
    r"|(unknown|invalid|bad|non-?existent) (local )?(user|mailbox|recipient|address)"
    r"|(user|mailbox|recipient|address|account|domain)\b.*\b(unknown|not found|(not|n't) exist|disabled)"
)
# These concern one letter, so the next may still go. After any other reason, the server takes no more for now.
OF_ONE_LETTER = {
    Reason.NO_SUCH_ADDRESS,
    Reason.BAD_ADDRESS,
    Reason.FULL_MAILBOX,
    Reason.LATER,
    Reason.RELAY,
    Reason.REJECTED,
}


class Setback(NamedTuple):
    reason: Letter.Reason
    answer: str = ""  # In the server's own words.


def without_private_words(answer: bytes | str) -> str:
    """A server may quote an address or a link of one letter, and its answer is shown beside other clubs' letters."""
    text = answer.decode(errors="replace") if isinstance(answer, bytes) else answer
    return " ".join(word for word in text.split() if "@" not in word and "/" not in word)


def reason_for(code: int, words: str, fault: OSError) -> Letter.Reason:
    is_of_recipient = isinstance(fault, smtplib.SMTPRecipientsRefused)
    is_of_letter = is_of_recipient or isinstance(fault, smtplib.SMTPDataError)
    if WANTS_ENCRYPTION.search(words):
        return Reason.ENCRYPTION
    if is_of_letter and FULL_MAILBOX.search(words):
        return Reason.FULL_MAILBOX
    if TOO_LARGE.search(words):
        return Reason.REJECTED
    if LIMIT.search(words):
        return Reason.LIMIT
    if code == SIGN_IN_FIRST or (code >= FINAL and isinstance(fault, smtplib.SMTPAuthenticationError)):
        return Reason.LOGIN
    if code < FINAL:
        return Reason.LATER if is_of_letter and code != CLOSING else Reason.BUSY
    if isinstance(fault, smtplib.SMTPSenderRefused) or OF_THE_SENDER.search(words):
        return Reason.SENDER
    if not is_of_letter:
        return Reason.BUSY
    if RELAY.search(words):
        return Reason.RELAY
    return Reason.NO_SUCH_ADDRESS if is_of_recipient and NO_SUCH_ADDRESS.search(words) else Reason.REJECTED


def setback_of(fault: OSError) -> Setback:
    answer: bytes | str
    if isinstance(fault, smtplib.SMTPRecipientsRefused):
        [(code, answer)] = fault.recipients.values()
    elif isinstance(fault, smtplib.SMTPResponseException):
        code, answer = fault.smtp_code, fault.smtp_error
    elif isinstance(fault, ssl.SSLCertVerificationError):
        return Setback(Reason.CERTIFICATE)
    elif isinstance(fault, ssl.SSLError | smtplib.SMTPNotSupportedError):
        return Setback(Reason.ENCRYPTION)
    elif type(fault) is smtplib.SMTPException:  # The server offers no way of signing in that smtplib knows.
        return Setback(Reason.LOGIN)
    else:
        return Setback(Reason.UNREACHABLE)
    words = without_private_words(answer)
    return Setback(reason_for(code, words.lower(), fault), one_line(f"{code} {words}"))
