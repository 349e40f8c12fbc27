"""Lists that only an event's staff may read."""

from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import generics
from rest_framework.permissions import IsAuthenticated

from tournaments.models import Entrant, Tournament


class DeskList(generics.ListAPIView[Any]):
    permission_classes = [IsAuthenticated]
    queryset = Entrant.objects.none()

    @property
    def tournament(self) -> Tournament:
        return get_object_or_404(Tournament.objects.staffed_by(self.request.user), pk=self.kwargs["tournament_id"])
