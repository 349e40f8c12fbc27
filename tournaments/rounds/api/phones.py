"""Players' links and claims, and disputes."""

from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from clubs.access import actor_of
from games.api.games import ClaimStateSerializer
from games.models import Game
from games.services.claims import SetAside, settle_claims
from tournaments.links import entrant_by_link
from tournaments.rounds.api.results import RevisionSerializer
from tournaments.rounds.queries.attention import claimed_tables
from tournaments.rounds.queries.floor import Floor
from tournaments.rounds.queries.phone import own_games
from tournaments.rounds.services.phones import claim_result
from tournaments.scope import DeskList, tournaments_for
from web.api.bodies import body_of


class OwnGameSerializer(serializers.Serializer[Any]):
    pairing = serializers.CharField(source="table.pairing.pk")
    round = serializers.IntegerField(source="table.pairing.round.number")
    table = serializers.IntegerField(source="table.pairing.table")
    opponent = serializers.CharField(source="other.entrant")
    starts = serializers.BooleanField(source="own.starts")
    state = serializers.CharField()


class LinkSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    game = OwnGameSerializer(allow_null=True, help_text="The first of `games`.")
    games = OwnGameSerializer(
        many=True,
        help_text="One for each round in play, and any earlier one that is not settled. Those still due come first.",
    )


class NewClaimSerializer(serializers.Serializer[Any]):
    pairing = serializers.IntegerField(min_value=0, max_value=2**62)
    score = serializers.IntegerField()
    against = serializers.IntegerField()
    played_on = serializers.DateField(required=False, help_text="In a league, if it was not today.")


class ClaimSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    seat = serializers.IntegerField(allow_null=True)
    scores = serializers.ListField(
        child=serializers.IntegerField(allow_null=True), help_text="In the order of `players`."
    )
    at = serializers.DateTimeField()


class ClaimedSerializer(serializers.Serializer[Any]):
    pairing = serializers.CharField(source="table.pairing.pk")
    revision = serializers.IntegerField(source="table.revision")
    players = serializers.SerializerMethodField()
    is_dispute = serializers.BooleanField()
    claims = ClaimSerializer(many=True)

    def get_players(self, claimed: Any) -> list[UUID]:
        return [side.entrant.player_id for side in claimed.table.sides]


class SettleSerializer(serializers.Serializer[Any]):
    claim = serializers.IntegerField(
        allow_null=True, min_value=1, max_value=2**62, help_text="Null keeps the result that stands."
    )
    revision = serializers.IntegerField()


class ClaimsView(DeskList):
    """The tables with open claims, disputes first."""

    serializer_class = ClaimedSerializer

    def get_queryset(self) -> Any:
        return claimed_tables(Floor(self.tournament))


class SettleView(APIView):
    @extend_schema(request=SettleSerializer, responses=RevisionSerializer)
    def post(self, request: Request, pairing_id: int) -> Response:
        """Accept a claim, or overrule them all."""
        game = get_object_or_404(
            Game, pairing=pairing_id, pairing__round__division__tournament__in=tournaments_for(request)
        )
        body = body_of(request, SettleSerializer)
        settle_claims(actor=actor_of(request), game=game, accepted=body["claim"], seen_revision=body["revision"])
        game.refresh_from_db()
        return Response({"revision": game.revision})


class LinkView(APIView):
    authentication_classes = []
    permission_classes = [AllowAny]

    @extend_schema(responses=LinkSerializer)
    def get(self, request: Request, entrant_id: int, signature: str) -> Response:
        """A player's present game, by the two parts of their private link."""
        entrant = entrant_by_link(entrant_id, signature)
        games = own_games(Floor(entrant.division.tournament, only=entrant.division), entrant)
        return Response(LinkSerializer({"name": str(entrant), "game": next(iter(games), None), "games": games}).data)

    @extend_schema(request=NewClaimSerializer, responses=ClaimStateSerializer)
    def post(self, request: Request, entrant_id: int, signature: str) -> Response:
        """Send a player's word on the result of one of their own games."""
        entrant, body = entrant_by_link(entrant_id, signature), body_of(request, NewClaimSerializer)
        try:
            return Response({"state": claim_result(entrant=entrant, pairing_id=body.pop("pairing"), **body)})
        except SetAside as retry:
            return Response({"state": retry.state})
