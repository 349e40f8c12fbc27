"""What every form shares."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import cached_property
from typing import Any

from django import forms
from django.contrib import messages
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from web.questions import AskedInPlace
from web.refusals import BadInput, NotAllowed, Refusal, wants_json

DAY_BOX = forms.DateInput({"type": "date"}, "%Y-%m-%d")

CHANGED_ELSEWHERE = "changed_elsewhere"


class FormRenderer(TemplatesSetting):
    form_template_name = "web/forms/form.html"
    field_template_name = "web/forms/field.html"


class ChangeForm(forms.BaseForm):
    """It sends back what it showed, so that a page left open overwrites only what was changed on it."""

    def __getitem__(self, name: str) -> forms.BoundField:
        self.fields[name].show_hidden_initial = True  # Here, since some forms add fields after they are made.
        return super().__getitem__(name)

    @cached_property
    def untouched(self) -> set[str]:
        """A program sends nothing back, so all its values count."""
        return {name for name in self.fields if self.add_initial_prefix(name) in self.data} - set(self.changed_data)

    def full_clean(self) -> None:
        """A field that was left alone is given the value that it has now."""
        if self.is_bound and self.untouched:
            data: Any = copy(self.data)
            for name in self.untouched:
                present = self.fields[name].prepare_value(self[name].initial)
                data[self.add_prefix(name)] = data[self.add_initial_prefix(name)] = present
            self.data = data
        super().full_clean()
        for name in self.changed_data if self.is_bound else ():
            if self.was_changed_elsewhere(name):
                self.show_other_change(name)

    def was_changed_elsewhere(self, name: str) -> bool:
        """An edited text carries all its old words, so saving it would bring back what has been taken out since."""
        field, present, shown = self.fields[name], self[name].initial, self.data.get(self.add_initial_prefix(name))
        if not isinstance(field, forms.CharField) or not isinstance(present, str) or shown is None:
            return False
        return present.split() not in (shown.split(), str(self[name].data).split())

    def show_other_change(self, name: str) -> None:
        """Sending the form again then saves it."""
        told = _('This was changed after you opened the page, and now says "%(text)s". Save again to replace that.')
        self.add_error(name, forms.ValidationError(told % {"text": self[name].initial}, code=CHANGED_ELSEWHERE))
        data: Any = copy(self.data)
        data[self.add_initial_prefix(name)] = self[name].initial
        self.data = data

    def changes(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name not in self.untouched}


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
    code = CHANGED_ELSEWHERE if form.has_error(name, CHANGED_ELSEWHERE) else "invalid"
    raise BadInput(code, f"{label}: {errors[0]}" if label else str(errors[0]), field=name)


def answer_in_place(request: HttpRequest, act: Callable[[], str | None]) -> HttpResponse:
    """Carry out a form that sending.js may have sent: JSON for the script, and a message for a plain browser."""
    try:
        answer, status = {"detail": act() or ""}, 200
    except Refusal as refusal:
        answer, status = {"code": refusal.code, "detail": refusal.detail, "field": refusal.field or ""}, refusal.status
        if isinstance(refusal, AskedInPlace):
            answer["confirmation"] = refusal.confirmation
    if wants_json(request):
        return JsonResponse(answer, status=status)
    if answer["detail"]:
        (messages.success if status == 200 else messages.error)(request, answer["detail"])
    return redirect(request.path)


ENCODING_NAMES = {
    "cp1252": _("Western (Windows-1252)"),
    "cp1251": _("Cyrillic (Windows-1251)"),
    "cp1254": _("Turkish (Windows-1254)"),
    "cp1258": _("Vietnamese (Windows-1258)"),
    "cp1250": _("Central European (Windows-1250)"),
    "mac-roman": _("Western (Macintosh)"),
    "cp850": _("Western (MS-DOS)"),
    "mac-cyrillic": _("Cyrillic (Macintosh)"),
    "cp866": _("Cyrillic (MS-DOS)"),
    "cp857": _("Turkish (MS-DOS)"),
}


def day_field(label: Any, **options: Any) -> forms.DateField:
    return forms.DateField(label=label, widget=DAY_BOX, **options)
