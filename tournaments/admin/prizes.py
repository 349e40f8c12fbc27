from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from clubs.site import page
from tournaments.admin.scope import directed_tournament
from tournaments.dialogs import DIALOGS
from tournaments.views.public import prizes_context


@page("tournaments/<uuid:tournament_id>/prizes/", "prizes")
def prizes(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = directed_tournament(request, tournament_id)
    context = {**prizes_context(tournament), "form": DIALOGS["add-prize"](None, tournament)}
    return render(request, "tournaments/admin/prizes.html", context)
