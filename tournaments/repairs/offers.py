"""What can happen to one player, as things stand."""

from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.http import urlencode

from tournaments.dialogs.base import Dialog
from tournaments.models import Entrant, Round, Trait
from tournaments.repairs.dialogs.attendance import MissedRound, NoShow, NotThisPerson, Return, Withdraw
from tournaments.repairs.dialogs.fixtures import AdjustSpread, Leaver, StandIn
from tournaments.repairs.dialogs.scores import AddPenalty
from tournaments.repairs.dialogs.seating import FixTable, MoveBye, PairTwo
from tournaments.setup.dialogs import ChangeEntry, RevokeLink


class Offer(NamedTuple):
    heading: Any
    advice: Any
    href: str


def offers_for(entrant: Entrant) -> list[Offer]:
    """Each opens its dialog with the player chosen already."""
    event = entrant.division.tournament
    states = set(entrant.division.rounds.values_list("state", flat=True))
    has_begun = bool(states & set(Round.PUBLIC_STATES))
    is_playing = not entrant.is_withdrawn and bool(states & {Round.State.PUBLISHED, Round.State.PLAYING})
    applies: dict[type[Dialog], bool] = {
        Leaver: has_begun,
        StandIn: has_begun and not entrant.stand_ins.exists(),
        AdjustSpread: has_begun,
        NoShow: is_playing,
        Withdraw: has_begun and not entrant.is_withdrawn,
        Return: entrant.is_withdrawn and not entrant.stand_ins.exists(),
        MoveBye: is_playing,
        PairTwo: is_playing,
        MissedRound: has_begun,
        AddPenalty: has_begun,
        ChangeEntry: True,
        FixTable: not entrant.is_withdrawn,
    }
    if event.finished_at:
        applies = {}
    applies[NotThisPerson] = True
    applies[RevokeLink] = bool(event.printed_address) or Trait.FIXTURES in event.traits
    if event.is_away:
        applies = {}
    offers = []
    for dialog in (dialog for dialog, is_offered in applies.items() if is_offered and dialog.suits(event)):
        chosen = {"entrant" if "entrant" in dialog.base_fields else "one": entrant.pk}
        page = reverse("admin:dialog", args=[entrant.division.tournament_id, dialog.slug])
        offers.append(Offer(dialog.heading, dialog.advice, f"{page}?{urlencode(chosen)}"))
    return offers
