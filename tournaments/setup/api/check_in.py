"""Who is here, and who has paid."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from clubs.access import actor_of, is_director
from clubs.links import Signer
from tournaments.fees import Accounts
from tournaments.links import phone_path
from tournaments.models import Entrant
from tournaments.rounds.queries.sheets import entrants_of
from tournaments.scope import DeskList, tournaments_for
from tournaments.setup.api.entrants import EntrantSerializer
from tournaments.setup.services.check_in import check_in
from web.api.bodies import body_of


class DeskEntrantSerializer(EntrantSerializer):
    name = serializers.CharField(source="player.name")
    fee_paid = serializers.SerializerMethodField(help_text="What they have paid, less refunds. Null for nothing.")
    link = serializers.SerializerMethodField(help_text="The path of the player's private page; for directors only.")

    class Meta(EntrantSerializer.Meta):
        fields = [
            *EntrantSerializer.Meta.fields,
            "name",
            "division",
            "team",
            "category",
            "is_checked_in",
            "fee_paid",
            "link",
        ]

    @extend_schema_field(serializers.DecimalField(11, 2, allow_null=True))
    def get_fee_paid(self, entrant: Entrant) -> str | None:
        paid = self.context["accounts"].of(entrant).fee_paid
        return None if paid is None else f"{paid:.2f}"

    def get_link(self, entrant: Entrant) -> str | None:
        return phone_path(entrant, self.context["signer"]) if self.context.get("signer") else None


class CheckInSerializer(serializers.Serializer[Any]):
    here = serializers.BooleanField(required=False)
    paid = serializers.BooleanField(required=False)


class DeskEntrantsView(DeskList):
    """Everyone entered, with check-in, fees and private links."""

    serializer_class = DeskEntrantSerializer

    def get_queryset(self) -> Any:
        return entrants_of(self.tournament)

    def get_serializer_context(self) -> dict[str, Any]:
        if "tournament_id" not in self.kwargs:  # The schema is being made.
            return {}
        event = self.tournament
        return {"signer": Signer() if is_director(self.request.user, event.club) else None, "accounts": Accounts(event)}


class CheckInView(APIView):
    @extend_schema(request=CheckInSerializer, responses=DeskEntrantSerializer)
    def post(self, request: Request, entrant_id: int) -> Response:
        """Mark someone as here, or as having paid."""
        entrant = get_object_or_404(Entrant, pk=entrant_id, division__tournament__in=tournaments_for(request))
        check_in(actor=actor_of(request), entrant=entrant, **body_of(request, CheckInSerializer))
        entrant.refresh_from_db()
        accounts = Accounts(entrant.division.tournament, only=entrant)
        return Response(DeskEntrantSerializer(entrant, context={"accounts": accounts}).data)
