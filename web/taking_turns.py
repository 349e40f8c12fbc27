"""Writing a lot, in transactions that leave room for a result at the desk."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction


@contextmanager
def taking_turns() -> Iterator[None]:
    """A transaction, and then a pause: SQLite keeps no queue of writers, so the desk gets in only through a gap."""
    with transaction.atomic():
        start = time.monotonic()
        yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep((time.monotonic() - start) / 3)
