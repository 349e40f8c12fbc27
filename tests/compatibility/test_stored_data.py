"""The second promise: data stored with a release opens whole. Each release keeps a backup of the demo here."""

import json
from pathlib import Path

import pytest

from tests.harness.site import Site

pytestmark = pytest.mark.site
RELEASES = sorted(each.parent for each in Path(__file__).parent.glob("*/backup.zip"))


def as_it_was(now, then):
    """The present answer, less any fields that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: as_it_was(value, then[name]) for name, value in now.items() if name in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_it_was, now, then))
    return now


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
            for route, then in json.loads((release / "answers.json").read_text()).items():
                assert as_it_was(site.api("GET", route), then) == then, route
