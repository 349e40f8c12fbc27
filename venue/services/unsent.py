"""Listing the changes that did not travel. They go into the event's log, so erasing a name reaches them."""

from collections.abc import Iterable

from django.db.models import QuerySet

from clubs.access import require_director
from clubs.models import AuditEntry, User
from tournaments.changes.door import log
from tournaments.models import Tournament
from venue.copies.changes import Made, not_among
from venue.models import Loan

UNSENT, REPLACED = "loan.unsent", "loan.replaced"
NAME_CORRECTED, SCORES_REFUSED = "loan.name_corrected", "loan.scores_refused"
LONGEST = 1000


def left_behind(tournament: Tournament) -> QuerySet[AuditEntry]:
    actions = (UNSENT, REPLACED, NAME_CORRECTED, SCORES_REFUSED)
    return tournament.club.log.filter(subject=tournament.subject, action__in=actions).order_by("pk")


def ask_for_a_look(loan: Loan) -> None:
    loan.needs_a_look = True
    Loan.objects.filter(pk=loan.pk).update(needs_a_look=True)


def list_changes(loan: Loan, changes: Iterable[Made], action: str = UNSENT) -> int:
    """Each is listed once, however often it is reported. Return how many are new."""
    listed = left_behind(loan.event).filter(action=action).values_list("about", flat=True)
    if new := not_among(changes, (about.get("key") for about in listed)):
        for change in new:
            log(None, loan.event, action, about={"key": change.key, "told": change.told[:LONGEST]})
        ask_for_a_look(loan)
    return len(new)


def mark_dealt_with(*, actor: User, tournament: Tournament) -> None:
    """The list stays. Only the reminders end."""
    require_director(actor, tournament.club)
    tournament.loans.update(needs_a_look=False)
