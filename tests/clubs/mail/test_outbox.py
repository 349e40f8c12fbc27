"""The Outbox, and what happens to letters while they wait."""

from datetime import timedelta

import pytest
from django.contrib.auth.tokens import default_token_generator

from clubs.links import Signer
from clubs.mail.bulk import unsubscribe_path, write_to
from clubs.mail.outbox import Recipient
from clubs.mail.sending import claim_next
from clubs.models import Letter, User
from clubs.privacy.services import erase_person
from clubs.services.member_links import member_path, send_links
from clubs.services.members import change_membership
from jobs.polling import run_queued
from tests.clubs.mail.conftest import ADA, BEN, OUTBOX, after_the_pause, link_in, states

NEW = "ada.quill@example.org"


@pytest.fixture
def down(smtp):
    smtp.greeting = "421 Closed"
    return smtp


@pytest.fixture
def outbox(browse_as, director):
    return browse_as(director)


@pytest.fixture
def send_every_link(director, club, players):
    def send():
        send_links(actor=director, club=club, members=club.memberships.order_by("pk"))
        run_queued()

    return send


@pytest.fixture
def reset(down, director, client):
    User.objects.filter(pk=director.pk).update(email=ADA)
    client.post("/password/", {"email": ADA})
    run_queued()


def comes_back(server):
    server.greeting = None
    after_the_pause()


def test_the_reason_is_given_in_words(smtp, write, outbox):
    smtp.refusal = ("DATA", "550 5.4.5 Daily user sending limit exceeded.")
    write()
    page = outbox.get(OUTBOX).text
    assert page.count("limit on letters has been reached") == 2
    assert "<q>550 5.4.5 Daily user sending limit exceeded.</q>" in page


def test_the_home_page_says_that_letters_are_held_up(down, write, outbox):
    write()
    assert "Letters that have not gone yet: 2." in outbox.get("/admin/clubs/lantern/").text


@pytest.mark.parametrize("answer", ["550 5.1.1 No such user", "451 Try later", "552 5.2.2 Mailbox full"])
def test_the_home_page_and_the_outbox_count_alike(smtp, write, outbox, director, club, answer):
    smtp.answers[ADA] = answer
    write()
    write_to(actor=director, club=club, people=[Recipient(BEN)], subject="Not yet tried", body="Hello")
    for page in ("/admin/clubs/lantern/", OUTBOX):
        assert "Letters that have not gone yet: 2." in outbox.get(page).text


def test_the_outbox_promises_no_tries_once_mail_is_turned_off(down, write, outbox, settings):
    write()
    assert "are tried again" in outbox.get(OUTBOX).text
    settings.EMAIL_URL = ""
    assert "are tried again" not in outbox.get(OUTBOX).text


def test_a_letter_that_was_cut_off_is_said_to_be_in_doubt(smtp, outbox, director, club):
    write_to(actor=director, club=club, people=[Recipient(BEN)], subject="News", body="Hello")
    assert "It may have arrived" not in outbox.get(OUTBOX).text
    claim_next()
    assert "It may have arrived" in outbox.get(OUTBOX).text


@pytest.mark.parametrize(("host", "told"), [("127.0.0.1", "hold no links"), ("laptop.local", "open only at the club")])
def test_a_laptops_owner_is_not_sent_to_a_setting_that_hides_the_laptops_pages(smtp, outbox, settings, host, told):
    settings.ON_LAPTOP, settings.SITE_URL, settings.SERVED_AT = True, "", f"http://{host}:8000"
    page = outbox.get(OUTBOX).text
    assert told in page
    assert "SITE_URL" not in page


def test_two_who_come_to_share_an_address_get_one_letter(down, write, director, club, players):
    write()
    change_membership(actor=director, club=club, player=players[0], email=BEN.upper())
    comes_back(down)
    assert states() == ["sent", "withdrawn"]


def test_every_letter_is_on_some_page(down, write_many, outbox):
    write_many(230)
    pages = "".join(outbox.get(OUTBOX, {"page": page}).text for page in range(1, 6))
    assert all(pages.count(f"reader{number}@") == 1 for number in range(230))


def test_no_page_shows_a_kept_letters_link(smtp, send_every_link, outbox, club):
    link = member_path(club.memberships.get(email=ADA))
    smtp.refusal = ("DATA", f"554 5.7.1 Blocked link http://testserver{link}")
    send_every_link()
    assert link in Letter.objects.first().body
    assert link not in outbox.get(OUTBOX).text


def test_send_again_pressed_twice_sends_one_letter(smtp, write, outbox):
    smtp.answers[ADA] = "550 5.1.1 No such user"
    write()
    smtp.answers.clear()
    for _twice in range(2):
        outbox.post(OUTBOX, {"again": Letter.objects.first().pk})
        run_queued()
    [text] = smtp.texts_to(ADA)
    assert "We meet at six." in text


def test_all_that_wait_can_be_sent_at_once(down, write, outbox):
    write()
    down.greeting = None
    outbox.post(OUTBOX, {"again": Letter.objects.last().pk, "with_earlier": "on"})
    run_queued()
    assert states() == ["sent", "sent"]


def test_withdrawing_asks_first(down, write, outbox):
    write()
    page = outbox.post(OUTBOX, {"withdraw": Letter.objects.last().pk, "with_earlier": "on"})
    assert "Delete 2 letters without sending them?" in page.text
    assert states() == ["waiting", "waiting"]


def test_a_stale_page_withdraws_only_the_letters_that_it_knew(down, write, outbox):
    write("Tonight")
    newest = outbox.get(OUTBOX).context["newest"]
    write("Next week")
    outbox.post(OUTBOX, {"withdraw": newest, "with_earlier": "on", "answer": "yes"})
    comes_back(down)
    assert [message["Subject"] for _to, message in down.received] == ["Next week"] * 2


def test_a_letter_goes_again_to_the_corrected_address(smtp, write, outbox, director, club, players):
    smtp.answers[ADA] = "550 5.1.1 No such user"
    write()
    change_membership(actor=director, club=club, player=players[0], email=NEW)
    outbox.post(OUTBOX, {"again": Letter.objects.first().pk})
    run_queued()
    assert link_in(smtp.texts_to(NEW)[0]) == unsubscribe_path(club, NEW, Signer())


@pytest.mark.parametrize(("address", "reached"), [(NEW, [NEW, BEN]), ("", [BEN])])
def test_a_waiting_link_never_goes_to_a_former_address(
    down, send_every_link, director, club, players, address, reached
):
    send_every_link()
    change_membership(actor=director, club=club, player=players[0], email=address)
    comes_back(down)
    assert [to for [to], _message in down.received] == reached


def test_news_that_waits_is_not_sent_to_someone_who_has_since_unsubscribed(down, write, client, club):
    write()
    client.post(unsubscribe_path(club, ADA, Signer()))
    comes_back(down)
    assert states() == ["withdrawn", "sent"]


def test_another_club_neither_sees_nor_changes_a_letter(reset, write, other_director, browse_as):
    write()
    theirs, page = browse_as(other_director), "/admin/clubs/harbour/outbox/"
    theirs.post(page, {"withdraw": Letter.objects.last().pk, "with_earlier": "on", "answer": "yes"})
    assert ADA not in theirs.get(page).text
    assert states() == ["waiting"] * 3


def test_the_servers_answer_tells_another_club_no_address(smtp, write, other_director, browse_as):
    harbour = other_director.roles.get().club
    write_to(actor=other_director, club=harbour, people=[Recipient("hal@example.org")], subject="Hello", body="Hello")
    smtp.refusal = ("RCPT", "550 5.4.5 <hal@example.org>: Daily sending quota exceeded")
    write()
    assert set(Letter.objects.values_list("answer", flat=True)) == {"550 5.4.5 Daily sending quota exceeded"}


def test_a_stuck_password_reset_is_listed(reset, outbox):
    User.objects.update(is_superuser=False)
    assert "Reset your password" in outbox.get(OUTBOX).text


def test_a_reset_that_waited_for_hours_still_works(reset, down, client, monkeypatch):
    later = default_token_generator._now() + timedelta(hours=5)
    monkeypatch.setattr(default_token_generator, "_now", lambda: later)
    comes_back(down)
    assert client.get(link_in(down.texts_to(ADA)[0])).status_code == 200


def test_a_reset_is_not_sent_to_an_address_that_its_reader_has_given_up(reset, down):
    User.objects.update(email=NEW)
    comes_back(down)
    assert down.received == []


def test_erasing_reaches_letters_to_a_former_address(smtp, send_every_link, director, club, players):
    send_every_link()
    change_membership(actor=director, club=club, player=players[0], email=NEW)
    erase_person(actor=director, club=club, player=players[0])
    assert list(Letter.objects.values_list("address", flat=True)) == [BEN]


def test_erasing_spares_the_letters_of_someone_at_the_same_address(
    down, send_every_link, write, director, club, players
):
    change_membership(actor=director, club=club, player=players[1], email=ADA, language="en")
    send_every_link()
    write()
    erase_person(actor=director, club=club, player=players[0])
    comes_back(down)
    link, news = down.texts_to(ADA)
    assert "Ben Marrow" in link
    assert "We meet at six." in news


@pytest.fixture
def family(director, club, players, write):
    """Writes to everyone, with Ben at Ada's address."""
    change_membership(actor=director, club=club, player=players[1], email=ADA)
    return write


def test_someone_who_leaves_a_shared_address_gets_a_copy_of_a_waiting_letter(down, family, director, club, players):
    family()
    change_membership(actor=director, club=club, player=players[0], email=NEW)
    comes_back(down)
    assert sorted(to for [to], _message in down.received) == sorted([ADA, NEW])


def test_a_refused_letter_to_a_shared_address_goes_to_each_corrected_one(smtp, family, outbox, director, club, players):
    smtp.answers[ADA] = "550 5.1.1 No such user"
    family()
    for player, address in zip(players, (NEW, BEN), strict=False):
        change_membership(actor=director, club=club, player=player, email=address)
    outbox.post(OUTBOX, {"again": Letter.objects.last().pk, "with_earlier": "on"})
    run_queued()
    assert sorted(to for [to], _message in smtp.received) == sorted([BEN, NEW])
