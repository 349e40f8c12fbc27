import io
import json
import random
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.harness.desk import Desk
from tests.harness.services import wait_until
from tests.harness.site import Site
from tilehall.backups import copies
from tilehall.backups.layout import MANIFEST, BackupRefused
from tilehall.backups.restoring import restore_from
from tilehall.backups.writing import back_up_to
from tilehall.laptop.forms import contents_of

MAKE_CLUB = """
from rest_framework.test import APIClient
from clubs.services.accounts import appoint_director
from games.models import WordList
from tests.events import Event

director, club = appoint_director(username="ada", password=None, slug="harbour")
event = Event(director, club, 7, rounds=2, name="Кубок İstanbul")
event.play(1, 2)
event.finish()
client = APIClient()
client.force_authenticate(director)
body = {"rules": "classic", "players": [event.entrant(name).player_id for name in "AB"]}
game = client.post("/api/v1/clubs/harbour/games/", body, format="json").json()["id"]
client.post(f"/api/v1/games/{game}/moves/", {"number": 1, "move": "8F JACK"}, format="json")
WordList.objects.create(club=club, name="Bytes", packed=bytes(range(256)), size=1)
"""
SHOW_CLUB = """
import json
from rest_framework.test import APIClient
from clubs.links import Signer
from clubs.models import User
from games.models import Game, TranscriptEvent, WordList
from tournaments.models import Division

client = APIClient()
client.force_authenticate(User.objects.get(username="ada"))
def get(route):
    reply = client.get(f"/api/v1/{route}")
    assert reply.status_code == 200, route
    return reply.json()
divisions = Division.objects.filter(tournament__club__slug="harbour").order_by("pk")
games = Game.objects.filter(pk__in=TranscriptEvent.objects.values("game")).order_by("pk")
print(json.dumps({
    "standings": [get(f"divisions/{each.pk}/standings/") for each in divisions],
    "ratings": get("clubs/harbour/ratings/"),
    "transcripts": [get(f"games/{each.pk}/") for each in games],
    "log": get("clubs/harbour/log/"),
    "link": Signer().sign("entrant:1", 0),
    "bytes": list(bytes(WordList.objects.get(name="Bytes").packed)),
}))
"""
LANTERN = "(select id from clubs_club where slug = 'lantern')"
RESULTS = f"select count(*) from games_result join games_game game on game.id = game_id where club_id = {LANTERN}"
LOGGED = f"select count(*) from clubs_auditentry where action = 'result.recorded' and club_id = {LANTERN}"


def run(site, *arguments):
    done = site.run(*map(str, arguments))
    assert done.returncode == 0, done.stderr
    return done.stdout


def contents(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rows(path):
    tables = {name: data for name, data in contents(path).items() if name != MANIFEST}
    return {
        name: sorted(map(json.loads, data.splitlines()), key=lambda row: str(row[0])) for name, data in tables.items()
    }


def rewritten(path, name, change):
    members = contents(path)
    with ZipFile(changed := path.with_name("changed.zip"), "w") as archive:
        for member, data in {**members, name: change(members[name])}.items():
            archive.writestr(member, data)
    return changed


def back_up_in_mid_round(site, file):
    """Return how many results had been acknowledged when the backup began."""
    desk = Desk(site, seed=1, players=8)
    desk.start()
    wait_until(lambda: desk.taken >= 5, "results")
    before = desk.taken
    run(site, "backup", file)
    assert desk.taken > before
    desk.close()
    return before


@pytest.mark.site
def test_a_backup_made_in_mid_round_moves_to_postgresql_and_back(tmp_path, postgres, migrated_site):
    laptop, back = migrated_site(tmp_path / "laptop"), Site(tmp_path / "back")
    server = Site(tmp_path / "server", DATABASE_URL=postgres.new_database())
    first, second, third = (tmp_path / f"{number}.zip" for number in range(3))
    laptop.create_director()
    shown = json.loads(run(laptop, "shell", "--no-imports", "-c", MAKE_CLUB + SHOW_CLUB))
    assert all(shown.values())
    with laptop:
        acknowledged = back_up_in_mid_round(laptop, first)
        wait_until(lambda: list(laptop.folder.glob("data/backups/*-after-round.zip")), "the automatic copy")

    run(server, "migrate")  # As a site that was started and never used.
    run(server, "restore", first)
    run(server, "backup", second)
    assert rows(second) == rows(first)
    assert server.query(LOGGED) == server.query(RESULTS) >= [(acknowledged,)]
    assert json.loads(run(server, "shell", "--no-imports", "-c", SHOW_CLUB)) == shown

    server.token = laptop.token
    with server:
        acknowledged += back_up_in_mid_round(server, third)
    run(back, "restore", third)
    assert back.query(LOGGED) == back.query(RESULTS) >= [(acknowledged,)]
    assert json.loads(run(back, "shell", "--no-imports", "-c", SHOW_CLUB)) == shown


OLDER_SITE = """
from django.core.management import call_command
from django.db import connection
from clubs.models import User
call_command("migrate", "clubs", verbosity=0)
User.objects.create(username="early", first_name="a\\0b \\\\u0000")
User.objects.create(username="gone")
connection.cursor().execute("delete from clubs_user where username = 'gone'")
"""


@pytest.mark.site
def test_the_copy_from_before_an_upgrade_restores_in_the_later_version_or_changes_nothing(tmp_path, postgres):
    laptop, server = Site(tmp_path / "laptop"), Site(tmp_path / "server", DATABASE_URL=postgres.new_database())
    run(laptop, "shell", "--no-imports", "-c", OLDER_SITE)
    laptop.create_director()
    [copy] = laptop.folder.glob("data/backups/*-before-upgrade.zip")
    assert "tables/games.game.jsonl" not in contents(copy)

    short = rewritten(copy, "tables/clubs.user.jsonl", lambda data: b"")
    fresh = Site(tmp_path / "fresh")
    for site, tables in ((fresh, "sqlite_master"), (server, "pg_tables where schemaname = 'public'")):
        assert "should have 1 rows" in site.run("restore", short).stderr
        assert site.query(f"select count(*) from {tables}") == [(0,)]

    run(server, "restore", copy)
    assert server.query("select count(*) from games_game") == [(0,)]
    server.create_director()
    users = server.query("select id, username, first_name from clubs_user order by id")
    assert users == [(1, "early", "a\ufffdb \\u0000"), (3, "director", "")]


@pytest.fixture
def backup(event, tmp_path):
    event(4).play(1)
    back_up_to(tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def test_no_damage_goes_unnoticed(backup):
    whole, held, dice = backup.read_bytes(), contents(backup), random.Random(1)
    for _ in range(40):
        at = dice.randrange(len(whole))
        flipped = whole[:at] + bytes([whole[at] ^ dice.randrange(1, 256)]) + whole[at + 1 :]
        backup.write_bytes(dice.choice([flipped, flipped, whole[:at]]))
        with pytest.raises(BackupRefused) as refusal:
            restore_from(backup)
        assert "damaged" in str(refusal.value) or contents(backup) == held  # A zip has bytes that mean nothing.


@pytest.mark.parametrize(
    ("change", "reason"),
    [({"format": 2}, "newer"), ({"migrations": [["clubs", "9999_later"]]}, "newer"), ({}, "has data already")],
)
def test_a_newer_file_and_a_site_in_use_are_refused(backup, change, reason):
    with pytest.raises(BackupRefused, match=reason):
        restore_from(rewritten(backup, MANIFEST, lambda data: json.dumps(json.loads(data) | change)))


def test_only_the_owner_downloads_a_backup_and_it_holds_no_session(director, other_director, browse_as):
    assert browse_as(other_director).post("/admin/site/backup/").status_code == 403
    reply = browse_as(director).post("/admin/site/backup/")
    held = contents(io.BytesIO(b"".join(reply.streaming_content)))
    assert b"harbour" in held["tables/clubs.club.jsonl"]
    assert "tables/sessions.session.jsonl" not in held


def test_old_copies_make_way_but_not_those_from_before_an_upgrade(db, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    copies.folder().mkdir()
    for name in ["1999-before-upgrade.zip", *(f"{year}-after-round.zip" for year in range(1970, 2000))]:
        (copies.folder() / name).touch()
    copies.keep_copy("after-round")
    kept = copies.copies("after-round")
    assert (len(kept), kept[-1].name, len(copies.copies("before-upgrade"))) == (20, "1981-after-round.zip", 1)
    assert MANIFEST in contents(kept[0])


def zipped_again(path, *folders):
    """As a Mac's Compress does it: under the folder's name, with a hidden companion for each file."""
    with ZipFile(again := path.with_name("again.zip"), "w") as archive:
        for folder in folders:
            archive.mkdir(folder)
            for name, data in contents(path).items():
                archive.writestr(f"{folder}/{name}", data)
                archive.writestr(str(Path("__MACOSX", folder, name).with_name(f"._{Path(name).name}")), b"\0\5")
    return again


@pytest.mark.site
def test_a_backup_that_was_unpacked_and_zipped_again_restores_whole(backup, tmp_path):
    site = Site(tmp_path / "new")
    run(site, "restore", zipped_again(backup, "tilehall-2026"))
    assert site.query("select count(*) from games_result") == [(2,)]


def test_a_backup_that_was_zipped_again_is_described_in_the_list(backup):
    assert contents_of(zipped_again(backup, "tilehall-2026")).endswith("4")


def test_two_backups_in_one_zip_are_refused(backup):
    with pytest.raises(BackupRefused, match="more than one backup"):
        restore_from(zipped_again(backup, "monday", "tuesday"))
