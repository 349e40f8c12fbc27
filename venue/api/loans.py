"""Lending an event to a laptop, and taking it back."""

from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from clubs.access import actor_of, own_club, require_director
from clubs.api.jobs import QueuedSerializer, queued
from tournaments.scope import tournaments_for
from venue.services import borrowing, lending, returning
from web.addresses import site_address
from web.api.bodies import body_of


class LoanLinkSerializer(serializers.Serializer[Any]):
    link = serializers.CharField(max_length=500)


class RecallSerializer(serializers.Serializer[Any]):
    reason = serializers.CharField(max_length=500)


class LendView(APIView):
    @extend_schema(request=None, responses={201: LoanLinkSerializer})
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """Make the link by which one laptop can borrow the event. Once it has, changes here are refused."""
        tournament = get_object_or_404(tournaments_for(request), pk=tournament_id)
        loan = lending.offer_event(actor=actor_of(request), tournament=tournament)
        return Response({"link": site_address(request._request) + lending.link_path(loan)}, 201)


class RecallView(APIView):
    @extend_schema(request=RecallSerializer, responses={200: None})
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """Go on here from the last copy that the laptop sent. A link that no laptop has used is revoked."""
        tournament = get_object_or_404(tournaments_for(request), pk=tournament_id)
        lending.recall_event(actor=actor_of(request), tournament=tournament, **body_of(request, RecallSerializer))
        return Response({})


class PublishingLinkView(APIView):
    @extend_schema(request=None, responses={201: LoanLinkSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Make the link by which a laptop can publish one of its own events in this club."""
        loan = lending.offer_place(actor=actor_of(request), club=own_club(request, slug))
        return Response({"link": site_address(request._request) + lending.link_path(loan)}, 201)


class BorrowView(APIView):
    @extend_schema(request=LoanLinkSerializer, responses={202: QueuedSerializer})
    def post(self, request: Request) -> Response:
        """As the site's owner, fetch an event from its home to run it here."""
        borrowing.require_owner(actor_of(request))
        return queued(borrowing.request_borrowing(actor=actor_of(request), **body_of(request, LoanLinkSerializer)))


class PublishEventView(APIView):
    @extend_schema(request=LoanLinkSerializer, responses={202: QueuedSerializer})
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """As the site's owner, give an event a home on another site. It is then a borrowed one here."""
        tournament = get_object_or_404(tournaments_for(request), pk=tournament_id)
        borrowing.require_owner(actor := actor_of(request))
        link = body_of(request, LoanLinkSerializer)["link"]
        return queued(borrowing.request_publishing(actor=actor, tournament=tournament, link=link))


class NewLinkSerializer(serializers.Serializer[Any]):
    link = serializers.CharField(max_length=500, required=False, help_text="A new one, if the home has lost the old.")


class SendEventAgainView(APIView):
    @extend_schema(request=NewLinkSerializer, responses={202: QueuedSerializer})
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """Offer a borrowed event to its home again, as after a restore there."""
        tournament = get_object_or_404(tournaments_for(request), pk=tournament_id)
        require_director(actor := actor_of(request), tournament.club)
        if link := body_of(request, NewLinkSerializer).get("link"):
            return queued(borrowing.request_sending_again(actor=actor, tournament=tournament, link=link))
        return queued(returning.send_again(actor=actor, tournament=tournament))


class HandBackView(APIView):
    @extend_schema(request=None, responses={202: QueuedSerializer})
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """Stop changing a borrowed event here. When the job is done, its home takes changes again."""
        tournament = get_object_or_404(tournaments_for(request), pk=tournament_id)
        return queued(returning.hand_back(actor=actor_of(request), tournament=tournament))
