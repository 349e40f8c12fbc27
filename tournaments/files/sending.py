"""The step after Finish: sending an event for rating."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from clubs.access import actor_of
from tournaments.files.queries import federations
from tournaments.files.queries.exports import EXPORTS, event_of, export_for_rating, faults_of, names_left_at_home
from tournaments.files.services.sending import note_sent
from tournaments.scope import directed_tournament, event_page
from web.forms import refusals_as_messages


def send_for_rating(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = directed_tournament(request, tournament_id)
    chosen = request.GET.get("federation", "")
    chosen = chosen if chosen in federations.FEDERATIONS else federations.usual_federation(tournament)
    context: dict[str, Any] = {"federations": federations.FEDERATIONS, "chosen": chosen}
    if chosen:
        with refusals_as_messages(request):
            if request.method == "POST":
                note_sent(actor=actor_of(request), tournament=tournament, federation=chosen)
                return redirect(f"{request.path}?federation={chosen}&noted=1")
            if "file" in request.GET:
                return export_for_rating(tournament, chosen)
        federation, national_list = federations.FEDERATIONS[chosen], federations.national_list_for(tournament, chosen)
        listed = federations.listed_on(national_list)
        context |= {
            "federation": federation,
            "format": EXPORTS[federation.export].title,
            "national_list": national_list,
            "differences": federations.differences(tournament, listed) if national_list else None,
            "faults": names_left_at_home(tournament) + faults_of(event_of(tournament, listed), federation.export),
            "starts_download": "noted" in request.GET,
        }
    return event_page(request, tournament, "files/admin/send", **context)
