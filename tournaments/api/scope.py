"""Finding things among what the caller may read, or may change."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from rest_framework import generics
from rest_framework.permissions import SAFE_METHODS, IsAuthenticated
from rest_framework.request import Request

from tournaments.models import Division, Entrant, Round, Tournament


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
