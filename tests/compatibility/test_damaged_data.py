"""A release's database could hold rows that today's constraints refuse. The upgrade must not fail on them."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.harness.site import Site

pytestmark = pytest.mark.site
DAMAGE = """
    UPDATE tournaments_pairing SET second_id = first_id WHERE id = (SELECT max(id) FROM tournaments_pairing);
    UPDATE tournaments_pairing SET "table" = 1 WHERE round_id = (SELECT min(round_id) FROM tournaments_pairing);
    UPDATE games_seat SET score = 999 WHERE id = (SELECT min(id) FROM games_seat);
"""


def test_the_upgrade_repairs_what_it_can_and_checkdata_reports_the_rest(tmp_path):
    shutil.unpack_archive(Path(__file__).parent / "0.2.0/mid-round-data.zip", tmp_path / "data")
    with closing(sqlite3.connect(tmp_path / "data/tilehall.sqlite3")) as database:
        database.executescript(DAMAGE)
    site = Site(tmp_path)
    results = site.query("SELECT * FROM games_result")
    assert "Start Tilehall once" in site.run("checkdata").stderr

    site.run("migrate").check_returncode()

    told = site.query("SELECT action FROM clubs_auditentry WHERE action LIKE 'upgrade.%' ORDER BY id")
    assert told == [("upgrade.game_set_aside",), ("upgrade.table_moved",)]
    assert site.query("SELECT * FROM games_result") == results
    checked = site.run("checkdata", "--json")
    breaches = [json.loads(line) for line in checked.stdout.splitlines()]
    assert checked.returncode == 1
    assert {"check": "seats_agree_with_the_result", "subject": "game:1"}.items() <= breaches[-1].items()
