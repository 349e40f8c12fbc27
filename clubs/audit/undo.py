"""Undo: the registry of compensating calls, and the service that makes one."""

from collections.abc import Callable

from django.db import transaction
from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import require_director
from clubs.models import AuditEntry, User
from web.refusals import Conflict

# Takes its own locks, and raises a Conflict that says why if something later depends on the change.
Compensation = Callable[[User, AuditEntry], None]
COMPENSATIONS: dict[str, Compensation] = {}
# For an undo that deletes something: what the director is told first.
WARNINGS: dict[str, Callable[[AuditEntry], str]] = {}
# By the kind of an entry's subject: tries the undo, and words any grave effect that its line in the log does not show.
HIDDEN_EFFECTS: dict[str, Callable[[User, AuditEntry], list[str]]] = {}


def register(action: str, compensation: Compensation, warning: Callable[[AuditEntry], str] | None = None) -> None:
    COMPENSATIONS[action] = compensation
    if warning:
        WARNINGS[action] = warning


def is_offered(entry: AuditEntry) -> bool:
    return entry.action in COMPENSATIONS and not (entry.is_undone or entry.is_from_afar)


def warning_for(entry: AuditEntry) -> str:
    return WARNINGS[entry.action](entry) if entry.action in WARNINGS else ""


def hidden_effects_of(actor: User, entry: AuditEntry) -> list[str]:
    """It raises whatever refusal the undo would, and changes nothing."""
    try_out = HIDDEN_EFFECTS.get(entry.subject.partition(":")[0])
    return try_out(actor, entry) if try_out else []


def undone_already() -> Conflict:
    return Conflict("undone_already", _("This has been undone already."))


@transaction.atomic
def undo_entry(*, actor: User, entry: AuditEntry) -> None:
    require_director(actor, entry.club)
    if entry.action not in COMPENSATIONS or entry.is_from_afar:
        raise Conflict("not_undoable", _("This kind of change cannot be undone."))
    standing = AuditEntry.objects.filter(pk=entry.pk, is_undone=False)
    if not standing.exists():
        raise undone_already()
    COMPENSATIONS[entry.action](actor, entry)
    # Marked last, because the compensation's locks must come first. Of two at once, the later fails here at the latest.
    if not standing.update(is_undone=True):
        raise undone_already()
    audit.record(actor, entry.club, "entry.undone", subject=entry.subject, undoes=entry)
