"""A script stands in for the system's own helper, so no test keeps the computer that runs it awake."""

import os
import sys
import time

import pytest
from django.db.models import F
from django.utils import timezone

from tests.harness.services import wait_until
from tilehall.backups.changes import stamp_file
from tilehall.laptop.awake import Vigil
from tournaments.models import Tournament

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows is asked directly, with no helper")
HOUR = 3600


@pytest.fixture(autouse=True)
def held(tmp_path, monkeypatch):
    """A file that exists while the helper's command runs."""
    for name in ("systemd-inhibit", "caffeinate"):
        helper = tmp_path / name
        helper.write_text(f'#!/bin/sh\nfor last; do :; done\ntouch "{tmp_path}/held"\n$last\nrm "{tmp_path}/held"\n')
        helper.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    return tmp_path / "held"


@pytest.fixture
def vigil(db):
    vigil = Vigil()
    vigil.look(0)
    yield vigil
    vigil.block.let_go()


@pytest.fixture
def night(club):
    return club.nights.create(played_on=club.today())


def test_a_laptop_stays_awake_until_the_night_is_closed(vigil, night, club, held):
    vigil.look(1)
    wait_until(held.exists, "the helper")
    club.nights.update(closed_at=timezone.now())
    vigil.look(2)
    assert not held.exists()


def test_a_night_that_was_never_closed_lets_go_three_hours_after_its_last_change(vigil, night, club):
    vigil.look(0)
    club.nights.update(version=F("version") + 1)
    vigil.look(2 * HOUR)
    vigil.look(4 * HOUR)
    assert vigil.block.is_held
    vigil.look(5 * HOUR)
    assert not vigil.block.is_held


@pytest.mark.parametrize(("hours", "is_held"), [(1, True), (24 * 7, False)])
def test_after_a_restart_only_a_recent_night_keeps_it_awake(night, hours, is_held):
    stamp_file().touch()
    vigil = Vigil()
    vigil.look(time.time() + hours * HOUR)
    assert vigil.block.is_held == is_held
    vigil.block.let_go()


@pytest.mark.parametrize(("facts", "is_held"), [({}, True), ({"kind": "league"}, False)])
def test_an_open_round_keeps_it_awake_unless_it_is_a_leagues(vigil, event, facts, is_held):
    tournament = event(2, rounds=1)
    vigil.look(1)
    assert not vigil.block.is_held
    tournament.open(1)
    Tournament.objects.update(**facts)
    vigil.look(2)
    assert vigil.block.is_held == is_held
