"""What every form shares, and the club's own forms."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import messages
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _

from clubs.refusals import BadInput, NotAllowed, Refusal
from clubs.services.clubs import time_zones
from text.names import LONGEST_NAME


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


@contextmanager
def refusals_on(form: forms.BaseForm) -> Iterator[None]:
    """Show a service's refusal on the form that caused it, which keeps what was typed."""
    try:
        yield
    except NotAllowed:
        raise
    except Refusal as refusal:
        form.add_error(refusal.field if refusal.field in form.fields else None, refusal.detail)


@contextmanager
def refusals_as_messages(request: HttpRequest) -> Iterator[None]:
    """For a lone button, which has no form to return to."""
    try:
        yield
    except NotAllowed:
        raise
    except Refusal as refusal:
        messages.error(request, refusal.detail)


def valid(form: forms.BaseForm) -> dict[str, Any]:
    """Return the form's values, or refuse its first fault."""
    if form.is_valid():
        return form.cleaned_data
    name, errors = next(iter(form.errors.items()), ("", [""]))
    label = form.fields[name].label if name in form.fields else None
    raise BadInput("invalid", f"{label}: {errors[0]}" if label else str(errors[0]), field=name)


def answer_in_place(request: HttpRequest, act: Callable[[], str | None]) -> HttpResponse:
    """Carry out a form that sending.js may have sent: JSON for the script, and a message for a plain browser."""
    try:
        answer, status = {"detail": act() or ""}, 200
    except Refusal as refusal:
        answer, status = {"detail": refusal.detail, "field": refusal.field or ""}, refusal.status
        if refusal.code == "score_unusual":
            answer["confirmation"] = " ".join(request.POST.get(name, "").strip() for name in ("score0", "score1"))
    if request.get_preferred_type(["text/html", "application/json"]) == "application/json":
        return JsonResponse(answer, status=status)
    if answer["detail"]:
        (messages.success if status == 200 else messages.error)(request, answer["detail"])
    return redirect(request.path)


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


class ClubForm(NewClubForm):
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
