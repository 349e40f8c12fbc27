from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from text.names import LONGEST_NAME
from tournaments.dialogs.base import Dialog, DialogGroup, DivisionChoice, EntrantChoice, PrizeChoice
from tournaments.models import Prize, Tournament, Trait
from tournaments.reports import prizes
from web.money import MoneyField


class AddPrize(Dialog):
    slug = "add-prize"
    heading = _("Add a prize")
    offered_with = None
    service = prizes.add_prize
    returns_to = "admin:prizes"
    shows_preview = False
    kind = forms.ChoiceField(label=_("Prize"), choices=Prize.Kind.choices)
    place = forms.IntegerField(label=_("Place"), initial=1, min_value=1, max_value=2000)
    value = MoneyField(label=_("Value"), required=False)
    division = DivisionChoice(required=False, empty_label=_("Every division"))
    low = forms.IntegerField(label=_("From"), required=False, min_value=0, max_value=4000)
    high = forms.IntegerField(
        label=_("To"),
        required=False,
        min_value=1,
        max_value=4000,
        help_text=_("A class's ratings, or the chosen rounds."),
    )
    title = forms.CharField(label=pgettext_lazy("of a thing", "Name"), required=False, max_length=LONGEST_NAME)

    def __init__(self, data: Any, tournament: Tournament, initial: Mapping[str, Any] | None = None) -> None:
        super().__init__(data, tournament, initial)
        if Trait.ROUNDS not in tournament.traits:
            self.offer("kind", [choice for choice in Prize.Kind.choices if choice[0] != Prize.Kind.ROUNDS])
            self.fields["high"].help_text = _("A class's ratings.")


class DecidePrize(Dialog):
    slug = "decide-prize"
    heading = _("Name a winner")
    offered_with = None
    service = prizes.decide_prize
    returns_to = "admin:prizes"
    advice = _("Settle a tie, or type in a word prize. Choose nobody to go by the results again.")
    prize = PrizeChoice()
    entrant = EntrantChoice(required=False)
    note = forms.CharField(label=_("Word and points, or a note"), required=False, max_length=LONGEST_NAME)

    def present_values(self) -> dict[str, Any]:
        return self.values_of("prize", entrant="awarded_to", note="note")


class RemovePrize(Dialog):
    slug = "remove-prize"
    heading = _("Remove a prize")
    offered_with = None
    service = prizes.remove_prize
    returns_to = "admin:prizes"
    prize = PrizeChoice()


DIALOGS = DialogGroup(_("Prizes"), [], unlisted=[AddPrize, DecidePrize, RemovePrize])
