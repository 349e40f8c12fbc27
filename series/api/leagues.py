from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import generics, serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from clubs.access import actor_of, directed_club, require_director, visible_club
from clubs.api.jobs import QueuedSerializer, queued
from series.associations.queries import leagues_of
from series.leagues import services
from series.leagues.publishing import start_league
from series.leagues.queries import Fixture, LeagueRow, proposed_tables, with_fixtures
from series.models import League
from text.names import LONGEST_NAME
from tournaments.repairs.fixtures import NotPlayed
from tournaments.rounds.services.fixtures import redate_fixture
from tournaments.scope import tournaments_for
from web.api.bodies import CreatedSerializer, body_of, created


class LeagueRulesSerializer(serializers.Serializer[Any]):
    deadline = serializers.DateField()
    promoted = serializers.IntegerField(required=False, min_value=0, max_value=services.MOST_PROMOTED)
    unplayed = serializers.ChoiceField(League.UnplayedRule.choices, required=False)


class NewLeagueSerializer(LeagueRulesSerializer):
    name = serializers.CharField(max_length=LONGEST_NAME)
    players = serializers.CharField(default="", allow_blank=True, trim_whitespace=False, help_text="A pasted list.")
    starts_on = serializers.DateField(required=False)
    divisions = serializers.IntegerField(default=1)
    by_teams = serializers.BooleanField(default=False)
    meetings = serializers.IntegerField(default=1, min_value=1, max_value=services.MOST_MEETINGS)
    is_rated = serializers.BooleanField(default=True)


class ListedLeagueSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(source="pk", help_text="It is its tournament's id too.")
    name = serializers.CharField(source="tournament.name")
    starts_on = serializers.DateField(source="tournament.starts_on")
    deadline = serializers.DateField(source="tournament.last_day")
    by_teams = serializers.BooleanField()
    meetings = serializers.IntegerField()
    promoted = serializers.IntegerField()
    unplayed = serializers.CharField()


class LeagueRowSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    rank = serializers.IntegerField()
    name = serializers.CharField()
    player = serializers.UUIDField(allow_null=True, help_text="Null for a team.")
    wins = serializers.SerializerMethodField()
    spread = serializers.IntegerField()
    goes_to = serializers.UUIDField(source="goes_to.pk", allow_null=True, help_text="A division of this season.")
    is_level = serializers.BooleanField(help_text="Tied across the line of promotion or relegation.")

    def get_wins(self, row: LeagueRow) -> float:
        return row.half_wins / 2


class FixtureSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(source="table.pairing.pk", help_text="A pairing's.")
    players = serializers.SerializerMethodField()
    scores = serializers.SerializerMethodField()
    played_on = serializers.DateField(source="table.pairing.played_on", allow_null=True)
    is_open = serializers.BooleanField(source="table.is_open")
    not_played = serializers.ChoiceField(
        NotPlayed.choices, source="outcome", allow_blank=True, help_text="How it was settled, if it was not played."
    )
    counts = serializers.BooleanField(help_text="In the standings.")

    def get_players(self, fixture: Fixture) -> list[UUID]:
        return [side.entrant.player_id for side in fixture.table.sides]

    def get_scores(self, fixture: Fixture) -> list[int | None]:
        return [side.score for side in fixture.table.sides]


class LeagueTableSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(source="division.pk")
    name = serializers.CharField(source="division.name")
    rows = LeagueRowSerializer(many=True)


class LeagueDivisionSerializer(LeagueTableSerializer):
    fixtures = FixtureSerializer(many=True)


class LeagueSerializer(ListedLeagueSerializer):
    divisions = serializers.SerializerMethodField()

    @extend_schema_field(LeagueDivisionSerializer(many=True))
    def get_divisions(self, league: League) -> Any:
        return LeagueDivisionSerializer(with_fixtures(league), many=True).data


class FixtureDateSerializer(serializers.Serializer[Any]):
    pairing = serializers.IntegerField(source="pairing_id", min_value=0, max_value=2**62)
    played_on = serializers.DateField()


class NextSeasonSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=LONGEST_NAME)
    starts_on = serializers.DateField()
    deadline = serializers.DateField()
    places = serializers.DictField(
        child=serializers.CharField(allow_null=True), required=False, help_text="By `key`, another `goes_to`."
    )


def league_for(request: Request, league_id: UUID) -> League:
    leagues = League.objects.select_related("tournament__club")
    return get_object_or_404(leagues, pk=league_id, tournament__in=tournaments_for(request))


def acting_on(request: Request, league_id: UUID) -> dict[str, Any]:
    league = league_for(request, league_id)
    require_director(actor_of(request), league.tournament.club)
    return {"actor": actor_of(request), "league": league}


class ClubLeaguesView(generics.ListAPIView[League]):
    """The club's leagues, a row for each season."""

    serializer_class = ListedLeagueSerializer
    queryset = League.objects.none()

    def get_queryset(self) -> Any:
        club = visible_club(self.request, self.kwargs["slug"])
        return leagues_of([club], self.request.user)

    @extend_schema(request=NewLeagueSerializer, responses={201: CreatedSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Make a league. Players can also be entered in its divisions, until it is started."""
        club, body = directed_club(request, slug), body_of(request, NewLeagueSerializer)
        return created(services.create_league(actor=actor_of(request), club=club, **body).pk)


class LeagueView(APIView):
    @extend_schema(responses=LeagueSerializer)
    def get(self, request: Request, league_id: UUID) -> Response:
        """A league's tables and fixtures."""
        return Response(LeagueSerializer(league_for(request, league_id)).data)

    @extend_schema(request=LeagueRulesSerializer, responses=LeagueSerializer)
    def put(self, request: Request, league_id: UUID) -> Response:
        """Change its deadline or its rules."""
        by = acting_on(request, league_id)
        present = {"promoted": by["league"].promoted, "unplayed": by["league"].unplayed}
        services.change_league(**by, **present | body_of(request, LeagueRulesSerializer))
        return self.get(request, league_id)


class StartLeagueView(APIView):
    @extend_schema(request=None, responses=LeagueSerializer)
    def post(self, request: Request, league_id: UUID) -> Response:
        """Publish all the fixtures."""
        start_league(**acting_on(request, league_id))
        return Response(LeagueSerializer(league_for(request, league_id)).data)


class FixtureDateView(APIView):
    @extend_schema(request=FixtureDateSerializer, responses={204: None})
    def post(self, request: Request, league_id: UUID) -> Response:
        """Correct the date on which a game was played, and so rated."""
        by = acting_on(request, league_id)
        redate_fixture(actor=by["actor"], tournament=by["league"].tournament, **body_of(request, FixtureDateSerializer))
        return Response(status=204)


class CloseSeasonView(APIView):
    @extend_schema(request=None, responses={202: QueuedSerializer})
    def post(self, request: Request, league_id: UUID) -> Response:
        """Settle the unplayed games by the league's rule, and finish the season."""
        return queued(services.close_season(**acting_on(request, league_id)))


class NextSeasonView(generics.ListAPIView[Any]):
    """The preview: where each player or team would go."""

    serializer_class = LeagueTableSerializer
    permission_classes = [IsAuthenticated]
    queryset = League.objects.none()

    def get_queryset(self) -> Any:
        return proposed_tables(acting_on(self.request, self.kwargs["league_id"])["league"])

    @extend_schema(request=NextSeasonSerializer, responses={201: CreatedSerializer})
    def post(self, request: Request, league_id: UUID) -> Response:
        """Make the next season, which is then started like the first."""
        return created(
            services.next_season(**acting_on(request, league_id), **body_of(request, NextSeasonSerializer)).pk
        )
