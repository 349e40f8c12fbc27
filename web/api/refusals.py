"""Every refusal leaves the API as {"code", "detail"}."""

from collections.abc import Iterator
from typing import Any

from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.views import exception_handler

from web.refusals import Refusal


def answer_refusal(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Refusal):
        return Response({"code": error.code, "detail": error.detail, **error.extra}, error.status)
    if isinstance(error, Http404):
        error = exceptions.NotFound(_("There is nothing at this address."))
    response = exception_handler(error, context)
    if response is not None and isinstance(error, exceptions.APIException):
        response.data = {"code": error.default_code, "detail": " ".join(complaints(error.detail))}
        if isinstance(error, exceptions.UnsupportedMediaType):
            response.status_code = 400
    return response


def complaints(detail: Any, field: str = "") -> Iterator[str]:
    if isinstance(detail, dict):
        for key, inner in detail.items():
            yield from complaints(inner, field if key == "non_field_errors" else f"{field}.{key}".lstrip("."))
    elif isinstance(detail, list):
        for inner in detail:
            yield from complaints(inner, field)
    else:
        yield f"{field}: {detail}" if field else str(detail)
