"""A real site, as a volunteer starts, opens and stops it."""

import json
import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import urllib.request
from contextlib import closing
from zipfile import ZipFile

import pytest

from tests.harness.services import family_of, free_port, wait_until
from tests.harness.site import ROOT
from tilehall.laptop import running
from tilehall.serving.launcher import PhonesServer

pytestmark = [pytest.mark.site, pytest.mark.skipif(sys.platform != "linux", reason="it uses Linux's loopback")]


def answers_phones(port):
    """All of 127.x is this computer, so this address stands in for the venue's network."""
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.2", port)) == 0


def test_the_phones_server_follows_the_switch():
    phones = PhonesServer(port := free_port(), workers=1)
    try:
        phones.follow("127.0.0.2")
        wait_until(lambda: answers_phones(port), "the phones' server")
    finally:
        phones.follow(None)
    wait_until(lambda: not answers_phones(port), "the phones' server to end")


def test_the_stop_button_ends_the_site_after_a_last_copy(tmp_path, migrated_site):
    with migrated_site(tmp_path) as site:
        site.create_director()
        (tmp_path / "data/stop").touch()
        assert site.server.wait(60) == 0
        assert site.printed().endswith("Tilehall has stopped.\n")
        [(last_entry,)] = site.query("select max(id) from clubs_auditentry")
        with ZipFile(max((tmp_path / "data/backups").glob("*.zip"))) as newest:
            assert json.loads(newest.read("tilehall.json"))["tables"]["clubs.auditentry"]["last_id"] == last_entry


def test_closing_the_window_ends_the_site_after_a_last_copy(tmp_path, migrated_site):
    site = migrated_site(tmp_path, BROWSER="true")
    site.options = ["--open"]
    with site:
        for process in family_of(site.server):
            process.send_signal(signal.SIGHUP)
        assert site.server.wait(60) == 0
        assert (tmp_path / "data/backups/.copied").exists()


def test_a_second_start_does_not_open_a_site_that_is_stopping(settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    running.note_running(site := running.Running("http://127.0.0.1:8000", ""))
    assert running.running_site() == site
    running.stop_file().touch()
    assert running.running_site() is None


def test_a_database_of_a_later_version_is_refused_in_one_line(tmp_path, migrated_site):
    site = migrated_site(tmp_path)
    with closing(sqlite3.connect(tmp_path / "data/tilehall.sqlite3")) as database, database:
        database.execute("insert into django_migrations (app, name, applied) values ('clubs', '9999', '2030-01-01')")
    done = site.run("serve", "--port", str(site.port))
    assert done.returncode == 1
    assert done.stderr == "A newer Tilehall has used this database. Run that one, or restore an earlier backup.\n"


def test_the_launcher_loads_no_models():
    script = "import sys, tilehall.cli.serve, tilehall.settings; sys.exit('django.db.models' in sys.modules)"
    assert subprocess.call([sys.executable, "-c", script], cwd=ROOT) == 0


def test_a_second_start_opens_the_running_site_and_ctrl_c_ends_it(tmp_path, migrated_site):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" >> {opened}\n')
    browser.chmod(0o700)
    with migrated_site(tmp_path, BROWSER=str(browser)) as site:
        assert not opened.exists()
        assert site.run("serve", "--open").returncode == 0
        assert opened.read_text().split() == [site.welcome_link]
        site.create_director()
        site.run("serve", "--open")
        link = opened.read_text().split()[-1]
        visitor = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor())
        assert re.search(r"/admin/login/", visitor.open(link).url)
        assert "New password" in visitor.open(f"{site.url}/forgotten/").read().decode()

        assert not answers_phones(site.port)
        site.server.send_signal(signal.SIGINT)
        assert site.server.wait(30) == 0


def test_with_no_python_the_launcher_says_what_to_get(tmp_path):
    launcher = shutil.copy(ROOT / "Start Tilehall.sh", tmp_path)
    done = subprocess.run(
        [launcher], env={"PATH": str(tmp_path)}, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout.splitlines()[0]) == (1, "Tilehall needs Python 3.11 or newer, which is free.")
