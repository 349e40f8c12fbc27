"""A bell is an empty file in the data folder. It asks the launcher for a background process, and wakes one that runs.

It only saves time: the work itself is in the database, and a bell that was lost is rung again.
"""

import os
from contextlib import suppress
from pathlib import Path

from django.conf import settings

# How long a background process stays after its last work, so that a busy desk does not start one for each result.
LINGER_SECONDS = 60


def folder() -> Path:
    return Path(settings.DATA_FOLDER) / "bells"


def ring(name: str) -> None:
    with suppress(OSError):  # The change is saved, so a full disk must not turn its answer into an error.
        folder().mkdir(exist_ok=True)
        (folder() / name).touch()


def ringing() -> list[str]:
    with suppress(OSError):
        return os.listdir(folder())  # noqa: PTH208 - an idle launcher does little else, and pathlib doubles the cost
    return []


def answer(name: str) -> bool:
    """Return whether it was ringing. Look for the work after this, so that a later ring is never lost."""
    try:
        (folder() / name).unlink()
    except OSError:
        return False
    return True
