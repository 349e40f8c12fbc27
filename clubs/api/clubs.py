from typing import Any

from rest_framework import generics

from clubs.api.texts import MaskedSerializer
from clubs.models import Club


class ClubSerializer(MaskedSerializer):
    class Meta:
        model = Club
        fields = read_only_fields = ["slug", "name", "time_zone", "is_public", "meets_on", "meets_at", "venue", "about"]


class VisibleClubs(generics.GenericAPIView[Club]):
    serializer_class = ClubSerializer
    lookup_field = "slug"

    def get_queryset(self) -> Any:
        return Club.objects.visible_to(self.request.user).order_by("slug")


class ClubsView(VisibleClubs, generics.ListAPIView[Club]):
    """The public clubs, and your own."""


class ClubView(VisibleClubs, generics.RetrieveAPIView[Club]):
    """A club, and when it meets. `meets_on` is 0 for Monday."""
