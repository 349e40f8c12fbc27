"""A laptop's mail: while it lets no phone in, and after its club has moved to another."""

import pytest

from clubs.mail.bulk import write_to
from clubs.mail.outbox import Recipient
from clubs.models import Letter
from clubs.services.member_links import send_links
from jobs.models import Job
from tests.clubs.mail.conftest import ADA, BEN, OUTBOX, after_the_pause, states
from tilehall.backups import copies
from tilehall.backups.second_folder import choose_folder, second_folder
from tilehall.laptop import setting_aside
from web.refusals import Conflict

MOVE, STOP, HOME = "/admin/site/move/", "/admin/site/stop/", "/admin/clubs/lantern/"
MOVED = "moved to another laptop"


@pytest.fixture(autouse=True)
def laptop(smtp, settings, tmp_path):
    settings.ON_LAPTOP, settings.DATA_FOLDER = True, tmp_path
    settings.SITE_URL, settings.SERVED_AT = "", "http://127.0.0.1:8000"


@pytest.fixture
def owner(director, club, browse_as):
    director.is_superuser = True
    director.save()
    return browse_as(director)


@pytest.fixture
def letters_wait(smtp, write):
    greeting, smtp.greeting = smtp.greeting, "421 Closed"
    write()
    smtp.greeting = greeting


def test_news_holds_no_link_that_only_the_laptop_can_open(smtp, write):
    write()
    [text] = smtp.texts_to(ADA)
    assert "reply and say so" in text
    assert "127.0.0.1" not in text


def test_a_members_link_is_not_sent_while_only_the_laptop_can_open_it(director, club, players):
    with pytest.raises(Conflict, match="Let phones in"):
        send_links(actor=director, club=club, members=club.memberships.all())
    assert states() == []


def test_going_back_does_not_promise_to_keep_waiting_letters(owner, letters_wait, monkeypatch):
    monkeypatch.setattr(setting_aside, "is_possible", lambda: True)
    assert "written after the backup that you choose will not be sent" in owner.post(STOP, {"go_back": ""}).text
    assert "They are kept" not in owner.post(STOP, {"go_back": "", "answer": "yes"}).text


def test_after_a_move_the_old_laptop_sends_nothing_and_says_why(owner, letters_wait, smtp):
    owner.post(MOVE, {"step": "move"})
    after_the_pause()
    assert (smtp.texts_to(ADA), states()) == ([], ["waiting", "waiting"])
    assert not Job.objects.filter(state=Job.State.QUEUED).exists()
    assert [MOVED in owner.get(page).text for page in (HOME, OUTBOX, "/admin/site/")] == [True] * 3
    assert "go only while Tilehall is running" not in owner.post(STOP).text


def test_after_a_move_nothing_is_written_or_sent_again_from_a_stale_page(owner, letters_wait, director, club):
    owner.post(MOVE, {"step": "move"})
    assert "on their way" not in owner.post(OUTBOX, {"again": Letter.objects.first().pk}, follow=True).text
    with pytest.raises(Conflict, match=MOVED):
        write_to(actor=director, club=club, people=[Recipient(BEN)], subject="More", body="Hello")


def test_a_move_puts_the_backup_to_carry_on_the_stick(owner, tmp_path_factory):
    choose_folder(str(tmp_path_factory.mktemp("stick")))
    page = owner.post(MOVE, {"step": "move"}, follow=True).text
    carried = second_folder().path / copies.copies()[0].name
    assert carried.exists()
    assert str(carried.parent) in page


def test_a_move_with_the_stick_out_does_not_say_that_the_backup_is_on_it(owner, tmp_path_factory):
    choose_folder(str(stick := tmp_path_factory.mktemp("stick")))
    stick.rename(stick.with_name(f"{stick.name}-out"))
    page = owner.post(MOVE, {"step": "move"}, follow=True).text
    assert "The backup is in this folder" not in page
    assert "Download a backup" in page


def test_using_the_old_laptop_again_leaves_its_letters_to_a_director(owner, letters_wait, smtp, write):
    owner.post(MOVE, {"step": "move"})
    owner.post(MOVE, {"step": "stay"})
    write("More")
    after_the_pause()
    assert states() == ["failed", "failed", "sent", "sent"]


def test_staying_when_no_move_was_begun_holds_no_letter(owner, letters_wait):
    owner.post(MOVE, {"step": "stay"})
    assert states() == ["waiting", "waiting"]


def test_a_club_that_is_restored_on_its_old_laptop_has_not_moved(owner):
    owner.post(MOVE, {"step": "move"})
    setting_aside.set_aside_at_next_start()
    setting_aside.set_aside_if_due()
    assert MOVED not in owner.get(HOME).text
