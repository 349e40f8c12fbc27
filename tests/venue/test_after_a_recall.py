"""Who the walk-ins are, and what was paid, when a laptop goes on after a recall."""

from decimal import Decimal

import pytest
from django.test import Client

from clubs.invariants import all_breaches
from clubs.links import Signer
from clubs.models import Player
from tests.venue.steps import (
    choose,
    claim,
    give_back,
    news,
    own_game,
    ratings_of,
    tansys,
    walk_in,
)
from tournaments.entries.services.accepting import Acceptance, accept_sign_ups
from tournaments.entries.services.entering import sign_up
from tournaments.entries.services.payments import mark_paid, note_money
from tournaments.fees import account_of
from tournaments.links import phone_path
from tournaments.repairs.attendance import add_latecomers
from tournaments.rounds.queries.attention import claimed_tables
from tournaments.rounds.queries.floor import Floor
from tournaments.setup.services.check_in import check_in
from venue.models import Loan
from venue.services.claims import has_a_dispute
from venue.services.desk_news import add_late_entry, name_walk_in, news_on
from venue.services.lending import recall_event
from venue.services.naming import say_who
from venue.services.returning import hand_back
from venue.services.unsent import still_left_behind


def test_the_desks_answer_outlives_a_recall_and_a_new_link(home, laptop, cleo):
    away = laptop.borrow(home)
    with laptop:
        key = str(walk_in(away, "C. Tansy").player_id)
    laptop.exchange()
    with laptop:
        name_walk_in(**away.by, key=key, answer=str(cleo.pk))
        away.play(1)
    recall_event(**home.by, reason="No answer")
    laptop.exchange()
    away = laptop.borrow(home)
    give_back(laptop, away)
    assert (cleo.entries.count(), Player.objects.filter(full_name="C. Tansy").count(), all_breaches()) == (1, 0, [])


def test_the_desks_answer_replaces_one_that_the_home_gave_after_a_recall_and_says_so(home, laptop, cleo):
    away = laptop.borrow(home)
    with laptop:
        key = str(walk_in(away, "C. Tansy").player_id)
    laptop.exchange()
    with laptop:
        name_walk_in(**away.by, key=key, answer="new")
        away.open(1)
    recall_event(**home.by, reason="No answer")
    say_who(actor=home.director, loan=Loan.objects.get(), key=key, answer=str(cleo.pk))
    away = laptop.borrow(home)
    laptop.exchange(6)
    assert (ratings_of("C. Tansy", home, laptop, away), tansys(home.club)) == ((None, None), ["C. Tansy", "Cleo Tansy"])
    assert ["named otherwise" in entry.about["told"] for entry in still_left_behind(home.tournament)] == [True]


def test_an_answer_that_both_sites_gave_is_lacking_on_neither(home, laptop, cleo):
    away = laptop.borrow(home)
    with laptop:
        key = str(walk_in(away, "C. Tansy").player_id)
    laptop.exchange()
    with laptop:
        name_walk_in(**away.by, key=key, answer=str(cleo.pk))
    recall_event(**home.by, reason="No answer")
    laptop.exchange()
    assert len(still_left_behind(home.tournament)) == 1
    say_who(actor=home.director, loan=Loan.objects.get(), key=key, answer=str(cleo.pk))
    assert still_left_behind(home.tournament) == []


def test_a_payment_that_was_noted_again_after_a_recall_counts_once(home, laptop):
    away = laptop.borrow(home)
    with laptop:
        check_in(actor=away.director, entrant=away.entrant("A"), paid=True)
    recall_event(**home.by, reason="No answer")
    for name in "AB":
        check_in(actor=home.director, entrant=home.entrant(name), paid=True)
    away = laptop.borrow(home)
    laptop.exchange(4)
    with laptop:
        there = [away.paid_by(name) for name in "AB"]
    assert (there, [home.paid_by(name) for name in "AB"], still_left_behind(home.tournament)) == (
        [10, 10],
        [10, 10],
        [],
    )


def test_a_walk_ins_results_are_not_lacking_once_the_homes_copy_goes_on(event, laptop, cleo):
    away = laptop.borrow(home := event(3))
    with laptop:
        walk_in(away, "Cleo Tansy")
        away.play(1)
    laptop.exchange()
    recall_event(**home.by, reason="No answer")
    laptop.borrow(home)
    with laptop:
        assert Loan.objects.get().lacking == []


def test_what_the_home_took_after_a_recall_reaches_a_laptop_that_goes_on(home, laptop):
    away = laptop.borrow(home)
    laptop.exchange()
    with laptop:
        away.open(1)
    recall_event(**home.by, reason="No answer")
    entry = sign_up(tournament=home.tournament, name="Gus Pike", email="gus@example.org")
    accept_sign_ups(**home.by, acceptances=[Acceptance(entry.pk, None, None)])
    mark_paid(**home.by, sign_ups=[entry.pk], is_paid=True)
    note_money(**home.by, payers=[str(home.entrant("A").player_id)], amount=Decimal(10), is_refund=False)
    away = laptop.borrow(home)
    choose(laptop, away, keeps_own=True)
    laptop.exchange(4)
    [late] = news(laptop).entries
    with laptop:
        add_late_entry(**away.by, key=late["id"])
    laptop.exchange(4)
    with laptop:
        there = [away.paid_by(name) for name in ("A", "Gus Pike")]
    give_back(laptop, away)
    assert (there, [home.paid_by(name) for name in ("A", "Gus Pike")], all_breaches()) == ([10, 10], [10, 10], [])


def test_the_desks_word_on_a_walk_in_is_listed_after_a_recall(home, laptop, cleo):
    away = laptop.borrow(home)
    with laptop:
        key = str(walk_in(away, "C. Tansy").player_id)
    laptop.exchange()
    with laptop:
        name_walk_in(**away.by, key=key, answer=str(cleo.pk))
    recall_event(**home.by, reason="Lost")
    laptop.exchange()
    assert [entry.about["told"] for entry in still_left_behind(home.tournament)] == [
        "The walk-in C. Tansy is Cleo Tansy (1820)."
    ]


def test_a_payment_that_both_sites_noted_is_lacking_on_neither(home, laptop):
    away = laptop.borrow(home)
    with laptop:
        check_in(actor=away.director, entrant=away.entrant("A"), paid=True)
    recall_event(**home.by, reason="No answer")
    note_money(**home.by, payers=[str(home.entrant("A").player_id)])
    laptop.exchange(3)
    assert still_left_behind(home.tournament) == []


def test_two_namesakes_who_pay_at_different_sites_have_both_paid(home, laptop):
    first, second = home.entrant("A"), home.entrant("B")
    Player.objects.filter(pk=second.player_id).update(name="A")
    away = laptop.borrow(home)
    with laptop:
        note_money(**away.by, payers=[str(first.player_id)])
    recall_event(**home.by, reason="No answer")
    note_money(**home.by, payers=[str(second.player_id)])
    away = laptop.borrow(home)
    with laptop:
        has_to_choose = away.tournament.loans.last().rival is not None
    if has_to_choose:
        choose(laptop, away, keeps_own=True)
    laptop.exchange(4)
    assert [account_of(home.tournament, one).paid for one in (first, second)] == [10, 10]


@pytest.mark.parametrize("paid", [10, 4])
def test_a_late_entrant_who_paid_beforehand_keeps_their_fee_when_the_laptop_goes_on(home, laptop, paid):
    entry = sign_up(tournament=home.tournament, name="Nora Late", email="nora@example.org")
    note_money(**home.by, payers=[str(entry.pk)], amount=Decimal(paid))
    away = laptop.borrow(home)
    [told] = news(laptop).entries
    with laptop:
        add_late_entry(**away.by, key=told["id"])
    laptop.exchange()
    recall_event(**home.by, reason="No answer")
    with laptop:
        walk_in(away, "Wil Kin")
    away = laptop.borrow(home)
    laptop.exchange(4)
    with laptop:
        there = account_of(away.tournament, away.entrant("Nora Late"))
        offered = news_on(away.tournament.loans.last()).entries
    assert (there.to_pay, there.to_return, offered) == (10 - paid, 0, [])
    give_back(laptop, away)
    here = account_of(home.tournament, home.entrant("Nora Late"))
    assert (here.fee, here.paid, all_breaches()) == (10, paid, [])


def test_scores_from_phones_dispute_the_result_of_a_laptop_that_goes_on(event, laptop):
    home = event()
    home.open(1)
    away = laptop.borrow(home)
    claim(home, "A", 401, 301), claim(home, "C", 301, 401)
    with laptop:
        away.report(1, A=410, C=301)
    recall_event(**home.by, reason="No answer")
    laptop.exchange(3)
    away = laptop.borrow(home)
    choose(laptop, away, keeps_own=True)
    laptop.exchange(3)
    with laptop:
        assert [who for table in claimed_tables(Floor(away.tournament)) for _claim, who in table.versions()] == ["A, C"]
    assert (has_a_dispute(home.tournament), home.club.log.filter(action="loan.unsent").count()) == (True, 1)


def test_a_second_recall_asks_nothing_about_what_the_first_settled(event, laptop):
    home = event()
    home.open(1)
    away = laptop.borrow(home)
    with laptop:
        away.report(1, A=410, C=301), away.report(1, B=400, D=300)
    recall_event(**home.by, reason="No answer")
    home.report(1, A=401, C=301), home.report(1, B=400, D=300)
    choose(laptop, laptop.borrow(home), keeps_own=True)
    with laptop:
        away.report(1, reason="Recount", A=411, C=301)
    recall_event(**home.by, reason="No answer again")
    away = laptop.borrow(home)
    laptop.exchange(3)
    assert home.records()["A"] == (1, 110)


def test_a_latecomer_whom_both_sites_added_is_lacking_on_neither(home, laptop):
    away = laptop.borrow(home)
    with laptop:
        walk_in(away, "Wil Kin")
    recall_event(**home.by, reason="No answer")
    walk_in(home, "Wil Kin")
    laptop.exchange(3)
    assert still_left_behind(home.tournament) == []


def test_a_latecomers_result_that_both_sites_took_is_lacking_on_neither(event, laptop):
    def play_late(site):
        late = {"players": "Kit Dogwood", "missed_as": "did_not_play", "play_now": True, "as_ties": False}
        add_latecomers(**site.by, division=site.division, **late)
        site.report(1, **{"Kit Dogwood": 333, "C": 322})

    home = event(3)
    home.open(1)
    away = laptop.borrow(home)
    with laptop:
        play_late(away)
    recall_event(**home.by, reason="No answer")
    play_late(home)
    laptop.exchange(3)
    with laptop:
        assert away.tournament.loans.get().lacking == []


@pytest.mark.parametrize("is_sent_before_the_link", [True, False])
def test_scores_for_a_game_that_both_sites_paired_reach_the_laptop(event, laptop, is_sent_before_the_link):
    home = event()
    away = laptop.borrow(home)
    with laptop:
        for name in "EF":
            walk_in(away, name)
    laptop.exchange()
    with laptop:
        away.open(1)
    recall_event(**home.by, reason="No answer")
    home.open(1)
    table = own_game(home, "E")

    def send():
        claim(home, str(table.first), 450, 401), claim(home, str(table.second), 401, 450)

    if is_sent_before_the_link:
        send()
    away = laptop.borrow(home)
    if not is_sent_before_the_link:
        send()
    choose(laptop, away, keeps_own=True)
    laptop.exchange(3)
    assert home.records()[str(table.first)] == (1, 49)


def test_a_second_payment_of_the_same_amount_is_listed_at_the_home(home, laptop):
    half = {"payers": [str(home.entrant("A").player_id)], "amount": Decimal(5)}
    note_money(**home.by, **half)
    away = laptop.borrow(home)
    with laptop:
        note_money(**away.by, **half)
    recall_event(**home.by, reason="No answer")
    laptop.exchange(3)
    assert len(still_left_behind(home.tournament)) == 1
    note_money(**home.by, **half)
    assert still_left_behind(home.tournament) == []


@pytest.mark.parametrize("at_home", [10, 6])
def test_a_refund_that_both_sites_noted_counts_once(home, laptop, at_home):
    payer = {"payers": [str(home.entrant("A").player_id)]}
    note_money(**home.by, **payer)
    away = laptop.borrow(home)
    with laptop:
        note_money(**away.by, **payer, amount=Decimal(10), is_refund=True)
        walk_in(away, "Wil Kin")
    recall_event(**home.by, reason="No answer")
    note_money(**home.by, **payer, amount=Decimal(at_home), is_refund=True)
    away = laptop.borrow(home)
    give_back(laptop, away)
    assert [line.signed for line in home.tournament.payments.all()] == [10, -10]


def test_payments_in_different_parts_that_add_up_to_too_much_are_pointed_out(home, laptop):
    payer = {"payers": [str(home.entrant("A").player_id)]}
    away = laptop.borrow(home)
    with laptop:
        for _twice in range(2):
            note_money(**away.by, **payer, amount=Decimal(5))
    recall_event(**home.by, reason="No answer")
    note_money(**home.by, **payer)
    laptop.borrow(home)
    laptop.exchange(3)
    assert [entry.action for entry in still_left_behind(home.tournament)] == ["loan.maybe_paid_once"]
    with laptop:
        assert [entry.action for entry in still_left_behind(away.tournament)] == ["loan.maybe_paid_once"]


def test_a_hand_back_holds_through_a_recall_and_a_new_link(home, laptop):
    away = laptop.borrow(home)
    with laptop:
        walk_in(away, "Wil Kin")
        hand_back(**away.by)
    recall_event(**home.by, reason="No answer")
    laptop.exchange(3)
    laptop.borrow(home)
    laptop.exchange(3)
    home.tournament.refresh_from_db()
    assert (home.tournament.whereabouts, str(home.entrant("Wil Kin"))) == ("", "Wil Kin")


def test_scores_for_a_game_that_only_the_home_paired_are_refused_in_sight_of_the_desk_and_the_phone(event, laptop):
    home = event()
    away = laptop.borrow(home)
    with laptop:
        for name in "EF":
            walk_in(away, name)
        away.open(1)
    recall_event(**home.by, reason="No answer")
    home.open(1)
    claim(home, "A", 344, 333)
    choose(laptop, laptop.borrow(home), keeps_own=True)
    laptop.exchange(3)
    with laptop:
        assert "loan.scores_refused" in [entry.action for entry in still_left_behind(away.tournament)]
    assert "did not take these scores" in Client().get(phone_path(home.entrant("A"), Signer())).text
