from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournaments.dialogs.catalogue import DIALOGS
from tournaments.scope import directed_tournament
from tournaments.standings.views import prizes_context


def prizes(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = directed_tournament(request, tournament_id)
    context = {**prizes_context(tournament), "form": DIALOGS["add-prize"](None, tournament)}
    return render(request, "tournaments/standings/admin/prizes.html", context)
