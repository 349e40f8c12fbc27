"""The site owner's page: workers, failed jobs and backups."""

import tempfile
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import FileResponse, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from clubs.access import actor_of
from clubs.models import Club
from jobs.heartbeats import heartbeats
from jobs.models import Job
from jobs.services import retry
from tilehall.backups import copies
from tilehall.backups.writing import write_backup


def require_owner(request: HttpRequest) -> None:
    if not actor_of(request).is_superuser:
        raise PermissionDenied


@require_safe
def status(request: HttpRequest) -> HttpResponse:
    require_owner(request)
    failed = Job.objects.filter(state=Job.State.FAILED).defer("payload").order_by("-finished_at", "pk")
    shown = Paginator(failed, 25).get_page(request.GET.get("page"))
    clubs = Club.objects.in_bulk([job.club_id for job in shown])
    context = {
        "heartbeats": heartbeats(),
        "waiting": Job.objects.filter(state=Job.State.QUEUED).count(),
        "page": shown,
        "failed": [(job, clubs.get(job.club_id)) for job in shown],
        "latest_copy": next(iter(copies.copies()), None),
    }
    return render(request, "tilehall/status.html", context)


@require_POST
def retry_job(request: HttpRequest, job_id: UUID) -> HttpResponse:
    require_owner(request)
    if retry(get_object_or_404(Job, pk=job_id)):
        messages.success(request, _("The job is queued again."))
    return redirect("admin:site-status")


@require_POST
def download_backup(request: HttpRequest) -> HttpResponseBase:
    require_owner(request)
    # Made whole before any of it is sent, so that a fault is an error and not a short file.
    file = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it
    write_backup(file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"tilehall-{timezone.now():%Y-%m-%d-%H%M}.zip")
