"""The laptop's automatic copies, in the data folder."""

import logging
import time
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, close_old_connections
from django.utils import timezone

from nights.models import Night
from tilehall.backups.writing import back_up_to
from tournaments.models import Round

logger = logging.getLogger(__name__)
KEPT = 20  # Of each occasion, so that a long event cannot push out the copy from before an upgrade.
WATCH_SECONDS = 2


def folder() -> Path:
    return Path(settings.DATA_FOLDER) / "backups"


def copies(occasion: str = "*") -> list[Path]:
    """Newest first."""
    return sorted(folder().glob(f"*-{occasion}.zip"), reverse=True)


def keep_copy(occasion: str) -> None:
    folder().mkdir(exist_ok=True, mode=0o700)
    path = folder() / f"{timezone.now():%Y-%m-%d-%H%M%S}-{occasion}.zip"
    back_up_to(path)
    # Never the new one, even if a wrong clock has made it look the oldest.
    older = [each for each in copies(occasion) if each != path]
    for stale in [*older[KEPT - 1 :], *folder().glob(".*.draft")]:
        stale.unlink()


def rounds_closed() -> int:
    nights = Night.objects.filter(closed_at__isnull=False)
    return Round.objects.filter(state=Round.State.CLOSED).count() + nights.count()


def copy_after_each_round(copied: int) -> None:
    """Watches from outside, so that however a round comes to close, its last result never waits for the copy."""
    while True:
        time.sleep(WATCH_SECONDS)
        try:
            if (closed := rounds_closed()) > copied:
                keep_copy("after-round")
            copied = closed
        except (DatabaseError, OSError) as error:
            logger.error("The automatic copy was not made, and will be tried again: %s", error)
            close_old_connections()
            time.sleep(10 * WATCH_SECONDS)
