import pytest

from tilehall.backups import copies, second_folder

CHOOSE = "/admin/site/second-folder/"


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick"


def make_copy(second):
    copies.folder().mkdir(exist_ok=True)
    (copies.folder() / f"2026-01-01-00000{second}-latest.zip").write_bytes(b"backup")
    second_folder.catch_up()


def names_on(stick):
    return sorted(file.name[16] for file in stick.glob("*/*"))


def test_copies_go_to_the_stick_and_old_ones_leave_it(owner, stick):
    make_copy(1)
    owner.post(CHOOSE, {"folder": f'"{stick}"'})
    assert names_on(stick) == ["1"]
    make_copy(2)
    make_copy(3)
    assert names_on(stick) == ["2", "3"]


def test_a_stick_that_is_out_is_missed_and_catches_up(owner, club, stick):
    owner.post(CHOOSE, {"folder": stick})
    away = stick.rename(stick.with_name("away"))
    make_copy(1)
    assert not stick.exists()
    assert "Plug its USB stick in." in owner.get(f"/admin/clubs/{club.slug}/").text
    away.rename(stick)
    second_folder.catch_up()
    assert names_on(stick) == ["1"]


def test_another_laptop_leaves_the_first_ones_copies(owner, stick, settings):
    make_copy(1)
    second_folder.choose_folder(str(stick))
    settings.SECRET_KEY = "another laptop's"
    second_folder.choose_folder(str(stick))
    make_copy(2)
    make_copy(3)
    assert names_on(stick) == ["1", "2", "3"]


@pytest.mark.parametrize("typed", ["nowhere", "/no/such/folder"])
def test_a_folder_that_is_not_there_is_refused(owner, typed):
    assert "There is no such folder." in owner.post(CHOOSE, {"folder": typed}, follow=True).text
    assert second_folder.chosen_folder() is None


def test_a_stick_that_comes_back_under_another_letter_gets_the_copies(stick, monkeypatch):
    (stick / "Club").mkdir()
    second_folder.choose_folder(str(stick / "Club"))
    moved = stick.rename(stick.with_name("F"))
    monkeypatch.setattr(second_folder, "drives", lambda: [moved])
    make_copy(1)
    assert names_on(moved / "Club") == ["1"]
    assert len(second_folder.backups_on_drives()) == 1


def test_another_user_can_read_the_folder_on_a_stick(stick):
    second_folder.choose_folder(str(stick))
    assert second_folder.chosen_folder().stat().st_mode == stick.stat().st_mode


def test_a_private_folder_that_is_on_a_stick_already_is_opened(stick, monkeypatch):
    monkeypatch.setattr(second_folder, "drives", lambda: [stick])
    second_folder.choose_folder(str(stick))
    second_folder.chosen_folder().chmod(0o700)
    make_copy(1)
    assert second_folder.chosen_folder().stat().st_mode & 0o777 == 0o755


def test_the_last_page_says_when_the_stick_is_out(owner, stick):
    second_folder.choose_folder(str(stick))
    stick.rename(stick.with_name("away"))
    page = owner.post("/admin/site/stop/").text
    assert "on this laptop only" in page
    assert "Everything is saved" not in page


def test_the_home_page_says_when_the_stick_is_full(owner, stick, monkeypatch):
    def fail(source, file):
        raise OSError(28, "No space left on device")

    second_folder.choose_folder(str(stick))
    monkeypatch.setattr(second_folder, "copy_whole", fail)
    make_copy(1)
    assert "See that it is not full." in owner.get("/admin/clubs/lantern/").text


def test_a_stick_that_has_just_come_back_is_not_called_full(owner, club, stick):
    second_folder.choose_folder(str(stick))
    away = stick.rename(stick.with_name("away"))
    make_copy(1)
    away.rename(stick)
    assert "See that it is not full." not in owner.get("/admin/clubs/lantern/").text
    assert "out or full" not in owner.post("/admin/site/stop/").text


def test_the_data_folder_is_no_second_folder(owner, settings):
    assert "would be lost with it" in owner.post(CHOOSE, {"folder": settings.DATA_FOLDER}, follow=True).text
    assert second_folder.chosen_folder() is None
