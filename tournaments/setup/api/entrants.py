from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from clubs.access import actor_of
from clubs.models import Player
from tournaments.models import Entrant
from tournaments.scope import division_for
from tournaments.setup.services.entrants import Entry, enter_players
from web.api.bodies import CreatedSerializer, body_of, created
from web.refusals import BadInput


class MissedSerializer(serializers.Serializer[Any]):
    missed_as = serializers.ChoiceField(Entrant.Missed.choices, default=Entrant.Missed.DID_NOT_PLAY.value)


class NewEntrantSerializer(MissedSerializer):
    player = serializers.UUIDField()


class EntrantSerializer(serializers.ModelSerializer[Entrant]):
    id = serializers.CharField()

    class Meta:
        model = Entrant
        fields = ["id", "player", "number", "seed_rating", "is_withdrawn"]


class EntrantsView(APIView):
    @extend_schema(request=NewEntrantSerializer, responses={201: CreatedSerializer})
    def post(self, request: Request, division_id: UUID) -> Response:
        """Enter one of the club's players."""
        division, body = division_for(request, division_id), body_of(request, NewEntrantSerializer)
        player = Player.objects.filter(pk=body.pop("player")).first()
        if player is None:
            club = division.tournament.club
            raise BadInput("unknown_player", _("That player is not a member of %(club)s.") % {"club": club})
        [entrant] = enter_players(actor=actor_of(request), division=division, entries=[Entry(player)], **body)
        return created(entrant.pk)
