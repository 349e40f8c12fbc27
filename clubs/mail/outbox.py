"""Putting letters in the outbox. They commit with the change that causes them, and a job sends them."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone, translation
from django_stubs_ext import StrOrPromise

from clubs.mail.setting_up import has_mail
from clubs.models import Club, Letter, User
from jobs.services import queue
from text.names import one_line

SEND = "mail.send"
LONGEST_SUBJECT = 400
# What people with no account can cause to be sent.
MOST_TO_AN_ADDRESS_A_DAY, MOST_FROM_A_CLUB_AN_HOUR = 6, 200


class Recipient(NamedTuple):
    address: str
    language: str = ""  # With none, the language of the page that sends it.
    name: str = ""  # For the director's eyes. No name is ever put in a header.
    reader: str = ""  # As `Letter.reader`.
    sharers: tuple[str, ...] = ()  # As `Letter.sharers`.


def in_language(language: str, text: StrOrPromise) -> str:
    """The text must be lazy if it is to be translated."""
    with translation.override(language or translation.get_language()):
        return str(text)


def letter_to(recipient: Recipient, club: Club | None, subject: str, body: str) -> Letter:
    return Letter(
        club=club,
        reader=recipient.reader,
        sharers=list(recipient.sharers),
        address=recipient.address,
        subject=one_line(subject, LONGEST_SUBJECT),
        body=body,
    )


def post(letters: Sequence[Letter]) -> None:
    if letters:
        Letter.objects.bulk_create(letters)
        queue(SEND, {}, club_id=None)


def send_waiting_now() -> None:
    """Cut short the pause of each letter that has had a setback. One that is being sent has no reason noted."""
    if Letter.objects.filter(state=Letter.State.WAITING).exclude(reason="").update(due_at=timezone.now()):
        queue(SEND, {}, club_id=None)


def close(letters: QuerySet[Letter], state: str, reason: str = "") -> int:
    """Mark letters as sent or withdrawn. Their text goes, since it may hold a private link."""
    return letters.update(state=state, reason=reason, answer="", body="", unsubscribe_url="", closed_at=timezone.now())


def is_over_limit(club: Club | None, address: str) -> bool:
    caused, now = Letter.objects.filter(by_visitor=True), timezone.now()
    to_them = caused.filter(address__iexact=address, created_at__gt=now - timedelta(days=1))
    from_club = caused.filter(club=club, created_at__gt=now - timedelta(hours=1))
    return to_them.count() >= MOST_TO_AN_ADDRESS_A_DAY or from_club.count() >= MOST_FROM_A_CLUB_AN_HOUR


class Notice(NamedTuple):
    """News of one person's own affairs. The texts must be lazy if they are to be translated."""

    recipient: Recipient
    subject: StrOrPromise
    body: StrOrPromise

    def as_letter(self, club: Club | None) -> Letter:
        language = self.recipient.language
        return letter_to(self.recipient, club, in_language(language, self.subject), in_language(language, self.body))


def tell_each(club: Club, notices: Iterable[Notice]) -> None:
    """As `tell`, for many letters that no visitor caused."""
    if has_mail():
        post([notice.as_letter(club) for notice in notices if notice.recipient.address])


def tell(
    recipient: Recipient,
    club: Club | None,
    subject: StrOrPromise,
    body: StrOrPromise,
    *,
    by_visitor: bool = False,
    resets: User | None = None,
) -> bool:
    """Write to one person about their own affairs. Return whether a letter is on its way."""
    if not has_mail() or not recipient.address or (by_visitor and is_over_limit(club, recipient.address)):
        return False
    letter = Notice(recipient, subject, body).as_letter(club)
    letter.by_visitor = by_visitor
    letter.user = resets
    post([letter])
    return True
