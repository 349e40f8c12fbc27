from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from clubs.models import Club
from tournaments.models import Tournament

LISTED = 12


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    tournaments = Tournament.objects.public().select_related("club")
    context = {
        "playing": tournaments.under_way()[:LISTED],
        "finished": tournaments.filter(finished_at__isnull=False)[:LISTED],
        "clubs": Club.objects.public()[:LISTED],
    }
    return render(request, "tilehall/home.html", context)


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        Club.objects.exists()
    except DatabaseError:
        return HttpResponse("The database is not ready.\n", status=503, content_type="text/plain")
    return HttpResponse("ok\n", content_type="text/plain")


@require_safe
def alive(request: HttpRequest) -> HttpResponse:
    """Whether the web process answers at all, whatever the database is doing."""
    return HttpResponse()


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"code": "not_found", "detail": _("There is nothing at this address.")}, status=404)
    return render(request, "404.html", status=404)
