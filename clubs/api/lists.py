from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import generics

from clubs.models import Club


class ClubList(generics.ListAPIView[Any]):
    """A list of the things of one club, which must be public or the caller's own."""

    queryset = Club.objects.none()

    @property
    def club(self) -> Club:
        return get_object_or_404(Club.objects.visible_to(self.request.user), slug=self.kwargs["slug"])
