"""Players' links and claims, on either site."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from clubs.links import Signer
from games.models import Claim
from ratings.models import Period
from tests.venue.steps import assert_alike, claim, give_back, venue_page, walk_in
from tournaments.links import phone_path
from tournaments.repairs.attendance import record_no_show
from tournaments.rounds.services.phones import revoke_link
from venue.services.lending import recall_event


def test_a_card_works_on_both_sites_wherever_it_was_printed(event, laptop):
    home = event()
    printed = phone_path(home.entrant("A"), Signer())
    away = laptop.borrow(home)
    with laptop:
        assert "<h1>A</h1>" in Client().get(printed).text
        late = phone_path(walk_in(away, "Zoe Late"), Signer())
        revoke_link(**away.by, entrant=away.entrant("A"))
        replaced = phone_path(away.entrant("A"), Signer())
        assert Client().get(printed).status_code == 404
    laptop.exchange()
    assert [Client().get(path).status_code for path in (printed, late, replaced)] == [404, 200, 200]


def test_claims_go_through_the_home_and_the_phone_says_how_far_they_have_got(event, laptop, network):
    home = event()
    home.open(1)
    away, phone = laptop.borrow(home), phone_path(home.entrant("A"), Signer())
    network.is_up = False
    assert [claim(home, "A", 412, 388) for _press in range(2)] == ["forwarded"] * 2
    laptop.exchange()
    assert "have not reached the desk" in Client().get(phone).text
    network.is_up = True
    laptop.exchange()
    assert "Your opponent or the desk will confirm it" in Client().get(phone).text
    claim(home, "C", 388, 412)
    laptop.exchange()
    assert "The result is in" in Client().get(phone).text
    assert Claim.objects.count() == 2
    assert_alike(home, laptop, away)


def test_a_claim_is_taken_once_although_answers_are_lost(event, laptop, network):
    home = event()
    home.open(1)
    laptop.borrow(home)
    for scores in ((412, 388), (421, 388), (412, 388)):
        claim(home, "A", *scores)
    for network.loses_answers in (True, False, True, False, False):
        laptop.exchange(1)
    assert [max(sent.scores) for sent in Claim.objects.all()] == [412, 421, 412]


def test_a_claim_that_waited_does_not_replace_a_later_one(event, laptop):
    home = event()
    home.open(1)
    away = laptop.borrow(home)
    claim(home, "A", 412, 388)
    with laptop:
        claim(away, "A", 421, 388)
    laptop.exchange()
    assert [max(sent.scores) for sent in Claim.objects.all()] == [421]


def test_a_slow_answer_does_not_make_a_claim_seem_later(event, laptop, network, monkeypatch):
    home = event()
    home.open(1)
    away = laptop.borrow(home)
    claim(home, "A", 412, 388)
    with laptop:
        claim(away, "A", 421, 388)
    quick_call = network.call

    def slow_call(line, message):
        answer, arrival = quick_call(line, message), timezone.now() + timedelta(seconds=20)
        monkeypatch.setattr(timezone, "now", lambda: arrival)
        return answer

    monkeypatch.setattr(network, "call", slow_call)
    laptop.exchange()
    assert [max(sent.scores) for sent in Claim.objects.all()] == [421]


def test_a_phone_is_told_when_the_laptop_refuses_its_claim(event, laptop):
    home = event(rounds=1)
    home.open(1)
    away = laptop.borrow(home)
    claim(home, "A", 500, 100)
    with laptop:
        record_no_show(**away.by, entrant=away.entrant("A"), number=1)
    laptop.exchange()
    assert "did not take these scores" in Client().get(phone_path(home.entrant("A"), Signer())).text


@pytest.mark.parametrize("how", ["recalled", "handed back"])
def test_claims_that_never_reached_the_laptop_count_at_home(event, laptop, how):
    home = event()
    home.open(1)
    away = laptop.borrow(home)
    claim(home, "A", 412, 388)
    claim(home, "C", 388, 412)
    recall_event(**home.by, reason="Dropped") if how == "recalled" else give_back(laptop, away)
    assert home.records()["A"] == (1, 24)


@pytest.mark.parametrize("calls_before_handing_back", [False, True])
@pytest.mark.parametrize(("score", "is_disputed"), [(250, True), (400, False)])
def test_scores_that_the_laptop_never_saw_dispute_its_result_before_anything_is_rated(
    event, laptop, browse_as, calls_before_handing_back, score, is_disputed
):
    home = event(rounds=1)
    home.open(1)
    away = laptop.borrow(home)
    claim(home, "A", score, 300)
    claim(home, "C", 300, score)
    with laptop:
        away.report(1, A=400, C=300)
        away.report(1, B=400, D=300)
        away.finish()
    laptop.exchange(3 * calls_before_handing_back)
    give_back(laptop, away)
    home.tournament.refresh_from_db()
    assert (home.tournament.finished_at is None, not Period.objects.exists()) == (is_disputed, is_disputed)
    assert ("dispute a result" in venue_page(browse_as, home)) == is_disputed
    assert ("dispute a result" in browse_as(home.director).get("/admin/clubs/lantern/").text) == is_disputed


def test_a_phone_is_offered_no_scoresheet_at_the_home(event, laptop):
    home = event()
    home.open(1)
    phone = phone_path(home.entrant("A"), Signer())
    before = "Scoresheet</a>" in Client().get(phone).text
    laptop.borrow(home)
    assert (before, "Scoresheet</a>" in Client().get(phone).text) == (True, False)
