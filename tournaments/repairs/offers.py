"""What can happen to one player, as things stand."""

from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.http import urlencode

from tournaments.dialogs.catalogue import DIALOGS
from tournaments.models import Entrant, Round


class Offer(NamedTuple):
    heading: Any
    advice: Any
    href: str


def offers_for(entrant: Entrant) -> list[Offer]:
    """Each opens its dialog with the player chosen already."""
    states = set(entrant.division.rounds.values_list("state", flat=True))
    has_begun = bool(states & set(Round.PUBLIC_STATES))
    is_playing = not entrant.is_withdrawn and bool(states & {Round.State.PUBLISHED, Round.State.PLAYING})
    applies = {
        "no-show": is_playing,
        "withdraw": has_begun and not entrant.is_withdrawn,
        "return": entrant.is_withdrawn,
        "move-bye": is_playing,
        "pair-two": is_playing,
        "missed-round": has_begun,
        "penalty": has_begun,
        "entry": True,
        "fixed-table": not entrant.is_withdrawn,
    }
    if entrant.division.tournament.finished_at:
        applies = {}
    applies["revoke-link"] = bool(entrant.division.tournament.printed_address)
    offers = []
    for dialog in (DIALOGS[slug] for slug, is_offered in applies.items() if is_offered):
        chosen = {"entrant" if "entrant" in dialog.base_fields else "one": entrant.pk}
        page = reverse("admin:dialog", args=[entrant.division.tournament_id, dialog.slug])
        offers.append(Offer(dialog.heading, dialog.advice, f"{page}?{urlencode(chosen)}"))
    return offers
