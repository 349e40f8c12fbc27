"""Entering results while a laptop pairs, in turns against a release: `python -m benchmarks.busy_desk`."""

import json
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from statistics import median

from benchmarks.desk import site_of, unpack_release
from benchmarks.measuring import report, seconds
from tests.harness.site import ROOT

IDLE_RESULTS = 10
PAUSE_SECONDS = 0.02
COPYING_SECONDS = 8  # Long enough for the copy that a start makes.


class BusyDesk:
    def __init__(self, source, folder):
        self.site, self.revision = site_of(source, folder), 0
        command = [sys.executable, "-P", Path(__file__).with_name("busy_desk_events.py")]
        environment = self.site.environment | {"DJANGO_SETTINGS_MODULE": "tilehall.settings"}
        self.events = json.loads(subprocess.check_output(command, cwd=source, env=environment))
        self.site.token = self.events["token"]

    def enter_result(self):
        scores = dict(zip(self.events["players"], (400 + self.revision % 2, 388), strict=True))
        self.site.api("PUT", self.events["result"], {"scores": scores, "revision": self.revision, "reason": "Again"})
        self.revision += 1

    def milliseconds_for_a_result(self):
        time.sleep(PAUSE_SECONDS)
        return 1000 * seconds(self.enter_result, 1)

    def turn(self, name):
        """The times of results on the idle site, of those beside the pairing, and of the pairing."""
        idle = [self.milliseconds_for_a_result() for _result in range(IDLE_RESULTS)]
        began = time.perf_counter()
        job = self.site.api("POST", self.events["pairings"][name])["job"]
        beside = [self.milliseconds_for_a_result()]
        while (state := self.site.api("GET", f"jobs/{job}/")["state"]) != "done":
            assert state != "failed", self.site.printed()
            beside.append(self.milliseconds_for_a_result())
        return idle, beside, time.perf_counter() - began


def describe(version, turns):
    """Return the median of each turn's slowest result beside the pairing."""
    idle, beside, pairings = zip(*turns, strict=True)
    usual, slowest = median(chain(*idle)), median(map(max, beside))
    print(
        f"     {version}: a result takes {usual:.0f} ms idle, {median(chain(*beside)):.0f} ms beside it, and at the"
        f" slowest {slowest:.0f} ms; the pairing {median(pairings):.2f} s, and the first {pairings[0]:.2f} s"
    )
    return slowest


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        sources = {"the release": unpack_release(Path(scratch) / "release"), "this version": ROOT}
        desks = [BusyDesk(source, Path(scratch) / version) for version, source in sources.items()]
        for desk in desks:
            stack.enter_context(desk.site)
            desk.enter_result()
        time.sleep(COPYING_SECONDS)
        holds = []
        for name in desks[0].events["pairings"]:
            print(name, flush=True)
            turns = zip(*([desk.turn(name) for desk in desks] for _turn in range(options.turns)), strict=True)
            then, now = map(describe, sources, turns)
            holds.append(report("the slowest result, this version / the release", now / then, at_most=2))
        return all(holds)


if __name__ == "__main__":
    sys.exit(not main())
