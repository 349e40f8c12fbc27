from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from books.services.turning import turn_into_nights
from clubs.access import actor_of, directed_club
from clubs.api.jobs import QueuedSerializer, queued
from web.api.bodies import body_of


class IntoNightsSerializer(serializers.Serializer[Any]):
    tournaments = serializers.ListField(child=serializers.UUIDField(), max_length=5000)


class IntoNightsView(APIView):
    @extend_schema(request=IntoNightsSerializer, responses={202: QueuedSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Turn imported tournaments into club nights. Their games and ratings stay as they are."""
        club = directed_club(request, slug)
        return queued(turn_into_nights(actor=actor_of(request), club=club, **body_of(request, IntoNightsSerializer)))
