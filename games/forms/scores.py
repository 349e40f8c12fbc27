"""The two boxes of a final score."""

from django import forms
from django.utils.translation import gettext_lazy as _

from web.questions import confirmation_of


class ScoreField(forms.IntegerField):
    widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off", "class": "score"})
    default_error_messages = {"invalid": _("A score is a whole number."), "required": _("Both scores are needed.")}


class ScoresForm(forms.Form):
    score0 = ScoreField()
    score1 = ScoreField()
    # The unusual scores that have been asked about, so that changing them asks again.
    confirmed = forms.CharField(required=False, widget=forms.HiddenInput)

    @property
    def scores(self) -> list[int]:
        return [self.cleaned_data[name] for name in self.fields if name.startswith("score")]

    @property
    def confirmation(self) -> str:
        return confirmation_of(self.scores)

    @property
    def is_confirmed(self) -> bool:
        return bool(self.cleaned_data["confirmed"] == self.confirmation)
