from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournaments.dialogs.catalogue import DIALOGS
from tournaments.models import Round
from tournaments.scope import directed_tournament


def timetable(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = directed_tournament(request, tournament_id)
    numbers = sorted(set(Round.objects.filter(division__tournament=tournament).values_list("number", flat=True)))
    context = {
        "tournament": tournament,
        "club": tournament.club,
        "form": DIALOGS["timetable"](None, tournament),
        "times": [(number, tournament.time_of(number)) for number in numbers],
    }
    return render(request, "tournaments/setup/admin/timetable.html", context)
