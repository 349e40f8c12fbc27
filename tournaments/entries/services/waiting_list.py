"""Giving out places, strictly in order of arrival. For services that have the event's door open."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from clubs.invariants import Invariant, Scope
from tournaments.changes.door import Change
from tournaments.entries.letters import tell_of_changes
from tournaments.models import Entrant, SignUp, Tournament
from tournaments.places import free_places, is_list_held
from web.prepared import Prepared

QUEUED = Prepared(lambda: Tournament.objects.filter(finished_at=None, sign_ups__state=SignUp.State.WAITING).distinct())


def due_to_move_up(tournament: Tournament) -> list[int]:
    """The entries on the waiting list for which there is a place."""
    waiting = list(tournament.sign_ups.filter(state=SignUp.State.WAITING).values_list("pk", flat=True))
    if not waiting or tournament.has_begun():
        return []
    return waiting[: free_places(tournament)]


def fill_places(tournament: Tournament) -> None:
    if moving := due_to_move_up(tournament):
        SignUp.objects.filter(pk__in=moving).update(state=SignUp.State.PLACED)


def follow_places(change: Change) -> None:
    """Adding places moves the list up even during check-in, since a director does it for that purpose."""
    tournament = change.tournament
    if "places" in change.old_settings or (change.wrote(Entrant, SignUp) and not is_list_held(tournament)):
        fill_places(tournament)
    if change.wrote(Entrant, SignUp):
        tell_of_changes(tournament)


def kept_waiting(scope: Scope) -> Iterator[tuple[str, str]]:
    for event in (event for event in QUEUED() if scope is None or event.pk in scope):
        if not is_list_held(event) and (due := due_to_move_up(event)):
            told = _("Entry %(entry)s is on the waiting list, although a place is free.")
            yield event.subject, told % {"entry": due[0]}


INVARIANTS = [Invariant("no_place_is_free_while_someone_waits", kept_waiting)]
