from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.dialogs.base import Dialog, DialogGroup, EntrantChoice, PairingChoice, reason, round_number
from tournaments.previews.effects import Moved, moved_ratings
from tournaments.repairs import scores


class SeenRevision(forms.IntegerField):
    """The result that the preview showed, so that sending a swap twice cannot swap it back."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, widget=forms.HiddenInput, **options)


class SwapScores(Dialog):
    slug = "swap-scores"
    heading = _("The scores are the wrong way round")
    offered_with = None
    service = scores.swap_scores
    pairing = PairingChoice()
    revision = SeenRevision()

    def moved_ratings(self) -> list[Moved]:
        game = self.cleaned_data["pairing"].game
        swapped = list(game.seats.order_by("-position").values_list("score", flat=True))
        return [] if None in swapped else moved_ratings(self.tournament, game, swapped)


class TakeBack(Dialog):
    slug = "take-back"
    heading = _("Take a result back")
    offered_with = None
    service = scores.take_back_result
    pairing = PairingChoice()
    reason = reason()
    revision = SeenRevision()


class Provisional(Dialog):
    slug = "provisional"
    heading = _("One slow game holds up the pairing")
    service = scores.record_provisional
    advice = _("Pair on a provisional score, and enter the final one as usual. Or lag the next round on the Plan page.")
    entrant = EntrantChoice()
    number = round_number()
    score = forms.IntegerField(label=_("Score"))
    against = forms.IntegerField(label=_("Opponent's score"))


class AddPenalty(Dialog):
    slug = "penalty"
    heading = _("Adjust someone's spread")
    service = scores.add_penalty
    advice = _("A penalty is a line of its own. The game's scores stay as they are.")
    entrant = EntrantChoice()
    number = round_number()
    spread = forms.IntegerField(label=_("Spread"), min_value=-5000, max_value=5000, initial=-50)
    reason = reason()


DIALOGS = DialogGroup(_("Scores"), [SwapScores, TakeBack, Provisional, AddPenalty])
