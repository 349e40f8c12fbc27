import re
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from series.models import Series, SeriesEvent
from series.tallies.queries import on_offer
from series.tallies.services import HEAVIEST, MOST_EVENTS, MOST_PLACES, as_text
from text.names import LONGEST_NAME
from tournaments.models import Tournament
from web.forms import ChangeForm

FIGURE = re.compile(r"[0-9]{1,7}([.,][0-9]{1,2})?")


class SeriesForm(ChangeForm, forms.Form):
    name = forms.CharField(label=pgettext_lazy("of a thing", "Name"), max_length=LONGEST_NAME)
    points = forms.CharField(
        label=_("Points by place"),
        initial="25 18 15 12 10 8 6 4 2 1",
        max_length=11 * MOST_PLACES,
        help_text=_("From first place down, with spaces between. Players who tie share their places' points."),
    )
    best = forms.IntegerField(
        label=_("Events that count"),
        required=False,
        min_value=1,
        max_value=MOST_EVENTS,
        help_text=_("Each player's best. Leave it empty for all."),
    )
    qualifiers = forms.IntegerField(label=_("Places that qualify"), initial=0, min_value=0, max_value=MOST_PLACES)
    fewest_events = forms.IntegerField(
        label=_("Events needed to qualify"), initial=0, min_value=0, max_value=MOST_EVENTS
    )

    def clean_points(self) -> list[Decimal]:
        """A comma is a decimal point only where spaces part the places: "10,8,6" is three."""
        text = self.cleaned_data["points"]
        parts = [part.strip(",") for part in re.split(r"[\s;]+", text)]
        parts = [part for part in (text.split(",") if len(parts) == 1 else parts) if part]
        wrong = next((part for part in parts if not FIGURE.fullmatch(part)), None)
        if not wrong and re.search(r",\s+[0-9]", text):  # In "25, 18,15" a space may have been missed.
            wrong = next((part for part in parts if "," in part), None)
        if wrong:
            raise forms.ValidationError(_("%(text)s is not a number of points.") % {"text": wrong[:30]})
        return [Decimal(part.replace(",", ".")) for part in parts]


def weight_field(label: Any, initial: Decimal) -> forms.DecimalField:
    return forms.DecimalField(label=label, initial=as_text(initial), min_value=0, max_value=HEAVIEST, decimal_places=2)


class EventChoice(forms.ModelChoiceField[Tournament]):
    def label_from_instance(self, event: Tournament) -> str:
        return f"{event.starts_on} · {event.name} · {event.club}"


class IncludeEventForm(forms.Form):
    def __init__(self, data: Any, series: Series) -> None:
        super().__init__(data)
        others = on_offer(series).exclude(in_series__series=series)
        self.fields["tournament"] = EventChoice(others, label=_("Tournament"), empty_label="")
        self.fields["weight"] = weight_field(_("Weight"), Decimal(1))


class WeightsForm(ChangeForm, forms.Form):
    def __init__(self, data: Any, event: SeriesEvent) -> None:
        super().__init__(data, prefix=f"event{event.pk}")
        self.event = event
        self.fields["weight"] = weight_field(_("Weight"), event.weight)
        if len(divisions := event.tournament.divisions.all()) > 1:
            for division in divisions:
                self.fields[str(division.pk)] = weight_field(division.title, event.weight_of(division))

    def arguments(self) -> dict[str, Any]:
        by_division = dict(self.cleaned_data)
        weight = by_division.pop("weight")
        return {"tournament": self.event.tournament_id, "weight": weight, "division_weights": by_division}
