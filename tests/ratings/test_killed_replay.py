"""A real process is killed in the middle of a replay, and a restarted site finishes the job."""

import signal
import sqlite3
from contextlib import closing

import pytest

from tests.harness.services import wait_until

pytestmark = pytest.mark.site

DIE_MIDWAY = """
import os, signal
from clubs.models import User
from jobs.polling import run_queued
from ratings.services import rows
from tests.ratings.conftest import Season

director = User.objects.get()
season = Season(director, director.roles.get().club)
print(sorted(season.ratings().items()), flush=True)
season.correct(1)
insert = rows.insert
rows.insert = lambda *arguments: (insert(*arguments), os.kill(os.getpid(), signal.SIGKILL))
run_queued()
"""
SHOWN = """
select player.name, rating.rating from ratings_rating rating
join ratings_pool pool on pool.id = rating.pool_id and pool.replay = rating.replay
join clubs_player player on player.id = rating.player_id order by 1
"""


def test_a_killed_replay_leaves_the_old_ratings_and_finishes_after_a_restart(tmp_path, migrated_site):
    site = migrated_site(tmp_path)
    site.create_director()
    killed = site.run("shell", "--no-imports", "-c", DIE_MIDWAY)
    assert killed.returncode == -signal.SIGKILL, killed.stderr
    with closing(sqlite3.connect(tmp_path / "data/tilehall.sqlite3")) as database:
        before = database.execute(SHOWN).fetchall()
    assert str(before) == killed.stdout.strip()
    with site:
        wait_until(lambda: not site.api("GET", "clubs/lantern/pools/")["results"][0]["stale_from"], "the replay")
        after = sorted((row["name"], row["rating"]) for row in site.api("GET", "players/")["results"])
    assert len(after) == len(before) == 8
    assert after != before
