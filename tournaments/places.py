"""Who holds one of an event's places."""

from django.db.models import QuerySet, UUIDField
from django.utils.translation import gettext as _

from tournaments.models import Entrant, SignUp, Tournament
from web.prepared import Prepared

PLAYING = Prepared(
    lambda event: Entrant.objects.filter(division__tournament=event, is_withdrawn=False).values_list(
        "is_checked_in", flat=True
    ),
    UUIDField,
)
PLACED = Prepared(
    lambda event: SignUp.objects.filter(tournament=event, state=SignUp.State.PLACED).values_list("pk"),
    UUIDField,
)


def playing(tournament: Tournament) -> QuerySet[Entrant]:
    return Entrant.objects.filter(division__tournament=tournament, is_withdrawn=False)


def unaccepted_holders(tournament: Tournament) -> int:
    return len(PLACED(tournament.pk))


def holders(tournament: Tournament) -> int:
    """Players whom a director entered hold places too."""
    return len(PLAYING(tournament.pk)) + unaccepted_holders(tournament)


def free_places(tournament: Tournament) -> int | None:
    """None if there is no limit."""
    return None if tournament.places is None else max(tournament.places - holders(tournament), 0)


def is_list_held(tournament: Tournament) -> bool:
    """Once check-in has begun, a free place is for whoever is in the hall. So the waiting list does not move up."""
    return has_check_in_begun(tournament) and tournament.sign_ups.filter(state=SignUp.State.WAITING).exists()


def places_on_offer(tournament: Tournament) -> int | None:
    """Those that a new entry could take. None if there is no limit."""
    free = free_places(tournament)
    return 0 if free and is_list_held(tournament) else free


def overfull_notice(tournament: Tournament) -> str:
    """For directors, while more people hold a place than the event has room for. Otherwise it is empty."""
    if not (tournament.places and tournament.extra_places) or tournament.has_begun():
        return ""
    facts = {"count": tournament.places + tournament.extra_places, "places": tournament.places}
    return _("The event is over its limit: %(count)d players hold %(places)d places.") % facts


def has_check_in_begun(tournament: Tournament) -> bool:
    return any(PLAYING(tournament.pk))
