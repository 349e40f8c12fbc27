"""Finding a tournament's things among those that a visitor may see or change, and rendering its pages."""

from typing import Any
from uuid import UUID

from django.db.models import F, IntegerField, QuerySet, UUIDField
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from rest_framework import generics
from rest_framework.permissions import SAFE_METHODS, IsAuthenticated
from rest_framework.request import Request

from clubs.access import actor_of, not_director, role_in
from clubs.models import Role
from tournaments.models import Division, Entrant, Round, Tournament, Trait
from web.prepared import Prepared

STAFFED = Prepared(
    lambda pk, user: (
        Tournament.objects.filter(pk=pk, club__roles__user=user)
        .select_related("club")
        .annotate(role=F("club__roles__kind"))
        .order_by()
    ),
    UUIDField,
    IntegerField,
)
EVENT = Prepared(lambda pk: Tournament.objects.filter(pk=pk).select_related("club").order_by(), UUIDField)


def own_tournament(request: HttpRequest, tournament_id: UUID) -> Tournament:
    """One query finds the event and the visitor's role in its club, which `directs` then knows."""
    return STAFFED.or_404(tournament_id, actor_of(request).pk)


def directs(request: HttpRequest, tournament: Tournament) -> bool:
    """For what a page offers. A service asks the database itself."""
    role = getattr(tournament, "role", None) or role_in(request.user, tournament.club)
    return role == Role.Kind.DIRECTOR


def directed_tournament(request: HttpRequest, tournament_id: UUID) -> Tournament:
    tournament = own_tournament(request, tournament_id)
    if not directs(request, tournament):
        raise not_director(tournament.club)
    return tournament


def visible_tournament(request: HttpRequest, tournament_id: UUID) -> Tournament:
    tournament = EVENT.or_404(tournament_id)
    if not (tournament.is_public and tournament.club.is_public) and role_in(request.user, tournament.club) is None:
        raise Http404
    return tournament


def event_page(request: HttpRequest, tournament: Tournament, template: str, **context: Any) -> HttpResponse:
    context |= {"tournament": tournament, "club": tournament.club}
    return render(request, f"tournaments/{template}.html", context)


def tournaments_for(request: Request) -> QuerySet[Tournament]:
    if request.method in SAFE_METHODS:
        return Tournament.objects.visible_to(request.user)
    return Tournament.objects.staffed_by(request.user)


def division_for(request: Request, division_id: UUID) -> Division:
    divisions = Division.objects.select_related("tournament__club")
    return get_object_or_404(divisions, pk=division_id, tournament__in=tournaments_for(request))


def round_for(request: Request, division_id: UUID, number: int) -> Round:
    return get_object_or_404(division_for(request, division_id).rounds.defer("paired_from"), number=number)


class DeskList(generics.ListAPIView[Any]):
    permission_classes = [IsAuthenticated]
    queryset = Entrant.objects.none()

    @property
    def tournament(self) -> Tournament:
        return get_object_or_404(Tournament.objects.staffed_by(self.request.user), pk=self.kwargs["tournament_id"])


def require_offered(tournament: Tournament, trait: Trait) -> Tournament:
    """An event has no page for what its kind does not allow."""
    if trait not in tournament.traits:
        raise Http404
    return tournament
