"""Importing a history, and a tenth of it: `python -m benchmarks.imports HISTORY.csv [--postgres]`."""

import resource
import sys
import time
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import tilehall  # noqa: F401 (it sets numpy up)
from benchmarks.measuring import report, scratch_site


def import_rows(content, postgres):
    """From the upload until the ratings are in, in a process and a database of its own."""
    with scratch_site(postgres=postgres):
        from django.core.files.base import ContentFile
        from django.db import connection

        from clubs.services.accounts import appoint_director
        from games.models import Game
        from jobs.models import Job
        from jobs.polling import run_queued
        from tournaments.files.services import importing

        director, club = appoint_director(username="director", password=None, slug="lantern")
        holds, began, commit = [0.0], [], connection.commit

        def watch(execute, sql, *rest):
            if connection.in_atomic_block and not began:
                began.append(time.process_time())
            return execute(sql, *rest)

        def timed_commit():
            commit()
            holds.append(time.process_time() - began.pop() if began else 0)

        connection.commit = timed_commit
        start, wall = time.process_time(), time.perf_counter()
        with connection.execute_wrapper(watch):
            batch = importing.begin_import(actor=director, club=club, files=[ContentFile(content, "history.csv")])
            run_queued()
            importing.confirm_import(actor=director, batch=batch, choices=importing.Choices())
            run_queued()
        spent, wall = time.process_time() - start, time.perf_counter() - wall
        games = Game.objects.filter(is_public=True, period_game__isnull=False).count()
        if games != len(content.splitlines()) - 1 or Job.objects.exclude(state="done").exists():
            raise RuntimeError(f"{games} games were stored: {list(Job.objects.values_list('error', flat=True))}")
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        print(f"     {games:,} games: {spent:.1f} s of processor time, {wall:.1f} s by the clock", flush=True)
        print(f"     the longest transaction: {max(holds):.2f} s of processor time", flush=True)
        return spent, peak


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("history", type=Path)
    parser.add_argument("--postgres", action="store_true")
    options = parser.parse_args()
    heading, *rows = options.history.read_bytes().splitlines(keepends=True)
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        (tenth, _), (whole, peak) = (
            pool.submit(import_rows, b"".join([heading, *part]), options.postgres).result()
            for part in (rows[: len(rows) // 10], rows)
        )
    return all([report("all against a tenth", whole / tenth, at_most=12), report("peak memory, MB", peak, at_most=500)])


if __name__ == "__main__":
    sys.exit(not main())
