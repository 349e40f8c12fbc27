"""The site owner's page: workers, failed jobs, backups, and stopping a laptop's site."""

import tempfile
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import FileResponse, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from clubs.access import actor_of
from clubs.mail import sending
from clubs.mail.kept import unsent
from clubs.mail.setting_up import has_mail, has_moved
from clubs.models import Club, Letter
from jobs.heartbeats import heartbeats
from jobs.models import Job
from jobs.services import retry, wait_briefly
from tilehall import data_check
from tilehall.backups import copies, second_folder
from tilehall.backups.writing import write_backup
from tilehall.laptop import other_sites, setting_aside
from tilehall.laptop.context import is_at_laptop
from tilehall.laptop.forms import SecondFolderForm
from tilehall.laptop.running import stop_file
from web.forms import refusals_as_messages, valid
from web.questions import YES, Question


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
        "copies_fail": copies.are_failing(),
        "is_checking": bool(data_check.check_under_way()),
        "checked": data_check.last_answer(),
    }
    if settings.ON_LAPTOP:
        context |= {
            "second": second_folder.second_folder(),
            "drives": second_folder.drives(),
            "form": SecondFolderForm(),
            "found_sites": other_sites.found_sites(),
            "has_letters": sending.waiting().exists(),
            "has_moved": has_moved(),
            "can_go_back": setting_aside.is_possible(),
        }
    return render(request, "tilehall/status.html", context)


@require_POST
def retry_job(request: HttpRequest, job_id: UUID) -> HttpResponse:
    require_owner(request)
    if retry(get_object_or_404(Job, pk=job_id)):
        messages.success(request, _("The job is queued again."))
    return redirect("admin:site-status")


@require_POST
def check_data(request: HttpRequest) -> HttpResponse:
    require_owner(request)
    wait_briefly(data_check.queue_check())
    return redirect(reverse("admin:site-status") + "#data-check")


@require_POST
def download_backup(request: HttpRequest) -> HttpResponseBase:
    require_owner(request)
    # Made whole before any of it is sent, so that a fault is an error and not a short file.
    file = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it
    write_backup(file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"tilehall-{timezone.now():%Y-%m-%d-%H%M}.zip")


@require_POST
def choose_second_folder(request: HttpRequest) -> HttpResponse:
    require_owner(request)
    if settings.ON_LAPTOP:
        with refusals_as_messages(request):
            second_folder.choose_folder(valid(SecondFolderForm(request.POST))["folder"])
    return redirect("admin:site-status")


@require_POST
def open_next(request: HttpRequest) -> HttpResponse:
    require_owner(request)
    other_sites.open_next(request.POST.get("site", ""))
    return redirect("admin:site-status")


def before_going_back() -> Question:
    told = [
        _(
            "Tilehall will stop, and at its next start you choose a backup. Whatever was entered after that backup "
            "leaves the site. The present data is set aside on this laptop, not deleted."
        ),
        _("Letters that have gone stay listed as sent, and whoever has unsubscribed stays so."),
    ]
    if count := unsent(Letter.objects.all()).count():
        told += [
            _("Letters that have not gone yet: %(count)s.") % {"count": count},
            _("Any that were written after the backup that you choose will not be sent."),
        ]
    return Question(" ".join(told), {YES: _("Go back to a backup")}, back=reverse("admin:site-status"))


@require_POST
def stop(request: HttpRequest) -> HttpResponse:
    require_owner(request)
    if not is_at_laptop(request):
        messages.error(request, _("Tilehall can be stopped only at the laptop that runs it."))
        return redirect("admin:site-status")
    if goes_back := "go_back" in request.POST and setting_aside.is_possible():
        if request.POST.get("answer") != YES:
            raise before_going_back()
        setting_aside.set_aside_at_next_start()
    stop_file().touch()
    context = {
        "second": second_folder.second_folder(),
        "copies_fail": copies.are_failing(),
        "has_letters": not goes_back and sending.waiting().exists(),
        "has_mail": has_mail(),
        "has_moved": has_moved(),
        "goes_back": goes_back,
    }
    return render(request, "tilehall/laptop/stopped.html", context)
