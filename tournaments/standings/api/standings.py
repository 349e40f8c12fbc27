from typing import Any
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics, serializers

from tournaments.api.scope import division_for
from tournaments.standings.queries.scorecards import scorecards
from tournaments.standings.queries.standings import Standing, standings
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

    def get_queryset(self) -> Any:
        if getattr(self, "swagger_fake_view", False):
            return []
        division_id: UUID = self.kwargs["division_id"]
        return standings(
            scorecards(division_for(self.request, division_id)), number_in(self.request.query_params.get("after_round"))
        )
