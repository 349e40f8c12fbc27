"""Reading again, now that the event is locked, the rows that a page chose earlier."""

from django.utils.translation import gettext as _

from games.hosts import game_gone
from tournaments.models import Division, Entrant, Pairing, Round
from tournaments.namesakes import tell_from_others
from web.refusals import Conflict


def fresh_entrant(entrant: Entrant) -> Entrant:
    found = Entrant.objects.select_related("player", "division__tournament").filter(pk=entrant.pk).first()
    if found is None:
        raise Conflict("stale_page", _("%(name)s is no longer entered.") % {"name": entrant})
    tell_from_others([found])  # So that the log says which namesake it was.
    return found


def fresh_pairing(pairing: Pairing) -> Pairing:
    found = Pairing.objects.select_related("game", "first__player", "second__player").filter(pk=pairing.pk).first()
    if found is None or found.game is None:
        raise game_gone()
    tell_from_others([found.first, found.second])
    return found


def published_round(division: Division, number: int) -> Round:
    round_ = division.rounds.filter(number=number, state__in=Round.PUBLIC_STATES).first()
    if round_ is None:
        raise Conflict(
            "not_published", _("Round %(round)d must be published first.") % {"round": number}, field="number"
        )
    return round_
