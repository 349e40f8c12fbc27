"""A letter is kept until it is sent, or its own address is refused for good."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from clubs.models import Letter
from tests.clubs.mail.conftest import ADA, BEN, OUTBOX, after_the_pause, states


@pytest.mark.parametrize(
    ("command", "answer", "reason"),
    [
        ("DATA", "550 5.4.5 Daily user sending limit exceeded.", "limit"),
        ("RCPT", "550 5.4.5 Daily sending quota exceeded", "limit"),
        ("MAIL", "550 5.4.5 Daily SMTP relay limit exceeded for user", "limit"),
        ("DATA", "454 Throttling failure: Maximum sending rate exceeded", "limit"),
        ("RCPT", "554 5.7.1 <reader5@example.org>: Relay access denied", "relay"),
        ("RCPT", "550 relay not permitted", "relay"),
        ("RCPT", "553 sorry, that domain isn't in my list of allowed rcpthosts", "relay"),
        ("RCPT", "550 5.1.0 <club@example.org>: Sender address rejected: User unknown in virtual table", "sender"),
        ("RCPT", "553 5.1.8 Domain of sender address does not exist", "sender"),
        ("MAIL", "550 5.1.1 No such user", "sender"),
        ("RCPT", "554 5.7.1 Recipient address rejected: Access denied", "rejected"),
        ("RCPT", "550 No", "rejected"),
        ("DATA", "554 5.7.1 Rejected as spam", "rejected"),
        ("RCPT", "552 5.2.2 The mailbox is over quota", "full_mailbox"),
        ("RCPT", "450 4.2.0 Recipient address rejected: Greylisted", "later"),
        ("RCPT", "450 4.1.2 Recipient address rejected: Domain not found", "later"),
        ("MAIL", "421 4.3.2 Shutting down", "busy"),
    ],
)
def test_letters_that_are_refused_for_another_reason_all_go_later(smtp, write_many, command, answer, reason):
    smtp.refusal, smtp.quota = (command, answer), 5
    write_many(20)
    assert set(Letter.objects.exclude(state="sent").values_list("state", "reason")) == {("waiting", reason)}
    smtp.refusal = None
    after_the_pause()
    assert sorted(to for [to], _message in smtp.received) == sorted(f"reader{n}@example.org" for n in range(20))
    assert all("We meet at six." in message.get_content() for _to, message in smtp.received)


@pytest.mark.parametrize(
    "answer",
    [
        "550 5.1.1 The email account that you tried to reach does not exist.",
        "550 5.1.1 <relay.sender@quota.test>: Recipient address rejected: User unknown in relay recipient table",
        "550 5.7.1 No such user!",
        "550 Unrouteable address",
        "501 5.1.3 Bad recipient address syntax",
    ],
)
def test_an_address_that_does_not_exist_is_not_tried_again(smtp, write, answer):
    smtp.answers[ADA] = answer
    write()
    smtp.answers.clear()
    after_the_pause()
    assert states() == ["failed", "sent"]


def test_a_daily_limit_does_not_have_every_letter_offered(smtp, write_many):
    smtp.refusal, smtp.quota = ("DATA", "550 5.4.5 Daily user sending limit exceeded."), 5
    write_many(20)
    assert len(smtp.offered) == 7


def test_a_server_that_takes_ten_letters_on_a_connection_gets_them_all_with_no_pause(smtp, write_many):
    smtp.most_on_a_connection = 10
    write_many(45)
    assert states() == ["sent"] * 45
    assert smtp.connections == 5


def test_pauses_grow_only_while_the_server_takes_nothing(smtp, write_many):
    def minutes_to_wait():
        return round((Letter.objects.last().due_at - timezone.now()) / timedelta(minutes=1))

    smtp.refusal = ("MAIL", "421 4.7.0 Try again later")
    write_many(9)
    Letter.objects.update(created_at=timezone.now() - timedelta(hours=3))
    after_the_pause()
    assert minutes_to_wait() == 30
    smtp.quota = 3
    after_the_pause()
    assert minutes_to_wait() == 1


def test_a_letter_outlasts_a_month_with_no_server(smtp, write):
    smtp.greeting = "421 Closed"
    write()
    Letter.objects.update(created_at=timezone.now() - timedelta(days=35))
    after_the_pause()
    smtp.greeting = None
    after_the_pause()
    after_the_pause()
    assert "We meet at six." in smtp.texts_to(ADA)[0]
    assert states() == ["sent", "sent"]


def test_a_letter_on_which_the_server_always_fails_holds_up_no_other(smtp, write):
    smtp.cuts_off = {ADA}
    write()
    after_the_pause()
    assert states() == ["failed", "sent"]


@pytest.mark.parametrize("address", [ADA, BEN], ids=["first", "second"])
def test_a_letter_that_may_have_arrived_goes_again_only_by_its_own_button(smtp, write, browse_as, director, address):
    smtp.cuts_off, outbox = {address}, browse_as(director)
    write()
    smtp.cuts_off = set()
    outbox.post(OUTBOX, {"again": Letter.objects.last().pk, "with_earlier": "on"})
    after_the_pause()
    assert len(smtp.offered) == 2
    assert "It may have arrived" in outbox.get(OUTBOX).text
    outbox.post(OUTBOX, {"again": Letter.objects.get(address=address).pk})
    after_the_pause()
    assert states() == ["sent", "sent"]


def test_a_letter_that_was_cut_off_before_its_text_goes_by_itself(smtp, write, monkeypatch):
    async def cut_off(server, *command):
        server.transport.abort()
        return "421 Gone"

    with monkeypatch.context() as patch:
        patch.setattr(smtp, "handle_RCPT", cut_off)
        write()
    after_the_pause()
    assert states() == ["sent", "sent"]


def test_a_letter_has_one_message_id_however_often_it_is_tried(smtp, write):
    smtp.refusal = ("DATA", "451 4.7.1 Greylisted")
    write()
    smtp.refusal = None
    after_the_pause()
    ada, ben, *again = (re.search(rb"Message-ID: (\S+@example.org>)", text)[1] for text in smtp.offered)
    assert again == [ada, ben]
    assert ada != ben


def test_under_a_limit_a_private_link_goes_before_news(smtp, write_many, players, client):
    smtp.refusal = ("MAIL", "550 5.4.5 Daily sending quota exceeded")
    write_many(5)
    client.post("/clubs/lantern/my-page/", {"email": BEN})
    smtp.quota = 1
    after_the_pause()
    assert [to for to, _message in smtp.received] == [[BEN]]
