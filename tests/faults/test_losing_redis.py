"""Redis goes at the worst moment, which the random trials seldom hit: while a worker holds a message."""

import sqlite3
import time
from contextlib import closing, contextmanager

import pytest
from celery import Celery
from redis import Redis

from tests.harness.services import wait_until

pytestmark = pytest.mark.site


class Worker:
    """A real one, with room for one message."""

    def __init__(self, site, redis):
        self.site, self.redis, self.process = site, redis, site.start_worker("--without-mingle", "--without-gossip")

    def wait_until(self, holds, what):
        wait_until(lambda: holds() or self.process.poll() is not None, what, 120)
        assert self.process.poll() is None, self.site.printed("worker")

    def heartbeat(self):
        return self.site.query("select at from jobs_heartbeat")

    def takes_a_sweep(self):
        with Celery(set_as_current=False) as sender, sender.connection_for_write(self.redis.url) as broker:
            sender.send_task("jobs.sweep", ["ordinary"], queue="ordinary", connection=broker)
        with Redis.from_url(self.redis.url) as client:
            self.wait_until(lambda: not client.llen("ordinary"), "the worker to take the message")

    def ends_the_sweep(self, before):
        self.wait_until(lambda: self.heartbeat() != before, "the sweep to end")

    @contextmanager
    def held_in_a_sweep(self):
        """Gives a function that lets the sweep end."""
        before = self.heartbeat()
        with closing(sqlite3.connect(self.site.folder / "data/tilehall.sqlite3")) as database:
            database.execute("begin immediate")
            self.takes_a_sweep()
            time.sleep(0.5)  # For the message to reach the process that runs it.
            yield lambda: (database.rollback(), self.ends_the_sweep(before))

    def does_a_new_sweep(self):
        with self.held_in_a_sweep() as let_it_end:
            let_it_end()


@pytest.fixture
def worker(tmp_path, migrated_site, redis):
    site = migrated_site(tmp_path, REDIS_URL=redis.url)
    try:
        yield Worker(site, redis)
    finally:
        site.stop()


def test_a_worker_goes_on_after_redis_freezes_or_stops_during_a_task(worker, redis):
    with worker.held_in_a_sweep() as let_it_end, redis.frozen():
        let_it_end()
        time.sleep(1.5)  # Longer than the broker's timeouts.
    worker.does_a_new_sweep()

    with worker.held_in_a_sweep() as let_it_end:
        losses = worker.site.printed("worker").count("Connection to broker lost")
        redis.stop()
        worker.wait_until(lambda: worker.site.printed("worker").count("Connection to broker lost") > losses, "the loss")
        let_it_end()
    redis.start()
    worker.does_a_new_sweep()
