"""Giving out places. For services that hold the tournament's lock."""

from collections import Counter

from clubs.links import Signer
from tournaments.entries import letters
from tournaments.entries.queries.places import free_places
from tournaments.locking import tell_screens
from tournaments.models import SignUp, Tournament

LEAST_SHARE = 3  # Enough for a household.


def source_of(tournament: Tournament, network: str) -> str:
    return Signer().sign(f"source:{tournament.pk}:{network}", 0)


def share_of(places: int) -> int:
    """How many places one network address may hold before a director has accepted any of its entries."""
    return max(min(LEAST_SHARE, places - 1), places // 4, 1)


def fill_places(tournament: Tournament, arriving: SignUp | None = None) -> None:
    """Move the waiting list up, in order of arrival. Everyone who moves is told, but for the one just `arriving`."""
    waiting = list(tournament.sign_ups.filter(state=SignUp.State.WAITING))
    if not waiting or tournament.whereabouts == Tournament.Whereabouts.LENT or tournament.has_begun():
        return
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
    for sign_up in moving:
        sign_up.state = SignUp.State.PLACED
    if moving:
        SignUp.objects.filter(pk__in=[sign_up.pk for sign_up in moving]).update(state=SignUp.State.PLACED)
        letters.tell_of_places(tournament, [sign_up for sign_up in moving if sign_up != arriving])
        tell_screens(tournament)
