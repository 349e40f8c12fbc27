"""Makes room for a restore, which needs an empty site, by moving the present one into a folder. Nothing is deleted.

The launcher does this before any process has opened the database.
"""

import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from django.conf import settings

from tilehall.windows_data import DATABASE

# The copies go too, or the next site's would push them out. With a new key, it also gets its own folder on a stick.
MOVED = (f"{DATABASE}*", "backups", "copy-failed", "moved", "second-folder*", "secret-key")


def is_possible() -> bool:
    return bool(settings.ON_LAPTOP) and "sqlite" in settings.DATABASES["default"]["ENGINE"]


def folder() -> Path:
    return Path(settings.DATA_FOLDER) / "set-aside"


def note_file() -> Path:
    """It names where the site is to go, so that a move which is cut off ends in the same place."""
    return Path(settings.DATA_FOLDER) / "to-set-aside"


def set_aside_at_next_start() -> None:
    if not note_file().exists():
        note_file().write_text(time.strftime("%Y-%m-%d-%H%M%S"))


def is_database_lost() -> bool:
    """Whether it is damaged, or has gone from beside its backups."""
    database = Path(settings.DATA_FOLDER) / DATABASE
    if not (database.exists() and database.stat().st_size):
        return any(database.parent.glob("backups/*.zip"))
    # The check jumps about in the file, which is slow unless the system has just read it into memory.
    with suppress(OSError), database.open("rb") as file:
        while file.read(2**20):
            pass
    try:
        # Only for reading, so that a journal beside a damaged database stays as it is.
        with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as opened:
            return bool(opened.execute("PRAGMA quick_check(1)").fetchone() != ("ok",))
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT)


def set_aside_if_due() -> Path | None:
    """Return where the site has gone, if its owner asked for that or its database is lost."""
    if is_database_lost():
        set_aside_at_next_start()
    if not note_file().exists():
        return None
    place = folder() / note_file().read_text()
    place.mkdir(parents=True, exist_ok=True)
    for pattern in MOVED:
        for path in list(Path(settings.DATA_FOLDER).glob(pattern)):
            if not (place / path.name).exists():  # A start that follows a cut-off move has made a key of its own.
                path.rename(place / path.name)
    note_file().unlink()
    return place


def backups_set_aside() -> list[Path]:
    return list(folder().glob("*/backups/*.zip"))


def last_set_aside() -> Path | None:
    return max(folder().glob("*/"), default=None)
