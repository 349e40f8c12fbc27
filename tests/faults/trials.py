"""The faults of each set-up, and what must hold after them."""

import json
import random
import resource
import time
from collections import Counter, defaultdict
from contextlib import contextmanager, suppress

import psutil
import redis

from tests.harness.desk import Desk
from tests.harness.services import family_of, is_listening, kill_family, wait_until

RESULTS = """
select pairing.id, result.scores from tournaments_pairing pairing
join games_result result on result.game_id = pairing.game_id order by result.revision
"""
SEATS = """
select pairing.id, seat.score from tournaments_pairing pairing
join games_seat seat on seat.game_id = pairing.game_id where seat.score is not null order by seat.position
"""


class Trial:
    def __init__(self, site, seed, letters=None):
        self.site, self.dice, self.letters = site, random.Random(seed), letters
        self.desks = [Desk(site, f"{seed}-{number}") for number in range(2)]
        self.figures, self.next_child_kill = {}, 0

    def run(self, count):
        """Each fault in turn, in a shuffled order. Raises AssertionError if a promise is broken."""
        self.site.create_director()
        for desk in self.desks:
            desk.start()
        faults = (self.faults() * count)[:count]
        self.dice.shuffle(faults)
        try:
            for number, fault in enumerate(faults, 1):
                self.wait_for_results()
                time.sleep(self.dice.random() / 3)
                print(f"{number} {fault.__name__}", flush=True)
                if self.letters:
                    self.letters.write(self.desks[0].ask)
                fault()
            self.wait_for_results()
        finally:
            for desk in self.desks:
                desk.close()
        self.figures |= self.letters.check() if self.letters else {}
        return {"faults": count, **self.check(), **self.figures}

    def total(self, figure):
        for desk in self.desks:
            if desk.error:
                raise desk.error
        return sum(map(figure, self.desks))

    def wait_for_more(self, figure, more, what):
        before = self.total(figure)
        wait_until(lambda: self.total(figure) >= before + more, what, 120)

    def wait_for_results(self):
        self.wait_for_more(lambda desk: desk.taken, 5, "results to be taken")

    def wait_for_a_job(self):
        """So that a kill has a fair chance of landing in the middle of one."""
        deadline = time.monotonic() + 2
        while time.monotonic() < deadline and not self.site.query("select 1 from jobs_job where state = 'running'"):
            time.sleep(0.01)

    def kill_launcher_and_children(self):
        kill_family(self.site.server)
        wait_until(lambda: not is_listening(self.site.port), "the port to be free")
        self.site.start()

    def children(self, *, serving):
        spawned = [child for child in family_of(self.site.server)[1:] if "spawn_main" in " ".join(child.cmdline())]
        return [child for child in spawned if serving == any(at.status == "LISTEN" for at in child.net_connections())]

    def kill_children(self):
        """A web process and a background one, which the launcher must replace by itself."""
        time.sleep(max(self.next_child_kill - time.monotonic(), 0))
        wait_until(lambda: self.children(serving=True) and self.children(serving=False), "both kinds of process")
        victims = [self.dice.choice(self.children(serving=serving)) for serving in (True, False)]
        for victim in victims:
            victim.kill()
        wait_until(lambda: not any(victim.is_running() for victim in victims), "the launcher to notice")
        self.next_child_kill = time.monotonic() + 7  # Granian takes a second death so soon for a crash loop, and exits.

    def check(self):
        query = self.site.query
        unfinished = "select 1 from jobs_job where state in ('queued', 'running')"
        wait_until(lambda: not query(unfinished), "every job to finish", 180)
        assert query("select kind, error from jobs_job where state = 'failed'") == []
        assert query("select id from ratings_pool where stale_from is not null") == []
        assert query("select count(*) from ratings_period") == [(self.total(lambda desk: len(desk.finished)),)]

        acknowledged = {pairing: scores for desk in self.desks for pairing, scores in desk.acknowledged.items()}
        stored, standing = defaultdict(list), defaultdict(list)
        for pairing, scores in query(RESULTS):
            stored[pairing].append(json.loads(scores) if isinstance(scores, str) else scores)
        for pairing, score in query(SEATS):
            standing[pairing].append(score)
        assert stored == acknowledged, "a result was lost or doubled"
        assert standing == {pairing: scores[-1] for pairing, scores in acknowledged.items()}
        results = sum(map(len, acknowledged.values()))
        assert query("select count(*) from clubs_auditentry where action like 'result.%'") == [(results,)]

        statuses = sum((desk.statuses for desk in self.desks), Counter())
        [(jobs, again)] = query("select count(*), count(case when attempts > 1 then 1 end) from jobs_job")
        return {"results": results, "jobs": jobs, "jobs rerun": again, "503s": statuses[503], "cut off": statuses[None]}


class LaptopTrial(Trial):
    def faults(self):
        return [self.kill_everything, self.fill_disk, self.kill_children, self.fill_disk_then_kill]

    def kill_everything(self):
        if self.dice.random() < 0.5:
            self.wait_for_a_job()
        self.kill_launcher_and_children()

    def limit_files(self, size):
        # The launcher first, so that a process which it starts meanwhile has the new limit too.
        resource.prlimit(self.site.server.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
        for process in family_of(self.site.server):
            with suppress(psutil.NoSuchProcess):
                process.rlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    def refuse_writes(self):
        """The limit falls somewhere inside SQLite's log, so that a write may fail halfway."""
        self.limit_files(self.dice.randrange(1 + (self.site.folder / "data/tilehall.sqlite3-wal").stat().st_size // 2))
        self.wait_for_more(lambda desk: desk.statuses[503], 3, "writes to be refused")

    def fill_disk(self):
        self.refuse_writes()
        self.limit_files(resource.RLIM_INFINITY)

    def fill_disk_then_kill(self):
        self.refuse_writes()
        self.kill_launcher_and_children()

    def check(self):
        assert self.site.query("pragma integrity_check") == [("ok",)]
        return super().check()


class ServerTrial(Trial):
    def faults(self):
        kills = [self.kill_launcher_and_children, self.kill_children, self.kill_workers]
        return [
            *kills,
            self.stop_redis,
            self.freeze_redis,
            self.empty_redis,
            self.restart_postgres,
            self.crash_postgres,
        ]

    def kill_workers(self):
        self.wait_for_a_job()
        names = ["worker", self.dice.choice(["urgent-worker", "beat"])]
        for name in names:
            kill_family(self.site.running[name])
        for name in names:
            self.site.start_service(name)

    @contextmanager
    def results_still_taken(self):
        marks = [len(desk.answers) for desk in self.desks]
        yield
        answers = [answer for desk, mark in zip(self.desks, marks, strict=True) for answer in desk.answers[mark:]]
        taken = [seconds for status, seconds in answers if status == 200]
        self.figures["results without Redis"] = self.figures.get("results without Redis", 0) + len(taken)
        self.figures["slowest of them"] = round(max(self.figures.get("slowest of them", 0), *taken), 2)

    def go_without_redis(self):
        with self.results_still_taken():
            time.sleep(self.dice.uniform(1, 3))  # Longer than the broker's timeouts.
            self.wait_for_results()

    def stop_redis(self):
        self.site.redis.stop()
        self.go_without_redis()
        self.site.redis.start()

    def freeze_redis(self):
        with self.site.redis.frozen():
            self.go_without_redis()

    def empty_redis(self):
        with redis.Redis.from_url(self.site.redis.url) as client:
            client.flushall()

    def restart_postgres(self, mode="fast"):
        self.site.postgres.stop(mode)
        time.sleep(self.dice.random())
        self.site.postgres.start()

    def crash_postgres(self):
        self.restart_postgres("immediate")

    def check(self):
        figures = super().check()
        # Nothing restarts a worker that gave up on Redis, so each must have come back by itself.
        for name, process in self.site.running.items():
            assert process.poll() is None, f"{name} has ended:\n{self.site.printed(name)}"
        self.site.wait_until_healthy("beat")
        return figures
