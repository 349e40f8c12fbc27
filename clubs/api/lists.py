from typing import Any

from rest_framework import generics

from clubs.access import visible_club
from clubs.models import Club


class ClubList(generics.ListAPIView[Any]):
    """A list of the things of one club, which must be public or the caller's own."""

    queryset = Club.objects.none()

    @property
    def club(self) -> Club:
        return visible_club(self.request, self.kwargs["slug"])
