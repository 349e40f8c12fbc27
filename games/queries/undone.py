"""What Undo takes from a scoresheet, and what Redo can put back. The log keeps what was undone."""

import hashlib
from collections.abc import Sequence

from django.db.models import QuerySet

from clubs.models import AuditEntry
from games.models import Game
from games.rules.game import TypedMove


def undo_point(entries: Sequence[TypedMove]) -> int:
    """How many entries an Undo leaves. Overtime that the clock charged by itself goes with the move before it."""
    kept = len(entries) - 1
    while kept > 0 and entries[kept].move.startswith("time ") and entries[kept].move.endswith(" auto"):
        kept -= 1
    return kept


def position_of(entries: Sequence[TypedMove]) -> str:
    """Stands for the moves so far, so that nothing is put back after other moves than those it followed."""
    return hashlib.sha256("\n".join(entry.move for entry in entries).encode()).hexdigest()


def undos_to(game: Game, entries: Sequence[TypedMove]) -> QuerySet[AuditEntry]:
    """The Undos that left the sheet with these entries, the latest first."""
    undos = AuditEntry.objects.filter(subject=f"game:{game.pk}", action="game.undone", before__isnull=False)
    return undos.filter(about__position=position_of(entries))
