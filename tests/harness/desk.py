"""A desk that runs tournaments through the API without pause, and notes what the site acknowledged."""

import http.client
import json
import random
import threading
import time
from collections import Counter

PATIENCE_SECONDS = 120


class Closed(Exception):
    pass


class Desk(threading.Thread):
    def __init__(self, site, seed, players=24):
        super().__init__(daemon=True)
        self.site, self.dice, self.size = site, random.Random(seed), players
        self.acknowledged = {}  # Each pairing's scores, a list for each revision.
        self.answers = []  # The status and seconds of each try at sending a result.
        self.statuses, self.finished = Counter(), []
        self.closing, self.error = False, None

    @property
    def taken(self):
        return sum(status == 200 for status, _seconds in self.answers)

    def close(self):
        self.closing = True
        self.join()
        if self.error:
            raise self.error

    def run(self):
        try:
            names = [f"Player {self.dice.getrandbits(32):x}" for _ in range(self.size)]
            players = [self.ask("POST", "clubs/lantern/players/", {"name": name})["id"] for name in names]
            while True:
                self.play_tournament(players)
        except Closed:
            pass
        except Exception as error:
            self.error = error

    def ask(self, method, route, body=None, *, done_already=None):
        """Send it until it is answered, as a director would. `done_already` is how a repeat may be refused."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            began = time.monotonic()
            try:
                status, text = self.site.fetch(f"/api/v1/{route}", method, body)
            except (OSError, http.client.HTTPException):
                status, text = None, ""
            self.statuses[status] += 1
            if method == "PUT":
                self.answers.append((status, time.monotonic() - began))
            if status is not None and status != 503:
                assert status < 300 or status == done_already, f"{method} {route}: {status} {text}"
                return json.loads(text)
            if status and method != "GET":
                assert json.loads(text)["code"] == "not_saved", text
            time.sleep(0.1)
        raise TimeoutError(f"{method} {route} was never answered")

    def play_tournament(self, players):
        made = self.ask("POST", "clubs/lantern/tournaments/", {"name": "Open", "rounds": 3, "pairing": "swiss"})
        division = f"divisions/{made['divisions'][0]['id']}"
        for player in players:
            self.ask("POST", f"{division}/entrants/", {"player": player}, done_already=409)
        for number in (1, 2, 3):
            pairings = self.open_round(f"{division}/rounds/{number}/")
            for pairing in pairings:
                self.enter(pairing)
        self.ask("POST", f"tournaments/{made['id']}/finish/", done_already=409)
        self.finished.append(made["id"])
        for pairing in pairings:
            self.enter(pairing)  # A correction, which queues a replay of the ratings.

    def open_round(self, route):
        job, deadline = self.ask("POST", f"{route}pair/")["job"], time.monotonic() + PATIENCE_SECONDS
        while (state := self.ask("GET", f"jobs/{job}/")["state"]) != "done":
            assert state != "failed"
            assert time.monotonic() < deadline, "a pairing never finished"
            time.sleep(0.05)
        self.ask("POST", f"{route}publish/", done_already=409)
        self.ask("POST", f"{route}start/", done_already=409)
        return self.ask("GET", route)["pairings"]

    def enter(self, pairing):
        if self.closing:
            raise Closed
        earlier = self.acknowledged.setdefault(int(pairing["id"]), [])
        scores = [self.dice.randrange(300, 400) + 100 * len(earlier), self.dice.randrange(300, 500)]
        body = {"scores": dict(zip(pairing["players"], scores, strict=True)), "revision": len(earlier)}
        self.ask("PUT", f"pairings/{pairing['id']}/result/", body | ({"reason": "Misread"} if earlier else {}))
        earlier.append(scores)
