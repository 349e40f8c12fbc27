"""A club moves in with five years of nights: `python -m benchmarks.books [--postgres]`. The book is invented.

Each step goes through the API, and includes its jobs. The ratio is to reading the workbook's cells with openpyxl.
"""

import io
import sys
import time
from datetime import date

from benchmarks.growth import client_of, club_of
from benchmarks.measuring import report, scratch_site
from benchmarks.ratings import longest_write

MOST_SECONDS = 15


def timed(work):
    start = time.perf_counter()
    longest = longest_write(work)
    return time.perf_counter() - start, longest


def main():
    from django.core.files.base import ContentFile
    from openpyxl import load_workbook

    from jobs.polling import run_queued
    from tests.books import invented

    loader, played, batches = club_of(0), invented.invent(), []
    client, club = client_of(loader), loader.club
    book = invented.as_workbook(played)
    grown = invented.as_workbook(played + invented.invent(nights=1, games=14, first=date(2024, 12, 31), seed=2))

    def send(data, games):
        files = {"files": ContentFile(data, "Клуб.xlsx")}
        batches.append(client.post(f"/api/v1/clubs/{club.slug}/imports/", files).json()["id"])
        run_queued()
        client.post(f"/api/v1/imports/{batches[-1]}/confirm/", {}, "application/json")
        run_queued()
        assert (client.get(f"/clubs/{club.slug}/season/").status_code, club.games.count()) == (200, games)

    def undo():
        for batch in reversed(batches):
            client.delete(f"/api/v1/imports/{batch}/")
            run_queued()
        assert not club.nights.exists()

    bare, _ = timed(lambda: [list(sheet.values) for sheet in load_workbook(io.BytesIO(book), read_only=True)])
    steps = {
        "From the upload to the season table": lambda: send(book, 3600),
        "The same book with one more week": lambda: send(grown, 3614),
        "The page of all time": lambda: client.get(f"/clubs/{club.slug}/all-time/"),
        "The weekly sheet": lambda: client.get(f"/nights/{club.nights.first().pk}/sheet/"),
        "Undoing both": undo,
    }
    holds = []
    for what, work in steps.items():
        seconds, longest = timed(work)
        print(f"{what}: {seconds / bare:.1f} times a bare read; the longest transaction takes {longest:.2f} s")
        holds.append(report(f"{what}, seconds", seconds, at_most=MOST_SECONDS))
    return all(holds)


if __name__ == "__main__":
    with scratch_site(postgres="--postgres" in sys.argv):
        sys.exit(not main())
