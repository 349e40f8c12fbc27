"""Keep this version's fixtures, once, when it is released: `python -m tests.compatibility`."""

import json
import os
import re
import tempfile
import tomllib
from pathlib import Path

import django

from tests.compatibility.commands import commands
from tests.compatibility.mid_round import keep_mid_round
from tests.compatibility.mid_season import keep_mid_season
from tests.harness.site import ROOT, Site

CLUB = "clubs/lantern-street"


def answers_of(site):
    """What the demo's stored data says. Nothing here depends on the day it is asked."""
    site.create_director("demo", "lantern-street")
    routes = ["players/", f"{CLUB}/season/"]
    for tournament in sorted(set(re.findall(r"/tournaments/([0-9a-f-]{36})/", site.fetch(f"/{CLUB}/")[1])))[:3]:
        routes += [f"tournaments/{tournament}/", f"tournaments/{tournament}/entrants/"]
        for division in site.api("GET", f"tournaments/{tournament}/")["divisions"]:
            routes += [f"divisions/{division['id']}/{page}/" for page in ("standings", "rounds/1")]
    association = site.fetch("/associations/lantern-street/")[1]
    routes += [
        f"series/{series}/standings/" for series in sorted(set(re.findall(r"/series/([0-9a-f-]{36})/", association)))
    ]
    routes += [
        f"games/{game}/" for game in sorted(set(re.findall(r'"/games/(\d+)/"', site.fetch(f"/{CLUB}/games/")[1])))
    ]
    return {route: site.api("GET", route) for route in routes}


def main():
    release = Path(__file__).parent / tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    release.mkdir()  # A release's fixtures are never made again.
    with tempfile.TemporaryDirectory() as folder, Site(folder, "--demo") as site:
        site.environment["TILEHALL_DATA"] += "/demo"
        (release / "answers.json").write_text(json.dumps(answers_of(site), ensure_ascii=False) + "\n")
        site.run("backup", release / "backup.zip").check_returncode()
        schema = json.loads(site.fetch("/api/v1/schema/?format=json")[1])
        (release / "openapi.json").write_text(json.dumps(schema, ensure_ascii=False) + "\n")
    with tempfile.TemporaryDirectory() as folder:
        keep_mid_round(release, Path(folder))
        keep_mid_season(release, Path(folder))
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    (release / "commands.json").write_text(json.dumps(commands()) + "\n")


main()
