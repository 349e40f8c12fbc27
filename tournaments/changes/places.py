"""Keeping an event within its places."""

from django.utils.translation import gettext as _

from tournaments.models import Tournament
from tournaments.places import holders
from web.refusals import Conflict


def keep_within_places(tournament: Tournament, *, may_overfill: bool) -> None:
    """Only an action that tells the director so may go over the limit. Once play has begun, the limit has no use."""
    count = 0 if tournament.places is None else holders(tournament)
    extra = max(count - (tournament.places or 0), 0)
    if extra > tournament.extra_places and not may_overfill and not tournament.has_begun():
        detail = _(
            "Not saved: %(count)d players would hold %(places)d places. "
            "To go over the limit, add the player under Players, or change the number of places under Settings."
        )
        raise Conflict("no_place", detail % {"count": count, "places": tournament.places})
    if extra != tournament.extra_places:
        Tournament.objects.filter(pk=tournament.pk).update(extra_places=extra)
