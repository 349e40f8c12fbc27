from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from clubs.access import actor_of
from clubs.api.bodies import CreatedSerializer, body_of, created
from clubs.models import Club
from games.models import Game
from games.services.games import start_game
from games.services.moves import record_move


class NewGameSerializer(serializers.Serializer[Any]):
    rules = serializers.CharField(max_length=60, default="classic")
    players = serializers.ListField(child=serializers.UUIDField(), help_text="In turn order.")


class MoveSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(min_value=1, help_text="From 1. It makes a retry safe.")
    move = serializers.CharField(max_length=100, help_text="`8F JACK`, `pass`, `exchange 3` or, at the end, `left QI`.")


class ScoredMoveSerializer(serializers.Serializer[Any]):
    score = serializers.IntegerField()
    totals = serializers.ListField(child=serializers.IntegerField())


class GamesView(APIView):
    @extend_schema(request=NewGameSerializer, responses={201: CreatedSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Start a game, to be recorded move by move."""
        club = get_object_or_404(Club.objects.staffed_by(request.user), slug=slug)
        return created(start_game(actor=actor_of(request), club=club, **body_of(request, NewGameSerializer)).pk)


class MovesView(APIView):
    @extend_schema(request=MoveSerializer, responses={201: ScoredMoveSerializer})
    def post(self, request: Request, game_id: int) -> Response:
        """Check, score and record a move."""
        game = get_object_or_404(Game, pk=game_id, club__in=Club.objects.staffed_by(request.user))
        state = record_move(actor=actor_of(request), game=game, **body_of(request, MoveSerializer))
        return Response({"score": state.turns[-1].score, "totals": state.totals}, 201)
