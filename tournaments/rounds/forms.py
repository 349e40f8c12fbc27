"""The forms of the control page, of results and of phones."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.forms.scores import ScoresForm
from tournaments.models import Round
from tournaments.namesakes import EntrantField
from web.forms import day_field


class SwapForm(forms.Form):
    revision = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: Any, round_: Round) -> None:
        super().__init__(data, auto_id=f"swap{round_.pk}-%s", initial={"revision": round_.revision})
        entrants = round_.division.entrants.select_related("player")
        for name, label in (("one", _("One player")), ("other", _("The other player"))):
            self.fields[name] = EntrantField(entrants.filter(is_withdrawn=False), label=label, empty_label="")


class ResultForm(ScoresForm):
    spread = forms.IntegerField(label=_("Spread on the slip, to check"), required=False)
    reason = forms.CharField(label=_("Reason"), required=False, max_length=500)
    revision = forms.IntegerField(widget=forms.HiddenInput)
    played_on = day_field(_("Played on, if not today"), required=False)  # For a league's fixture.

    def clean(self) -> None:
        stated = self.cleaned_data.get("spread")
        if stated is not None and not self.errors and abs(stated) != (margin := abs(self.scores[0] - self.scores[1])):
            self.add_error(
                "spread", _("These scores make a spread of %(margin)d. Check the slip.") % {"margin": margin}
            )


class ClaimForm(ScoresForm):
    """The player's own score comes first."""

    pairing = forms.IntegerField(min_value=0, max_value=2**62)
    played_on = forms.DateField(label=_("Date"), required=False)


class ReasonForm(forms.Form):
    reason = forms.CharField(label=_("Reason"), max_length=500)
