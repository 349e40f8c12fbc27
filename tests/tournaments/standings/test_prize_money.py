"""What is paid out adds up to the fund."""

import csv
import re
from decimal import Decimal

import pytest
from django.urls import reverse

from tests.events import snapshot_of
from tournaments.reports.prizes import add_prize, decide_prize
from tournaments.setup.services.settings import change_settings
from tournaments.standings.awards import awards, payouts
from web.refusals import Conflict

pytestmark = pytest.mark.once


def played_for(event, size, values):
    """The top half all win by 50, so they are level."""
    open_ = event(size, rounds=1)
    for place, value in values.items():
        add_prize(**open_.by, kind="place", place=place, value=value)
    open_.play(1)
    return open_


def paid(open_):
    open_.division.tournament.refresh_from_db()
    return {winner.name: winner.total for winner in payouts(awards(snapshot_of(open_.division), open_.division))}


def test_odd_cents_are_paid_and_go_to_each_in_turn(event):
    open_ = played_for(event, 6, {1: 100, 2: 40})
    assert paid(open_) == {"A": Decimal("46.67"), "B": Decimal("46.67"), "C": Decimal("46.66")}


def test_a_tie_shares_only_the_places_that_it_fills(event):
    assert paid(played_for(event, 4, {1: 100, 3: 30})) == {"A": 50, "B": 50, "C": 15, "D": 15}


@pytest.mark.parametrize("page", ["prizes/", "print/prizes/"])
def test_the_list_says_each_and_ends_with_one_sum_a_person(event, browse_as, page):
    open_ = played_for(event, 4, {1: 100, 2: 50})
    html = browse_as(open_.director).get(f"/admin/tournaments/{open_.tournament.pk}/{page}").text
    text = " ".join(re.sub(r"<[^>]+>", " ", html).split())
    assert sorted(re.findall(r"\d+ \d+ each", text)) == ["100 50 each", "50 25 each"]
    assert "To pay A 75 B 75" in text


def test_each_column_of_the_spreadsheet_adds_up_to_the_fund(event, browse_as):
    open_ = played_for(event, 4, {1: 100, 2: 50})
    answer = browse_as(open_.director).get(reverse("admin:spreadsheet", args=[open_.tournament.pk, "prizes"]))
    rows = list(csv.DictReader(answer.text.splitlines()))
    assert [sum(float(row[column] or 0) for row in rows) for column in ("Value", "To pay")] == [150, 150]


def test_the_api_gives_each_share_and_each_total(event, client):
    open_ = played_for(event, 4, {1: 100, 2: 50})
    prizes = client.get(f"/api/v1/divisions/{open_.division.pk}/prizes/").json()["results"]
    assert [(prize["share"], prize["winners"][0]["total"]) for prize in prizes] == [
        ("50.00", "75.00"),
        ("25.00", "75.00"),
    ]


def test_one_prize_each_can_be_changed_and_undone_after_the_finish(event, api_as, undo):
    open_ = played_for(event, 2, {1: 100})
    add_prize(**open_.by, kind="average", value=10)
    open_.finish()
    api_as(open_.director).post(f"/api/v1/tournaments/{open_.tournament.pk}/settings/", {"one_prize_each": True})
    assert paid(open_) == {"A": 100, "B": 10}
    undo("repair.settings")
    assert paid(open_) == {"A": 110}
    with pytest.raises(Conflict, match="Reopen it first"):
        change_settings(**open_.by, one_prize_each=True, bye_spread=75)


@pytest.mark.parametrize(
    ("class_value", "sums"),
    [
        pytest.param(20, {"C": 25, "D": 20}, id="the class prize is more than half of third"),
        pytest.param(10, {"C": Decimal("12.5"), "D": Decimal("12.5"), "E": 10}, id="it is less"),
    ],
)
def test_with_one_prize_each_a_tied_player_gets_what_really_pays_most(event, class_value, sums):
    """C and D tie for third, and D leads the class."""
    open_ = played_for(event, 8, {1: 100, 2: 50, 3: 25})
    open_.report(1, reason="Misread", A=500, E=380)
    open_.report(1, reason="Misread", B=500, F=390)
    add_prize(**open_.by, kind="class", low=2096, high=2097, value=class_value)
    change_settings(**open_.by, one_prize_each=True)
    assert paid(open_) == {"A": 100, "B": 50, **sums}


def test_with_one_prize_each_a_shared_class_prize_does_not_bar_a_larger_sum(event):
    """A and B tie for a class prize of 30, and B alone has the best average."""
    open_ = played_for(event, 4, {})
    open_.report(1, reason="Misread", B=500, D=450)
    add_prize(**open_.by, kind="class", low=2000, high=2100, value=30)
    add_prize(**open_.by, kind="average", value=20)
    change_settings(**open_.by, one_prize_each=True)
    assert paid(open_) == {"A": 30, "B": 20}


@pytest.fixture
def one_prize_each(event):
    """A has won the first prize of 100. Two word prizes, of 10 and 5, have no winner yet."""
    open_ = played_for(event, 2, {1: 100})
    change_settings(**open_.by, one_prize_each=True)
    for kind, value in (("high_word", 10), ("theme_word", 5)):
        add_prize(**open_.by, kind=kind, value=value)
    return open_


def name_winner(open_, kind, name):
    decide_prize(**open_.by, prize=open_.division.prizes.get(kind=kind), entrant=open_.entrant(name))


def test_a_small_word_prize_cannot_cost_the_champion_the_first_prize(one_prize_each):
    with pytest.raises(Conflict, match="A wins Place 1 already"):
        name_winner(one_prize_each, "high_word", "A")
    assert paid(one_prize_each) == {"A": 100}


def test_nobody_is_named_for_two_prizes_where_each_gets_one(one_prize_each):
    name_winner(one_prize_each, "theme_word", "B")
    with pytest.raises(Conflict, match="turn off One prize each"):
        name_winner(one_prize_each, "high_word", "B")


def words_on(open_, browse_as, page):
    html = browse_as(open_.director).get(f"/admin/tournaments/{open_.tournament.pk}/{page}").text
    return " ".join(re.sub(r"<[^>]+>", " ", html).split())


@pytest.mark.parametrize("page", ["prizes/", "print/prizes/"])
def test_a_split_says_who_gets_the_odd_cent(event, browse_as, page):
    assert "10 3.33 each but 3.34 for A " in words_on(played_for(event, 6, {1: 10}), browse_as, page)


@pytest.mark.parametrize("page", ["prizes/", "print/prizes/"])
def test_a_prize_with_no_winner_says_so_before_and_after_the_finish(event, browse_as, page):
    open_ = played_for(event, 2, {3: 25})
    add_prize(**open_.by, kind="high_word", value=5)
    assert re.search(r"Place 3 Nobody yet \D*25 ", words_on(open_, browse_as, page))
    open_.finish()
    text = words_on(open_, browse_as, page)
    assert "Place 3 Nobody won this" in text
    assert "High word No winner has been named" in text


@pytest.mark.parametrize("page", ["prizes/", "print/prizes/"])
def test_someone_named_for_a_small_prize_takes_the_first_prize_that_they_go_on_to_win(one_prize_each, browse_as, page):
    name_winner(one_prize_each, "high_word", "B")
    one_prize_each.report(1, reason="Misread", A=350, B=400)
    assert paid(one_prize_each) == {"B": 100}
    text = words_on(one_prize_each, browse_as, page)
    assert "High word B was named, but wins another prize instead." in text
    assert "named by the director" not in text
    one_prize_each.report(1, reason="Misread again", A=400, B=350)
    assert paid(one_prize_each) == {"A": 100, "B": 10}


def test_a_prize_that_its_named_winner_gives_up_goes_by_the_results(one_prize_each):
    add_prize(**one_prize_each.by, kind="average", value=20)
    name_winner(one_prize_each, "average", "B")
    one_prize_each.report(1, reason="Misread", A=350, B=400)
    assert paid(one_prize_each) == {"B": 100, "A": 20}


def test_turning_on_one_prize_each_leaves_each_named_winner_their_largest(one_prize_each):
    change_settings(**one_prize_each.by, one_prize_each=False)
    one_prize_each.tournament.refresh_from_db()
    for kind in ("high_word", "theme_word"):
        name_winner(one_prize_each, kind, "B")
    assert paid(one_prize_each) == {"A": 100, "B": 15}
    change_settings(**one_prize_each.by, one_prize_each=True)
    assert paid(one_prize_each) == {"A": 100, "B": 10}
