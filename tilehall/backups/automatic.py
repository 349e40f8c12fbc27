"""Makes a copy soon after every change. It watches from outside, so that no result waits for a copy."""

import logging
import time
from contextlib import suppress
from pathlib import Path

from django.db import Error, connection
from django.utils import timezone
from filelock import FileLock

from clubs.models import User
from jobs import bells
from nights.models import Night
from tilehall.backups.changes import change_mark
from tilehall.backups.copies import copies, failure_note, folder, keep_copy
from tilehall.backups.second_folder import catch_up, second_folder
from tilehall.serving.background import COPIES
from tournaments.models import Round
from web.phone_switch import text_in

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


def note_file() -> Path:
    """What was copied is noted in a file, so that a change just before a crash is copied at the next start."""
    return folder() / ".copied"


def is_behind() -> bool:
    """Whether a change is in no copy yet, or a USB stick has come back without the newest."""
    if text_in(note_file()).partition("\n")[0] != change_mark():
        return True
    second = second_folder()
    return bool(second and second.is_present and not second.is_current)


def copy_if_changed() -> None:
    folder().mkdir(exist_ok=True, mode=0o700)
    with FileLock(folder() / ".lock"):
        copied_mark, _newline, closed_before = text_in(note_file()).partition("\n")
        if (mark := change_mark()) == copied_mark:
            return
        closed = rounds_closed()
        if User.objects.exists():  # Whoever restored a copy of an empty site could not sign in.
            keep_copy(occasion_for(int(closed_before or 0), closed))
        note_file().write_text(f"{mark}\n{closed}")


def try_copying() -> bool:
    try:
        copy_if_changed()
    except (Error, OSError) as error:
        logger.error("The automatic copy was not made, and will be tried again: %s", error)
        connection.close()
        with suppress(OSError):
            failure_note().touch()
        return False
    failure_note().unlink(missing_ok=True)
    catch_up()
    return True


def copy_until_idle() -> None:
    rest: float = WATCH_SECONDS
    busy_at = time.monotonic()
    while time.monotonic() - busy_at < bells.LINGER_SECONDS:
        time.sleep(rest)
        began, was_rung = time.monotonic(), bells.answer(COPIES)
        worked = try_copying()
        if was_rung or not worked:
            busy_at = time.monotonic()
        rest = max(WATCH_SECONDS if worked else RETRY_SECONDS, REST_AFTER_COPYING * (time.monotonic() - began))
