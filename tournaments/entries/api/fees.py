"""An event's accounts."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import actor_of, require_director
from tournaments.entries.queries.ledger import ledger_of
from tournaments.entries.services.payments import note_money, set_fees
from tournaments.scope import DeskList
from web.api.bodies import body_of


class PaymentSerializer(serializers.Serializer[Any]):
    at = serializers.DateTimeField()
    amount = serializers.DecimalField(11, 2, source="signed", help_text="Below 0 for a refund.")


class AccountSerializer(serializers.Serializer[Any]):
    payer = serializers.CharField(source="key", help_text="A player's id, or that of an entry which is not accepted.")
    name = serializers.CharField()
    state = serializers.CharField(help_text="`placed`, `waiting` or `withdrawn`.")
    fee = serializers.DecimalField(11, 2, source="account.fee")
    paid = serializers.DecimalField(11, 2, source="account.paid")
    payments = PaymentSerializer(many=True, source="account.lines")


class MoneySerializer(serializers.Serializer[Any]):
    payers = serializers.ListField(child=serializers.CharField())
    what = serializers.ChoiceField(["payment", "refund", "fee"], help_text="`fee` sets what each owes in all.")
    amount = serializers.DecimalField(
        11, 2, min_value=0, default=None, help_text="For each. With none, what each has still to pay, or paid too much."
    )


class AccountsChangedSerializer(serializers.Serializer[Any]):
    changed = serializers.IntegerField()


class AccountsView(DeskList):
    """Everyone who owes the event a fee or has paid it anything, with their payments and refunds. For directors."""

    serializer_class = AccountSerializer

    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        tournament = self.tournament
        require_director(actor_of(request), tournament.club)
        page = self.paginate_queryset(ledger_of(tournament))
        return self.get_paginated_response(AccountSerializer(page, many=True).data)

    @extend_schema(request=MoneySerializer, responses=AccountsChangedSerializer)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """Note a payment or a refund for each of some payers, or set their fee."""
        by: dict[str, Any] = {"actor": actor_of(request), "tournament": self.tournament}
        require_director(by["actor"], by["tournament"].club)
        body = body_of(request, MoneySerializer)
        if (what := body.pop("what")) != "fee":
            return Response({"changed": note_money(**by, **body, is_refund=what == "refund")})
        return Response({"changed": set_fees(**by, **body)})
