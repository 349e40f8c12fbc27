"""The director's pages for divisions and for teams."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from clubs.access import actor_of
from tournaments.models import Tournament
from tournaments.rounds.queries.sheets import by_surname
from tournaments.scope import directed_tournament, event_page
from tournaments.setup.division_dialogs import AddDivision, ListTeams
from tournaments.setup.queries.divisions import divisions_of
from tournaments.setup.queries.teams import offered
from tournaments.setup.services.teams import assign_entrants
from web.forms import refusals_on
from web.numbers import number_in

NO_NAME = " "  # No team has this name, and an empty value means that nothing is to change.


class AssignForm(forms.Form):
    def __init__(self, data: Any, tournament: Tournament) -> None:
        super().__init__(data)
        for name, label in (("team", _("Team")), ("category", _("Category"))):
            choices = [("", _("Leave as it is")), *((one, one) for one in offered(tournament, name)), (NO_NAME, "–")]
            self.fields[name] = forms.TypedChoiceField(
                label=label, choices=choices, required=False, coerce=str.strip, empty_value=None
            )


def divisions(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = directed_tournament(request, tournament_id)
    form = AddDivision(None, tournament)
    return event_page(request, tournament, "setup/admin/divisions", divisions=divisions_of(tournament), form=form)


def teams(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = directed_tournament(request, tournament_id)
    assign = AssignForm(request.POST or None, tournament)
    if assign.is_valid():
        with refusals_on(assign):
            ticked = [number_in(entrant, 10**15) or 0 for entrant in request.POST.getlist("ticked")]
            assign_entrants(actor=actor_of(request), tournament=tournament, entrants=ticked, **assign.cleaned_data)
            return redirect(request.path)
    context = {"entrants": by_surname(tournament), "assign": assign, "form": ListTeams(None, tournament)}
    return event_page(request, tournament, "setup/admin/teams", **context)
