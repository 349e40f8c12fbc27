"""Saying no before a view is reached: JSON to a program, and a page to a person."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render


def wants_json(request: HttpRequest) -> bool:
    return request.path.startswith("/api/") or request.headers.get("Accept") == "application/json"


def refusal_response(request: HttpRequest, status: int, code: str, detail: str) -> HttpResponse:
    refusal = {"code": code, "detail": detail}
    if wants_json(request):
        return JsonResponse(refusal, status=status)
    return render(request, "web/refused.html", refusal, status=status)
