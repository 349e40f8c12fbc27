"""Timing, and saying whether a ratio meets its target."""

import os
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The median time of some runs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def report(what: str, figure: float, *, at_most: float | None = None, at_least: float | None = None) -> bool:
    holds = (at_most is None or figure <= at_most) and (at_least is None or figure >= at_least)
    target = f"at most {at_most:g}" if at_most is not None else f"at least {at_least:g}"
    print(f"{'ok  ' if holds else 'MISS'} {what}: {figure:,.2f} ({target})", flush=True)
    return holds


@contextmanager
def scratch_site(*, postgres: bool = False) -> Iterator[None]:
    """Set Django up on an empty database of its own. Once in a process, and before importing any model."""
    with ExitStack() as stack:
        os.environ["TILEHALL_DATA"] = stack.enter_context(tempfile.TemporaryDirectory())
        os.environ.update(DJANGO_SETTINGS_MODULE="tilehall.settings", DATABASE_URL="", REDIS_URL="")
        if postgres:
            from tests.harness.services import Postgres

            os.environ["DATABASE_URL"] = stack.enter_context(Postgres()).new_database()
        import django

        django.setup()
        from tilehall.database import migrate_if_needed

        migrate_if_needed()
        yield
