"""The automatic copies, in the data folder."""

from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from tilehall.backups.writing import back_up_to

# Each occasion has its own number, so that a long event cannot push out the copy from before an upgrade.
KEPT = {"before-upgrade": 20, "after-round": 20, "daily": 14, "latest": 2}


def folder() -> Path:
    return Path(settings.DATA_FOLDER) / "backups"


def failure_note() -> Path:
    return Path(settings.DATA_FOLDER) / "copy-failed"


def are_failing() -> bool:
    """Whether the last try at an automatic copy failed."""
    return failure_note().exists()


def copies(occasion: str = "*") -> list[Path]:
    """Newest first."""
    return sorted(folder().glob(f"*-{occasion}.zip"), reverse=True)


def keep_copy(occasion: str) -> None:
    folder().mkdir(exist_ok=True, mode=0o700)
    path = folder() / f"{timezone.now():%Y-%m-%d-%H%M%S}-{occasion}.zip"
    back_up_to(path)
    drop_stale(path, occasion)


def drop_stale(newest: Path, occasion: str) -> None:
    """From the folder that `newest` is in. Never that one, even if a wrong clock has made it look the oldest."""
    older = sorted(set(newest.parent.glob(f"*-{occasion}.zip")) - {newest}, reverse=True)
    for stale in [*older[KEPT[occasion] - 1 :], *newest.parent.glob(".*.draft")]:
        with suppress(OSError):  # Windows cannot delete a file that is open. The next copy tries again.
            stale.unlink()
