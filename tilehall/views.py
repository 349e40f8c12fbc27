import sys
from datetime import timedelta

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.core.paginator import Paginator
from django.db import DatabaseError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.timezone import localdate
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from clubs.links import DeadLink
from clubs.models import Club
from clubs.privacy.masking import share_masks, shown
from nights.models import Night
from nights.queries.tonight import date_of_tonight
from text.names import LONGEST_NAME, fold
from tournaments.models import Tournament
from web.refusals import refusal_response, wants_json
from web.sorting import alphabetical

LISTED = 12


def is_found(club: Club, words: list[str]) -> bool:
    text = fold(f"{club.name} {shown(club, 'venue')}") if words else ""
    return all(word in text for word in words)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    tournaments = Tournament.objects.public().select_related("club")
    search = request.GET.get("club", "")
    words = fold(search[:LONGEST_NAME]).split()
    share_masks(public := Club.objects.public().defer("about"))
    clubs = [club for club in public if is_found(club, words)]
    clubs.sort(key=lambda club: alphabetical(club.name))
    # No club's date is more than a day from the server's, and a night may run past midnight.
    nights = Night.objects.filter(club__is_public=True, closed_at=None, played_on__gte=localdate() - timedelta(2))
    context = {
        "nights": [one for one in nights.select_related("club") if one.played_on == date_of_tonight(one.club)][:LISTED],
        "playing": tournaments.under_way()[:LISTED],
        "finished": tournaments.filter(finished_at__isnull=False)[:LISTED],
        "page": Paginator(clubs, LISTED).get_page(request.GET.get("page")),
        "search": search,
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


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return refusal_response(request, 413, "body_too_large", _("What is typed in a form can be at most 2.5 MB."))
    if isinstance(exception, TooManyFieldsSent | TooManyFilesSent):
        most = {"files": settings.DATA_UPLOAD_MAX_NUMBER_FILES, "fields": settings.DATA_UPLOAD_MAX_NUMBER_FIELDS}
        detail = _("A form can hold at most %(files)d files and %(fields)d fields. Put more files in a zip.")
        return refusal_response(request, 413, "body_too_large", detail % most)
    return refusal_response(request, 400, "unreadable", _("What was sent could not be read."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"code": "not_found", "detail": _("There is nothing at this address.")}, status=404)
    return render(request, "web/dead_link.html" if isinstance(exception, DeadLink) else "404.html", status=404)


def fault(request: HttpRequest) -> HttpResponse:
    """Django calls this while it handles the error. The page is made without the request, so it needs no database."""
    if not isinstance(sys.exception(), OperationalError | InterfaceError):
        status, code, detail = 500, "fault", _("Something went wrong")
    elif request.method in ("GET", "HEAD"):
        status, code, detail = 503, "unavailable", _("The database is down or full. Try again in a moment.")
    else:
        status, code = 503, "not_saved"
        detail = _("This was not saved: the database is down or full. Keep the slip, and send it again.")
    headers = {"Retry-After": "5"} if status == 503 else {}
    if wants_json(request):
        return JsonResponse({"code": code, "detail": detail}, status=status, headers=headers)
    return HttpResponse(render_to_string(f"{status}.html", {"detail": detail}), status=status, headers=headers)
