"""The withdrawal route of the fixed core. Every other repair is a dialog."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from clubs.access import actor_of
from tournaments.models import Entrant
from tournaments.repairs.attendance import withdraw
from tournaments.scope import tournaments_for
from tournaments.setup.api.entrants import EntrantSerializer, MissedSerializer
from web.api.bodies import body_of


class WithdrawView(APIView):
    @extend_schema(request=MissedSerializer, responses=EntrantSerializer)
    def post(self, request: Request, entrant_id: int) -> Response:
        """Withdraw a player. An open game is forfeited."""
        entrant = get_object_or_404(Entrant, pk=entrant_id, division__tournament__in=tournaments_for(request))
        withdraw(
            actor=actor_of(request),
            tournament=entrant.division.tournament,
            entrant=entrant,
            **body_of(request, MissedSerializer),
        )
        entrant.refresh_from_db()
        return Response(EntrantSerializer(entrant).data)
