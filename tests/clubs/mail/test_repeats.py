"""Nobody gets the same letter twice unless a director says so."""

import pytest

from clubs.models import Letter
from jobs.polling import run_queued
from tests.clubs.mail.conftest import ADA, BEN, OUTBOX


@pytest.fixture
def send(smtp, players, browse_as, director):
    def to(*addresses, **changes):
        form = {"subject": "News", "body": "We meet at six.", "to": addresses, **changes}
        reply = browse_as(director).post("/admin/clubs/lantern/write/", form)
        run_queued()
        return reply

    return to


def test_a_letter_that_some_have_had_asks_first(smtp, send):
    send(ADA)
    assert "gone already to 1 of these 2 addresses" in send(ADA, BEN).text
    assert len(smtp.received) == 1


def test_a_letter_that_still_waits_asks_first(smtp, send):
    smtp.greeting = "421 Closed"
    send(ADA)
    assert "gone already to 1 of these 1 addresses" in send(ADA).text


@pytest.mark.parametrize(("answer", "reached"), [("others", [ADA, BEN]), ("yes", [ADA, ADA, BEN])])
def test_the_answer_chooses_who_gets_it(smtp, send, answer, reached):
    send(ADA)
    send(ADA, BEN, answer=answer)
    assert sorted(to for [to], _message in smtp.received) == reached


def test_cancelling_the_question_keeps_the_letter_and_the_ticks(smtp, send):
    send(ADA)
    assert 'value="cancel"' in send(ADA).text
    page = send(ADA, answer="cancel")
    assert "We meet at six.</textarea>" in page.text
    assert [person.address for person, is_ticked in page.context["people"] if is_ticked] == [ADA]
    assert len(smtp.received) == 1


def test_a_changed_text_is_a_new_letter(smtp, send):
    send(ADA)
    send(ADA, body="We meet at seven.")
    assert len(smtp.texts_to(ADA)) == 2


def test_a_withdrawn_letter_can_be_written_again(smtp, send, browse_as, director):
    smtp.greeting = "421 Closed"
    send(ADA)
    browse_as(director).post(OUTBOX, {"withdraw": Letter.objects.get().pk, "answer": "yes"})
    smtp.greeting = None
    send(ADA)
    assert len(smtp.texts_to(ADA)) == 1
