from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from clubs.access import actor_of, own_club
from clubs.api.jobs import QueuedSerializer, queued
from clubs.api.lists import ClubList
from clubs.api.texts import MaskedSerializer
from text.names import LONGEST_NAME
from tournaments.models import Division, Tournament
from tournaments.rounds.services.finishing import finish_tournament
from tournaments.scope import tournaments_for
from tournaments.setup.services.creating import create_tournament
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
    is_junior = serializers.BooleanField(required=False)
    round_minutes = serializers.IntegerField(required=False, min_value=1, max_value=600)
    bye_spread = serializers.IntegerField(required=False, min_value=0, max_value=1000)
    forfeit_spread = serializers.IntegerField(required=False, min_value=0, max_value=1000)
    seed = serializers.IntegerField(required=False, min_value=0, max_value=2**31 - 1)


class DivisionSerializer(serializers.ModelSerializer[Division]):
    rounds = serializers.IntegerField(source="rounds.count")

    class Meta:
        model = Division
        fields = ["id", "name", "rounds", "lowest_rating", "highest_rating", "play_up"]


class FeeTierSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    amount = serializers.DecimalField(11, 2)
    until = serializers.DateField(allow_null=True)


class QuestionSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    choices = serializers.ListField(child=serializers.CharField(), help_text="Empty for a typed answer.")
    is_required = serializers.BooleanField()


class ListedTournamentSerializer(MaskedSerializer):
    club = serializers.CharField(source="club.slug")
    last_day = serializers.DateField()

    class Meta:
        model = Tournament
        fields = read_only_fields = ["id", "club", "name", "starts_on", "last_day", "venue", "finished_at"]


class TournamentSerializer(MaskedSerializer):
    last_day = serializers.DateField()
    about = serializers.CharField()
    how_to_pay = serializers.CharField()
    prize_notes = serializers.CharField()
    contact = serializers.CharField()
    is_open_to_sign_up = serializers.BooleanField()
    fee_tiers = FeeTierSerializer(many=True)
    questions = QuestionSerializer(many=True)
    teams = serializers.ListField(child=serializers.CharField())
    categories = serializers.ListField(child=serializers.CharField())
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
            "last_day",
            "venue",
            "about",
            "how_to_pay",
            "prize_notes",
            "contact",
            "is_junior",
            "takes_sign_ups",
            "is_open_to_sign_up",
            "places",
            "entries_close_on",
            "entry_fee",
            "fee_tiers",
            "questions",
            "teams",
            "categories",
        ]


class FinishSerializer(serializers.Serializer[Any]):
    early = serializers.BooleanField(default=False, help_text="Finish although some rounds were never published.")


class TournamentsView(generics.ListAPIView[Tournament]):
    """The public tournaments and those of your own clubs, the latest first."""

    serializer_class = ListedTournamentSerializer

    def get_queryset(self) -> Any:
        return Tournament.objects.visible_to(self.request.user).with_most_rounds().select_related("club")


class ClubTournamentsView(ClubList):
    """The club's tournaments, the latest first."""

    serializer_class = ListedTournamentSerializer

    def get_queryset(self) -> Any:
        return self.club.tournaments.visible_to(self.request.user).with_most_rounds().select_related("club")

    @extend_schema(request=NewTournamentSerializer, responses={201: TournamentSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Set up a tournament."""
        club = own_club(request, slug)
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
