"""Sums of money, as people type them in any of our languages."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

DIGITS, PLACES = 11, 2
# Money has at most two decimals, so a mark before three digits parts thousands, whichever mark it is.
AMOUNT = re.compile(
    r"(?P<whole>-?\d*|-?[1-9]\d{0,2}(?P<gap>[.,'’\s])(?:\d{2,3}(?P=gap))*\d{3})(?:(?!(?P=gap))[.,](?P<part>\d{0,2}))?"
)


class MoneyField(forms.DecimalField):
    """A text box, because a browser's number box silently drops the mark that its own language lacks."""

    widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})
    default_error_messages = {"invalid": _("Type an amount, such as 1500 or 12.50.")}

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_digits=DIGITS, decimal_places=PLACES, **options)

    def to_python(self, value: Any) -> Any:
        if isinstance(value, str) and (value := value.strip()):
            if (typed := AMOUNT.fullmatch(value)) is None:
                raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
            value = re.sub(r"[^-\d]", "", typed["whole"]) + "." + (typed["part"] or "")
        return super().to_python(value)
