from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from clubs.access import actor_of, directed_club
from clubs.models import Club
from ratings.events import RATED_EVENTS
from ratings.queries.associations import clubs_in, shared_by
from ratings.queries.waiting import waiting_events
from ratings.services import approval, associations, joining
from ratings.services.publishing import publish_list
from series.associations import queries
from series.associations.services import merge_associates
from web.api.bodies import CreatedSerializer, body_of, created
from web.refusals import BadInput


class AssociationClubSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField()
    name = serializers.CharField()


class PublishedListSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    pool = serializers.CharField(source="pool_id")
    dated = serializers.DateField()


class AssociationSerializer(AssociationClubSerializer):
    clubs = AssociationClubSerializer(many=True, help_text="The public ones.")
    pools = serializers.ListField(child=serializers.CharField())
    needs_approval = serializers.BooleanField()
    lists = PublishedListSerializer(many=True)


class ApprovalRuleSerializer(serializers.Serializer[Any]):
    needs_approval = serializers.BooleanField()


class MembershipChangeSerializer(serializers.Serializer[Any]):
    action = serializers.ChoiceField(
        ["invite", "remove", "join", "leave"], help_text="An association does the first two, and a club the others."
    )
    other = serializers.SlugField(help_text="The slug of the club, or of the association.")
    with_games = serializers.BooleanField(
        default=True, help_text="For `join`. False starts its members from their present ratings, without their games."
    )


class WaitingHistorySerializer(serializers.Serializer[Any]):
    seen = serializers.CharField(help_text="Names the club's games as they stand now.")
    club = serializers.CharField(source="name")
    events = serializers.IntegerField(source="history.events", default=0)
    games = serializers.IntegerField(source="history.games", default=0)


class HistoryDecisionSerializer(serializers.Serializer[Any]):
    seen = serializers.CharField(max_length=100)
    approve = serializers.BooleanField(default=True, help_text="False starts its members from their present ratings.")


class SendAgainSerializer(serializers.Serializer[Any]):
    event = serializers.UUIDField(help_text="The id of a tournament, a league or a night.")


class WaitingEventSerializer(serializers.Serializer[Any]):
    seen = serializers.CharField(help_text="Names the event as it stands now.")
    name = serializers.CharField()
    club = serializers.CharField(source="club_name")
    url = serializers.CharField(allow_blank=True)
    played_on = serializers.DateField(source="period.played_on")
    games = serializers.IntegerField()
    state = serializers.ChoiceField(["waiting", "sent_back", "corrected"])
    oddities = serializers.ListField(child=serializers.CharField())


class DecisionSerializer(serializers.Serializer[Any]):
    seen = serializers.ListField(child=serializers.CharField(max_length=100), max_length=500)
    approve = serializers.BooleanField(default=True, help_text="False sends them back, with a `reason`.")
    reason = serializers.CharField(max_length=500, default="")


class DecidedSerializer(serializers.Serializer[Any]):
    jobs = serializers.ListField(child=serializers.CharField())


class NewListSerializer(serializers.Serializer[Any]):
    dated = serializers.DateField(required=False)
    pool = serializers.CharField(required=False)


class PublishedRowSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    player = serializers.UUIDField(allow_null=True)
    name = serializers.CharField()
    rating = serializers.IntegerField()
    change = serializers.IntegerField(allow_null=True, help_text="Since the list before.")
    games = serializers.IntegerField()
    stands_twice = serializers.BooleanField(help_text="Two of the list's players have since been merged into this one.")


class SuspectSerializer(serializers.Serializer[Any]):
    player = serializers.UUIDField()
    name = serializers.CharField(source="label", help_text="With their club and rating.")


class SuspectsSerializer(serializers.Serializer[Any]):
    players = SuspectSerializer(many=True)


class MergeAssociatesSerializer(serializers.Serializer[Any]):
    keep = serializers.UUIDField()
    drop = serializers.UUIDField()


def acting(request: Request, slug: str) -> dict[str, Any]:
    return {"association": directed_club(request, slug), "actor": actor_of(request)}


class AssociationView(APIView):
    @extend_schema(responses=AssociationSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """An association's clubs, pools and published lists."""
        association = get_object_or_404(queries.visible_associations(request.user), slug=slug)
        pools = list(shared_by(association))
        facts = {
            "slug": slug,
            "name": association.name,
            "clubs": clubs_in(association).filter(is_public=True),
            "pools": [pool.pk for pool in pools],
            "needs_approval": any(pool.needs_approval for pool in pools),
            "lists": queries.published_lists(request.user).filter(pool__club=association),
        }
        return Response(AssociationSerializer(facts).data)

    @extend_schema(request=ApprovalRuleSerializer, responses=AssociationSerializer)
    def put(self, request: Request, slug: str) -> Response:
        """Say whether its clubs' events must be approved before they count."""
        by = acting(request, slug)
        approval.require_approval(**by, is_required=body_of(request, ApprovalRuleSerializer)["needs_approval"])
        return self.get(request, slug)


class AssociationMembershipView(APIView):
    @extend_schema(request=MembershipChangeSerializer, responses={204: None})
    def post(self, request: Request, slug: str) -> Response:
        """Invite or remove a club, or join or leave an association."""
        club, actor = directed_club(request, slug), actor_of(request)
        body = body_of(request, MembershipChangeSerializer)
        if body["action"] == "invite":
            associations.invite_to_association(actor=actor, association=club, slug=body["other"])
        else:
            known = queries.clubs_and_invited(club) if body["action"] == "remove" else queries.associations_of(club)
            other = next((row.club for row in known if row.club.slug == body["other"]), None)
            associations.change_membership(
                actor=actor, club=club, action=body["action"], other=other, with_games=body["with_games"]
            )
        return Response(status=204)


class OfficersList(generics.ListAPIView[Any]):
    permission_classes = [IsAuthenticated]
    queryset = Club.objects.none()

    @property
    def association(self) -> Club:
        return directed_club(self.request, self.kwargs["slug"])


class WaitingEventsView(OfficersList):
    """The next 50 events for the ratings officer to look at."""

    serializer_class = WaitingEventSerializer

    def get_queryset(self) -> Any:
        return waiting_events(self.association)

    @extend_schema(request=DecisionSerializer, responses=DecidedSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Approve events, or send them back. 409 if one has changed since it was listed."""
        by, body = acting(request, slug), body_of(request, DecisionSerializer)
        if body["approve"]:
            jobs = approval.approve_events(**by, seen=body["seen"])
        else:
            jobs = approval.send_back(**by, seen=body["seen"], reason=body["reason"])
        return Response({"jobs": [str(job.pk) for job in jobs]})


class WaitingHistoriesView(OfficersList):
    """The clubs that have joined, and whose earlier games await the ratings officer."""

    serializer_class = WaitingHistorySerializer

    def get_queryset(self) -> Any:
        return queries.histories_waiting(self.association)

    @extend_schema(request=HistoryDecisionSerializer, responses=DecidedSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Take a club's games onto the list, or leave them out. 409 if they have changed since they were listed."""
        by, body = acting(request, slug), body_of(request, HistoryDecisionSerializer)
        job = joining.decide_on_history(**by, seen=body["seen"], is_approved=body["approve"])
        return Response({"jobs": [str(job.pk)] if job else []})


class SendAgainView(APIView):
    @extend_schema(request=SendAgainSerializer, responses={204: None})
    def post(self, request: Request, slug: str) -> Response:
        """Send one of the club's events to its association again, after that has sent it back."""
        club, event = directed_club(request, slug), body_of(request, SendAgainSerializer)["event"]
        for kind in RATED_EVENTS:
            approval.send_again(actor=actor_of(request), club=club, subject=f"{kind}:{event}")
        return Response(status=204)


class AssociatesDuplicatesView(OfficersList):
    """Players of different clubs who may be one person."""

    serializer_class = SuspectsSerializer

    def get_queryset(self) -> Any:
        return [{"players": pair} for pair in queries.duplicates_in(self.association)]

    @extend_schema(request=MergeAssociatesSerializer, responses={201: CreatedSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Merge two of the association's players. The answer is the entry in its log, which can be undone."""
        return created(merge_associates(**acting(request, slug), **body_of(request, MergeAssociatesSerializer)).pk)


class PublishListView(APIView):
    @extend_schema(request=NewListSerializer, responses={201: CreatedSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Publish the list as of a date, by default today. It never changes afterwards."""
        by, body = acting(request, slug), body_of(request, NewListSerializer)
        pools = {str(pool.pk): pool for pool in shared_by(by["association"])}
        if "pool" in body and body["pool"] not in pools:
            raise BadInput("unknown_pool", _("That is not one of the club's rating pools."))
        dated = body.get("dated") or by["association"].today()
        return created(publish_list(**by, dated=dated, pool=pools.get(body.get("pool", ""))).pk)


class PublishedListView(generics.ListAPIView[Any]):
    """A published list."""

    serializer_class = PublishedRowSerializer
    queryset = Club.objects.none()

    def get_queryset(self) -> Any:
        published = get_object_or_404(queries.published_lists(self.request.user), pk=self.kwargs["published_id"])
        return queries.published_rows(published, self.request.user)
