from django import forms
from django.utils.translation import gettext_lazy as _

from web.email_addresses import EmailField


class AddressForm(forms.Form):
    email = EmailField(widget=forms.EmailInput({"autocomplete": "email"}))


class OutboxForm(forms.Form):
    """Each button's value is a letter's id."""

    again = forms.IntegerField(required=False)
    withdraw = forms.IntegerField(required=False)
    with_earlier = forms.BooleanField(required=False)


class OwnEmailForm(forms.Form):
    email = EmailField(required=False)
    password = forms.CharField(
        label=_("Password"),
        required=False,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
