from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tournaments.models import Prize
from tournaments.scope import division_for, tournaments_for
from tournaments.snapshot import Snapshot
from tournaments.standings.awards import awards, statistics
from tournaments.standings.places import Standing, TeamStanding, event_totals, standings
from tournaments.standings.scorecards import scorecards
from tournaments.standings.tables import division_tables
from web.numbers import number_in


class StandingSerializer(serializers.Serializer[Standing]):
    rank = serializers.IntegerField()
    player = serializers.UUIDField(source="entrant.player_id")
    entrant = serializers.CharField(source="entrant.pk")
    name = serializers.CharField(source="entrant.player.name")
    wins = serializers.SerializerMethodField(help_text="A tie is 0.5.")
    losses = serializers.SerializerMethodField()
    spread = serializers.IntegerField()
    withdrawn = serializers.BooleanField(source="entrant.is_withdrawn")

    def get_wins(self, row: Standing) -> float:
        return row.half_wins / 2

    def get_losses(self, row: Standing) -> float:
        return row.half_losses / 2


@extend_schema(parameters=[OpenApiParameter("after_round", int)])
class StandingsView(generics.ListAPIView[Any]):
    """The division's standings, withdrawn players included."""

    serializer_class = StandingSerializer
    queryset = Prize.objects.none()

    def get_queryset(self) -> Any:
        division = division_for(self.request, self.kwargs["division_id"])
        return standings(scorecards(division), number_in(self.request.query_params.get("after_round")))


class WinnerSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    figure = serializers.CharField()
    game = serializers.CharField()
    amount = serializers.DecimalField(max_digits=14, decimal_places=2, help_text="Their part of this prize.")
    total = serializers.DecimalField(max_digits=18, decimal_places=2, help_text="Their sum from all the prizes.")


class AwardSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(source="prize.pk", allow_null=True)
    kind = serializers.CharField(source="prize.kind")
    title = serializers.CharField(source="prize.label")
    share = serializers.DecimalField(
        max_digits=14, decimal_places=2, help_text="What each winner gets, but for an odd cent."
    )
    winners = WinnerSerializer(many=True)


class PrizesView(generics.ListAPIView[Any]):
    """Who would get each prize on the results so far."""

    serializer_class = AwardSerializer
    queryset = Prize.objects.none()
    gather = staticmethod(awards)

    def get_queryset(self) -> Any:
        division = division_for(self.request, self.kwargs["division_id"])
        return self.gather(Snapshot(division.tournament, only=division), division)


class StatisticsView(PrizesView):
    """The leaders by every measure: high win, upset and the rest."""

    gather = staticmethod(statistics)


class TotalSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    name = serializers.CharField()
    wins = serializers.SerializerMethodField(help_text="A tie is 0.5.")
    spread = serializers.IntegerField()

    def get_wins(self, row: TeamStanding) -> float:
        return row.half_wins / 2


class TotalsSerializer(serializers.Serializer[Any]):
    teams = TotalSerializer(many=True)
    categories = TotalSerializer(many=True)


class TotalsView(APIView):
    @extend_schema(responses=TotalsSerializer)
    def get(self, request: Request, tournament_id: UUID) -> Response:
        """The totals of each team and category, over all the divisions."""
        snapshot = Snapshot(get_object_or_404(tournaments_for(request), pk=tournament_id))
        totals = event_totals(snapshot, {table.division: table.rows for table in division_tables(snapshot)})
        return Response(TotalsSerializer(totals).data)
