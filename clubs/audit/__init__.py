"""Writing the audit log, and the registry through which each app words its own entries."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from django_stubs_ext import StrPromise

from clubs.models import AuditEntry, Club, User

# By action: a sentence whose placeholders are filled from the entry's `about`, or a function that words the entry.
Messages = dict[str, StrPromise | Callable[[AuditEntry], str]]
MESSAGES: Messages = {}
IS_UNATTRIBUTED = ContextVar("is_unattributed", default=False)


def register(messages: Messages) -> None:
    MESSAGES.update(messages)


@contextmanager
def unattributed() -> Iterator[None]:
    """For what the site does by itself with a director's powers. The log does not say that they did it."""
    token = IS_UNATTRIBUTED.set(True)
    try:
        yield
    finally:
        IS_UNATTRIBUTED.reset(token)


def record(
    actor: User | None,
    club: Club,
    action: str,
    *,
    subject: str = "",
    about: dict[str, Any] | None = None,
    before: Any = None,
    after: Any = None,
    reason: str = "",
    undoes: AuditEntry | None = None,
) -> AuditEntry:
    """Log a change, inside the transaction that makes it."""
    if action not in MESSAGES:
        raise LookupError(f"No sentence is registered for {action!r}")
    actor = None if IS_UNATTRIBUTED.get() else actor
    facts = {"about": about or {}, "before": before, "after": after, "undoes": undoes}
    return AuditEntry.objects.create(actor=actor, club=club, action=action, subject=subject, reason=reason, **facts)


def sentence(entry: AuditEntry) -> str:
    message = MESSAGES[entry.action]
    return message(entry) if callable(message) else str(message) % entry.about
