"""The copies that a site keeps by itself."""

from pathlib import Path
from zipfile import ZipFile

import pytest

from tilehall.backups import copies
from tilehall.backups.automatic import copy_if_changed


@pytest.fixture(autouse=True)
def own_folder(settings, tmp_path):
    settings.DATA_FOLDER = tmp_path


def kept():
    return sorted(copy.stem.split("-", 4)[-1] for copy in copies.folder().glob("*.zip"))


def newest_table(name):
    with ZipFile(max(copies.folder().glob("*.zip"), key=lambda copy: copy.stat().st_mtime_ns)) as copy:
        return copy.read(f"tables/{name}.jsonl").decode()


def test_a_correction_after_the_last_round_is_in_the_newest_copy(event):
    open_ = event(2, rounds=1)
    open_.play(1)
    copy_if_changed()
    open_.report(1, A=401, B=399, reason="Recounted")
    copy_if_changed()
    assert kept() == ["after-round", "daily"]
    assert "Recounted" in newest_table("games.result")


def test_a_move_is_in_the_newest_copy_though_it_is_not_logged(event, director, api_as):
    open_, api = event(2), api_as(director)
    body = {"rules": "classic", "players": [open_.entrant(name).player_id for name in "AB"]}
    game = api.post("/api/v1/clubs/lantern/games/", body).json()["id"]
    copy_if_changed()
    api.post(f"/api/v1/games/{game}/moves/", {"number": 1, "move": "8F JACK"})
    copy_if_changed()
    assert kept() == ["daily", "latest"]


def test_a_copy_that_cannot_be_deleted_does_not_cause_more_copies(event, monkeypatch):
    event(2).play(1)
    copies.folder().mkdir()
    for year in range(1970, 1990):
        (copies.folder() / f"{year}-01-01-000000-after-round.zip").touch()
    unlink = Path.unlink

    def refuse_copies(path, **options):
        if path.suffix == ".zip":
            raise PermissionError("The file is open in another program.")
        unlink(path, **options)

    monkeypatch.setattr(Path, "unlink", refuse_copies)
    copy_if_changed()
    monkeypatch.setattr("tilehall.backups.automatic.keep_copy", lambda occasion: pytest.fail("It was copied again."))
    copy_if_changed()
    assert kept() == ["after-round"] * 21


def names_left_after(*names):
    copies.folder().mkdir()
    for name in names:
        (copy := copies.folder() / f"{name}.zip").touch()
        copies.drop_stale(copy, name.split("-", 4)[-1])
    return [copy.stem for copy in reversed(copies.copies())]


@pytest.mark.parametrize("evening", ["2026-03-01-21", "2026-03-02-02"], ids=["in London", "in New York"])
def test_the_last_copy_of_an_evening_outlasts_the_next_days_changes(evening):
    today = ["2026-03-02-150000-daily", *(f"2026-03-02-{hour}{ten}500-latest" for hour in (15, 16) for ten in range(6))]
    left = names_left_after(f"{evening}0000-latest", f"{evening}3000-latest", *today)
    assert left == [f"{evening}3000-latest", today[0], today[1], *today[-10:]]


def test_the_last_copies_of_only_fourteen_evenings_are_kept():
    evenings = [f"2026-03-{day}-210000-latest" for day in range(10, 30)]
    assert names_left_after(*evenings) == evenings[-15:]


def test_an_evenings_copies_thin_out_so_that_one_is_from_just_before_a_mistake():
    every_half_minute = [
        f"{hour}{minute:02}{second}" for hour in (18, 19, 20) for minute in range(60) for second in (10, 40)
    ]
    left = names_left_after(*(f"2026-03-01-{time}-latest" for time in every_half_minute))
    quarters = ["191440", "192940", "194440", "195940", "201440", "202940", "204440"]
    minutes = [f"205{minute}40" for minute in range(9)]
    assert [name.split("-")[3] for name in left] == [*quarters, *minutes, "205910", "205940"]
