"""Reading a request's body, and the answers that many routes share."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response


def body_of(request: Request, shape: type[serializers.Serializer[Any]]) -> dict[str, Any]:
    serializer = shape(data=request.data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


class CreatedSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()


def created(pk: object) -> Response:
    return Response({"id": str(pk)}, 201)
