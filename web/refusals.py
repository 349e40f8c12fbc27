"""How a service says no. The detail is worded for a director, and names the cause."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render


class Refusal(Exception):
    status = 400

    def __init__(self, code: str, detail: str, *, field: str | None = None) -> None:
        super().__init__(detail)
        self.code, self.detail = code, detail
        self.field = field  # The box on a form that the cursor should return to.
        self.extra: dict[str, object] = {}  # Further fields of the API's answer.


class BadInput(Refusal):
    """What was sent is wrong whatever the state of things."""


class Conflict(Refusal):
    """What was sent does not fit the present state."""

    status = 409


class NotAllowed(Refusal, PermissionDenied):
    status = 403


class TooLarge(Refusal):
    status = 413


class TooMany(Refusal):
    status = 429


def wants_json(request: HttpRequest) -> bool:
    return request.path.startswith("/api/") or request.headers.get("Accept") == "application/json"


def refusal_response(request: HttpRequest, status: int, code: str, detail: str) -> HttpResponse:
    refusal = {"code": code, "detail": detail}
    if wants_json(request):
        return JsonResponse(refusal, status=status)
    return render(request, "web/refused.html", refusal, status=status)
