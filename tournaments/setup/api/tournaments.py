from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from clubs.access import actor_of
from clubs.api.jobs import QueuedSerializer, queued
from clubs.models import Club
from text.names import LONGEST_NAME
from tournaments.models import Division, Tournament
from tournaments.scope import tournaments_for
from tournaments.setup.services.creating import create_tournament
from tournaments.standings.services.finishing import finish_tournament
from web.api.bodies import body_of


class NewTournamentSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=LONGEST_NAME)
    rounds = serializers.IntegerField()
    pairing = serializers.CharField(
        max_length=30, required=False, help_text="A pairing method, such as `swiss`, or `proposed`."
    )
    divisions = serializers.IntegerField(required=False, help_text="How many.")
    starts_on = serializers.DateField(required=False)
    rules = serializers.CharField(max_length=60, required=False)
    is_public = serializers.BooleanField(required=False)
    is_rated = serializers.BooleanField(required=False)
    round_minutes = serializers.IntegerField(required=False, min_value=1, max_value=600)
    bye_spread = serializers.IntegerField(required=False, min_value=0, max_value=1000)
    forfeit_spread = serializers.IntegerField(required=False, min_value=0, max_value=1000)
    seed = serializers.IntegerField(required=False, min_value=0, max_value=2**31 - 1)


class DivisionSerializer(serializers.ModelSerializer[Division]):
    rounds = serializers.IntegerField(source="rounds.count")

    class Meta:
        model = Division
        fields = ["id", "name", "rounds"]


class TournamentSerializer(serializers.ModelSerializer[Tournament]):
    club = serializers.CharField(source="club.slug")
    divisions = DivisionSerializer(many=True)

    class Meta:
        model = Tournament
        fields = [
            "id",
            "club",
            "name",
            "starts_on",
            "is_public",
            "is_rated",
            "round_minutes",
            "finished_at",
            "divisions",
        ]


class FinishSerializer(serializers.Serializer[Any]):
    early = serializers.BooleanField(default=False, help_text="Finish although some rounds were never published.")


class ClubTournamentsView(APIView):
    @extend_schema(request=NewTournamentSerializer, responses={201: TournamentSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Set up a tournament."""
        club = get_object_or_404(Club.objects.staffed_by(request.user), slug=slug)
        tournament = create_tournament(actor=actor_of(request), club=club, **body_of(request, NewTournamentSerializer))
        return Response(TournamentSerializer(tournament).data, 201)


class TournamentView(APIView):
    @extend_schema(responses=TournamentSerializer)
    def get(self, request: Request, tournament_id: UUID) -> Response:
        """A tournament and its divisions."""
        return Response(TournamentSerializer(get_object_or_404(tournaments_for(request), pk=tournament_id)).data)


class FinishView(APIView):
    @extend_schema(request=FinishSerializer, responses={202: QueuedSerializer})
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """Finish the tournament. When the job is done, the ratings are in."""
        tournament = get_object_or_404(tournaments_for(request), pk=tournament_id)
        body = body_of(request, FinishSerializer)
        return queued(finish_tournament(actor=actor_of(request), tournament=tournament, **body))
