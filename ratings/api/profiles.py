"""A player's page as data."""

from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers as fields
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from clubs.models import Player
from ratings.queries import careers
from ratings.queries.explanations import explain
from ratings.queries.profiles import Profile

POOL = OpenApiParameter("pool", description="A pool's id. The default is the main pool of the player's club.")


def whole(source: str | None = None) -> fields.IntegerField:
    return fields.IntegerField(source=source, allow_null=True) if source else fields.IntegerField(allow_null=True)


class PoolRatingSerializer(Serializer[Any]):
    pool = fields.CharField(source="pool_id")
    pool_name = fields.CharField(source="pool")
    system = fields.CharField(source="pool.rated_by")
    rating = fields.IntegerField()
    deviation = fields.IntegerField(help_text="0 in a system that has none.")
    games = fields.IntegerField()
    games_to_settle = fields.IntegerField(help_text="Above 0 while the rating is provisional.")
    last_change = whole()
    last_played = fields.DateField(allow_null=True)


class HeldNationalSerializer(Serializer[Any]):
    list = fields.CharField(source="national_list.label")
    dated = fields.DateField(source="national_list.dated")
    rating = fields.IntegerField()


class CareerRecordSerializer(Serializer[Any]):
    games = fields.IntegerField()
    wins = fields.IntegerField()
    losses = fields.IntegerField()
    ties = fields.IntegerField()
    average_for = fields.FloatField(allow_null=True)
    average_against = fields.FloatField(allow_null=True)
    last_played = fields.DateField(allow_null=True)


class CareerGameSerializer(Serializer[Any]):
    opponent = fields.UUIDField()
    opponent_name = fields.CharField()
    score = whole()
    against = whole()
    result = fields.FloatField(help_text="1, 0.5 or 0.")


class DatedGameSerializer(CareerGameSerializer):
    played_on = fields.DateField()


class PersonalBestSerializer(Serializer[Any]):
    kind = fields.CharField()
    figure = fields.IntegerField()
    game = DatedGameSerializer()


class RatingChangeSerializer(Serializer[Any]):
    id = fields.CharField(source="period_id")
    played_on = fields.DateField()
    before = whole()
    after = fields.IntegerField()
    change = whole()
    deviation = fields.IntegerField()
    games = fields.IntegerField(help_text="0 for a director's adjustment.")


class EventLineSerializer(Serializer[Any]):
    played_on = fields.DateField()
    name = fields.CharField(help_text="Blank for a private event or an adjustment.")
    url = fields.CharField()
    division = fields.CharField(source="facts.division", allow_null=True)
    place = whole("facts.place")
    out_of = whole("facts.out_of")
    half_wins = whole("facts.half_wins")
    half_losses = whole("facts.half_losses")
    spread = whole("facts.spread")
    opponent = fields.CharField(source="facts.opponent", allow_null=True, help_text="For a league's game.")
    scores = fields.CharField(source="facts.scores", allow_null=True, help_text="For a league's game, theirs first.")
    has_rated_games = fields.BooleanField(
        source="facts.has_rated_games",
        allow_null=True,
        help_text="A league's season, whose games have their own lines.",
    )
    rated = RatingChangeSerializer(allow_null=True)


class ProfileSerializer(Serializer[Any]):
    id = fields.UUIDField(source="player.pk")
    name = fields.CharField(source="player.name")
    rating = PoolRatingSerializer(allow_null=True)
    rank = whole()
    ratings = PoolRatingSerializer(many=True)
    national = HeldNationalSerializer(many=True)
    career = CareerRecordSerializer()
    byes = fields.IntegerField()
    peak = RatingChangeSerializer(allow_null=True)
    bests = PersonalBestSerializer(many=True)
    events = EventLineSerializer(many=True)


class RivalSerializer(Serializer[Any]):
    player = fields.UUIDField()
    name = fields.CharField()
    record = CareerRecordSerializer()
    chance = fields.FloatField(allow_null=True, help_text="Of winning the next game against them.")


class RivalsSerializer(Serializer[Any]):
    results = RivalSerializer(many=True)
    next = fields.URLField(allow_null=True)


class HeadToHeadSerializer(RivalSerializer):
    games = DatedGameSerializer(many=True)


class ExplainedGameSerializer(CareerGameSerializer):
    round = fields.IntegerField()
    opponent_rating = whole()
    expected = fields.FloatField()
    expected_spread = fields.IntegerField(allow_null=True, help_text="The spread that would have moved nothing.")
    share = fields.FloatField(allow_null=True)


class ExplainedPartSerializer(Serializer[Any]):
    reason = fields.CharField(help_text="`opponents`, `scoring`, `experience`, `sweep`, `wins` or `other`.")
    why = fields.CharField()
    share = fields.FloatField()


class ExplanationSerializer(Serializer[Any]):
    rated = RatingChangeSerializer()
    wins = fields.FloatField(help_text="In `games`. A tie is half a win.")
    expected_wins = fields.FloatField()
    games = ExplainedGameSerializer(many=True)
    rest = fields.FloatField(allow_null=True, help_text="With the games' shares, it adds up to the change.")
    parts = ExplainedPartSerializer(many=True, help_text="`rest`, reason by reason.")
    is_stale = fields.BooleanField(help_text="A replay is due; there are no shares until it is done.")


def profile_of(request: Request, player_id: UUID) -> Profile:
    player = get_object_or_404(Player.objects.visible_to(request.user), pk=player_id)
    return Profile(player, request.user, request.query_params.get("pool", ""))


class ProfileView(APIView):
    @extend_schema(parameters=[POOL], responses=ProfileSerializer)
    def get(self, request: Request, player_id: UUID) -> Response:
        """A player's ratings, career, bests and events."""
        return Response(ProfileSerializer(profile_of(request, player_id)).data)


class RivalsView(APIView):
    @extend_schema(parameters=[POOL], responses=RivalsSerializer, operation_id="players_against_list")
    def get(self, request: Request, player_id: UUID) -> Response:
        """The record against each opponent, the most met first."""
        profile = profile_of(request, player_id)
        return Response(RivalsSerializer({"results": careers.rivals(profile.games, profile.rating), "next": None}).data)


class HeadToHeadView(APIView):
    @extend_schema(parameters=[POOL], responses=HeadToHeadSerializer)
    def get(self, request: Request, player_id: UUID, opponent_id: UUID) -> Response:
        """The record and the games against one player, and the chance of winning the next."""
        rival, games = profile_of(request, player_id).against(profile_of(request, opponent_id).player)
        return Response(HeadToHeadSerializer({**rival._asdict(), "games": games}).data)


class ExplanationView(APIView):
    @extend_schema(responses=ExplanationSerializer)
    def get(self, request: Request, player_id: UUID, change_id: int) -> Response:
        """Why a rating changed: each game's expected result, actual result and share."""
        return Response(ExplanationSerializer(explain(player_id, change_id, request.user)).data)
