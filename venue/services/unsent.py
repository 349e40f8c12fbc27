"""Listing the changes that did not travel. They go into the event's log, so erasing a name reaches them."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from clubs.access import require_director
from clubs.models import AuditEntry, User
from tournaments.changes.door import log
from tournaments.models import Tournament
from venue.copies.changes import MOVES, REPLACED, UNSENT, Made, content_in, moment_in, not_among, own_changes
from venue.models import Loan
from web.refusals import Conflict

NAME_CORRECTED, SCORES_REFUSED = "loan.name_corrected", "loan.scores_refused"
MAYBE_PAID_ONCE = "loan.maybe_paid_once"
LONGEST = 1000


def left_behind(tournament: Tournament) -> QuerySet[AuditEntry]:
    actions = (UNSENT, REPLACED, NAME_CORRECTED, SCORES_REFUSED, MAYBE_PAID_ONCE)
    return tournament.club.log.filter(subject=tournament.subject, action__in=actions).order_by("pk")


def still_left_behind(tournament: Tournament) -> list[AuditEntry]:
    """Each once, and without those that a later copy has brought into the event after all."""
    entries, loan = list(left_behind(tournament)), tournament.loans.last()
    changes = own_changes(loan) if entries and loan else []
    moments, last_made = {moment_in(one.key) for one in changes}, {content_in(one.key): one.at for one in changes}
    # A recalled laptop has its own changes, and lists them because the home does not.
    has_stopped = bool(loan and not loan.is_home and loan.state in (Loan.State.RECALLED, Loan.State.TAKEN))
    last_sent = tournament.club.log.filter(subject=tournament.subject, action="loan.sent_again").order_by("at").last()

    def has_arrived(entry: AuditEntry) -> bool:
        """The event may have only the first moves of a game, unless the laptop has sent all of it since."""
        key = str(entry.about.get("key"))
        is_made_again = (last_made.get(content_in(key)) or entry.at) > entry.at
        if entry.action != UNSENT:  # The home's log still has a change that was replaced.
            return entry.action == REPLACED and is_made_again
        is_sent_since = bool(last_sent and last_sent.at > entry.at)
        is_here = is_made_again or moment_in(key) in moments
        return is_here and (is_sent_since or not (has_stopped or key.startswith(MOVES)))

    lacking = (entry for entry in entries if not has_arrived(entry))
    return list({(entry.action, *sorted(entry.about.items())): entry for entry in lacking}.values())


def ask_for_a_look(loan: Loan) -> None:
    loan.needs_a_look = True
    Loan.objects.filter(pk=loan.pk).update(needs_a_look=True)


def list_changes(loan: Loan, changes: Iterable[Made], action: str = UNSENT) -> int:
    """Each is listed once, however often it is reported. Return how many are new."""
    listed = left_behind(loan.event).filter(action=action).values_list("about", flat=True)
    if new := not_among(changes, (str(about.get("key")) for about in listed)):
        for change in new:
            log(None, loan.event, action, about={"key": change.key, "told": change.told[:LONGEST]})
        ask_for_a_look(loan)
    return len(new)


def mark_dealt_with(*, actor: User, tournament: Tournament, seen: int | None = None) -> None:
    """The list stays. Only the reminders end. `seen` is how many changes the page listed."""
    require_director(actor, tournament.club)
    if seen is not None and seen < len(still_left_behind(tournament)):
        raise Conflict("stale_page", _("That has changed since this page was opened. Look again."))
    tournament.loans.update(needs_a_look=False)
