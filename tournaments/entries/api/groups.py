"""Entering several people at once."""

from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tournaments.entries.api.sign_ups import NewSignUpSerializer, OwnSignUpSerializer, optional_text
from tournaments.entries.queries.statuses import statuses_of
from tournaments.entries.services.entering import MOST_FROM_A_SOURCE, sign_up_group
from tournaments.entries.views.entering import strangers_network
from tournaments.links import group_by_key, sign_up_key
from tournaments.models import EntryGroup, Tournament
from web.api.bodies import body_of
from web.email_addresses import refuse_other_letters


class PersonToEnterSerializer(NewSignUpSerializer):
    email = None  # type: ignore[assignment]
    phone = None  # type: ignore[assignment]


class NewGroupSerializer(serializers.Serializer[Any]):
    email = serializers.EmailField(max_length=254, required=False, allow_blank=True, validators=[refuse_other_letters])
    phone = optional_text(40)
    people = serializers.ListField(child=PersonToEnterSerializer(), min_length=1, max_length=MOST_FROM_A_SOURCE)


class EntryGroupSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(
        help_text="Private. It opens `group-sign-ups/{key}/` and the page `/entries/several/{key}/`."
    )
    entries = OwnSignUpSerializer(many=True)


def described(group: EntryGroup, status: int = 200) -> Response:
    entries = [one for one in statuses_of(group.tournament) if one.sign_up.group == group]
    data = EntryGroupSerializer({"key": sign_up_key(group), "entries": entries}).data
    for entry, told in zip(entries, data["entries"], strict=True):
        told.update({"key": "", "email": "", "phone": "", "answers": {}} if entry.is_handed_on else {})
    return Response(data, status, headers={"Cache-Control": "no-store"})


class GroupSignUpsView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(request=NewGroupSerializer, responses={201: EntryGroupSerializer})
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """Enter several people under one address, all or none. It needs no token."""
        tournament = get_object_or_404(Tournament.objects.visible_to(request.user), pk=tournament_id)
        network = strangers_network(request._request, tournament)
        return described(
            sign_up_group(tournament=tournament, network=network, **body_of(request, NewGroupSerializer)), 201
        )


class EntryGroupView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(responses=EntryGroupSerializer)
    def get(self, request: Request, key: str) -> Response:
        """A group's entries as they stand. Each is changed or withdrawn by its own key.

        One that has been given another address comes without its key, contact details and answers.
        """
        return described(group_by_key(key))
