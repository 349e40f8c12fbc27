from typing import Any
from uuid import UUID

from django.http import Http404
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from clubs.access import actor_of, is_director
from clubs.api.jobs import QueuedSerializer, queued
from tournaments.models import Round
from tournaments.planning.services.drafts import request_pairing
from tournaments.rounds.queries.floor import Floor
from tournaments.rounds.services.clock import extend_clock, pause_clock, resume_clock
from tournaments.rounds.services.publishing import publish_rounds, start_rounds
from tournaments.scope import round_for
from web.api.bodies import body_of


class PairingSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    table = serializers.IntegerField()
    players = serializers.ListField(child=serializers.UUIDField(), help_text="Whoever starts comes first.")
    scores = serializers.DictField(child=serializers.IntegerField(allow_null=True), allow_null=True)
    revision = serializers.IntegerField(help_text="Of the result; 0 for none.")
    forfeited = serializers.BooleanField()
    game = serializers.CharField(allow_null=True)


class RoundSerializer(serializers.Serializer[Any]):
    state = serializers.ChoiceField(Round.State.choices)
    revision = serializers.IntegerField()
    seconds_left = serializers.IntegerField(help_text="The whole round's time before it starts, and 0 once it closes.")
    paused = serializers.BooleanField()
    pairings = PairingSerializer(many=True)
    byes = serializers.ListField(child=serializers.UUIDField())


class PublishSerializer(serializers.Serializer[Any]):
    revision = serializers.IntegerField(required=False, help_text="Refuse if the draft is no longer this one.")


class ClockSerializer(serializers.Serializer[Any]):
    do = serializers.ChoiceField(["pause", "resume", "extend"])
    minutes = serializers.IntegerField(default=5, help_text="Negative to take time off.")


def round_answer(round_: Round) -> Response:
    tournament = round_.division.tournament
    floor = Floor(tournament, only=round_.division)
    sheet = floor.sheet(round_ := floor.round_by_id.get(round_.pk, round_))
    clock = round_.clock if round_.state == Round.State.PLAYING else None
    unclocked = 0 if round_.state == Round.State.CLOSED else 60 * tournament.round_minutes
    pairings = [
        {
            "id": table.pairing.pk,
            "table": table.pairing.table,
            "players": [side.entrant.player_id for side in table.in_turn],
            "scores": {side.entrant.player_id: side.score for side in table.sides} if table.has_result else None,
            "revision": table.revision,
            "forfeited": table.pairing.is_forfeited,
            "game": table.pairing.game_id,
        }
        for table in sheet.tables
    ]
    facts = {
        "state": round_.state,
        "revision": round_.revision,
        "seconds_left": clock.seconds_left(timezone.now()) if clock else unclocked,
        "paused": bool(clock and clock.paused_at),
        "pairings": pairings,
        "byes": [bye.entrant.player_id for bye in sheet.byes],
    }
    return Response(RoundSerializer(facts).data)


class RoundView(APIView):
    @extend_schema(responses=RoundSerializer)
    def get(self, request: Request, division_id: UUID, number: int) -> Response:
        """A round's pairings and clock. Only directors see one that is not published."""
        round_ = round_for(request, division_id, number)
        if not round_.is_published and not is_director(request.user, round_.division.tournament.club):
            raise Http404
        return round_answer(round_)


class PairView(APIView):
    @extend_schema(request=None, responses={202: QueuedSerializer})
    def post(self, request: Request, division_id: UUID, number: int) -> Response:
        """Make or remake the round's draft."""
        round_ = round_for(request, division_id, number)
        return queued(request_pairing(actor=actor_of(request), tournament=round_.division.tournament, rounds=[round_]))


class PublishView(APIView):
    @extend_schema(request=PublishSerializer, responses=RoundSerializer)
    def post(self, request: Request, division_id: UUID, number: int) -> Response:
        """Publish the draft, unless it is out of date."""
        round_, body = round_for(request, division_id, number), body_of(request, PublishSerializer)
        seen = {round_.pk: body["revision"]} if body else None
        tournament = round_.division.tournament
        publish_rounds(actor=actor_of(request), tournament=tournament, rounds=[round_], seen_revisions=seen)
        return round_answer(round_)


class StartView(APIView):
    @extend_schema(request=None, responses=RoundSerializer)
    def post(self, request: Request, division_id: UUID, number: int) -> Response:
        """Start the round's clock."""
        round_ = round_for(request, division_id, number)
        start_rounds(actor=actor_of(request), tournament=round_.division.tournament, rounds=[round_])
        return round_answer(round_)


class ClockView(APIView):
    @extend_schema(request=ClockSerializer, responses=RoundSerializer)
    def post(self, request: Request, division_id: UUID, number: int) -> Response:
        """Pause, resume or extend the round's clock, which the divisions that were started together share."""
        round_, body = round_for(request, division_id, number), body_of(request, ClockSerializer)
        if body["do"] == "extend":
            extend_clock(actor=actor_of(request), round_=round_, minutes=body["minutes"])
        else:
            (pause_clock if body["do"] == "pause" else resume_clock)(actor=actor_of(request), round_=round_)
        return round_answer(round_)
