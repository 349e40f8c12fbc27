"""The forms of accounts and clubs."""

from typing import Any

from django import forms
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _

from clubs.services.clubs import time_zones
from text.names import LONGEST_NAME
from web.forms import ChangeForm


def time_zone_field(**attributes: Any) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=_("Time zone"),
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in time_zones()],
        initial="UTC",
        widget=forms.Select(attributes),
    )


class AccountForm(forms.Form):
    username = forms.CharField(label=_("Your user name"), widget=forms.TextInput({"autocomplete": "username"}))
    password = forms.CharField(
        label=_("Password"),
        help_text=_("At least 8 characters."),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )


class FoundingForm(AccountForm):
    club_name = forms.CharField(label=_("Club name"), max_length=LONGEST_NAME)
    time_zone = time_zone_field(**{"data-guess-zone": True})
    field_order = ["club_name", "time_zone"]


class NewClubForm(forms.Form):
    name = forms.CharField(label=_("Club name"), max_length=LONGEST_NAME)
    time_zone = time_zone_field(**{"data-guess-zone": True})


class ClubForm(ChangeForm, NewClubForm):
    time_zone = time_zone_field()
    meets_on = forms.TypedChoiceField(
        label=_("Meets every"), choices=[("", ""), *WEEKDAYS.items()], coerce=int, empty_value=None, required=False
    )
    meets_at = forms.TimeField(label=_("Start time"), required=False, widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    venue = forms.CharField(label=_("Venue"), max_length=LONGEST_NAME, required=False)
    about = forms.CharField(
        label=_("About the club"), max_length=2000, required=False, widget=forms.Textarea({"rows": 4})
    )
    is_private = forms.BooleanField(
        label=_("Private club"),
        help_text=_("Its players, games and ratings appear on no public page."),
        required=False,
    )


class NameForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=LONGEST_NAME)
