"""What every page of a tournament begins and ends with."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from clubs.access import actor_of, require_director
from tournaments.models import Tournament


def own_tournament(request: HttpRequest, tournament_id: UUID) -> Tournament:
    return get_object_or_404(Tournament.objects.staffed_by(request.user).select_related("club"), pk=tournament_id)


def directed_tournament(request: HttpRequest, tournament_id: UUID) -> Tournament:
    tournament = own_tournament(request, tournament_id)
    require_director(actor_of(request), tournament.club)
    return tournament


def visible_tournament(request: HttpRequest, tournament_id: UUID) -> Tournament:
    return get_object_or_404(Tournament.objects.visible_to(request.user).select_related("club"), pk=tournament_id)


def event_page(request: HttpRequest, tournament: Tournament, template: str, **context: Any) -> HttpResponse:
    context |= {"tournament": tournament, "club": tournament.club}
    return render(request, f"tournaments/{template}.html", context)
