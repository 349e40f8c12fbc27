"""Finding things among the signed-in user's own tournaments."""

from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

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
