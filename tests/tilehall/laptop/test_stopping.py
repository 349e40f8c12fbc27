"""What the owner is told about copies and letters, before and after stopping."""

import pytest
from django.utils import timezone

from clubs.models import Letter
from tilehall.backups import automatic, copies

STATUS, STOP = "/admin/site/", "/admin/site/stop/"
FAILING = "Backups cannot be made."


@pytest.fixture(autouse=True)
def small_copies(monkeypatch):
    monkeypatch.setattr(copies, "back_up_to", lambda path: path.write_bytes(b"backup"))
    monkeypatch.setattr(automatic.connection, "close", lambda: None)  # It would end the test's transaction.


@pytest.fixture
def failed_copy(owner):
    copies.folder().touch()  # A file stands where the folder should be.
    automatic.try_copying()


def test_every_page_about_backups_says_when_none_can_be_made(owner, failed_copy):
    pages = [owner.get("/admin/clubs/lantern/"), owner.get(STATUS), owner.post(STOP)]
    assert [FAILING in page.text for page in pages] == [True] * 3
    assert "Everything is saved" not in pages[-1].text


def test_the_warning_goes_with_the_next_copy(owner, failed_copy):
    copies.folder().unlink()
    automatic.try_copying()
    assert FAILING not in owner.get(STATUS).text


def test_an_empty_site_is_not_copied(db):
    automatic.try_copying()
    assert copies.copies() == []
    assert not automatic.is_behind()


def test_a_letter_that_goes_is_a_change_to_copy(owner):
    Letter.objects.create(address="ada@example.org", body="At six.")
    automatic.try_copying()
    Letter.objects.update(state="sent", closed_at=timezone.now())
    assert automatic.is_behind()


@pytest.mark.parametrize(("state", "is_said"), [("waiting", True), ("sent", False)])
def test_stopping_says_that_letters_wait(owner, state, is_said):
    Letter.objects.create(address="ada@example.org", body="At six.", state=state)
    for page in (owner.get(STATUS), owner.post(STOP)):
        assert ("only while Tilehall is running" in page.text) is is_said
