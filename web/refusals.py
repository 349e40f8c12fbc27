"""How a service says no. The detail is worded for a director, and names the cause."""

from django.core.exceptions import PermissionDenied


class Refusal(Exception):
    status = 400

    def __init__(self, code: str, detail: str, *, field: str | None = None) -> None:
        super().__init__(detail)
        self.code, self.detail = code, detail
        self.field = field  # The box on a form that the cursor should return to.


class BadInput(Refusal):
    """What was sent is wrong whatever the state of things."""


class Conflict(Refusal):
    """What was sent does not fit the present state."""

    status = 409


class NotAllowed(Refusal, PermissionDenied):
    status = 403


class TooLarge(Refusal):
    status = 413
