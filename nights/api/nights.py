from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from clubs.access import actor_of, own_club, visible_club
from clubs.api.jobs import QueuedSerializer, queued
from clubs.api.lists import ClubList
from clubs.models import Player
from games.api.games import ClaimStateSerializer, ListedGameSerializer
from games.services.claims import SetAside
from nights.models import Night, Season
from nights.queries.seasons import all_time, season_table, seasons_of, table_and_honours
from nights.services.matching import GameReport
from nights.services.nights import close_night, start_night
from nights.services.reports import report_game
from web.api.bodies import CreatedSerializer, body_of, created
from web.refusals import BadInput


class NewNightSerializer(serializers.Serializer[Any]):
    played_on = serializers.DateField(required=False)


class ReportSerializer(serializers.Serializer[Any]):
    player = serializers.UUIDField()
    opponent = serializers.UUIDField()
    score = serializers.IntegerField()
    against = serializers.IntegerField()
    is_own = serializers.BooleanField(
        default=False, help_text="From `player`'s own card; the other card merges with it."
    )


class CloseSerializer(serializers.Serializer[Any]):
    drop_unfinished = serializers.BooleanField(default=False)


class SeasonRowSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(allow_null=True)
    player = serializers.UUIDField(source="player.pk")
    name = serializers.CharField(source="player.name")
    nights = serializers.IntegerField()
    games = serializers.IntegerField()
    win_rate = serializers.FloatField(help_text="In per cent.")
    average = serializers.FloatField()
    spread = serializers.IntegerField()
    bingos = serializers.IntegerField()


class HonourLineSerializer(serializers.Serializer[Any]):
    place = serializers.IntegerField()
    player = serializers.UUIDField(source="feat.player.pk")
    name = serializers.CharField(source="feat.player.name")
    figure = serializers.FloatField(source="feat.figure")
    played_on = serializers.DateField(source="feat.day", allow_null=True)
    word = serializers.CharField(source="feat.word", allow_blank=True)


class HonourSerializer(serializers.Serializer[Any]):
    honour = serializers.CharField(source="key")
    title = serializers.CharField()
    lines = HonourLineSerializer(many=True)


class ListedNightSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    club = serializers.CharField(source="club.slug")
    played_on = serializers.DateField()
    is_rated = serializers.BooleanField()
    closed_at = serializers.DateTimeField(allow_null=True)


class NightSerializer(ListedNightSerializer):
    players = serializers.ListField(child=serializers.UUIDField(), help_text="Those who came.")
    played = ListedGameSerializer(many=True)


class NightView(APIView):
    @extend_schema(responses=NightSerializer)
    def get(self, request: Request, night_id: UUID) -> Response:
        """A night, who came, and its games."""
        night: Any = get_object_or_404(Night.objects.visible_to(request.user), pk=night_id)
        night.players = night.attendance.values_list("player", flat=True)
        night.played = [row.game for row in night.games.prefetch_related("game__seats__player")]
        return Response(NightSerializer(night).data)


class NightsView(ClubList):
    """The club's nights, the latest first."""

    serializer_class = ListedNightSerializer

    def get_queryset(self) -> Any:
        return self.club.nights.all()

    @extend_schema(request=NewNightSerializer, responses={201: CreatedSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Start a night with the last one's settings, or return the one that the date has."""
        club = own_club(request, slug)
        return created(start_night(actor=actor_of(request), club=club, **body_of(request, NewNightSerializer)).pk)


class NightGamesView(APIView):
    @extend_schema(request=ReportSerializer, responses=ClaimStateSerializer)
    def post(self, request: Request, night_id: UUID) -> Response:
        """Report a game. The same scores again change nothing."""
        night = get_object_or_404(Night.objects.staffed_by(request.user), pk=night_id)
        body = body_of(request, ReportSerializer)
        players = Player.objects.members_of(night.club).in_bulk([body["player"], body["opponent"]])
        if {body["player"], body["opponent"]} - players.keys():
            raise BadInput("unknown_player", _("That player is not a member of %(club)s.") % {"club": night.club})
        report = GameReport(**body | {side: players[body[side]] for side in ("player", "opponent")})
        try:
            return Response({"state": report_game(actor=actor_of(request), night=night, report=report)})
        except SetAside as retry:
            return Response({"state": retry.state})


class CloseView(APIView):
    @extend_schema(request=CloseSerializer, responses={202: QueuedSerializer})
    def post(self, request: Request, night_id: UUID) -> Response:
        """Close the night. When the job is done, the ratings are in."""
        night = get_object_or_404(Night.objects.staffed_by(request.user), pk=night_id)
        return queued(close_night(actor=actor_of(request), night=night, **body_of(request, CloseSerializer)))


SEASON = OpenApiParameter("season", description="Its name; the present one by default.")
ALL_TIME = OpenApiParameter("all_time", bool, description="All the seasons together.")


def season_asked_for(request: Request, slug: str) -> Season | None:
    club, wanted = visible_club(request, slug), request.query_params.get("season")
    if request.query_params.get("all_time") in serializers.BooleanField.TRUE_VALUES:
        return all_time(club)
    return next((season for season in seasons_of(club) if wanted in (None, season.name)), None)


@extend_schema(parameters=[SEASON, ALL_TIME])
class HonoursView(generics.ListAPIView[Any]):
    """The honours that the club shows, each a top ten with ties."""

    serializer_class = HonourSerializer
    queryset = Night.objects.none()

    def get_queryset(self) -> Any:
        season = season_asked_for(self.request, self.kwargs["slug"])
        return table_and_honours(season)[1] if season else []


@extend_schema(parameters=[SEASON, ALL_TIME])
class SeasonView(generics.ListAPIView[Any]):
    """The season's table."""

    serializer_class = SeasonRowSerializer
    queryset = Night.objects.none()

    def get_queryset(self) -> Any:
        season = season_asked_for(self.request, self.kwargs["slug"])
        return season_table(season) if season else []
