"""Writing the audit log, and the registry through which each app words its own entries."""

from collections.abc import Callable
from typing import Any

from clubs.models import AuditEntry, Club, User

Wording = Callable[[AuditEntry], str]
WORDINGS: dict[str, Wording] = {}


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
    if action not in WORDINGS:
        raise LookupError(f"No sentence is registered for {action!r}")
    facts = {"about": about or {}, "before": before, "after": after, "undoes": undoes}
    return AuditEntry.objects.create(actor=actor, club=club, action=action, subject=subject, reason=reason, **facts)


def words(action: str) -> Callable[[Wording], Wording]:
    def register(wording: Wording) -> Wording:
        WORDINGS[action] = wording
        return wording

    return register


def words_as(action: str, template: Any) -> None:
    """Register a lazily translated sentence whose placeholders are filled from the entry's `about`."""
    WORDINGS[action] = lambda entry: str(template) % entry.about


def sentence(entry: AuditEntry) -> str:
    return WORDINGS[entry.action](entry)
