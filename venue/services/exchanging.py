"""The job that keeps a borrowed event's home up to date, and brings back what phones have sent there.

It watches for changes by itself, so that a result costs the desk nothing more.
"""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from time import monotonic
from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.links import Signer
from jobs.kinds import Attempt, JobFailed
from jobs.models import Job
from jobs.services import queue, retry
from tournaments.changes.door import tell_only_tables, tell_tables
from tournaments.models import Tournament
from venue.calling import PASSING, HomeConnection
from venue.copies.changes import not_among, own_changes
from venue.copies.envelope import Message, refusing_damage
from venue.copies.packing import Packer, Rows, since
from venue.lacking import at_table, described, not_here, once_each
from venue.models import Loan
from venue.queries import change_mark, results_of
from venue.services.claims import take_handed_down
from venue.services.desk_news import take_news
from venue.services.lending import changing_loan
from venue.services.people import director_for, follow_names
from venue.services.unsent import list_changes
from web.one_moment import one_moment
from web.refusals import Conflict, Refusal

EXCHANGE = "venue.exchange"
EVERY_SECONDS, LEAST_PAUSE = 2.0, 0.3
# A copy that was refused would be refused again, and costs a hotspot more than a question does.
AFTER_REFUSAL_SECONDS = 30.0
PAUSES = {"too_large": 300.0, "portal": 5.0, "certificate": 5.0, "clock": 5.0} | dict.fromkeys(PASSING, EVERY_SECONDS)
JOIN = "venue.join"
UNREPORTED = "unreported"  # As a recalled loan's `sent_mark`: the home has yet to hear what it lacks.


@dataclass(slots=True)
class Contact:
    """What this process knows of a home. Without it, the next copy is merely sent whole."""

    line: HomeConnection
    home_number: int | None = None  # None after a failure, since the last copy may or may not have arrived.
    ahead: timedelta = timedelta()  # How far this laptop's clock is ahead of the home's, at the least.
    sent: dict[int, Rows] = field(default_factory=dict)  # The copies that the home may have, by number.


CONTACTS: dict[UUID, Contact] = {}


def holder_secret(link: str) -> str:
    """By this the home knows the one laptop that may write. It is the same at each try, in case an answer is lost."""
    return Signer().sign(f"holder:{link}", 0)


def start_afresh(loan: Loan) -> Job:
    """For a loan whose job may have ended, and so would never call the home again."""
    Job.objects.filter(subject=loan.subject).delete()
    return start_exchanging(loan)


def start_exchanging(loan: Loan) -> Job:
    """A loan has one job, which is done when the home has the event again."""
    if job := Job.objects.filter(kind=EXCHANGE, subject=loan.subject).first():
        retry(job)
        return job
    return queue(EXCHANGE, {"loan": str(loan.pk)}, club_id=loan.club_id, subject=loan.subject)


def next_copy(loan: Loan) -> tuple[Message, Rows, str]:
    """A copy's heading, its rows and their mark. A copy with a higher number never shows an earlier moment."""
    Signer()  # The key that signs players' links is made on first use, and nothing can be written while packing.
    while True:
        with transaction.atomic():
            Loan.objects.filter(pk=loan.pk).update(number=F("number") + 1)
            number = Loan.objects.values_list("number", flat=True).get(pk=loan.pk)
        with one_moment():
            loan = Loan.objects.select_related("club", "tournament").get(pk=loan.pk)
            if loan.number == number:
                packer = Packer(loan)
                heading = {
                    "event": str(loan.tournament_id),
                    "number": number,
                    "is_last": loan.state != Loan.State.OUT,
                    "version": loan.event.version,
                    "recent": [packer.renumber("tournaments.pairing", pk) for pk in loan.event.recent_tables],
                    "taken": loan.taken_claims,
                    "answers": loan.answers,
                }
                return heading, packer.pack(), change_mark(loan)


def end(loan: Loan, state: Loan.State, home_results: list[str] | None = None) -> None:
    loan.was_handed_back = state == Loan.State.RECALLED and loan.state == Loan.State.RETURNING
    loan.state = state
    loan.news = {}
    if home_results is not None:
        at_home, ours = set(home_results), [*loan.lacking, *described(loan.event, results_of(loan.event))]
        loan.lacking = once_each([row for row in ours if at_home.isdisjoint([row["mark"], at_table(row)])])
    Tournament.objects.filter(pk=loan.event.pk).update(whereabouts=Tournament.Whereabouts.GIVEN_BACK)
    tell_tables(loan.event, None)


def take_answer(loan: Loan, answer: Message, sent_mark: str = "") -> Loan:
    """`sent_mark` is that of a copy which the home has just stored."""
    with refusing_damage(), changing_loan(loan) as loan:
        tell_only_tables(loan.event)  # The home answers every two seconds, mostly with no news.
        now = timezone.now()
        if loan.state not in Loan.OPEN_STATES:
            return loan
        loan.heard_at, loan.sent_mark = now, sent_mark or loan.sent_mark
        loan.trouble = loan.trouble_code = ""
        loan.clock_error = int((now - datetime.fromisoformat(answer["now"])).total_seconds())
        if sent_mark and loan.lacking:
            loan.lacking = not_here(loan.event, loan.lacking)
        if "names" in answer:
            follow_names(loan, answer["names"])
            if answer.get("news") and loan.state == Loan.State.OUT:
                take_news(loan, answer["news"])
            tell_tables(loan.event, None)
            loan.names_digest = str(answer["names_digest"])[:64]
        unsent = not_among(own_changes(loan), answer["changes"]) if "changes" in answer else []
        if answer["state"] == Loan.State.RETURNED and loan.state == Loan.State.RETURNING and not unsent:
            loan.lacking = not_here(loan.event, loan.lacking)
            end(loan, Loan.State.RETURNED)
            if answer.get("is_disputed"):
                loan.trouble = _(
                    "When it arrived, scores that were sent to the web disputed a result. Look at it there."
                )
        elif answer["state"] not in Loan.OPEN_STATES:  # Recalled, or brought back here from an old file or backup.
            end(loan, Loan.State.RECALLED if unsent else Loan.State(answer["state"]), answer["results"])
            list_changes(loan, unsent)
            # A name may have been hidden or corrected here, which is no change to the event.
            loan.sent_mark = UNREPORTED if loan.state == Loan.State.RECALLED else ""
        elif answer["number"] > loan.number:
            # This laptop was restored from an older backup. Its copies would take results away from the home.
            loan.trouble = _("The web has a later copy than this laptop. Recall the event there, and borrow it again.")
            loan.trouble_code, loan.sent_mark = "behind", UNREPORTED
            end(loan, Loan.State.RECALLED)
        elif loan.state == Loan.State.OUT:
            known = loan.taken_claims.keys()
            take_handed_down(loan, answer["claims"], answer["made_at"])
            if loan.taken_claims.keys() - known:
                loan.sent_mark = ""  # The home must hear of these, even if they were all refused.
        loan.save()
    return loan


def send(loan: Loan, contact: Contact, copy: Message | None, unchanged_since: int | None = None) -> Message:
    message = {"step": "exchange", "holder": holder_secret(loan.link), "names": loan.names_digest}
    contact.home_number, asked_at = None, timezone.now()
    answer = contact.line.call(message | {"copy": copy, "unchanged_since": unchanged_since})
    with refusing_damage():
        if answer.get("must_join"):
            join_again(loan)
            raise Conflict("site_down", _("The home was restored, so the event is being sent to it again."))
        contact.home_number, now_at_home = int(answer["number"]), datetime.fromisoformat(answer["now"])
        if copy is None:  # A copy can take long to arrive, which would pass for a difference between the clocks.
            contact.ahead = asked_at - now_at_home
    return answer | {"made_at": now_at_home + contact.ahead}


def join_again(loan: Loan) -> None:
    payload = {"link": loan.link, "actor": director_for(loan).pk, "event": str(loan.tournament_id), "again": True}
    subject = f"{JOIN}:{loan.tournament_id}"
    if not loan.rival and not Job.objects.filter(subject=subject, finished_at=None).exists():
        queue(JOIN, payload, club_id=loan.club_id, subject=subject)


def report(loan: Loan, contact: Contact) -> None:
    """Once the laptop has stopped, the home is sent the event once more, and both list what the home lacks."""
    heading, rows, _mark = next_copy(loan)
    answer = send(loan, contact, heading | {"base": None, "is_report": True} | since({}, rows))
    if "changes" in answer:
        with refusing_damage(), changing_loan(loan) as stopped:
            list_changes(stopped, not_among(own_changes(stopped), answer["changes"]))
    loan.sent_mark = ""
    Loan.objects.filter(pk=loan.pk).update(sent_mark="")


def give_way(loan: Loan) -> Loan:
    """Another laptop runs the event, so nothing that was done here can travel."""
    with changing_loan(loan) as loan:
        if loan.state in Loan.OPEN_STATES:
            end(loan, Loan.State.TAKEN)
            list_changes(loan, not_among([change for change in own_changes(loan) if change.is_the_laptops], ()))
            loan.trouble = loan.trouble_code = ""
            loan.save()
    return loan


def has_more_to_say(loan: Loan) -> bool:
    return loan.state in Loan.OPEN_STATES or loan.sent_mark == UNREPORTED


def exchange(loan: Loan, contact: Contact) -> Loan:
    if contact.home_number is None:
        loan = take_answer(loan, send(loan, contact, None))
    if loan.state not in Loan.OPEN_STATES:
        return loan
    at_home = contact.home_number or 0
    if loan.state == Loan.State.OUT and at_home == loan.number and loan.sent_mark == change_mark(loan):
        return take_answer(loan, send(loan, contact, None, unchanged_since=at_home))
    heading, rows, mark = next_copy(loan)
    # The last copy is whole, so that the home ends with exactly what the laptop has.
    base = None if heading["is_last"] else contact.sent.get(at_home)
    contact.sent = {at_home: base, heading["number"]: rows} if base else {heading["number"]: rows}
    answer = send(loan, contact, heading | {"base": at_home if base else None} | since(base or {}, rows))
    return take_answer(loan, answer, mark if contact.home_number == heading["number"] else "")


def run_exchange(attempt: Attempt) -> None:
    loan = Loan.objects.select_related("club", "tournament").filter(pk=attempt.payload["loan"]).first()
    began, pause = monotonic(), EVERY_SECONDS
    if loan and has_more_to_say(loan):
        contact = CONTACTS.setdefault(loan.pk, Contact(HomeConnection(loan.link)))
        try:
            if loan.state in Loan.OPEN_STATES:
                loan = exchange(loan, contact)
            if loan.sent_mark == UNREPORTED:
                report(loan, contact)
            pause = pause if loan.sent_mark else LEAST_PAUSE
        except Refusal as refusal:
            Loan.objects.filter(pk=loan.pk).update(trouble=refusal.detail, trouble_code=refusal.code[:40])
            pause = PAUSES.get(refusal.code, AFTER_REFUSAL_SECONDS)
            loan = give_way(loan) if refusal.code == "another_laptop" else loan
        if has_more_to_say(loan):
            attempt.repeat_in(timedelta(seconds=max(pause - (monotonic() - began), LEAST_PAUSE)))
            return
    if ended := CONTACTS.pop(UUID(attempt.payload["loan"]), None):
        ended.line.close()
    if recalled := Loan.objects.filter(pk=attempt.payload["loan"], state=Loan.State.RECALLED).first():
        raise JobFailed(
            recalled.trouble if recalled.trouble_code == "behind" else _("The event was recalled by its home.")
        )
    if Loan.objects.filter(pk=attempt.payload["loan"], state=Loan.State.TAKEN).exists():
        raise JobFailed(_("Another laptop has used this link."))
    with attempt.finishing():
        return
