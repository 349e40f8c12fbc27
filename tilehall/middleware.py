from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

Handler = Callable[[HttpRequest], HttpResponse]

# Nothing comes from outside, so that every page works with no internet; and users' text can never run.
POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)

LARGEST_REQUEST = 31 * 1024 * 1024  # An upload of 30 MB, and the form around it.


def content_security_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware


def refuse_oversize(get_response: Handler) -> Handler:
    """Before any of the body is read, since Django would first spool all of it to disk."""

    def middleware(request: HttpRequest) -> HttpResponse:
        stated = request.META.get("CONTENT_LENGTH", "")
        length = int(stated) if stated.isdigit() else 0
        if length <= LARGEST_REQUEST:
            return get_response(request)
        refusal = {"code": "upload_too_large", "detail": _("An upload can be at most 30 MB.")}
        if request.path.startswith("/api/"):
            return JsonResponse(refusal, status=413)
        return render(request, "400.html", refusal, status=413)

    return middleware


def wants_json(request: HttpRequest) -> bool:
    return request.path.startswith("/api/") or request.headers.get("Accept") == "application/json"
