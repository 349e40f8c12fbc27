"""Entering results while ten phones type up bad paper sheets: `TILEHALL_CORPUS=FOLDER python -m benchmarks.paper_desk`.

The phones ask the director's own server, as they do on a hosted site. On a laptop they have a process of their own.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
from argparse import ArgumentParser
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path
from statistics import median, quantiles
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import urlopen

from benchmarks.desk import site_of
from benchmarks.measuring import report, seconds
from tests.games.analysis import real_games as real
from tests.harness.site import ROOT

PHONES = 10
TYPING_SECONDS, RETRY_SECONDS = 0.35, 2  # As in paper.js, for someone who never stops typing.
TURN_SECONDS, PAUSE_SECONDS, COPYING_SECONDS = 6, 0.05, 8


def make_event(corpus):
    """Print the routes of ten finished games, and of one at the desk."""
    import django

    django.setup()
    from clubs.services.accounts import appoint_director, issue_token
    from games.queries.paper import paper_path
    from games.services.words import upload_list
    from tests.events import Event
    from tilehall.database import migrate_if_needed

    migrate_if_needed()
    director, club = appoint_director(username="director", password=None, slug="lantern")
    words = (corpus / "wordlists/wordnik-20210729.txt.gz").read_bytes()
    upload_list(actor=director, club=club, name="Wordnik", tile_set="english", data=words)
    event = Event(director, club, 2 * PHONES)
    event.play(1)
    event.open(2)
    table = event.pairings(2)[0]
    made = {
        "token": issue_token(user=director, name="benchmark"),
        "papers": [paper_path(pairing.game) for pairing in event.pairings(1)],
        "result": f"pairings/{table.pk}/result/",
        "players": [str(table.first.player_id), str(table.second.player_id)],
    }
    print(json.dumps(made))


def bad_sheet(game, seed):
    """A whole game with no blank marked and one wholly wrong word, which is the dearest slip to find."""
    sheet, _line = real.miscopied(real.on_paper(game.turns, marks_blanks=False), real.all_wrong, seed)
    boxes = {f"word{turn.line}": turn.other or turn.text for turn in sheet}
    return urlencode(boxes | {f"score{turn.line}": turn.score for turn in sheet if turn.words})


def type_for_a_turn(addresses):
    """Run in a process of its own, so that the phones do not slow the desk's client. Count the statuses."""
    stop = threading.Event()

    def phone(address):
        statuses, pause = [], random.random()
        while not stop.wait(pause):
            try:
                with urlopen(address, timeout=8) as reply:
                    reply.read()
                    statuses.append(reply.status)
            except HTTPError as refusal:
                statuses.append(refusal.code)
            pause = TYPING_SECONDS if statuses[-1] == 200 else RETRY_SECONDS * (1 + random.random())
        return statuses

    threading.Timer(TURN_SECONDS, stop.set).start()
    with ThreadPoolExecutor(PHONES) as phones:
        return Counter(status for statuses in phones.map(phone, addresses) for status in statuses)


class Desk:
    def __init__(self, site, event):
        self.site, self.event, self.revision = site, event, 0

    def enter_result(self):
        scores = dict(zip(self.event["players"], (400 + self.revision % 2, 388), strict=True))
        self.site.api("PUT", self.event["result"], {"scores": scores, "revision": self.revision, "reason": "Again"})
        self.revision += 1

    def milliseconds(self, span):
        times, end = [], time.monotonic() + span
        while time.monotonic() < end:
            time.sleep(PAUSE_SECONDS * 2 * random.random())
            times.append(1000 * seconds(self.enter_result, 1))
        return times


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=5)
    parser.add_argument("--make-event", action="store_true", help="used by this script itself")
    options = parser.parse_args()
    corpus = Path(os.environ.get("TILEHALL_CORPUS") or sys.exit("Set TILEHALL_CORPUS to the folder of real files."))
    if options.make_event:
        make_event(corpus)
        return True
    sheets = [
        bad_sheet(game, seed) for seed, (_name, game) in zip(range(PHONES), real.sound_games(corpus), strict=False)
    ]
    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor(1) as room:
        site = site_of(ROOT, Path(scratch))
        environment = site.environment | {"DJANGO_SETTINGS_MODULE": "tilehall.settings", "TILEHALL_CORPUS": str(corpus)}
        command = [sys.executable, "-m", "benchmarks.paper_desk", "--make-event"]
        event = json.loads(subprocess.check_output(command, cwd=ROOT, env=environment))
        site.token, desk = event["token"], Desk(site, event)
        idle, beside, statuses = [], [], Counter()
        with site:
            desk.milliseconds(COPYING_SECONDS)
            addresses = [f"{site.url}{path}?{sheet}" for path, sheet in zip(event["papers"], sheets, strict=True)]
            for _turn in range(options.turns):
                idle += desk.milliseconds(TURN_SECONDS / 2)
                typing = room.submit(type_for_a_turn, addresses)
                beside += desk.milliseconds(TURN_SECONDS)
                statuses += typing.result()
    for name, times in {"idle": idle, "beside the phones": beside}.items():
        nine_in_ten = quantiles(times, n=10)[-1]
        print(f"     {name}: median {median(times):.0f} ms, 9 in 10 within {nine_in_ten:.0f}, slowest {max(times):.0f}")
    print(f"     sheets read: {statuses.pop(200, 0)}; told to ask again: {statuses.pop(429, 0)}")
    return all(
        [
            report("other answers to the phones", statuses.total(), at_most=0),
            report("a result beside the phones / idle", median(beside) / median(idle), at_most=2),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
