from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from clubs.access import actor_of, own_club
from clubs.api.lists import ClubList
from clubs.models import Club
from games.models import Game
from games.queries.sheets import sheet_of
from games.rules.ending import tally
from games.services.claims import ClaimState
from games.services.games import start_game
from games.services.moves import record_move
from web.api.bodies import CreatedSerializer, body_of, created


class NewGameSerializer(serializers.Serializer[Any]):
    rules = serializers.CharField(max_length=200, default="classic", help_text="A preset, or a club's own by name.")
    players = serializers.ListField(child=serializers.UUIDField(), help_text="In turn order.")
    bonus_squares = serializers.ListField(child=serializers.CharField(), required=False, help_text="Such as `J8`.")


class MoveSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(min_value=1, help_text="From 1. It makes a retry safe.")
    move = serializers.CharField(
        max_length=200, help_text="`8F JACK`, `pass`, `exchange 3`, `challenge off`, `challenge stands`, `left QI`..."
    )
    rack = serializers.CharField(max_length=60, required=False, allow_blank=True)
    announced = serializers.IntegerField(min_value=0, max_value=2000, required=False, allow_null=True)
    overruled = serializers.BooleanField(required=False, help_text="Accept a word that an advisory list lacks.")


class ScoredMoveSerializer(serializers.Serializer[Any]):
    score = serializers.IntegerField()
    totals = serializers.ListField(child=serializers.IntegerField())


class TurnSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField()
    seat = serializers.IntegerField(help_text="From 0.")
    where = serializers.CharField()
    tiles = serializers.CharField()
    rack = serializers.CharField(help_text="Empty until the game has ended.")
    score = serializers.IntegerField()
    computed = serializers.IntegerField()
    total = serializers.IntegerField()


class SheetSerializer(serializers.Serializer[Any]):
    names = serializers.ListField(child=serializers.CharField())
    totals = serializers.ListField(child=serializers.IntegerField())
    places = serializers.ListField(child=serializers.IntegerField(), allow_null=True)
    turns = TurnSerializer(many=True)


class ListedSeatSerializer(serializers.Serializer[Any]):
    player = serializers.UUIDField(source="player_id")
    name = serializers.CharField(source="player.name")
    score = serializers.IntegerField(allow_null=True)
    place = serializers.IntegerField(allow_null=True)


class ListedGameSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    played_on = serializers.DateField()
    host = serializers.CharField(help_text="`tournament`, `night`, or empty for a game of no event.")
    seats = ListedSeatSerializer(many=True)


class GamesView(ClubList):
    """The club's games, the latest first."""

    serializer_class = ListedGameSerializer

    def get_queryset(self) -> Any:
        games = Game.objects.visible_to(self.request.user).filter(club=self.club)
        return games.order_by("-played_on", "-pk").prefetch_related("seats__player")

    @extend_schema(request=NewGameSerializer, responses={201: CreatedSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Start a game, to be recorded move by move."""
        club = own_club(request, slug)
        return created(start_game(actor=actor_of(request), club=club, **body_of(request, NewGameSerializer)).pk)


class GameView(APIView):
    @extend_schema(responses=SheetSerializer)
    def get(self, request: Request, game_id: int) -> Response:
        """A game's scoresheet."""
        game = get_object_or_404(Game.objects.visible_to(request.user, even_practice=True), pk=game_id)
        return Response(SheetSerializer(sheet_of(game)).data)


class MovesView(APIView):
    @extend_schema(request=MoveSerializer, responses={201: ScoredMoveSerializer})
    def post(self, request: Request, game_id: int) -> Response:
        """Check, score and record a move. The totals include leftover tiles as soon as those are known."""
        game = get_object_or_404(Game, pk=game_id, club__in=Club.objects.staffed_by(request.user))
        state = record_move(actor=actor_of(request), game=game, **body_of(request, MoveSerializer))
        score = sum(turn.score for turn in state.turns if turn.number == len(state.entries))
        return Response({"score": score, "totals": tally(state).totals}, 201)


class ClaimStateSerializer(serializers.Serializer[Any]):
    state = serializers.ChoiceField([state.value for state in ClaimState])
