"""A choice among stored things is a menu while they are few. Among many it is typed, and a menu holds what fits."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

MOST_LISTED = 100


class Typed(str):
    """What was typed to find something, as against an id."""


class MenuOrBox(forms.Select):
    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        typed = str(data.get(f"{name}_typed", "")).strip()
        return Typed(typed) if typed else super().value_from_datadict(data, files, name)

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        field: FindableChoice = self.choices.field  # type: ignore[attr-defined]
        if field.among.count() <= MOST_LISTED:
            return super().render(name, value, attrs, renderer)
        attrs = {**self.attrs, **(attrs or {}), "required": False}
        box = forms.TextInput({"placeholder": field.hint, "autocomplete": "off"})
        if not (listed := field.listed_for(value)):
            return box.render(f"{name}_typed", value if isinstance(value, Typed) else "", attrs, renderer)
        menu = forms.Select(choices=[("", ""), *((thing.pk, field.label_from_instance(thing)) for thing in listed)])
        return format_html(
            "{}{}",
            menu.render(name, "" if isinstance(value, Typed) else value, attrs, renderer),
            box.render(f"{name}_typed", "", {"aria-label": field.hint, "class": "find-another"}, renderer),
        )


class FindableChoice(forms.ModelChoiceField[Any]):
    widget = MenuOrBox
    hint: Any = ""

    @property
    def among(self) -> QuerySet[Any]:
        assert self.queryset is not None
        return self.queryset

    def matching(self, typed: str) -> list[Any]:
        """What fits the text, in the order of a menu. More than `MOST_LISTED` need not be found."""
        raise NotImplementedError

    def is_surely(self, thing: Any, typed: str) -> bool:
        """Whether the only thing that fits can be taken without asking."""
        return True

    def listed_for(self, value: Any) -> list[Any]:
        """What the menu above the box holds: those that fit what was typed, or the one that was chosen."""
        if isinstance(value, Typed):
            found = self.matching(value)
            is_taken = len(found) == 1 and self.is_surely(found[0], value)
            return [] if is_taken or len(found) > MOST_LISTED else found
        try:
            return [chosen] if (chosen := self.to_python(value)) else []
        except ValidationError:
            return []

    def to_python(self, value: Any) -> Any:
        if not isinstance(value, Typed):
            return super().to_python(value)
        found = self.matching(value)
        if len(found) == 1 and self.is_surely(found[0], value):
            return found[0]
        if not found:
            problem = _("Nothing fits “%(typed)s”.")
        elif len(found) == 1:
            problem = _("One name is like “%(typed)s”. If it is the right one, choose it from the menu.")
        elif len(found) <= MOST_LISTED:
            problem = _("Several fit “%(typed)s”. Choose one from the menu.")
        else:
            problem = _("Too many fit “%(typed)s”. Type more.")
        raise ValidationError(problem, code="not_found", params={"typed": value})
