"""The product as it is really run."""

import re
import shutil
import subprocess
import sys
import zipfile

import polib
import pytest

from tests.harness.services import is_listening, wait_until
from tests.harness.site import ROOT, Site

pytestmark = pytest.mark.site
UV = [sys.executable, "-m", "uv", "--quiet"]


def play_outside_check(checks, site):
    command = [sys.executable, "-B", checks / "play_tournament.py", site.url, site.create_director(), "lantern"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=180)
    assert done.returncode == 0, done.stderr + site.printed()


def open_round(site):
    site.create_director()
    made = site.api("POST", "clubs/lantern/tournaments/", {"name": "Open", "rounds": 1, "pairing": "swiss"})
    division = f"divisions/{made['divisions'][0]['id']}"
    for name in ("Ada", "Ben"):
        player = site.api("POST", "clubs/lantern/players/", {"name": name})["id"]
        site.api("POST", f"{division}/entrants/", {"player": player})
    site.finish_job(f"{division}/rounds/1/pair/")
    site.api("POST", f"{division}/rounds/1/publish/")
    return made["id"], f"{division}/rounds/1/", site.api("POST", f"{division}/rounds/1/start/")


def test_the_outside_check_on_a_laptop(checks, tmp_path):
    with Site(tmp_path) as site:
        play_outside_check(checks, site)


def test_the_outside_check_on_postgresql_with_a_worker(checks, tmp_path, postgres, redis):
    with Site(tmp_path, DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url, LOG_LEVEL="INFO") as site:
        site.start_worker()
        play_outside_check(checks, site)
        wait_until(lambda: site.printed("worker").count("is done") == 7, "six pairings and a rating by the worker")


def test_a_second_copy_is_refused_and_the_clock_survives_a_kill(tmp_path, migrated_site):
    with migrated_site(tmp_path) as site:
        _, route, _ = open_round(site)
        paused = site.api("POST", f"{route}clock/", {"do": "pause"})
        assert "already running" in site.run("serve", "--port", "0").stderr

        site.server.kill()
        wait_until(lambda: not is_listening(site.port), "the web process to follow its launcher")
        site.start()

        assert site.api("GET", route) == paused
        assert "welcome" not in site.printed()


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_runs_a_tournament(tmp_path, source):
    if source == "wheel":
        copy = shutil.copytree(ROOT, tmp_path / "source", ignore=shutil.ignore_patterns(".*", "*.mo", "__pycache__"))
        russian = polib.pofile(str(copy / "tilehall/locale/ru/LC_MESSAGES/django.po"))
        russian[:] = [polib.POEntry(msgid="Standings", msgstr="Таблица из сборки")]
        russian.save()
        subprocess.run([*UV, "build", "--wheel", "--out-dir", tmp_path, copy], check=True)
        [package] = tmp_path.glob("*.whl")
        carried = [name for name in zipfile.ZipFile(package).namelist() if "LC_MESSAGES" in name]
        assert sorted(carried) == [f"tilehall/locale/{code}/LC_MESSAGES/django.mo" for code in ("ru", "tr", "vi")]
    elif (ROOT / ".git").exists() and shutil.which("git"):
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this is not a git checkout, or git is not installed")
    subprocess.run([*UV, "venv", "--python", sys.executable, tmp_path / "venv"], check=True)
    subprocess.run([*UV, "pip", "install", "--python", tmp_path / "venv", package], check=True, cwd=tmp_path)
    [command] = (tmp_path / "venv").glob("*/tilehall*")

    with Site(tmp_path / "site", command=[command]) as site:
        tournament, _, opened = open_round(site)
        [pairing] = opened["pairings"]
        scores = dict(zip(pairing["players"], (412, 388), strict=True))
        site.api("PUT", f"pairings/{pairing['id']}/result/", {"scores": scores, "revision": 0})
        site.finish_job(f"tournaments/{tournament}/finish/")
        page = site.fetch(f"/tournaments/{tournament}/standings/")[1]

        assert "+24" in page
        assert "Your first club night" in site.fetch("/help/first-night/")[1]
        if source == "wheel":
            assert "Таблица из сборки" in site.fetch(f"/tournaments/{tournament}/standings/", language="ru")[1]
        assert {site.fetch(path)[0] for path in re.findall(r'"(/static/[^"]+)"', page)} == {200}
