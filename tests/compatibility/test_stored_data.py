"""The second promise: data stored with a release opens whole. Each release keeps a backup of the demo here."""

import json
import shutil
from pathlib import Path

import pytest

from tests.harness.site import Site

pytestmark = pytest.mark.site
RELEASES = sorted(backup.parent for backup in Path(__file__).parent.glob("*/backup.zip"))


def as_it_was(now, then):
    """The present answer, less any fields that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: as_it_was(value, then[name]) for name, value in now.items() if name in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_it_was, now, then))
    return now


def assert_data_is_sound(site):
    checked = site.run("checkdata", "--json")
    assert (checked.returncode, checked.stdout) == (0, "")


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_every_releases_backup_restores_to_the_same_answers(request, tmp_path, database):
    assert RELEASES
    for release in RELEASES:
        url = request.getfixturevalue("postgres").new_database() if database == "postgresql" else ""
        site = Site(tmp_path / release.name, DATABASE_URL=url)
        restored = site.run("restore", release / "backup.zip")
        assert restored.returncode == 0, restored.stderr
        with site:
            site.create_director("demo", "lantern-street")
            answers = json.loads((release / "answers.json").read_text())
            # Ratings are derived, and an upgrade may rate a pool again. The games behind them must all be there.
            for player in answers["players/"]["results"]:
                del player["rating"]
            for route, then in answers.items():
                assert as_it_was(site.api("GET", route), then) == then, route
            assert_data_is_sound(site)


def opened_mid_round(request, release, folder, kept_as):
    """An invented event of two divisions in round 2, with its clock paused, a result in each and a penalty."""
    url = request.getfixturevalue("postgres").new_database() if kept_as == "backup on postgresql" else ""
    site = Site(folder, DATABASE_URL=url)
    if kept_as == "database":
        shutil.unpack_archive(release / "mid-round-data.zip", folder / "data")
    else:
        site.run("restore", release / "mid-round-backup.zip").check_returncode()
    return site


@pytest.mark.parametrize("kept_as", ["database", "backup", "backup on postgresql"])
@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_an_event_in_mid_round_goes_on_with_its_clock_links_and_undo(request, tmp_path, release, kept_as):
    then = json.loads((release / "mid-round.json").read_text())
    first, second = (f"divisions/{division}/" for division in then["divisions"])
    with opened_mid_round(request, release, tmp_path, kept_as) as site:
        site.token = then["token"]
        share_a_clock = isinstance(then["seconds_left"], int)  # In 0.1.0 a round's divisions always did.
        for division in then["divisions"]:
            round_ = site.api("GET", f"divisions/{division}/rounds/2/")
            left = then["seconds_left"] if share_a_clock else then["seconds_left"][division]
            assert (round_["seconds_left"], round_["paused"]) == (left, True)
        site.api("POST", f"{first}rounds/2/clock/", {"do": "resume"})
        paused = [site.api("GET", f"{division}rounds/2/")["paused"] for division in (first, second)]
        assert paused == [False, not share_a_clock]

        penalty, result = then["undoable"]
        site.api("POST", f"log/{penalty}/undo/")
        assert sum(row["spread"] for row in site.api("GET", f"{first}standings/")["results"]) == 0
        site.api("POST", f"log/{result}/undo/")
        assert [pairing["scores"] for pairing in site.api("GET", f"{second}rounds/2/")["pairings"]] == [None, None]

        pairing = site.api("GET", f"{first}rounds/2/")["pairings"][1]
        for player, (score, against) in zip(pairing["players"], [(400, 300), (300, 400)], strict=True):
            link = then["links"][player].replace("/p/", "links/")
            site.api("POST", link, {"pairing": pairing["id"], "score": score, "against": against})
        site.finish_job(f"{first}rounds/3/pair/")
        assert len(site.api("POST", f"{first}rounds/3/publish/")["pairings"]) == 2
        assert_data_is_sound(site)
