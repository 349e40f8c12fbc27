"""What a laptop's check for damage adds to its start: `python -m benchmarks.start_check HISTORY.csv`. Linux only."""

import os
import sys
from pathlib import Path
from statistics import median

from benchmarks.measuring import scratch_site, seconds
from benchmarks.ratings import Loader
from tournaments.formats.history import read_history

SIZE = 200_000_000


def from_disk(work, database):
    """As at the day's first start, when none of the file is in memory."""
    with database.open("rb") as file:
        os.fsync(file.fileno())
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
    return seconds(work, 1)


def measure(history):
    from django.conf import settings
    from django.db import connection

    from tilehall.laptop.setting_aside import is_database_lost

    database, clubs = Path(settings.DATABASES["default"]["NAME"]), 0
    while database.stat().st_size < SIZE:
        clubs += 1
        loader = Loader(f"club-{clubs}")
        loader.add_history(history, 1)
        loader.replay()
        connection.close()
    assert not is_database_lost()
    turns = [(from_disk(is_database_lost, database), from_disk(database.read_bytes, database)) for _ in range(5)]
    check, read = map(median, zip(*turns, strict=True))
    print(f"{database.stat().st_size / 1e6:.0f} MB, in {clubs} clubs")
    print(f"check / bare read, from the disk ({check:.2f} / {read:.2f} s): {check / read:.1f}")
    print(f"check, from memory: {seconds(is_database_lost, 5):.2f} s")


if __name__ == "__main__":
    with scratch_site():
        measure(read_history(Path(sys.argv[1]).read_bytes()))
