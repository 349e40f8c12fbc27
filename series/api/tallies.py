from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from clubs.access import actor_of, directed_club, require_director, visible_club
from series.models import Series
from series.tallies import services
from series.tallies.queries import events_of, in_category, series_table
from text.names import LONGEST_NAME
from web.api.bodies import CreatedSerializer, body_of, created


def figure(**options: Any) -> serializers.DecimalField:
    return serializers.DecimalField(max_digits=9, decimal_places=2, coerce_to_string=False, **options)


class SeriesSettingsSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=LONGEST_NAME)
    points = serializers.ListField(child=figure(), max_length=services.MOST_PLACES, help_text="By place, from first.")
    best = serializers.IntegerField(
        required=False,
        allow_null=True,
        min_value=1,
        max_value=services.MOST_EVENTS,
        help_text="How many of a player's events count. Null is all.",
    )
    qualifiers = serializers.IntegerField(required=False, min_value=0, max_value=services.MOST_PLACES)
    fewest_events = serializers.IntegerField(required=False, min_value=0, max_value=services.MOST_EVENTS)


class SeriesSerializer(SeriesSettingsSerializer):
    id = serializers.UUIDField()


class SeriesEventSerializer(serializers.Serializer[Any]):
    tournament = serializers.UUIDField(source="tournament_id")
    weight = figure(required=False)
    division_weights = serializers.DictField(child=figure(), required=False, help_text="By the division's id.")


class EarningSerializer(serializers.Serializer[Any]):
    tournament = serializers.UUIDField(source="division.tournament_id")
    division = serializers.UUIDField(source="division.pk")
    place = serializers.IntegerField()
    shared_by = serializers.IntegerField()
    weight = serializers.FloatField()
    points = serializers.FloatField(source="exact")
    counts = serializers.BooleanField()


class SeriesRowSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    player = serializers.UUIDField()
    name = serializers.CharField()
    points = serializers.FloatField(source="exact")
    category = serializers.CharField(allow_blank=True)
    qualifies = serializers.BooleanField()
    events = EarningSerializer(many=True, source="earnings")


def visible_series(request: Request, series_id: UUID) -> Series:
    return get_object_or_404(Series.objects.visible_to(request.user), pk=series_id)


def acting_on(request: Request, series_id: UUID) -> dict[str, Any]:
    series = get_object_or_404(Series.objects.staffed_by(request.user), pk=series_id)
    require_director(actor_of(request), series.club)
    return {"actor": actor_of(request), "series": series}


class ClubSeriesView(generics.ListAPIView[Series]):
    """The club's series, the newest first."""

    serializer_class = SeriesSerializer
    queryset = Series.objects.none()

    def get_queryset(self) -> Any:
        return visible_club(self.request, self.kwargs["slug"]).series.all()

    @extend_schema(request=SeriesSettingsSerializer, responses={201: CreatedSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Make a series."""
        club, settings = directed_club(request, slug), body_of(request, SeriesSettingsSerializer)
        return created(services.create_series(actor=actor_of(request), club=club, **settings).pk)


class SeriesView(APIView):
    @extend_schema(responses=SeriesSerializer)
    def get(self, request: Request, series_id: UUID) -> Response:
        """A series' settings."""
        return Response(SeriesSerializer(visible_series(request, series_id)).data)

    @extend_schema(request=SeriesSettingsSerializer, responses=SeriesSerializer)
    def put(self, request: Request, series_id: UUID) -> Response:
        """Change them."""
        services.change_series(**acting_on(request, series_id), **body_of(request, SeriesSettingsSerializer))
        return self.get(request, series_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, series_id: UUID) -> Response:
        """Delete the series. Its events stay."""
        services.delete_series(**acting_on(request, series_id))
        return Response(status=204)


class SeriesEventsView(generics.ListAPIView[Any]):
    """The series' events, with their weights."""

    serializer_class = SeriesEventSerializer
    queryset = Series.objects.none()

    def get_queryset(self) -> Any:
        return events_of(visible_series(self.request, self.kwargs["series_id"]), self.request.user)

    @extend_schema(request=SeriesEventSerializer, responses={201: CreatedSerializer})
    def post(self, request: Request, series_id: UUID) -> Response:
        """Add an event, or change its weights. It counts once it is finished."""
        by, body = acting_on(request, series_id), body_of(request, SeriesEventSerializer)
        return created(services.include_event(**by, tournament=body.pop("tournament_id"), **body).pk)


class SeriesEventView(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, series_id: UUID, tournament_id: UUID) -> Response:
        """Take an event out of the series."""
        services.remove_event(**acting_on(request, series_id), tournament=tournament_id)
        return Response(status=204)


@extend_schema(parameters=[OpenApiParameter("category")])
class SeriesStandingsView(generics.ListAPIView[Any]):
    """The table, with where each player's points came from."""

    serializer_class = SeriesRowSerializer
    queryset = Series.objects.none()

    def get_queryset(self) -> Any:
        series = visible_series(self.request, self.kwargs["series_id"])
        rows = series_table(series, list(events_of(series, self.request.user)))
        return in_category(rows, self.request.query_params.get("category", ""))
