from typing import Any
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from clubs.access import actor_of, directed_club, require_director
from clubs.api.jobs import QueuedSerializer, queued
from clubs.audit.undo import undo_entry
from clubs.models import Club
from tournaments.files.night_store import NIGHTS, TOURNAMENTS, night_store
from tournaments.files.queries.exports import EXPORTS, export
from tournaments.files.services import importing
from tournaments.files.services.undoing import STORED
from tournaments.models import Import, Tournament
from web.api.bodies import body_of


class UploadSerializer(serializers.Serializer[Any]):
    files = serializers.ListField(child=serializers.FileField(allow_empty_file=True), min_length=1)


class ImportSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    stage = serializers.ChoiceField(Import.Stage.values)
    job = serializers.UUIDField()
    preview = serializers.DictField()
    tournaments = serializers.ListField(child=serializers.UUIDField())
    nights = serializers.ListField(child=serializers.UUIDField(), help_text="Those that it made or added to.")


class AnswersSerializer(serializers.Serializer[Any]):
    answers = serializers.DictField(child=serializers.CharField(allow_blank=True))


class ImportChoicesSerializer(serializers.Serializer[Any]):
    players = serializers.DictField(child=serializers.CharField(), required=False)
    name = serializers.CharField(required=False)
    rounds = serializers.IntegerField(required=False)
    dated = serializers.DateField(required=False)
    dates = serializers.DictField(
        child=serializers.DateField(), required=False, help_text="By the keys of the preview's `undated_events`."
    )
    is_rated = serializers.BooleanField(default=True)
    is_public = serializers.BooleanField(default=True)
    list_name = serializers.CharField(required=False, source="label")
    with_overlaps = serializers.BooleanField(
        default=False, help_text="Also store the events in the preview's `overlaps`, whose games the club has."
    )
    store_as = serializers.ChoiceField(
        [TOURNAMENTS, NIGHTS], required=False, help_text="Without it, nights if the preview's `book` has `is_likely`."
    )
    games = serializers.DictField(
        child=serializers.CharField(), required=False, help_text="One of its `answers` for each of the book's `doubts`."
    )


def import_for(request: Request, batch_id: int) -> Import:
    clubs = Club.objects.staffed_by(actor_of(request))
    batch = get_object_or_404(Import.objects.defer("archive"), pk=batch_id, club__in=clubs)
    require_director(actor_of(request), batch.club)
    return batch


def described(batch: Import, status: int = 200) -> Response:
    stored = batch.events.filter(batch__stage=Import.Stage.DONE).values_list("tournament", flat=True)
    facts = {"id": batch.pk, "stage": batch.stage, "preview": batch.preview, "tournaments": stored}
    facts["nights"] = night_store().nights_of(batch) if batch.stage == Import.Stage.DONE else []
    return Response(ImportSerializer({**facts, "job": importing.last_job(batch).pk}).data, status)


class ImportsView(APIView):
    parser_classes = [MultiPartParser]

    @extend_schema(request=UploadSerializer, responses={202: ImportSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Upload files. When the job is done, the import has a preview."""
        club, files = directed_club(request, slug), body_of(request, UploadSerializer)["files"]
        return described(importing.begin_import(actor=actor_of(request), club=club, files=files), 202)


class ImportView(APIView):
    @extend_schema(responses=ImportSerializer)
    def get(self, request: Request, batch_id: int) -> Response:
        return described(import_for(request, batch_id))

    @extend_schema(responses={202: QueuedSerializer})
    def delete(self, request: Request, batch_id: int) -> Response:
        """Discard an import, or undo it if it has been stored."""
        batch, actor = import_for(request, batch_id), actor_of(request)
        if batch.stage == Import.Stage.DONE:
            undo_entry(actor=actor, entry=batch.club.log.get(subject=batch.subject, action=STORED))
        else:
            importing.discard_import(actor=actor, batch=batch)
        return queued(importing.last_job(batch))


class AnswersView(APIView):
    @extend_schema(request=AnswersSerializer, responses={202: QueuedSerializer})
    def post(self, request: Request, batch_id: int) -> Response:
        """Answer the preview's `questions`, or lay out one of its `tables` otherwise. The job makes a new preview."""
        batch = import_for(request, batch_id)
        return queued(
            importing.answer_questions(actor=actor_of(request), batch=batch, **body_of(request, AnswersSerializer))
        )


class ConfirmView(APIView):
    @extend_schema(request=ImportChoicesSerializer, responses={202: QueuedSerializer})
    def post(self, request: Request, batch_id: int) -> Response:
        """Store it. `players` gives a member's id, or "new", for each name in the preview's `doubts`.

        "rename:" before the id also gives the member that name, where the member's `may_rename` is true.
        """
        batch, choices = import_for(request, batch_id), importing.Choices(**body_of(request, ImportChoicesSerializer))
        return queued(importing.confirm_import(actor=actor_of(request), batch=batch, choices=choices))


class ExportView(APIView):
    @extend_schema(
        parameters=[OpenApiParameter("kind", str, "path", enum=list(EXPORTS))],
        responses={(200, "application/octet-stream", "application/zip"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, tournament_id: UUID, kind: str) -> HttpResponse:
        """An event in another program's format. It holds full names, so it is for directors."""
        tournament = get_object_or_404(Tournament.objects.staffed_by(actor_of(request)), pk=tournament_id)
        require_director(actor_of(request), tournament.club)
        if kind not in EXPORTS:
            raise Http404
        return export(tournament, kind)
