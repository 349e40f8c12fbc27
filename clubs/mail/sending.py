"""The job that hands letters to the mail server, and comes back for those that it could not."""

from datetime import datetime, timedelta

from django.db.models import Case, F, Max, Min, Q, QuerySet, When
from django.utils import timezone

from clubs.mail.account import Account, BadMailUrl, read_account
from clubs.mail.bulk import has_unsubscribed
from clubs.mail.connection import SmtpLine, connected
from clubs.mail.message import message_of
from clubs.mail.outbox import SEND, close
from clubs.mail.setbacks import OF_ONE_LETTER, Setback, setback_of
from clubs.mail.setting_up import has_moved, mail_url
from clubs.models import Letter
from jobs.kinds import Attempt
from jobs.models import Job
from jobs.services import queue
from web.email_addresses import ascii_address

FIRST_PAUSE = timedelta(minutes=1)
LONGEST_PAUSE_FOR_THE_SERVER = timedelta(minutes=30)
LONGEST_PAUSE_FOR_A_LETTER = timedelta(hours=4)
LISTED_FOR = timedelta(days=7)
REFUSED_KEPT_FOR = timedelta(days=30)


def waiting() -> QuerySet[Letter]:
    """The letters that this site is to send. After a move they are the new laptop's."""
    return Letter.objects.none() if has_moved() else Letter.objects.filter(state=Letter.State.WAITING)


def due() -> QuerySet[Letter]:
    return waiting().filter(due_at__lte=timezone.now())


def next_try(tries: int) -> datetime:
    pause: timedelta = FIRST_PAUSE * 2 ** min(tries, 10)
    return timezone.now() + min(pause, LONGEST_PAUSE_FOR_A_LETTER)


def claim_next() -> Letter | None:
    """Set the letter's next try before sending it, so that no other job takes it, and a crash only delays it.

    Letters with fewer tries go first, so that one on which the server always fails holds up no other. Among those,
    private links go before news, since a daily limit may let only some through.
    """
    is_news = Case(When(unsubscribe_url="", then=0), default=1)
    while letter := due().select_related("club", "user").order_by("tries", is_news, "pk").first():
        if due().filter(pk=letter.pk).update(tries=F("tries") + 1, due_at=next_try(letter.tries), reason=""):
            return letter
    return None


def why_unwanted(letter: Letter) -> Letter.Reason | None:
    """A letter can wait for days, and its reader may have changed their mind or their address since."""
    if letter.club and letter.unsubscribe_url and has_unsubscribed(letter.club, letter.address):
        return Letter.Reason.UNSUBSCRIBED
    if letter.user and not (letter.user.is_active and letter.user.email == letter.address):
        return Letter.Reason.ADDRESS_GONE
    same = Letter.objects.filter(club=letter.club, digest=letter.digest, address__iexact=letter.address)
    if letter.digest and same.filter(state=Letter.State.SENT, closed_at__gt=letter.created_at).exists():
        return Letter.Reason.REPEATED
    return None


def send(letter: Letter, server: SmtpLine, account: Account) -> Setback | None:
    row = Letter.objects.filter(pk=letter.pk)
    try:
        server.sendmail(account.sender, [ascii_address(letter.address)], message_of(letter, account))
    except OSError as fault:  # Every SMTP error is one too.
        setback = setback_of(fault)
    except ValueError:
        setback = Setback(Letter.Reason.BAD_ADDRESS)
    else:
        close(row, Letter.State.SENT)
        return None
    # A director may have withdrawn the letter, or corrected its address, while the server was answering.
    row = row.filter(state=Letter.State.WAITING, address=letter.address)
    row.update(**setback._asdict())
    if setback.reason == Letter.Reason.UNREACHABLE and server.has_handed_over:
        # The server has most likely taken it, so a try that nobody asked for would send it twice.
        row.update(state=Letter.State.FAILED, reason=Letter.Reason.UNANSWERED, closed_at=timezone.now())
    elif setback.reason in (Letter.Reason.NO_SUCH_ADDRESS, Letter.Reason.BAD_ADDRESS):
        row.update(state=Letter.State.FAILED, closed_at=timezone.now())
    return setback


def send_on_one_connection(account: Account) -> Setback | None:
    """Return why the server takes nothing now. None means that a new connection may send whatever is left."""
    with connected(account) as server:
        is_first = True
        while letter := claim_next():
            if reason := why_unwanted(letter):
                close(waiting().filter(pk=letter.pk), Letter.State.WITHDRAWN, reason)
                continue
            setback = send(letter, server, account)
            if setback and setback.reason not in OF_ONE_LETTER:
                # Many servers take only so many letters on a connection. That is no fault of this letter's.
                tries = letter.tries + 1 if is_first else letter.tries
                waiting().filter(pk=letter.pk).update(tries=tries, due_at=timezone.now())
                return setback if is_first else None
            is_first = False
    return None


def put_off_all(setback: Setback) -> None:
    """Pause for as long as the server has taken nothing, so that pauses double, and are short again once it does."""
    now = timezone.now()
    last_sent = Letter.objects.filter(state=Letter.State.SENT).aggregate(last=Max("closed_at"))["last"]
    last_written = due().aggregate(last=Max("created_at"))["last"] or now
    stuck_for = now - max(last_sent or last_written, last_written)
    due().update(due_at=now + min(max(stuck_for, FIRST_PAUSE), LONGEST_PAUSE_FOR_THE_SERVER), **setback._asdict())


def send_due_letters() -> None:
    while due().exists():
        try:
            setback = send_on_one_connection(read_account(mail_url()))
        except (BadMailUrl, UnicodeError):  # The second is raised for a host name that cannot exist.
            setback = Setback(Letter.Reason.NOT_SET_UP)
        except OSError as fault:
            setback = setback_of(fault)
        if setback:
            put_off_all(setback)
            return


def forget_old_letters() -> None:
    now = timezone.now()
    is_old = Q(closed_at__lt=now - LISTED_FOR) & ~Q(state=Letter.State.FAILED)
    Letter.objects.filter(is_old | Q(closed_at__lt=now - REFUSED_KEPT_FOR)).delete()


def run_sending(attempt: Attempt) -> None:
    forget_old_letters()
    send_due_letters()
    with attempt.finishing():
        again = waiting().aggregate(first=Min("due_at"))["first"]
        if again and not Job.objects.filter(kind=SEND, state=Job.State.QUEUED, due_at__lte=again).exists():
            queue(SEND, {}, club_id=None, due_at=again)
