"""How an event comes to be run here for another site: borrowed by a link or a file, or published from here."""

import base64
import io
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from clubs import names
from clubs.models import Club, Role, User
from clubs.services.clubs import check_time_zone, free_slug
from games.services.words import prepare_list, store_list
from jobs.kinds import Attempt, JobFailed
from jobs.models import Job
from jobs.services import queue
from tournaments.changes.door import changing, founding, log
from tournaments.models import Tournament, Trait
from tournaments.rounds.services.finishing import hand_to_ratings
from venue.calling import HomeConnection, link_in, loan_in, site_of
from venue.copies.changes import NEVER_REPLACED, REPLACED, Listed, Made, changes_in, moment_in, not_among, own_changes
from venue.copies.envelope import Message, refusing_damage, seal, unseal
from venue.copies.packing import PEOPLE
from venue.copies.rebasing import tie_to_the_homes
from venue.copies.storing import Store
from venue.copies.tables import LOG, layout_digest
from venue.lacking import described, not_here
from venue.models import Loan
from venue.queries import results_of
from venue.services.exchanging import JOIN, holder_secret, start_afresh
from venue.services.lending import changing_wherever, require_own
from venue.services.people import admit_borrowed
from venue.services.returning import hand_back
from venue.services.unsent import list_changes
from web.refusals import BadInput, Conflict, NotAllowed, Refusal

KNOWN_OF_ITS_PEOPLE = ("home_privacy", "home_names", "answers", "dealt_with")


def require_owner(actor: User) -> None:
    if not actor.is_superuser:
        raise NotAllowed("not_owner", _("Only this site's owner can connect it to another site."))


def request_borrowing(*, actor: User, link: str) -> Job:
    require_owner(actor)
    return queue(JOIN, {"link": link_in(link), "actor": actor.pk, "event": None}, club_id=None, subject=JOIN)


def request_publishing(*, actor: User, tournament: Tournament, link: str) -> Job:
    require_owner(actor)
    with changing(actor, tournament, needs=Trait.TRAVELS, even_finished=True) as tournament:
        require_own(tournament)
        payload = {"link": link_in(link), "actor": actor.pk, "event": str(tournament.pk)}
        return queue(JOIN, payload, club_id=tournament.club_id, subject=f"{JOIN}:{tournament.pk}")


def request_sending_again(*, actor: User, tournament: Tournament, link: str) -> Job:
    """By a new link, for a home that has lost the event, or its loan."""
    require_owner(actor)
    with changing(actor, tournament, needs=None, even_finished=True, even_away=True) as tournament:
        if not tournament.web_address:
            raise Conflict("not_borrowed", _("This event was not borrowed from another site."))
        payload = {"link": link_in(link), "actor": actor.pk, "event": str(tournament.pk), "again": True}
        return queue(JOIN, payload, club_id=tournament.club_id, subject=f"{JOIN}:{tournament.pk}")


def run_joining(attempt: Attempt) -> None:
    link, event = attempt.payload["link"], attempt.payload["event"]
    actor, line = User.objects.get(pk=attempt.payload["actor"]), HomeConnection(link)
    is_again = attempt.payload.get("again", False)
    if not is_again and (known := Loan.objects.filter(link=link, **({"tournament": event} if event else {})).first()):
        if known.state not in Loan.OPEN_STATES:
            raise JobFailed(_("This link has been used already."))
        with attempt.finishing():  # It was pasted twice.
            return
    try:
        if Loan.objects.filter(pk=loan_in(link), is_home=True).exists():
            raise Conflict("own_link", _("This link is this site's own. Paste it into Tilehall on the laptop."))
        asked = {"step": "join", "holder": holder_secret(link), "layout": layout_digest(), "event": event}
        answer = line.call(asked | {"again": is_again})
        with refusing_damage(), attempt.finishing():
            if "copy" in answer and (is_again or not event):
                meet(actor, link, answer)
            elif is_again:
                keep_own(actor, Tournament.objects.get(pk=event), link, {})
            else:
                begin_publishing(actor, Tournament.objects.get(pk=event), link)
    except Refusal as refusal:
        raise JobFailed(refusal.detail) from None
    finally:
        line.close()


def is_later(file: Message, loan: Loan | None) -> bool:
    """A home that was restored does not list the loan that this laptop has, but its file was saved after that began."""
    began = LOG.rows_of(loan.event).filter(action="loan.lent").last() if loan else None
    return bool(began and "made_at" in file and datetime.fromisoformat(file["made_at"]) > began.at)


def borrow_from_file(*, actor: User, message: Message) -> Tournament:
    require_owner(actor)
    with refusing_damage(), transaction.atomic():
        if "holder" in message:
            raise BadInput("homeward_file", _("This file comes from the venue. Open it at the event's home."))
        stays_here = Loan.objects.filter(tournament=message["copy"]["event"], is_home=False)
        if stays_here.exclude(pk__in=message["stays"]).exists() and not is_later(message, stays_here.last()):
            raise Conflict("earlier_file", _("This file is from an earlier loan. This laptop has a later copy."))
        link = link_in(message["link"])
        if (loan := Loan.objects.filter(pk=loan_in(link)).first()) and loan.is_home:
            raise Conflict("own_link", _("This link is this site's own. Paste it into Tilehall on the laptop."))
        return loan.event if loan else meet(actor, link, message)


def begin(loan: Loan) -> None:
    borrowed = {"whereabouts": Tournament.Whereabouts.BORROWED, "web_address": site_of(loan.link)}
    Tournament.objects.filter(pk=loan.event.pk).update(**borrowed)
    loan.save()
    start_afresh(loan)


def new_loan(actor: User, club: Club, link: str) -> Loan:
    return Loan.objects.create(
        id=loan_in(link), club=club, is_home=False, state=Loan.State.OUT, author=actor, link=link
    )


def begin_publishing(actor: User, tournament: Tournament, link: str) -> None:
    with changing(actor, tournament, needs=Trait.TRAVELS, even_finished=True) as tournament:
        require_own(tournament)
        tournament.loans.open().delete()  # An unused link for lending it.
        loan = new_loan(actor, tournament.club, link)
        loan.tournament = tournament
        log(actor, tournament, "loan.published")
        begin(loan)
        if tournament.finished_at:
            tournament.refresh_from_db()
            hand_to_ratings(tournament)  # Which takes it out of this site's ratings, now that it is borrowed.


def guest_club(actor: User, told: Message) -> Club:
    """The home's club has a namesake here, which holds its borrowed events and their players."""
    check_time_zone(told["time_zone"])
    facts = {
        "name": names.tidy(told["name"]),
        "slug": free_slug(told["slug"]),
        "time_zone": told["time_zone"],
        "is_guest": True,
    }
    club = Club.objects.get_or_create(pk=told["id"], defaults=facts)[0]
    if not told["is_public"]:
        Club.objects.filter(pk=club.pk).update(is_public=False)
    Role.objects.update_or_create(club=club, user=actor, defaults={"kind": Role.Kind.DIRECTOR})
    return club


def store_word_lists(actor: User, club: Club, lists: list[Message]) -> None:
    for told in lists:
        if not club.word_lists.filter(digest=told["digest"]).exists():
            words = prepare_list(club, told["name"], told["tile_set"], base64.b64decode(told["packed"]))[0]
            words.is_advisory = bool(told["is_advisory"])
            store_list(actor, words)


def earlier_stay(event_id: UUID, link: str) -> Tournament | None:
    """The event as this laptop has it from an earlier loan."""
    if (tournament := Tournament.objects.filter(pk=event_id).first()) is None:
        return None
    if not tournament.web_address or tournament.whereabouts == Tournament.Whereabouts.LENT:
        raise Conflict("event_exists", _("This site has that event already, as its own."))
    if tournament.loans.open().exists() and tournament.web_address != site_of(link):
        raise Conflict("borrowed", _("This event belongs to another site already."))
    return tournament


class TwoCopies(NamedTuple):
    only_here: list[Made]
    only_there: list[Made]
    kept_either_way: list[Made]  # Only there too, but neither choice replaces them.

    @property
    def to_choose_from(self) -> int:
        return len(self.only_here) + len(self.only_there)


def homes_changes(last: Loan, message: Message) -> list[Made]:
    """Less those that this laptop's copy replaced after an earlier recall, which the home's log still has."""
    return [one for one in changes_in(message["copy"]["rows"]) if moment_in(one.key) not in last.replaced]


def differences(last: Loan, message: Message) -> TwoCopies:
    ours, theirs = own_changes(last), homes_changes(last, message)
    only_there = not_among(theirs, (one.key for one in ours))
    return TwoCopies(
        only_here=not_among(ours, (one.key for one in theirs)),
        only_there=[one for one in only_there if one.action not in NEVER_REPLACED],
        kept_either_way=[one for one in only_there if one.action in NEVER_REPLACED],
    )


def rival_of(loan: Loan) -> Message:
    return unseal(io.BytesIO(loan.rival or b""))


def meet(actor: User, link: str, message: Message) -> Tournament:
    """The site that has all the other's changes wins. If each has some that the other lacks, a director chooses."""
    if (before := earlier_stay(UUID(message["copy"]["event"]), link)) is None:
        return store_borrowed(actor, link, message, None)
    with changing_wherever(before) as before:
        last = before.loans.last()
        only_here, only_there, _kept = differences(last, message) if last else TwoCopies([], [], [])
        if last and only_here and only_there:
            last.rival = seal(message | {"link": link})
            last.save(update_fields=["rival"])
        elif only_here:
            keep_own(actor, before, link, message["copy"]["rows"])
        else:
            store_borrowed(actor, link, message, before)
        return before


def choose_copy(*, actor: User, tournament: Tournament, keeps_own: bool, seen: int) -> None:
    """`seen` is how many changes the page listed. Those of the other copy stay listed, on both sites."""
    require_owner(actor)
    with refusing_damage(), changing(actor, tournament, needs=None, even_finished=True, even_away=True) as tournament:
        if (last := tournament.loans.exclude(rival=None).last()) is None:
            raise Conflict("stale_page", _("That has changed since this page was opened. Look again."))
        copies = differences(last, message := rival_of(last))
        if copies.to_choose_from != seen:
            raise Conflict("stale_page", _("That has changed since this page was opened. Look again."))
        if keeps_own:
            loan = keep_own(actor, tournament, message["link"], message["copy"]["rows"])
            list_changes(loan, copies.only_there, REPLACED)
        else:
            store_borrowed(actor, message["link"], message, tournament)
            list_changes(tournament.loans.get(), copies.only_here)


def keep_own(actor: User, tournament: Tournament, link: str, homes_rows: Listed) -> Loan:
    """Go on with this laptop's event under the link. Its first copy then replaces what the home has."""
    with changing_wherever(tournament):
        last = tournament.loans.last()
        kept = {name: getattr(last, name) for name in KNOWN_OF_ITS_PEOPLE if last}
        if last:
            never_here = {moment_in(one.key) for one in changes_in(homes_rows) if one.at}
            never_here -= {moment_in(one.key) for one in own_changes(last)}
            kept["replaced"] = sorted({*last.replaced, *never_here})
        is_going_home = last and (last.was_handed_back or last.state == Loan.State.RETURNING)
        tournament.loans.all().delete()
        Loan.objects.filter(pk=new_loan(actor, tournament.club, link).pk).update(tournament=tournament, **kept)
        loan = tournament.loans.get()
        tie_to_the_homes(loan, homes_rows)
        log(actor, tournament, "loan.sent_again")
        begin(loan)
        if is_going_home:
            hand_back(actor=actor, tournament=tournament)
        return loan


def store_borrowed(actor: User, link: str, message: Message, before: Tournament | None) -> Tournament:
    """`before` is the event as this laptop has it, which the home's copy replaces."""
    copy = message["copy"] | {"base": None}
    event_id = UUID(copy["event"])
    club = before.club if before else guest_club(actor, message["club"])
    with changing_wherever(before) if before else founding(Tournament(pk=event_id, club=club)):
        had, unsent = [], []
        if before:
            last = before.loans.last()
            if last and last.state != Loan.State.RETURNED:
                had = described(before, results_of(before))
                unsent = last.lacking
            before.loans.all().delete()
            LOG.rows_of(before).delete()
        loan = new_loan(actor, club, link)
        loan.tournament = before
        store_word_lists(actor, club, message["word_lists"])
        Store(loan, event_id, admit_borrowed(loan, copy["rows"].get(PEOPLE, ()))).store(copy)
        loan.tournament = Tournament.objects.get(pk=event_id)
        loan.lacking = not_here(loan.event, [*unsent, *had])
        begin(loan)
        return loan.event
