from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from clubs.access import visible_club
from clubs.models import Club
from ratings.api.profiles import POOL
from ratings.forms import ListForm
from ratings.queries import lists

WHOSE = [
    POOL,
    OpenApiParameter("club", description="In a shared pool, only the members of the club with this slug."),
    OpenApiParameter("as_of", description="A date, such as 2024-12-31."),
]
FILTERS = [OpenApiParameter("active", bool), OpenApiParameter("provisional", bool)]


class MoverSerializer(serializers.Serializer[Any]):
    player = serializers.UUIDField()
    name = serializers.CharField()
    rating = serializers.IntegerField()
    change = serializers.IntegerField(allow_null=True)


class MoversSerializer(serializers.Serializer[Any]):
    up = MoverSerializer(many=True)
    down = MoverSerializer(many=True)


class ListedRatingSerializer(MoverSerializer):
    rank = serializers.IntegerField()
    deviation = serializers.IntegerField()
    games = serializers.IntegerField()
    provisional = serializers.BooleanField()
    last_played = serializers.DateField()


def filters_of(request: Request, slug: str) -> ListForm:
    form = ListForm(request.query_params, visible_club(request, slug), request.user)
    if not form.is_valid():
        raise serializers.ValidationError({name: list(map(str, errors)) for name, errors in form.errors.items()})
    return form


@extend_schema(parameters=WHOSE + FILTERS)
class RatingListView(generics.ListAPIView[Any]):
    """The rating list, today or as of any date."""

    serializer_class = ListedRatingSerializer
    queryset = Club.objects.none()

    def get_queryset(self) -> Any:
        form = filters_of(self.request, self.kwargs["slug"])
        return lists.rating_list(form.pool, self.request.user, form.choice) if form.pool else []


class MoversView(APIView):
    @extend_schema(parameters=WHOSE, responses=MoversSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Who rose and fell most in the year up to the date."""
        form = filters_of(request, slug)
        movers = lists.movers(form.pool, request.user, form.choice) if form.pool else {"up": [], "down": []}
        return Response(MoversSerializer(movers).data)
