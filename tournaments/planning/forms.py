import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.models import Division, Entrant, PairRule, Round
from tournaments.models.plans import DIVISION_SETTINGS, ROUND_SETTINGS
from tournaments.namesakes import EntrantField
from web.forms import ChangeForm


def fields_of(model: Any, names: tuple[str, ...]) -> dict[str, forms.Field]:
    """Not a ModelForm, since only services write."""
    return {name: model._meta.get_field(name).formfield() for name in names}


class RoundForm(forms.Form):
    def __init__(self, data: Any, round_: Round, last: int) -> None:
        initial = {name: getattr(round_, name) for name in ROUND_SETTINGS}
        super().__init__(data, initial={**initial, "through": round_.number})
        self.fields |= fields_of(Round, ROUND_SETTINGS)
        self.fields["through"] = forms.IntegerField(
            label=_("Use this up to round"), min_value=round_.number, max_value=last
        )


class PairingRulesForm(ChangeForm, forms.Form):
    def __init__(self, data: Any, division: Division) -> None:
        super().__init__(data, initial={name: getattr(division, name) for name in DIVISION_SETTINGS})
        self.fields |= fields_of(Division, DIVISION_SETTINGS)


class PairRuleForm(forms.Form):
    kind = forms.ChoiceField(label=_("Rule"), choices=PairRule.Kind.choices)

    def __init__(self, data: Any, division: Division) -> None:
        super().__init__(data)
        entrants = division.entrants.filter(is_withdrawn=False).select_related("player").order_by("player__sort_name")
        self.fields["one"] = EntrantField(entrants, label=_("One player"))
        self.fields["other"] = EntrantField(entrants, label=_("The other player"), required=False, empty_label=_("bye"))
        self.fields["round"] = forms.IntegerField(
            label=_("Round"), required=False, min_value=1, max_value=100, help_text=_("Leave it empty for every round.")
        )


class ByHandForm(forms.Form):
    pairs = forms.CharField(
        label=_("Pairs"),
        required=False,
        strip=False,
        help_text=_("Two player numbers on each line, or one for a bye. The rest are paired by the round's method."),
        widget=forms.Textarea({"rows": 12, "placeholder": "1 4\n2 3", "autofocus": True}),
    )

    def __init__(self, data: Any, players: dict[int, Entrant], initial: str) -> None:
        super().__init__(data, initial={"pairs": initial})
        self.players = {str(number): entrant for number, entrant in players.items()}

    def clean_pairs(self) -> list[tuple[Entrant, Entrant | None]]:
        pairs = []
        for line, text in enumerate(self.cleaned_data["pairs"].splitlines(), 1):
            words = [word for word in re.split(r"[\s,;–-]+|vs?\.?", text) if word]
            if len(words) > 2 or any(word not in self.players for word in words):
                detail = _("Line %(line)d must hold one or two numbers from the list of players.")
                raise forms.ValidationError(detail % {"line": line})
            if words:
                pairs.append((self.players[words[0]], self.players[words[1]] if words[1:] else None))
        return pairs
