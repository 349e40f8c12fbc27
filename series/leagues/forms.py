import re
from datetime import date, timedelta
from typing import Any

from django import forms
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from series.leagues.queries import LeagueDivision
from series.leagues.services import MOST_MEETINGS, MOST_PROMOTED
from series.models import League
from text.names import LONGEST_NAME
from tournaments.setup.forms import paste_field
from web.forms import ChangeForm, day_field


class LeagueRulesForm(forms.Form):
    deadline = day_field(_("Deadline"))
    unplayed = forms.ChoiceField(label=_("If a game is not played by then"), choices=League.UnplayedRule.choices)
    promoted = forms.IntegerField(
        label=_("Promoted from each division"),
        initial=1,
        min_value=0,
        max_value=MOST_PROMOTED,
        help_text=_("As many go down."),
    )


class ChangeLeagueForm(ChangeForm, LeagueRulesForm):
    """Not for a new league, whose proposed dates move on while its page is open."""


class NewLeagueForm(LeagueRulesForm):
    name = forms.CharField(label=pgettext_lazy("of a thing", "Name"), max_length=LONGEST_NAME)
    players = paste_field(10)
    by_teams = forms.BooleanField(
        label=_("A league of teams"), required=False, help_text=_("Everyone meets every player of the other teams.")
    )
    divisions = forms.IntegerField(label=_("Divisions"), initial=1, help_text=_("Split by rating."))
    meetings = forms.IntegerField(
        label=_("Games against each opponent"), initial=1, min_value=1, max_value=MOST_MEETINGS
    )
    starts_on = day_field(_("First day"))
    is_rated = forms.BooleanField(label=_("Counts for ratings"), initial=True, required=False)

    field_order = ["name", "players", "by_teams", "divisions", "meetings", "starts_on"]


class FixtureDateForm(forms.Form):
    pairing_id = forms.IntegerField(min_value=0, max_value=2**62)
    played_on = day_field(_("Date"))


def next_name(name: str, starts_on: date) -> str:
    """Winter League 2026 becomes Winter League 2027, and Season 3 becomes Season 4. Any other name gets the month."""
    if season := re.fullmatch(r"(.*\D)([0-9]{1,2})", name):
        if not season[1].endswith(("/", "-", "–")):
            return f"{season[1]}{int(season[2]) + 1}"
    elif (dated := re.fullmatch(r"(.*?)\b([0-9]{4})\b(\D*)", name)) and int(dated[2]) < starts_on.year:
        return f"{dated[1]}{starts_on.year}{dated[3]}"
    month = date_format(starts_on, "YEAR_MONTH_FORMAT")
    return f"{re.sub(r' [(][^()]*[0-9]{4}[^()]*[)]$', '', name)} ({month})"[-LONGEST_NAME:]


class NextSeasonForm(forms.Form):
    """It is the preview too: each player's or team's box starts at where the tables send them."""

    name = forms.CharField(label=pgettext_lazy("of a thing", "Name"), max_length=LONGEST_NAME)
    starts_on = day_field(_("First day"))
    deadline = day_field(_("Deadline"))
    seen_version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: Any, league: League, tables: list[LeagueDivision]) -> None:
        old = league.tournament
        first = max(old.club.today(), old.starts_on + timedelta(1))
        dates = {"starts_on": first, "deadline": first + (old.last_day - old.starts_on)}
        super().__init__(data, initial={"name": next_name(old.name, first), "seen_version": old.version, **dates})
        self.tables = tables
        choices = [*((str(table.division.pk), table.division.title) for table in tables), ("", _("Not playing"))]
        self.rows = [row for table in tables for row in table.rows if row.entrants]
        for row in self.rows:
            self.fields[row.key] = forms.ChoiceField(
                label=row.entrants[0].full_name if row.player else row.name,
                choices=choices,
                required=False,
                initial=row.goes_to and str(row.goes_to.pk),
            )

    def by_division(self) -> list[tuple[LeagueDivision, list[tuple[Any, Any]]]]:
        return [
            (table, [(row, self[row.key] if row.entrants else None) for row in table.rows]) for table in self.tables
        ]

    def arguments(self) -> dict[str, Any]:
        values = dict(self.cleaned_data)
        places = {row.key: values.pop(row.key) or None for row in self.rows}
        return {**values, "places": places}
