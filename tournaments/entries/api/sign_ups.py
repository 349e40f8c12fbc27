"""Entries: made and kept by anyone who holds the key, and answered by a director."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from clubs.access import actor_of, require_director
from clubs.matching import candidates
from clubs.privacy.masking import shown
from ratings.services.seeds import HIGHEST_SEED, LOWEST_SEED
from text.names import LONGEST_NAME
from tournaments.entries.queries.review import reviews_of
from tournaments.entries.queries.statuses import EntryStatus, status_of, statuses_of
from tournaments.entries.services import accepting, answering, entering, folding, own_entries, payments
from tournaments.entries.services.checking import LONGEST_ANSWER, not_offered
from tournaments.entries.views.entering import strangers_network
from tournaments.links import sign_up_by_key, sign_up_key
from tournaments.models import SignUp, Tournament
from tournaments.scope import DeskList, tournaments_for
from web.api.bodies import body_of
from web.email_addresses import refuse_other_letters
from web.refusals import BadInput


def optional_text(longest: int = LONGEST_NAME, **options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=longest, required=False, allow_blank=True, **options)


class SignUpChangeSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=LONGEST_NAME, required=False)
    email = serializers.EmailField(max_length=254, required=False, allow_blank=True, validators=[refuse_other_letters])
    phone = optional_text(40)
    rating = serializers.IntegerField(min_value=LOWEST_SEED, max_value=HIGHEST_SEED, required=False, allow_null=True)
    division = serializers.UUIDField(required=False, allow_null=True)
    team = optional_text()
    category = optional_text()
    fee_tier = optional_text(help_text="Its name, or empty for the ordinary entry fee.")
    answers = serializers.DictField(child=optional_text(LONGEST_ANSWER), required=False, help_text="By question.")


class NewSignUpSerializer(SignUpChangeSerializer):
    name = serializers.CharField(max_length=LONGEST_NAME)


class EntryStatusSerializer(serializers.Serializer[Any]):
    state = serializers.ChoiceField(["placed", "waiting", "withdrawn"])
    position = serializers.IntegerField(allow_null=True, help_text="On the waiting list, from 1.")
    tournament = serializers.UUIDField(source="sign_up.tournament_id")
    name = serializers.CharField(source="sign_up.name")
    email = serializers.CharField(source="sign_up.email")
    phone = serializers.CharField(source="sign_up.phone")
    rating = serializers.IntegerField(source="sign_up.rating", allow_null=True)
    division = serializers.UUIDField(source="holder.division_id", allow_null=True)
    team = serializers.CharField(source="holder.team")
    category = serializers.CharField(source="holder.category")
    fee_tier = serializers.CharField(source="sign_up.fee_tier")
    fee_due = serializers.DecimalField(11, 2, source="account.fee")
    paid = serializers.DecimalField(11, 2, source="account.paid", help_text="Less any refunds.")
    has_paid = serializers.BooleanField(source="account.has_paid")
    answers = serializers.SerializerMethodField()

    def get_answers(self, status: EntryStatus) -> dict[str, str]:
        return dict(status.sign_up.answers)


class OwnSignUpSerializer(EntryStatusSerializer):
    key = serializers.SerializerMethodField(
        help_text="Private. It opens `sign-ups/{key}/` and the page `/entries/{key}/`."
    )

    def get_answers(self, status: EntryStatus) -> dict[str, str]:
        return dict(shown(status.sign_up, "answers"))

    def get_key(self, status: EntryStatus) -> str:
        return sign_up_key(status.sign_up)


class ListedSignUpSerializer(EntryStatusSerializer):
    id = serializers.CharField(source="sign_up.pk")
    entrant = serializers.CharField(source="entrant.pk", allow_null=True, help_text="Once it is accepted.")
    candidates = serializers.SerializerMethodField(help_text="The members whom an unaccepted entry may mean.")

    def get_candidates(self, status: EntryStatus) -> list[str]:
        return list(self.context["candidates"].get(status.sign_up.pk, ()))


class SignUpsView(DeskList):
    """The entries, in order of arrival. For directors."""

    serializer_class = ListedSignUpSerializer

    def get_permissions(self) -> Any:
        return [AllowAny()] if self.request.method == "POST" else super().get_permissions()

    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        tournament = self.tournament
        require_director(actor_of(request), tournament.club)
        page: Any = self.paginate_queryset(statuses_of(tournament))
        reviews = reviews_of(tournament, [status for status in page if status.sign_up.state in SignUp.UNANSWERED])
        likely = {review.status.sign_up.pk: [member.id for member in review.candidates] for review in reviews}
        return self.get_paginated_response(ListedSignUpSerializer(page, many=True, context={"candidates": likely}).data)

    @extend_schema(request=NewSignUpSerializer, responses={201: OwnSignUpSerializer})
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """Enter. It needs no token, and places go in order of arrival."""
        tournament = get_object_or_404(Tournament.objects.visible_to(request.user), pk=tournament_id)
        body = body_of(request, NewSignUpSerializer)
        made = entering.sign_up(tournament=tournament, network=strangers_network(request._request, tournament), **body)
        return Response(OwnSignUpSerializer(status_of(made)).data, 201)


class OwnSignUpView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(responses=OwnSignUpSerializer)
    def get(self, request: Request, key: str) -> Response:
        """An entry as it stands."""
        return Response(OwnSignUpSerializer(status_of(sign_up_by_key(key))).data, headers={"Cache-Control": "no-store"})

    @extend_schema(request=SignUpChangeSerializer, responses=OwnSignUpSerializer)
    def post(self, request: Request, key: str) -> Response:
        """Change an entry. What is left out stays as it is.

        One of a group that is given another address is sent a new key there, and the answer's `key` is empty.
        """
        entry = sign_up_by_key(key)
        if own_entries.change_sign_up(sign_up=entry, **body_of(request, SignUpChangeSerializer)):
            return self.get(request, key)
        entry.refresh_from_db()
        return Response({**OwnSignUpSerializer(status_of(entry)).data, "key": ""})

    @extend_schema(responses={200: OwnSignUpSerializer})
    def delete(self, request: Request, key: str) -> Response:
        """Withdraw an entry. The first on the waiting list gets its place."""
        own_entries.withdraw_sign_up(sign_up=sign_up_by_key(key))
        return self.get(request, key)


class AcceptanceSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    player = serializers.UUIDField(allow_null=True, help_text="Null makes a new member.")
    division = serializers.UUIDField(
        default=None, allow_null=True, help_text="With none, their wish or their rating decides."
    )


class FoldSerializer(serializers.Serializer[Any]):
    later = serializers.IntegerField(help_text="An entry that is not accepted yet.")
    first = serializers.IntegerField(help_text="The same person's earlier entry, which stays.")
    address = serializers.ChoiceField(
        [folding.FIRST, folding.LATER],
        default=folding.FIRST,
        source="answer",
        help_text="Whose address, phone and answers stay.",
    )


def ids_field(help_text: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), default=list, help_text=help_text)


class SignUpAnswersSerializer(serializers.Serializer[Any]):
    accept = AcceptanceSerializer(many=True, required=False)
    fold = FoldSerializer(many=True, required=False)
    remove = ids_field("Entries to withdraw. Each is told.")
    clear = ids_field("Entries to delete. Nobody is told.")
    paid = ids_field("Entries to mark as paid.")
    unpaid = ids_field("Entries to mark as not paid.")


class AnsweredSerializer(serializers.Serializer[Any]):
    accepted = serializers.IntegerField()
    cleared = serializers.IntegerField()


def acceptances_of(tournament: Tournament, accepted: list[dict[str, Any]]) -> Iterator[accepting.Acceptance]:
    members = candidates(tournament.club).in_bulk({sent["player"] for sent in accepted} - {None})
    divisions = tournament.divisions.in_bulk()
    for sent in accepted:
        if sent["player"] and sent["player"] not in members:
            detail = _("That player is not a member of %(club)s.")
            raise BadInput("unknown_player", detail % {"club": tournament.club})
        if sent["division"] and sent["division"] not in divisions:
            raise not_offered("division", sent["division"])
        yield accepting.Acceptance(sent["id"], members.get(sent["player"]), divisions.get(sent["division"]))


class AnswerSignUpsView(APIView):
    @extend_schema(request=SignUpAnswersSerializer, responses=AnsweredSerializer)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """Accept, fold, remove, clear and mark the payments of many entries, all or none."""
        tournament = get_object_or_404(tournaments_for(request), pk=tournament_id)
        by: dict[str, Any] = {"actor": actor_of(request), "tournament": tournament}
        require_director(by["actor"], tournament.club)
        body = body_of(request, SignUpAnswersSerializer)
        acceptances = list(acceptances_of(tournament, body.get("accept", [])))
        with transaction.atomic():
            for pair in body.get("fold", ()):
                folding.fold_sign_up(**by, **pair)
            accepted = accepting.accept_sign_ups(**by, acceptances=acceptances)
            if body["remove"]:
                answering.remove_sign_ups(**by, sign_ups=body["remove"])
            for listed, is_paid in ((body["paid"], True), (body["unpaid"], False)):
                if listed:
                    payments.mark_paid(**by, sign_ups=set(listed), is_paid=is_paid)
            cleared = answering.clear_sign_ups(**by, sign_ups=set(body["clear"])) if body["clear"] else 0
        return Response({"accepted": accepted, "cleared": cleared})
