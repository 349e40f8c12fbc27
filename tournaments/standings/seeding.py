"""Saying who cannot be seeded by rating."""

from django.utils.translation import gettext as _

from tournaments.models import Tournament
from tournaments.namesakes import tell_apart
from tournaments.places import playing

MOST_NAMED = 40


def unrated_notice(tournament: Tournament) -> str:
    """For directors, wherever players are split or seeded by rating. It is empty if everyone has one."""
    tell_apart(entrants := list(playing(tournament).select_related("player")))
    unrated = [entrant.full_name for entrant in entrants if entrant.seed_rating is None]
    if not unrated:
        return ""
    if len(unrated) == len(entrants):
        return _("Nobody here has a rating, so players are seeded and split in the order in which they were entered.")
    told = _("These have no rating, so they are seeded and split below everyone who has one: %(names)s")
    more = _("and %(count)d more") % {"count": len(unrated) - MOST_NAMED} if unrated[MOST_NAMED:] else ""
    return " ".join(filter(None, [told % {"names": ", ".join(unrated[:MOST_NAMED])}, more]))
