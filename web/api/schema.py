from typing import Any

from drf_spectacular.openapi import AutoSchema
from rest_framework import serializers

IDEMPOTENCY_KEY = {
    "in": "header",
    "name": "Idempotency-Key",
    "schema": {"type": "string"},
    "description": "Any unique text. For a day, the same request with the same key gets the first answer again.",
}


class RefusalSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    detail = serializers.CharField()
    questions = serializers.DictField(required=False, help_text="Those that are open about a pasted list.")


class Schema(AutoSchema):
    """Adds the refusals and the retry key, which are the same for every route."""

    def get_operation(self, *args: Any, **options: Any) -> Any:
        operation = super().get_operation(*args, **options)
        if operation is not None:
            refusal = self.resolve_serializer(RefusalSerializer(), "response").ref
            statuses = ["400", "401", "403", "404", "429", "503", *([] if self.method == "GET" else ["409", "413"])]
            for status in statuses:
                answer = {"description": "Refused", "content": {"application/json": {"schema": refusal}}}
                operation["responses"].setdefault(status, answer)
            if self.method != "GET":
                operation.setdefault("parameters", []).append(IDEMPOTENCY_KEY)
        return operation
