from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from clubs.choices import CandidateField
from clubs.matching import candidates
from text.names import LONGEST_NAME
from tournaments.lists.paste_field import PasteBox, PasteField, preview_for
from tournaments.models import Entrant, Tournament, Trait
from tournaments.models.plans import method_choices
from web.forms import day_field


def paste_field(rows: int) -> forms.CharField:
    return PasteField(
        label=_("Players"),
        required=False,
        strip=False,  # So that a refusal's line number is the one on the screen.
        help_text=_("One on each line, with a rating after the name if they have one. Members are matched by name."),
        widget=PasteBox({"rows": rows, "placeholder": "Ada Quill 1712\nBen Marrow", "spellcheck": "false"}),
    )


class SetUpForm(forms.Form):
    name = forms.CharField(
        label=pgettext_lazy("of a thing", "Name"), max_length=LONGEST_NAME, widget=forms.TextInput({"autofocus": True})
    )
    players = paste_field(12)
    rounds = forms.IntegerField(label=_("Rounds"), initial=6)
    divisions = forms.IntegerField(label=_("Divisions"), initial=1, help_text=_("Split by rating."))
    pairing = forms.ChoiceField(
        label=_("Pairing"),
        choices=[("proposed", _("The proposed plan")), *method_choices()],
        help_text=_("Any round can be changed later."),
    )
    starts_on = day_field(_("Date"))
    round_minutes = forms.IntegerField(label=_("Minutes in a round"), initial=50, min_value=1, max_value=600)
    bye_spread = forms.IntegerField(label=_("Spread for a bye"), initial=50, min_value=0, max_value=1000)
    forfeit_spread = forms.IntegerField(label=_("Spread for a forfeit"), initial=50, min_value=0, max_value=1000)
    is_rated = forms.BooleanField(label=_("Counts for ratings"), initial=True, required=False)
    is_public = forms.BooleanField(label=_("Pairings and standings are public"), initial=True, required=False)
    is_junior = forms.BooleanField(
        label=_("A junior event"),
        required=False,
        help_text=_(
            "Its players are shown by first name and initial, on every page, until you choose otherwise for each."
        ),
    )


class EnterForm(forms.Form):
    players = paste_field(4)

    def __init__(self, data: Any, tournament: Tournament) -> None:
        super().__init__(data)
        preview_for(self, tournament.club)
        self.fields["member"] = member = CandidateField(tournament.club, label=_("Or a member"), required=False)
        member.queryset = candidates(tournament.club).exclude(entries__division__tournament=tournament)
        divisions = tournament.divisions.all()
        self.fields["division"] = forms.ModelChoiceField(divisions, label=_("Division"), initial=divisions[0])
        self.fields["missed_as"] = forms.ChoiceField(
            label=_("Rounds missed count as"), choices=Entrant.Missed.choices, initial=Entrant.Missed.DID_NOT_PLAY
        )
        if len(divisions) == 1:
            self.fields["division"].widget = forms.HiddenInput()
        if Trait.ROUNDS not in tournament.traits or not tournament.has_begun():
            self.fields["missed_as"].widget = forms.HiddenInput()
