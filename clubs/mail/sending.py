"""The job that hands letters to the mail server, and comes back for those that it could not."""

import smtplib
from datetime import datetime, timedelta
from email.utils import formataddr

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db.models import F, Max, Min, QuerySet
from django.utils import timezone

from clubs.mail.outbox import SEND
from clubs.models import Letter
from jobs.kinds import Attempt
from jobs.models import Job
from jobs.services import queue
from text.names import one_line

FIRST_PAUSE, LONGEST_PAUSE = timedelta(minutes=1), timedelta(minutes=30)
TRIED_FOR, KEPT_FOR = timedelta(days=4), timedelta(days=7)
LONGEST_SENDER = 60
FINAL = 500  # From this code up, a mail server means that trying again will not help.


def waiting() -> QuerySet[Letter]:
    return Letter.objects.filter(state=Letter.State.WAITING)


def due() -> QuerySet[Letter]:
    return waiting().filter(due_at__lte=timezone.now())


def next_try(tries: int) -> datetime:
    pause: timedelta = FIRST_PAUSE * 2 ** min(tries, 10)
    return timezone.now() + min(pause, LONGEST_PAUSE)


def message_of(letter: Letter) -> EmailMessage:
    sender = one_line(letter.club.name, LONGEST_SENDER) if letter.club else "Tilehall"
    headers = {"Auto-Submitted": "auto-generated"}
    if letter.unsubscribe_url:
        headers["List-Unsubscribe"] = f"<{letter.unsubscribe_url}>"
    return EmailMessage(
        letter.subject,
        letter.body,
        formataddr((sender, settings.DEFAULT_FROM_EMAIL)),
        [letter.address],
        reply_to=[letter.reply_to] if letter.reply_to else None,
        headers=headers,
    )


def close(letters: QuerySet[Letter], state: str, **more: str) -> None:
    """The text goes, since it may hold a private link."""
    letters.update(state=state, body="", unsubscribe_url="", **more)


def send(letter: Letter, server: BaseEmailBackend) -> None:
    """A fault of this letter's own is noted on it. One of the server's is raised."""
    row = Letter.objects.filter(pk=letter.pk)
    try:
        server.send_messages([message_of(letter)])
    except smtplib.SMTPRecipientsRefused as refusal:
        [(code, _reason)] = refusal.recipients.values()
        note_refusal(row, code, refusal)
    except smtplib.SMTPDataError as refusal:
        note_refusal(row, refusal.smtp_code, refusal)
    except ValueError as fault:  # An address that cannot be written in a header.
        note_refusal(row, FINAL, fault)
    else:
        close(row, Letter.State.SENT, error="")


def note_refusal(row: QuerySet[Letter], code: int, refusal: Exception) -> None:
    row.update(error=one_line(str(refusal)))
    if code >= FINAL:
        close(row, Letter.State.FAILED)


def send_due_letters() -> None:
    in_hand = None
    try:
        with get_connection() as server:
            while letter := due().select_related("club").first():
                # Its next try is set first, so that no other job takes it, and a crash only delays it.
                if due().filter(pk=letter.pk).update(tries=F("tries") + 1, due_at=next_try(letter.tries)):
                    in_hand = letter.pk
                    send(letter, server)
    except OSError as fault:  # Every SMTP error is one too.
        error, tries = one_line(str(fault)), due().aggregate(most=Max("tries"))["most"] or 0
        waiting().filter(pk=in_hand or 0).update(error=error)
        due().update(tries=F("tries") + 1, due_at=next_try(tries), error=error)


def run_sending(attempt: Attempt) -> None:
    now = timezone.now()
    close(waiting().filter(created_at__lt=now - TRIED_FOR), Letter.State.FAILED)
    Letter.objects.filter(created_at__lt=now - KEPT_FOR).delete()
    if settings.HAS_MAIL and due().exists():
        send_due_letters()
    with attempt.finishing():
        again = waiting().aggregate(first=Min("due_at"))["first"] if settings.HAS_MAIL else None
        if again and not Job.objects.filter(kind=SEND, state=Job.State.QUEUED, due_at__lte=again).exists():
            queue(SEND, {}, club_id=None, due_at=again)
