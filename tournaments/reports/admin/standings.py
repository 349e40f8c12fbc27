"""The director's standings and prizes, and reopening a finished event."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from clubs.access import actor_of
from tournaments.reports.dialogs import AddPrize
from tournaments.reports.views.standings import prizes_context, standings_context
from tournaments.rounds.forms import ReasonForm
from tournaments.rounds.queries.control import unfinished_job
from tournaments.rounds.queries.floor import Floor
from tournaments.rounds.services.finishing import reopen_tournament
from tournaments.scope import directed_tournament, event_page, own_tournament
from web.forms import refusals_on


def standings(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = own_tournament(request, tournament_id)
    job = unfinished_job(tournament)  # Read first: if it ends meanwhile, the page asks again.
    context = {"job": job, **standings_context(Floor(tournament))}
    return render(request, "tournaments/reports/admin/standings.html", context)


def reopen(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = directed_tournament(request, tournament_id)
    form = ReasonForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            reopen_tournament(actor=actor_of(request), tournament=tournament, **form.cleaned_data)
            return redirect("admin:control", tournament.pk)
    return event_page(request, tournament, "reports/admin/reopen", form=form)


def prizes(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = directed_tournament(request, tournament_id)
    context = {**prizes_context(tournament), "form": AddPrize(None, tournament)}
    return render(request, "tournaments/reports/admin/prizes.html", context)
