"""Fails any test in which Tilehall's own code writes an event's rows while no door is open.

A test's own set-up may write what it likes, and so may a migration or a restore.
"""

import sys
from pathlib import Path

from django.db.backends.utils import CursorWrapper

from clubs.doors import WRITE, Watch

ROOT = str(Path(__file__).parents[2])
NOT_OF_AN_EVENT = {"import", "tablelayout", "season", "honourchoices", "series", "seriesevent"}
OF_A_GAME = {"games_game", "games_seat", "games_result", "games_claim", "games_transcriptevent"}
MAY_WRITE = ("/migrations/", "/tilehall/backups/")


class WrittenOutsideTheDoor(BaseException):
    """It is no Exception, so that neither a job nor a view can take it for a fault of its own and go on."""


def door_for(table):
    """How the subjects of that door begin. A game's rows may be written under any door."""
    app, _underscore, model = table.partition("_")
    if app in ("tournaments", "series", "nights") and model not in NOT_OF_AN_EVENT:
        return "night" if app == "nights" else "tournament"
    return "" if table in OF_A_GAME else None


def writer():
    """The innermost file of this project that is running, apart from the plumbing of doors and queries."""
    frame, files = sys._getframe(), []
    while frame:
        name = frame.f_code.co_filename
        if name.startswith(ROOT) and "/.venv/" not in name and not name.endswith(("guard.py", "doors.py")):
            files.append(name.removeprefix(ROOT))
        frame = frame.f_back
    return None if not files or any(part in name for name in files for part in MAY_WRITE) else files[0]


def check(cursor, sql):
    if not (write := WRITE.match(sql)) or (kind := door_for(write[1])) is None:
        return
    if any(isinstance(watch, Watch) and watch.kind.startswith(kind) for watch in cursor.db.execute_wrappers):
        return
    if (name := writer()) and not name.startswith(("/tests/", "/benchmarks/")):
        raise WrittenOutsideTheDoor(f"{name} writes {write[1]} with no door open")


def guard_doors(monkeypatch):
    execute = CursorWrapper._execute_with_wrappers

    def guarded(cursor, sql, *arguments, **options):
        outcome = execute(cursor, sql, *arguments, **options)
        if sql.startswith("INSERT") or cursor.rowcount:  # Deleting a row also sweeps tables that hold nothing of it.
            check(cursor, sql)
        return outcome

    monkeypatch.setattr(CursorWrapper, "_execute_with_wrappers", guarded)
