"""A hall of phones against one server on loopback: `python -m benchmarks.serving [--postgres]`. It needs wrk."""

import asyncio
import json
import os
import random
import re
import statistics
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from typing import Any

from benchmarks.measuring import report, scratch_site, seconds
from tests.harness.site import Site

PHONES, POLL_SECONDS, RESULTS_A_SECOND, LOAD_SECONDS = 2000, 2, 5, 30  # site.js polls every two seconds.


def played_event(director: Any, club: Any, size: int, rounds: int) -> Any:
    """Its results are stored in bulk, since only reading them is measured. The last round is left open."""
    from games.models import Seat
    from tests.events import Event
    from tournaments.models import Round

    event = Event(director, club, size, rounds=rounds + 1, pairing="koth")
    for number in range(1, rounds + 1):
        event.open(number)
        games = [pairing.game_id for pairing in event.pairings(number)]
        for position, (score, place) in enumerate([(400 + number, 1), (350, 2)]):
            Seat.objects.filter(game__in=games, position=position).update(score=score, place=place)
        Round.objects.filter(pk=event.round(number).pk).update(state="closed")
    event.open(rounds + 1)
    return event


def requests_a_second(url: str) -> float:
    printed = subprocess.run(["wrk", "-t1", "-c32", "-d4s", url], capture_output=True, text=True, check=True).stdout
    assert "Non-2xx" not in printed, printed
    return float(re.findall(r"Requests/sec:\s+([\d.]+)", printed)[0])


class Phone:
    """One kept-alive connection, which behaves as site.js does."""

    def __init__(self, port: int, counts: Counter[str]) -> None:
        self.port, self.counts, self.streams = port, counts, None

    async def get(self, path: str) -> bytes:
        self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        writer.write(f"GET {path} HTTP/1.1\r\nHost: hall\r\nAccept-Encoding: gzip\r\n\r\n".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        self.counts["errors"] += not head.startswith(b"HTTP/1.1 200")
        if length := re.search(rb"content-length: (\d+)", head, re.IGNORECASE):
            return await reader.readexactly(int(length[1]))
        body = b""
        while size := int(await reader.readline(), 16):
            body += (await reader.readexactly(size + 2))[:-2]
        await reader.readline()
        return body

    async def watch(self, version: str, page: str, own_table: str | None, until: float) -> None:
        seen, calm, dice = None, PHONES / 50, random.Random(page + str(id(self)))
        next_fetch = time.monotonic() + dice.uniform(0, calm)
        await asyncio.sleep(dice.uniform(0, POLL_SECONDS))
        while time.monotonic() < until:
            number, *tables = (await asyncio.wait_for(self.get(version), 8)).decode().split()
            self.counts["polls"] += 1
            missed = int(number) - (seen or int(number))
            if own_table and missed <= len(tables) and own_table not in tables[len(tables) - missed :]:
                missed = 0
            if missed and (own_table or time.monotonic() > next_fetch):
                await asyncio.wait_for(self.get(page), 8)
                self.counts["pages"] += 1
                missed, next_fetch = 0, time.monotonic() + calm
            seen = seen if missed else int(number)
            await asyncio.sleep(POLL_SECONDS)


async def crowd(port: int, version: str, pages: list[tuple[str, str | None]]) -> Counter[str]:
    counts: Counter[str] = Counter(errors=0)
    until = time.monotonic() + LOAD_SECONDS + POLL_SECONDS
    watching = (Phone(port, counts).watch(version, *page, until) for page in pages)
    counts["errors"] += sum(failure is not None for failure in await asyncio.gather(*watching, return_exceptions=True))
    return counts


def enter_results(site: Site, pairings: list[dict[str, Any]]) -> float:
    """The median time of one, sent at the hall's pace."""
    times = []
    for pairing in pairings:
        body = {"scores": dict(zip(pairing["players"], (412, 388), strict=True)), "revision": 0}
        times.append(seconds(lambda: site.api("PUT", f"pairings/{pairing['id']}/result/", body), repeats=1))  # noqa: B023
        time.sleep(max(1 / RESULTS_A_SECOND - times[-1], 0))
    return statistics.median(times)


def seconds_until_seen(site: Site, version: str, pairing: dict[str, Any]) -> float:
    before = site.fetch(version)
    enter_results(site, [pairing])
    sent = time.monotonic() - 1 / RESULTS_A_SECOND
    while site.fetch(version) == before and time.monotonic() < sent + 10:
        time.sleep(0.02)
    return time.monotonic() - sent


def main() -> bool:
    from django.conf import settings
    from django.test import Client

    from clubs.links import Signer
    from clubs.services.accounts import appoint_director, issue_token
    from tournaments.links import phone_path

    director, club = appoint_director(username="director", password=None, slug="lantern")
    pages = [f"/tournaments/{played_event(director, club, size, 30).tournament.pk}/standings/" for size in (100, 1000)]
    small, large = (seconds(lambda page=page: Client().get(page), repeats=7) for page in pages)  # type: ignore[misc]
    print(f"Fresh standings after 30 rounds: {small * 1000:.0f} ms for 100 players, {large * 1000:.0f} ms for 1,000")
    holds = [report("standings, 1,000 players against 100", large / small, at_most=12)]

    hall, signer = played_event(director, club, PHONES, 3), Signer()
    version, public = f"/version/tournaments/{hall.tournament.pk}/", f"/tournaments/{hall.tournament.pk}/standings/"
    # Half watch their own page, and half the standings.
    watched = [(phone_path(pairing.first, signer), str(pairing.pk)) for pairing in hall.pairings(4)] + [
        (public, None)
    ] * (PHONES // 2)
    folder = Path(settings.DATA_FOLDER)
    with Site(folder / "site", TILEHALL_DATA=str(folder), DATABASE_URL=os.environ["DATABASE_URL"]) as site:
        site.token = issue_token(user=director, name="benchmark")
        pairings = site.api("GET", f"divisions/{hall.division.pk}/rounds/4/")["pairings"]
        empty, polls = requests_a_second(f"{site.url}/livez"), requests_a_second(site.url + version)
        print(f"A second: {empty:,.0f} empty views, {polls:,.0f} version polls")
        holds.append(report("version polls against an empty view", polls / empty, at_least=10))
        holds.append(
            report(
                "seconds until a result shows",
                max(seconds_until_seen(site, version, pairings.pop()) for _ in range(5)),
                at_most=2,
            )
        )

        idle = enter_results(site, pairings[:50])
        command = [sys.executable, "-m", "benchmarks.serving", "--crowd"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as phones:
            assert phones.stdin
            assert phones.stdout
            print(json.dumps([site.port, version, watched]), file=phones.stdin, flush=True)
            time.sleep(POLL_SECONDS + 1)
            busy = enter_results(site, pairings[50 : 50 + RESULTS_A_SECOND * LOAD_SECONDS])
            counts = json.loads(phones.stdout.read())
    print(f"A result: {idle * 1000:.0f} ms idle, {busy * 1000:.0f} ms beside", end=" ")
    print(f"{counts['polls']:,} polls and {counts['pages']:,} pages")
    holds += [
        report("errors", counts["errors"], at_most=0),
        report("a result under load against idle", busy / idle, at_most=3),
    ]
    return all(holds)


if __name__ == "__main__":
    import resource

    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    if "--crowd" in sys.argv:
        print(json.dumps(asyncio.run(crowd(*json.loads(input())))))
    else:
        with scratch_site(postgres="--postgres" in sys.argv):
            sys.exit(not main())
