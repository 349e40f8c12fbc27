"""A club's data outlives the Microsoft Store's Python, whose folders are laid out here as Windows has them."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest
from filelock import FileLock

from tilehall.windows_data import DATABASE, JOURNAL, clubs_in, site_folder, sites_in

STORE = "Packages/PythonSoftwareFoundation.Python.3.{}_qbz5n2kfra8p0/LocalCache/Local/tilehall"


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setattr("tilehall.laptop.other_sites.windows_home", lambda: tmp_path / "Tilehall data")
    return tmp_path / "Tilehall data"


@pytest.fixture
def app_data(tmp_path):
    return tmp_path / "AppData/Local"


def make_site(folder, club, day=1):
    folder.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(folder / DATABASE)) as database, database:
        database.execute("CREATE TABLE clubs_club (name)")
        database.executemany("INSERT INTO clubs_club VALUES (?)", [[club]] if club else [])
    os.utime(folder / DATABASE, (day * 86400, day * 86400))
    return folder


def test_a_new_site_is_kept_outside_app_data(home, app_data):
    assert site_folder(home, app_data) == site_folder(home, app_data) == home / "site-1"


@pytest.mark.parametrize("place", [STORE.format(12), "tilehall"])
def test_data_that_is_there_already_survives_uninstalling_its_python(home, app_data, place):
    make_site(app_data / place, "Lantern")
    site_folder(home, app_data)
    shutil.rmtree(app_data)
    assert clubs_in(site_folder(home, app_data)) == ["Lantern"]


def test_of_several_sites_all_are_kept_and_the_latest_club_opens(home, app_data):
    make_site(app_data / STORE.format(11), "Old", day=1)
    make_site(app_data / STORE.format(12), "Lantern", day=2)
    make_site(app_data / "tilehall", None, day=3)
    assert clubs_in(site_folder(home, app_data)) == ["Lantern"]
    assert [clubs_in(site) for site in sites_in(home)] == [["Old"], ["Lantern"], []]


def test_data_that_turns_up_later_does_not_take_the_place_of_the_club_in_use(home, app_data):
    make_site(site_folder(home, app_data), "Lantern", day=1)
    make_site(app_data / "tilehall", "Other", day=2)
    assert clubs_in(site_folder(home, app_data)) == ["Lantern"]


def test_a_site_that_an_older_tilehall_is_serving_moves_only_once_that_has_stopped(home, app_data):
    old = make_site(app_data / "tilehall", "Lantern")
    with FileLock(old / "serve.lock"):
        assert site_folder(home, app_data) == old
    assert site_folder(home, app_data) == home / "site-1"


def test_changes_that_were_redirected_apart_from_their_database_are_kept(home, app_data, tmp_path):
    whole, part = make_site(tmp_path / "whole", None), app_data / STORE.format(12)
    for folder in (part, app_data / "tilehall"):
        folder.mkdir(parents=True)
    with closing(sqlite3.connect(whole / DATABASE, isolation_level=None)) as database:
        database.executescript("PRAGMA journal_mode=WAL; INSERT INTO clubs_club VALUES ('Lantern')")
        shutil.copy(whole / DATABASE, app_data / "tilehall")
        shutil.copy(whole / JOURNAL, part)
    assert clubs_in(site_folder(home, app_data)) == ["Lantern"]


def test_the_owner_is_told_of_another_site_and_can_open_it_next(home, app_data, owner, settings):
    make_site(app_data / STORE.format(12), "Harbour", day=1)
    make_site(app_data / "tilehall", "Lantern", day=2)
    settings.DATA_FOLDER = site_folder(home, app_data)
    assert "another time that Tilehall was set up" in owner.get("/admin/clubs/lantern/").text
    assert "start it again to open" in owner.post("/admin/site/open-next/", {"site": "site-1"}, follow=True).text
    assert clubs_in(site_folder(home, app_data)) == ["Harbour"]
