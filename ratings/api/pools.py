from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from clubs.access import actor_of, own_club, visible_club
from clubs.api.jobs import QueuedSerializer, queued
from clubs.models import Club
from ratings.models import Pool
from ratings.queries.associations import players_to_adjust
from ratings.services.comparison import request_comparison
from ratings.services.pools import change_pool, create_pool
from ratings.services.seeds import adjust_rating
from ratings.systems.catalogue import SYSTEMS
from text.names import LONGEST_NAME
from web.api.bodies import CreatedSerializer, body_of, created


class PoolSettingsSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=LONGEST_NAME, allow_blank=True)
    system = serializers.ChoiceField(list(SYSTEMS), required=False)
    club_rules = serializers.BooleanField(required=False, help_text="NASPA's gentler rules for club events.")


class PoolSerializer(PoolSettingsSerializer):
    id = serializers.CharField()
    stale_from = serializers.DateField(allow_null=True, help_text="The first day that awaits a replay.")
    comparison = serializers.JSONField(allow_null=True, help_text="How well each system predicted, once compared.")


class AdjustmentSerializer(serializers.Serializer[Any]):
    player = serializers.UUIDField()
    rating = serializers.IntegerField()
    reason = serializers.CharField(max_length=500)
    dated = serializers.DateField(required=False)


def club_and_pool(request: Request, slug: str, pool_id: int) -> tuple[Club, Pool]:
    club = own_club(request, slug)
    return club, get_object_or_404(Pool.objects.of_club(club), pk=pool_id)


class PoolsView(generics.ListAPIView[Pool]):
    """The club's rating pools, the main one first."""

    serializer_class = PoolSerializer
    queryset = Pool.objects.none()

    def get_queryset(self) -> Any:
        return Pool.objects.of_club(visible_club(self.request, self.kwargs["slug"]))

    @extend_schema(request=PoolSettingsSerializer, responses={201: CreatedSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Make another pool."""
        club = own_club(request, slug)
        return created(create_pool(actor=actor_of(request), club=club, **body_of(request, PoolSettingsSerializer)).pk)


class PoolView(APIView):
    @extend_schema(request=PoolSettingsSerializer, responses={200: PoolSerializer, 202: QueuedSerializer})
    def put(self, request: Request, slug: str, pool_id: int) -> Response:
        """Rename a pool, or change its system, which replays it."""
        _club, pool = club_and_pool(request, slug, pool_id)
        settings = {"system": pool.system, "club_rules": pool.club_rules, **body_of(request, PoolSettingsSerializer)}
        job = change_pool(actor=actor_of(request), pool=pool, **settings)
        return queued(job) if job else Response(PoolSerializer(Pool.objects.get(pk=pool.pk)).data)


class AdjustmentsView(APIView):
    @extend_schema(request=AdjustmentSerializer, responses={202: QueuedSerializer})
    def post(self, request: Request, slug: str, pool_id: int) -> Response:
        """Set a member's rating as of a date."""
        (club, pool), body = club_and_pool(request, slug, pool_id), body_of(request, AdjustmentSerializer)
        body["player"] = get_object_or_404(players_to_adjust(club, pool), pk=body["player"])
        return queued(adjust_rating(actor=actor_of(request), club=club, pool=pool, **body))


class ComparisonView(APIView):
    @extend_schema(request=None, responses={202: QueuedSerializer})
    def post(self, request: Request, slug: str, pool_id: int) -> Response:
        """Find which system predicts the pool best. The answer is the pool's `comparison`."""
        club, pool = club_and_pool(request, slug, pool_id)
        return queued(request_comparison(actor=actor_of(request), club=club, pool=pool))
