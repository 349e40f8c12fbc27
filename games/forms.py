from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from clubs.models import Club, Player
from games.services.games import FEWEST_SEATS, MOST_SEATS


class NewGameForm(forms.Form):
    def __init__(self, data: Any, club: Club) -> None:
        super().__init__(data)
        for seat in range(1, MOST_SEATS + 1):
            self.fields[f"seat{seat}"] = forms.ModelChoiceField(
                Player.objects.members_of(club),
                label=_("Player %(seat)d") % {"seat": seat},
                required=seat <= FEWEST_SEATS,
            )


class MoveForm(forms.Form):
    number = forms.IntegerField(min_value=1, widget=forms.HiddenInput)
    move = forms.CharField(label=_("Move"), max_length=100)
