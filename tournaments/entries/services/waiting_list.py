"""Giving out places. For services that have the event's door open."""

from collections import Counter
from collections.abc import Iterator

from django.utils.translation import gettext as _

from clubs.invariants import Invariant, Scope
from clubs.links import Signer
from tournaments.changes.door import Change
from tournaments.entries import letters
from tournaments.models import Entrant, SignUp, Tournament
from tournaments.places import free_places, is_list_held
from web.prepared import Prepared

LEAST_SHARE = 3  # Enough for a household.
QUEUED = Prepared(lambda: Tournament.objects.filter(finished_at=None, sign_ups__state=SignUp.State.WAITING).distinct())


def source_of(tournament: Tournament, network: str) -> str:
    return Signer().sign(f"source:{tournament.pk}:{network}", 0)


def share_of(places: int) -> int:
    """How many places one network address may hold before a director has accepted any of its entries."""
    return max(min(LEAST_SHARE, places - 1), places // 4, 1)


def due_to_move_up(tournament: Tournament) -> list[SignUp]:
    """Those on the waiting list for whom there is a place, in order of arrival."""
    waiting = list(tournament.sign_ups.filter(state=SignUp.State.WAITING))
    if not waiting or tournament.is_away or tournament.has_begun():
        return []
    free = free_places(tournament)
    held = Counter(tournament.sign_ups.filter(state=SignUp.State.PLACED).values_list("source", flat=True))
    trusted = ("", source_of(tournament, ""))  # A member's own link, and the computer that Tilehall runs on.
    moving: list[SignUp] = []
    for sign_up in waiting:
        if len(moving) == free:
            break
        if not tournament.places or sign_up.source in trusted or held[sign_up.source] < share_of(tournament.places):
            held[sign_up.source] += 1
            moving.append(sign_up)
    return moving


def fill_places(tournament: Tournament, arriving: SignUp | None = None) -> None:
    """Move the waiting list up. Everyone who moves is told, but for the one just `arriving`."""
    if moving := due_to_move_up(tournament):
        for sign_up in moving:
            sign_up.state = SignUp.State.PLACED
        SignUp.objects.filter(pk__in=[sign_up.pk for sign_up in moving]).update(state=SignUp.State.PLACED)
        letters.tell_of_places(tournament, [sign_up for sign_up in moving if sign_up != arriving])


def follow_places(change: Change) -> None:
    """Adding places moves the list up even during check-in, since a director does it for that purpose."""
    tournament = change.tournament
    if "places" in change.old_settings or (change.wrote(Entrant, SignUp) and not is_list_held(tournament)):
        fill_places(tournament)


def kept_waiting(scope: Scope) -> Iterator[tuple[str, str]]:
    for event in (event for event in QUEUED() if scope is None or event.pk in scope):
        if not is_list_held(event) and (due := due_to_move_up(event)):
            yield (
                event.subject,
                _("Entry %(entry)s is on the waiting list, although a place is free.") % {"entry": due[0].pk},
            )


INVARIANTS = [Invariant("no_place_is_free_while_someone_waits", kept_waiting)]
