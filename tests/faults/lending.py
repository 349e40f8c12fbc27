"""Events run on a laptop for a server, through a relay that spoils their traffic."""

import http.client
import json
import queue
import random
import threading
import time
from collections import Counter
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.harness.services import is_listening, kill_family, wait_until

PLAYERS, ROUNDS = 12, 4
PATIENCE_SECONDS = 120
GAMES = """
select round.number, pairing."table", game.id from games_game game
join tournaments_pairing pairing on pairing.game_id = game.id
join tournaments_round round on round.id = pairing.round_id
where cast(round.division_id as text) in ('{division}', '{plain}')
"""


class Relay(ThreadingHTTPServer):
    """On loopback. Each fault that is put in `faults` meets the laptop's next call."""

    def __init__(self, home):
        super().__init__(("127.0.0.1", 0), RelayHandler)
        self.home, self.faults, self.earlier, self.bytes = home, queue.Queue(), [], 0
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def in_place_of_home(self, link):
        return link.replace(f":{self.home.port}/", f":{self.server_port}/")

    def forward(self, path, body):
        """The status, the kind and the body of the home's answer, or None."""
        with (
            suppress(OSError, http.client.HTTPException),
            closing(http.client.HTTPConnection("127.0.0.1", self.home.port)) as home,
        ):
            home.request("POST", path, body, {"Content-Type": "application/gzip", "Accept": "application/json"})
            reply = home.getresponse()
            return reply.status, reply.headers["Content-Type"], reply.read()
        return None

    def handle_error(self, request, client_address):
        """A killed laptop breaks its connection."""


class RelayHandler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        relay, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        relay.earlier.append((self.path, body))
        try:
            fault = relay.faults.get_nowait()
        except queue.Empty:
            answer = relay.forward(self.path, body)
        else:
            answer = fault(self.path, body)
            relay.faults.task_done()
        if answer is None:
            self.close_connection = True
            return
        status, kind, reply = answer
        relay.bytes += len(body) + len(reply)
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    def log_message(self, *message):
        """The trial prints its own."""


def rows_of(site, route):
    page = site.api("GET", f"{route}{'&' if '?' in route else '?'}page_size=500")
    assert not page.get("next")
    return page["results"]


class LendingTrial:
    def __init__(self, laptop, home, seed, letters=None):
        self.laptop, self.home, self.dice, self.letters = laptop, home, random.Random(seed), letters
        self.relay, self.figures, self.killed = Relay(home), Counter(), []

    def cut_before(self, path, body):
        return None

    def cut_after(self, path, body):
        self.relay.forward(path, body)

    def cut_the_answer_short(self, path, body):
        status, kind, reply = self.relay.forward(path, body)
        return status, kind, reply[: len(reply) // 2]

    def delay(self, path, body):
        time.sleep(self.dice.random())
        return self.relay.forward(path, body)

    def deliver_late(self, path, body):
        """It arrives while the laptop, which has given it up, is sending the next."""
        threading.Timer(self.dice.uniform(1.5, 2.5), self.relay.forward, [path, body]).start()

    def repeat(self, path, body):
        threading.Thread(target=self.relay.forward, args=[path, body]).start()
        return self.relay.forward(path, body)

    def repeat_old_ones(self, path, body):
        answer = self.relay.forward(path, body)
        for earlier in self.dice.choices(self.relay.earlier, k=4):
            self.relay.forward(*earlier)
        return answer

    def kill_laptop(self, path, body):
        self.kill_soon(self.laptop)
        return self.relay.forward(path, body)

    def kill_home(self, path, body):
        self.kill_soon(self.home)
        return self.relay.forward(path, body)

    def kill_soon(self, site):
        self.killed.append((site, timer := threading.Timer(self.dice.random() / 10, kill_family, [site.server])))
        timer.start()

    def restart_the_killed(self):
        while self.killed:
            site, timer = self.killed.pop()
            timer.join()
            wait_until(lambda site=site: not is_listening(site.port), "the port to be free")
            site.start()

    def meet_a_fault(self):
        """If any is left. What was entered just before is on its way when it strikes."""
        if self.planned:
            fault = self.planned.pop()
            print(fault.__name__, flush=True)
            if self.letters:
                self.letters.write(self.home.api)
            self.relay.faults.put(fault)
            wait_until(lambda: not self.relay.faults.unfinished_tasks, "the laptop to call", PATIENCE_SECONDS)
            self.restart_the_killed()
            self.figures["faults"] += 1

    def run(self, count):
        """Raises AssertionError if a promise is broken."""
        self.home.create_director()
        self.laptop.create_director("owner", "kitchen")
        faults = [self.cut_before, self.cut_after, self.cut_the_answer_short, self.delay, self.deliver_late]
        faults += [self.repeat, self.repeat_old_ones, self.kill_laptop, self.kill_home]
        self.planned = (faults * count)[:count]
        self.dice.shuffle(self.planned)
        try:
            while self.planned:
                self.play_event()
        finally:
            self.relay.shutdown()
            self.relay.server_close()
        return dict(self.figures) | (self.letters.check() if self.letters else {})

    def add_player(self, site, slug, division):
        player = site.api("POST", f"clubs/{slug}/players/", {"name": f"Player {self.dice.getrandbits(32):x}"})
        site.api("POST", f"divisions/{division}/entrants/", {"player": player["id"]})

    def lend(self):
        event = self.home.api(
            "POST", "clubs/lantern/tournaments/", {"name": "Open", "rounds": ROUNDS, "pairing": "swiss"}
        )
        self.event, self.division = event["id"], event["divisions"][0]["id"]
        for _player in range(PLAYERS):
            self.add_player(self.home, "lantern", self.division)
        for kind in ("place", "high_win"):
            self.home.api("POST", f"tournaments/{self.event}/add-prize/", {"kind": kind, "value": "10"})
        link = self.relay.in_place_of_home(self.home.api("POST", f"tournaments/{self.event}/lend/")["link"])
        self.laptop.finish_job("borrowed-events/", {"link": link})

    def games(self, site):
        found = site.query(GAMES.format(division=self.division, plain=self.division.replace("-", "")))
        return {(number, table): game for number, table, game in found}

    def claim_through_the_web(self, number, table, scores):
        """Each player sends the scores from the link that the laptop gave them."""

        def at_home():
            status, text = self.home.fetch(f"/api/v1/divisions/{self.division}/rounds/{number}/")
            is_published = status == 200 and json.loads(text)["state"] not in ("planned", "draft")
            return is_published and json.loads(text)["pairings"]

        [pairing] = [found for found in wait_until(at_home, "the round", PATIENCE_SECONDS) if found["table"] == table]
        links = {row["player"]: row["link"] for row in rows_of(self.laptop, f"tournaments/{self.event}/entrants/")}
        for player, (score, against) in zip(pairing["players"], (scores, scores[::-1]), strict=True):
            body = {"pairing": pairing["id"], "score": score, "against": against}
            assert self.home.api("POST", links[player].replace("/p/", "links/"), body) == {"state": "forwarded"}

    def play_round(self, number):
        route = f"divisions/{self.division}/rounds/{number}/"
        self.laptop.finish_job(f"{route}pair/")
        self.laptop.api("POST", f"{route}publish/")
        games = self.games(self.laptop)
        for pairing in self.laptop.api("GET", route)["pairings"]:
            key, scores = (number, pairing["table"]), [self.dice.randrange(200, 600) for _seat in range(2)]
            if pairing["table"] == 1:
                self.laptop.api("POST", f"games/{games[key]}/moves/", {"number": 1, "move": "8F JACK"})
            if is_claimed := pairing["table"] % 2 == 0:
                self.claim_through_the_web(*key, scores)
            else:
                body = {"scores": dict(zip(pairing["players"], scores, strict=True)), "revision": 0}
                self.laptop.api("PUT", f"pairings/{pairing['id']}/result/", body)
            moves = ["8F JACK"] * (pairing["table"] == 1)
            self.acknowledged[key] = {"result": [scores], "claim": [scores] * 2 * is_claimed, "transcriptevent": moves}
            self.meet_a_fault()
        wait_until(lambda: self.laptop.api("GET", route)["state"] == "closed", "the claims", PATIENCE_SECONDS)

    def play_event(self):
        self.acknowledged = {}
        self.lend()
        for number in range(1, ROUNDS + 1):
            self.play_round(number)
            if number == 1:
                self.add_player(self.laptop, "lantern", self.division)
            if not self.planned:
                break
        self.laptop.finish_job(f"tournaments/{self.event}/finish/", {"early": True})
        if self.planned:  # So that the last copy meets one too.
            self.relay.faults.put(self.dice.choice([self.cut_before, self.cut_after, self.repeat]))
        self.laptop.finish_job(f"tournaments/{self.event}/hand-back/")
        self.check()
        self.figures.update(events=1, results=len(self.acknowledged))
        self.figures.update(claims=sum(len(game["claim"]) for game in self.acknowledged.values()))

    def stored_in(self, site):
        def column(table, name, game):
            values = [value for (value,) in site.query(f"select {name} from games_{table} where game_id = {game}")]
            return [json.loads(value) if name == "scores" and isinstance(value, str) else value for value in values]

        columns = {"result": "scores", "claim": "scores", "transcriptevent": "move"}
        return {
            key: {table: column(table, name, game) for table, name in columns.items()}
            for key, game in self.games(site).items()
        }

    def shown_by(self, site):
        log = rows_of(site, f"clubs/lantern/log/?subject=tournament:{self.event}")
        return {
            "standings": rows_of(site, f"divisions/{self.division}/standings/"),
            "prizes": [{**prize, "id": None} for prize in rows_of(site, f"divisions/{self.division}/prizes/")],
            "log": [(entry["at"], entry["actor"], entry["sentence"]) for entry in log],
        }

    def check(self):
        for site in (self.laptop, self.home):
            assert self.stored_in(site) == self.acknowledged, "a result, a claim or a move was lost or doubled"
            assert site.query("select kind, error from jobs_job where state = 'failed'") == []
        assert self.shown_by(self.laptop) == self.shown_by(self.home)
        periods = "select count(*) from ratings_period"
        assert (self.laptop.query(periods), self.home.query(periods)) == ([(0,)], [(self.figures["events"] + 1,)])
