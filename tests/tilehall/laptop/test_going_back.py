"""Going back to a backup, by choice or because the database is lost."""

import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from clubs.privacy.services import erase_person
from clubs.services.accounts import invite_founder
from clubs.services.visitors import add_member
from tests.harness.site import Site
from tilehall.backups.restoring import Since
from tilehall.backups.second_folder import choose_folder, second_folder
from tilehall.backups.writing import back_up_to
from tilehall.laptop import setting_aside
from tilehall.laptop.forms import label_for
from tilehall.laptop.running import stop_file

STOP = "/admin/site/stop/"
BACKUP = "backups/2026-01-01-000000-latest.zip"


@pytest.fixture
def database(settings):
    (settings.DATA_FOLDER / "backups").mkdir()
    (settings.DATA_FOLDER / BACKUP).write_bytes(b"backup")
    path = settings.DATA_FOLDER / "tilehall.sqlite3"
    with closing(sqlite3.connect(path)) as opened:
        opened.executescript("PRAGMA journal_mode=WAL; CREATE TABLE games (score)")
    return path


def test_a_sound_database_stays(database):
    assert setting_aside.set_aside_if_due() is None
    assert database.exists()


def test_a_first_start_sets_nothing_aside():
    assert setting_aside.set_aside_if_due() is None


@pytest.mark.parametrize("kept", [0, 100, 4096], ids=["header", "schema", "table"])
def test_a_damaged_database_is_set_aside_whole_with_its_backups(database, kept):
    damaged = database.read_bytes()[:kept].ljust(database.stat().st_size, b"\0")
    database.write_bytes(damaged)
    place = setting_aside.set_aside_if_due()
    assert (place / database.name).read_bytes() == damaged
    assert setting_aside.backups_set_aside() == [place / BACKUP]
    assert setting_aside.set_aside_if_due() is None


def test_the_backups_of_a_database_that_has_gone_are_offered(db, database, client):
    database.unlink()
    place, key = setting_aside.set_aside_if_due(), invite_founder()
    assert "Its backups are still here." in client.get(reverse("welcome", args=[key])).text
    assert str(place / BACKUP) in client.get(reverse("restore", args=[key])).text


def test_going_back_asks_first(owner, database, monkeypatch):
    monkeypatch.setattr(setting_aside, "is_possible", lambda: True)  # The tests may be running on PostgreSQL.
    assert "Before you go on" in owner.post(STOP, {"go_back": ""}).text
    assert not stop_file().exists()
    assert setting_aside.set_aside_if_due() is None
    owner.post(STOP, {"go_back": "", "answer": "yes"})
    assert (setting_aside.set_aside_if_due() / database.name).exists()


@pytest.mark.site
def test_a_restore_holds_the_letters_that_were_waiting(tmp_path, migrated_site):
    write = """
from clubs.models import Letter
for state in ("sent", "waiting"):
    Letter.objects.create(address="ada@example.org", subject="News", body="At six.", state=state)
"""
    lost, new, file = migrated_site(tmp_path / "lost"), Site(tmp_path / "new"), str(tmp_path / "site.zip")
    for site, *command in [(lost, "shell", "-c", write), (lost, "backup", file), (new, "restore", file)]:
        done = site.run(*command)
        assert done.returncode == 0, done.stderr
    letters = new.query("select state, reason, body from clubs_letter order by id")
    assert letters == [("sent", "", "At six."), ("failed", "restored", "At six.")]


def test_a_backup_is_offered_by_its_age(db, database, client):
    yesterday = timezone.now() - timedelta(hours=26)
    (database.parent / f"backups/{yesterday:%Y-%m-%d-%H%M%S}-latest.zip").touch()
    database.unlink()
    setting_aside.set_aside_if_due()
    assert "Age: 1\xa0day, 2\xa0hours" in client.get(reverse("restore", args=[invite_founder()])).text


def test_a_backup_is_offered_with_its_club_and_its_number_of_members(club, database):
    back_up_to(database.parent / BACKUP)
    assert f"{club.name} · Members: 0" in label_for(database.parent / BACKUP)


def test_an_erased_member_is_not_counted_in_a_backup(club, director, database):
    erased, _kept = (add_member(actor=director, club=club, name=name)[0] for name in ("Ada Quill", "Ben Marrow"))
    erase_person(actor=director, club=club, player=erased)
    back_up_to(database.parent / BACKUP)
    assert "Members: 1<" in label_for(database.parent / BACKUP)


def test_going_back_with_the_stick_out_promises_no_copy_at_the_next_start(owner, database, monkeypatch, tmp_path):
    monkeypatch.setattr(setting_aside, "is_possible", lambda: True)
    (tmp_path / "stick").mkdir()
    choose_folder(str(tmp_path / "stick"))
    (tmp_path / "stick").rename(tmp_path / "away")
    page = owner.post(STOP, {"go_back": "", "answer": "yes"}).text
    assert "Plug it in before you restore" in page
    assert "To copy them" not in page


def test_a_restore_is_given_the_later_backups_for_their_mail(db, database, client, monkeypatch):
    database.unlink()
    backup, given = setting_aside.set_aside_if_due() / BACKUP, []
    monkeypatch.setattr(
        "tilehall.laptop.welcome.restore_from", lambda path, others: given.extend(others) or Since([], [])
    )
    client.post(reverse("restore", args=[invite_founder()]), {"found": backup})
    assert given == [backup]


@pytest.fixture
def go_back(db, database, client, monkeypatch):
    """Return the page that follows. A restore needs a database of its own, so it is left out."""

    def restore(readdressed=(), erased=()):
        database.unlink()
        backup = setting_aside.set_aside_if_due() / BACKUP
        monkeypatch.setattr("tilehall.laptop.welcome.restore_from", lambda path, others: Since(readdressed, erased))
        return client.post(reverse("restore", args=[invite_founder()]), {"found": backup}, follow=True).text

    return restore


def test_going_back_names_those_who_were_erased_since(go_back):
    assert "Erase them again: Ben Marrow." in go_back(erased=["Ben Marrow"])


def test_going_back_names_the_addresses_that_it_took_back(go_back):
    assert "Ada Quill (ada@example.org)" in go_back(["Ada Quill (ada@example.org)"])


def test_copies_still_go_to_the_stick_after_going_back(go_back, tmp_path_factory):
    choose_folder(str(stick := tmp_path_factory.mktemp("stick")))
    assert "no USB stick" not in go_back()
    assert second_folder().path.parent == stick


def test_going_back_while_the_stick_is_out_says_to_choose_it_again(go_back, tmp_path_factory):
    choose_folder(str(stick := tmp_path_factory.mktemp("stick")))
    stick.rename(stick.with_name(f"{stick.name}-out"))
    assert "no USB stick" in go_back()
