"""The register, for a club's directors."""

from typing import Any
from uuid import UUID

from django.db import transaction
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics, serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from clubs.access import actor_of, directed_club
from clubs.mail.bulk import recipients_among, write_to
from clubs.mail.composing import LONGEST_BODY
from clubs.member_forms import DetailsForm
from clubs.models import Membership
from clubs.register import GROUPS, SORTED_BY, RegisterForm, in_register, register_of
from clubs.services.member_links import member_path, revoke_member_link, send_links
from clubs.services.members import change_membership
from web.api.bodies import body_of
from web.forms import valid


class MemberSerializer(serializers.ModelSerializer[Membership]):
    id = serializers.UUIDField(source="player_id", help_text="The player's.")
    name = serializers.CharField(source="player.full_name")
    shown_as = serializers.CharField(source="player.name")
    email = serializers.CharField(read_only=True, help_text="Empty if they gave none.")
    rating = serializers.IntegerField(allow_null=True)
    last_seen = serializers.DateField(allow_null=True)
    paid_until = serializers.DateField(allow_null=True)
    has_lapsed = serializers.BooleanField()

    class Meta:
        model = Membership
        read_only_fields = list(DetailsForm.base_fields)
        fields = ["id", "name", "shown_as", "rating", "last_seen", "paid_until", "has_lapsed", *read_only_fields]


class DetailsSerializer(serializers.ModelSerializer[Membership]):
    class Meta:
        model = Membership
        fields = list(DetailsForm.base_fields)
        extra_kwargs = {name: {"required": False} for name in fields}


class LinkOrderSerializer(serializers.Serializer[Any]):
    revoke = serializers.BooleanField(default=False, help_text="End the present link, and make another.")
    send = serializers.BooleanField(default=False, help_text="Mail it to the member.")


class MemberLinkSerializer(serializers.Serializer[Any]):
    link = serializers.CharField(help_text="The path of the member's own page.")


class LetterSerializer(serializers.Serializer[Any]):
    players = serializers.ListField(child=serializers.UUIDField(), max_length=10_000)
    subject = serializers.CharField(max_length=200)
    body = serializers.CharField(max_length=LONGEST_BODY)


class WrittenSerializer(serializers.Serializer[Any]):
    letters = serializers.IntegerField()


@extend_schema(
    parameters=[
        OpenApiParameter("search"),
        OpenApiParameter("show", enum=list(filter(None, GROUPS))),
        OpenApiParameter("country"),
        OpenApiParameter("born_from", int),
        OpenApiParameter("born_until", int),
        OpenApiParameter("sort", enum=[sign + key for key in SORTED_BY for sign in ("", "-")]),
    ]
)
class MembersView(generics.ListAPIView[Any]):
    """The register, with contact details."""

    permission_classes = [IsAuthenticated]
    serializer_class = MemberSerializer
    queryset = Membership.objects.none()

    def get_queryset(self) -> Any:
        club = directed_club(self.request, self.kwargs["slug"])
        return register_of(club, **valid(RegisterForm(self.request.query_params)))


class MemberView(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses=MemberSerializer)
    def get(self, request: Request, slug: str, player_id: UUID) -> Response:
        """One member."""
        return Response(MemberSerializer(in_register(directed_club(request, slug), player_id)).data)

    @extend_schema(request=DetailsSerializer, responses=MemberSerializer)
    def post(self, request: Request, slug: str, player_id: UUID) -> Response:
        """Change a member's details. What is left out stays as it is."""
        club = directed_club(request, slug)
        member, sent = in_register(club, player_id), body_of(request, DetailsSerializer)
        checked = valid(DetailsForm(vars(member) | sent))
        change_membership(
            actor=actor_of(request), club=club, player=member.player, **{name: checked[name] for name in sent}
        )
        return self.get(request, slug, player_id)


class MemberLinkView(APIView):
    @extend_schema(request=LinkOrderSerializer, responses=MemberLinkSerializer)
    def post(self, request: Request, slug: str, player_id: UUID) -> Response:
        """The link to a member's own page."""
        club, actor = directed_club(request, slug), actor_of(request)
        member, asked = in_register(club, player_id), body_of(request, LinkOrderSerializer)
        with transaction.atomic():
            if asked["revoke"]:
                revoke_member_link(actor=actor, member=member)
            if asked["send"]:
                send_links(actor=actor, club=club, members=[member])
        return Response({"link": member_path(member)})


class LettersView(APIView):
    @extend_schema(request=LetterSerializer, responses={201: WrittenSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Write to some members. Those with no address, and those who unsubscribed, are passed over."""
        club, letter = directed_club(request, slug), body_of(request, LetterSerializer)
        members = club.memberships.filter(player__in=letter.pop("players")).select_related("player")
        count = write_to(actor=actor_of(request), club=club, people=recipients_among(members), **letter)
        return Response({"letters": count}, 201)
