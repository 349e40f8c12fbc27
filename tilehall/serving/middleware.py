from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from text.limits import LARGEST_UPLOAD
from web.refusals import refusal_response

Handler = Callable[[HttpRequest], HttpResponse]

# Nothing comes from outside, so that every page works with no internet; and users' text can never run.
POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)

LARGEST_API_BODY = 1024 * 1024
LARGEST_REQUEST = LARGEST_UPLOAD + 2**20  # With the form around it.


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
        is_upload = request.content_type == "multipart/form-data"
        if request.path.startswith("/api/") and not is_upload and length > LARGEST_API_BODY:
            return refusal_response(request, 413, "body_too_large", _("A request's body can be at most 1 MB."))
        if length > LARGEST_REQUEST:
            return refusal_response(request, 413, "upload_too_large", _("An upload can be at most 30 MB."))
        return get_response(request)

    return middleware
