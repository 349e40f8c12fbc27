from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics, serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from clubs import audit
from clubs.access import actor_of, directed_club
from clubs.audit import undo
from clubs.models import AuditEntry, Club


class EntrySerializer(serializers.ModelSerializer[AuditEntry]):
    id = serializers.CharField()
    actor = serializers.CharField(source="author_name", allow_null=True)
    sentence = serializers.SerializerMethodField()
    can_undo = serializers.SerializerMethodField()

    class Meta:
        model = AuditEntry
        fields = ["id", "at", "actor", "action", "subject", "sentence", "reason", "is_undone", "can_undo"]

    def get_sentence(self, entry: AuditEntry) -> str:
        return audit.sentence(entry)

    def get_can_undo(self, entry: AuditEntry) -> bool:
        return undo.is_offered(entry)


@extend_schema(parameters=[OpenApiParameter("subject", description="One event's log, as `tournament:<id>`.")])
class LogView(generics.ListAPIView[AuditEntry]):
    """Every change in the club, newest first."""

    permission_classes = [IsAuthenticated]
    serializer_class = EntrySerializer
    queryset = AuditEntry.objects.none()

    def get_queryset(self) -> QuerySet[AuditEntry]:
        entries = directed_club(self.request, self.kwargs["slug"]).log.select_related("actor", "undoes")
        subject = self.request.query_params.get("subject", "").replace("\0", "")
        return entries.filter(subject=subject) if subject else entries


class UndoView(APIView):
    @extend_schema(request=None, responses=EntrySerializer)
    def post(self, request: Request, entry_id: int) -> Response:
        """Undo a change. A 409 says why that is no longer possible."""
        entry = get_object_or_404(AuditEntry, pk=entry_id, club__in=Club.objects.staffed_by(request.user))
        undo.undo_entry(actor=actor_of(request), entry=entry)
        entry.refresh_from_db()
        return Response(EntrySerializer(entry).data)
