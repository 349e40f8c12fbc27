"""Pairing beside a long replay: `python -m benchmarks.lanes HISTORY.csv [--postgres]`.

With `--postgres` the site is the compose file's, with Redis and Celery workers. Without, it is a laptop's.
"""

import os
import sys
import time
from argparse import ArgumentParser
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.measuring import report, scratch_site, seconds
from benchmarks.ratings import Loader
from tests.harness.compose import ComposeSite
from tests.harness.services import Postgres, Redis, wait_until
from tests.harness.site import Site
from tournaments.formats.history import read_history

COPIES, PLAYERS, IDLE_PAIRINGS = 5, 100, 15


def site_on_this_database(stack, postgres):
    folder = Path(os.environ["TILEHALL_DATA"])
    if not postgres:
        return stack.enter_context(Site(folder / "site", TILEHALL_DATA=str(folder)))
    site = ComposeSite(folder / "site", stack.enter_context(Postgres()), stack.enter_context(Redis()))
    site.environment["DATABASE_URL"] = os.environ["DATABASE_URL"]
    stack.enter_context(site)
    for name in ("urgent-worker", "worker"):
        site.wait_until_healthy(name)
    return site


def main(history, postgres):
    from clubs.services.accounts import issue_token
    from jobs.models import Job
    from jobs.polling import run_queued
    from ratings.services.staleness import main_pool, queue_replay
    from tests.events import Event

    loader = Loader("lantern")
    loader.add_history(history, COPIES)
    run_queued()
    event = Event(loader.director, loader.club, PLAYERS, pairing="swiss")
    event.play(1)
    with ExitStack() as stack:
        site = site_on_this_database(stack, postgres)
        site.token = issue_token(user=loader.director, name="benchmark")
        pair = partial(site.finish_job, f"divisions/{event.division.pk}/rounds/2/pair/")
        idle = seconds(pair, IDLE_PAIRINGS)
        replaying = Job.objects.filter(pk=queue_replay(main_pool(loader.club)).pk, state=Job.State.RUNNING)
        wait_until(replaying.exists, "the replay to start")
        start, times = time.perf_counter(), []
        while replaying.exists():
            times.append(seconds(pair, 1))
            time.sleep(0.3)
        print(f"     {len(times)} pairings of {PLAYERS} players during a replay of {time.perf_counter() - start:.0f} s")
    print(f"     idle {idle:.2f} s; beside it, a median of {median(times):.2f} s and at most {max(times):.2f} s")
    return report("a pairing beside a replay / idle, medians", median(times) / idle, at_most=3)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("history", type=Path)
    parser.add_argument("--postgres", action="store_true")
    options = parser.parse_args()
    with scratch_site(postgres=options.postgres):
        sys.exit(not main(read_history(options.history.read_bytes()), options.postgres))
