from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from clubs.access import actor_of, own_club
from clubs.models import Player
from ratings.queries.current import found_players, rated_players
from ratings.services.seeds import add_seeded_player
from text.names import LONGEST_NAME
from web.api.bodies import CreatedSerializer, body_of, created
from web.api.pagination import Pages

MOST_FOUND = 10_000


class NewPlayerSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=LONGEST_NAME)
    rating = serializers.IntegerField(required=False, allow_null=True, help_text="A seed rating; 0 is unrated.")


class PlayerSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    name = serializers.CharField()
    rating = serializers.IntegerField(allow_null=True)
    games = serializers.SerializerMethodField(help_text="Rated games.")

    def get_games(self, player: Any) -> int:
        return int(player.games or 0)


class ClubPlayersView(APIView):
    @extend_schema(request=NewPlayerSerializer, responses={201: CreatedSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Add a new player to the club."""
        club, body = own_club(request, slug), body_of(request, NewPlayerSerializer)
        return created(add_seeded_player(actor=actor_of(request), club=club, **body).pk)


@extend_schema(
    parameters=[OpenApiParameter("search", description="Case, accents, word order and one slip are forgiven.")]
)
class PlayersView(generics.ListAPIView[Player]):
    """Find players by name."""

    serializer_class = PlayerSerializer

    def get_queryset(self) -> Any:
        if not (search := self.request.query_params.get("search", "").strip()):
            return rated_players(self.request.user)
        # Only as far as the page asked for, and one more to tell whether another follows.
        page = self.request.query_params.get("page", "")
        pages = int(page) if page.isdecimal() and len(page) < 6 else 1
        size = Pages().get_page_size(self.request) or Pages.page_size
        return found_players(self.request.user, search, min(pages * size + 1, MOST_FOUND))


class PlayerView(APIView):
    @extend_schema(responses=PlayerSerializer)
    def get(self, request: Request, player_id: UUID) -> Response:
        """A player's rating, in the pool of their club."""
        return Response(PlayerSerializer(get_object_or_404(rated_players(request.user), pk=player_id)).data)
