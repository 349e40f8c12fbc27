from typing import Any
from uuid import UUID

from django.db.models import Q
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from clubs.models import Club
from jobs.models import Job
from jobs.services import rescue


class JobSerializer(serializers.ModelSerializer[Job]):
    class Meta:
        model = Job
        fields = read_only_fields = ["id", "kind", "state", "progress", "error"]


class JobView(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses=JobSerializer)
    def get(self, request: Request, job_id: UUID) -> Response:
        """How a job of one of your clubs is getting on."""
        own = Q(club_id__in=Club.objects.staffed_by(request.user).values("pk"))
        job = get_object_or_404(Job, own | Q(club_id=None) if request.user.is_superuser else own, pk=job_id)
        return Response(JobSerializer(rescue(job)).data)


class QueuedSerializer(serializers.Serializer[Any]):
    job = serializers.UUIDField()


def queued(job: Job) -> Response:
    return Response({"job": job.pk}, 202)
