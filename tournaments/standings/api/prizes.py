from typing import Any

from rest_framework import generics, serializers

from tournaments.api.scope import division_for
from tournaments.models import Prize
from tournaments.standings.queries.awards import awards, statistics
from tournaments.standings.queries.scorecards import scorecards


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
        return self.gather(division, scorecards(division))


class StatisticsView(PrizesView):
    """The leaders by every measure: high win, upset and the rest."""

    gather = staticmethod(statistics)
