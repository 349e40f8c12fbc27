"""The automatic copies, in the data folder."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from tilehall.backups.writing import back_up_to

# Each occasion has its own number, so that a long event cannot push out the copy from before an upgrade.
KEPT = {"before-upgrade": 20, "after-round": 20, "daily": 14, "latest": 2}
# Work ends at a pause and not at midnight, which in UTC falls within many clubs' evenings.
PAUSE = timedelta(hours=3)
PAUSES_KEPT = 14
# A mistake is noticed some changes later. So the last copy stays of each of so many minutes, and quarters of an hour.
SPANS_KEPT = {timedelta(minutes=1): 10, timedelta(minutes=15): 8}
MOMENT = "%Y-%m-%d-%H%M%S"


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
    path = folder() / f"{timezone.now():{MOMENT}}-{occasion}.zip"
    back_up_to(path)
    drop_stale(path, occasion)


def moment_of(copy: Path) -> datetime | None:
    """None if someone has given the file another name."""
    try:
        return datetime.strptime("-".join(copy.name.split("-")[:4]), MOMENT).replace(tzinfo=UTC)
    except ValueError:
        return None


def last_before_pauses(place: Path) -> list[Path]:
    """The "latest" copies that hold the work as it was left, which is wanted after the next day's mistake."""
    dated = sorted((moment, copy) for copy in place.glob("*.zip") if (moment := moment_of(copy)))
    last = [copy for (moment, copy), (following, _copy) in pairwise(dated) if following - moment >= PAUSE]
    return [copy for copy in last if copy.stem.endswith("-latest")][-PAUSES_KEPT:]


def last_in_spans(place: Path) -> Iterator[Path]:
    """Of the "latest" copies. Only spans with a copy count, so that none is lost to time passing."""
    dated = sorted((moment, copy) for copy in place.glob("*-latest.zip") if (moment := moment_of(copy)))
    for span, count in SPANS_KEPT.items():
        last = {moment.timestamp() // span.total_seconds(): copy for moment, copy in dated}
        yield from list(last.values())[-count:]


def drop_stale(newest: Path, occasion: str) -> None:
    """From the folder that `newest` is in. Never that one, even if a wrong clock has made it look the oldest."""
    older = sorted(set(newest.parent.glob(f"*-{occasion}.zip")) - {newest}, reverse=True)
    spared = {*last_before_pauses(newest.parent), *last_in_spans(newest.parent)}
    surplus = [copy for copy in older[KEPT[occasion] - 1 :] if copy not in spared]
    for stale in [*surplus, *newest.parent.glob(".*.draft")]:
        with suppress(OSError):  # Windows cannot delete a file that is open. The next copy tries again.
            stale.unlink()
