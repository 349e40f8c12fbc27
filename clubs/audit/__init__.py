"""Writing the audit log, and the registry through which each app words its own entries."""

from collections.abc import Callable
from typing import Any

from django_stubs_ext import StrPromise

from clubs.models import AuditEntry, Club, User

# By action: a sentence whose placeholders are filled from the entry's `about`, or a function that words the entry.
Messages = dict[str, StrPromise | Callable[[AuditEntry], str]]
MESSAGES: Messages = {}


def register(messages: Messages) -> None:
    MESSAGES.update(messages)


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
    facts = {"about": about or {}, "before": before, "after": after, "undoes": undoes}
    return AuditEntry.objects.create(actor=actor, club=club, action=action, subject=subject, reason=reason, **facts)


def sentence(entry: AuditEntry) -> str:
    message = MESSAGES[entry.action]
    return message(entry) if callable(message) else str(message) % entry.about
