"""Makes a copy soon after every change. It watches from outside, so that no result waits for a copy."""

import logging
import time

from django.db import Error, connection
from django.utils import timezone
from filelock import FileLock

from nights.models import Night
from tilehall.backups.changes import change_mark
from tilehall.backups.copies import copies, folder, keep_copy
from tilehall.backups.second_folder import catch_up
from tournaments.models import Round

logger = logging.getLogger(__name__)
WATCH_SECONDS = 3
RETRY_SECONDS = 30
REST_AFTER_COPYING = 20  # Times what the copy took, so that copying a large site takes a twentieth of a core.


def rounds_closed() -> int:
    nights = Night.objects.filter(closed_at__isnull=False)
    return Round.objects.filter(state=Round.State.CLOSED).count() + nights.count()


def occasion_for(closed_before: int, closed_now: int) -> str:
    if closed_now > closed_before:
        return "after-round"
    today = f"{timezone.now():%Y-%m-%d}"
    return "latest" if any(copy.name.startswith(today) for copy in copies("daily")) else "daily"


def copy_if_changed() -> None:
    """What was copied is noted in a file, so that a change just before a crash is copied at the next start."""
    folder().mkdir(exist_ok=True, mode=0o700)
    note = folder() / ".copied"
    with FileLock(folder() / ".lock"):
        copied_mark, _newline, closed_before = (note.read_text() if note.exists() else "").partition("\n")
        if (mark := change_mark()) == copied_mark:
            return
        closed = rounds_closed()
        keep_copy(occasion_for(int(closed_before or 0), closed))
        note.write_text(f"{mark}\n{closed}")


def try_copying() -> bool:
    try:
        copy_if_changed()
    except (Error, OSError) as error:
        logger.error("The automatic copy was not made, and will be tried again: %s", error)
        connection.close()
        return False
    catch_up()
    return True


def keep_copying() -> None:
    rest: float = WATCH_SECONDS
    while True:
        time.sleep(rest)
        began = time.monotonic()
        worked = try_copying()
        rest = max(WATCH_SECONDS if worked else RETRY_SECONDS, REST_AFTER_COPYING * (time.monotonic() - began))
