"""Putting letters in the outbox. They commit with the change that causes them, and a job sends them."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone, translation
from django_stubs_ext import StrOrPromise

from clubs.mail.setting_up import has_mail
from clubs.models import Club, Letter, User
from jobs.services import queue
from text.names import one_line

SEND = "mail.send"
LONGEST_SUBJECT = 400
# What people with no account can cause to be sent.
MOST_REPEATS_IN_A_DAY = 6
MOST_FROM_A_CLUB_AN_HOUR = 200


class Recipient(NamedTuple):
    address: str
    language: str = ""  # With none, the language of the page that sends it.
    name: str = ""  # For the director's eyes. No name is ever put in a header.
    reader: str = ""  # As `Letter.reader`.
    sharers: tuple[str, ...] = ()  # As `Letter.sharers`.
    notes: tuple[StrOrPromise, ...] = ()  # Lines that say whom a director's letter is about.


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


def is_asked_too_often(letter: Letter) -> bool:
    """Only the same letter to the same person counts, so a family's or a class's letters hold up none of the others."""
    today = Letter.objects.filter(by_visitor=True, created_at__gt=timezone.now() - timedelta(days=1))
    whose = Q(reader=letter.reader) if letter.reader else Q(address__iexact=letter.address)
    same = today.filter(whose, subject=letter.subject)
    return same.count() >= MOST_REPEATS_IN_A_DAY


def wait_for_its_turn(letter: Letter) -> None:
    """Past a club's hourly limit a letter goes later, and the Outbox says why."""
    now = timezone.now()
    ahead = Letter.objects.filter(
        Q(created_at__gt=now - timedelta(hours=1)) | Q(reason=Letter.Reason.RUSH), by_visitor=True, club=letter.club
    )
    if hours := ahead.count() // MOST_FROM_A_CLUB_AN_HOUR:
        letter.due_at = now + timedelta(hours=hours)
        letter.reason = Letter.Reason.RUSH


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
    if not has_mail() or not recipient.address:
        return False
    letter = Notice(recipient, subject, body).as_letter(club)
    letter.by_visitor = by_visitor
    letter.user = resets
    if by_visitor:
        if is_asked_too_often(letter):
            return False
        wait_for_its_turn(letter)
    post([letter])
    return True
