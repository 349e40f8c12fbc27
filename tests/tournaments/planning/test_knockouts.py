"""Match lengths, byes and chances in a bracket."""

import pytest
from django.urls import reverse

from jobs.polling import run_queued
from tests.events import snapshot_of
from tournaments.planning.queries.brackets import has_matches_left
from tournaments.planning.queries.broken_rules import unkept
from tournaments.planning.queries.plans import chances
from tournaments.planning.reasons import why
from tournaments.planning.services.plan import change_pairing_rules, change_round
from tournaments.repairs.attendance import withdraw
from tournaments.reports.prizes import add_prize
from tournaments.standings.awards import awards

pytestmark = pytest.mark.once


def with_matches(event, size, lengths, pairing="elimination"):
    open_ = event(size, rounds=len(lengths), pairing=pairing)
    for number, games in enumerate(lengths, 1):
        change_round(actor=open_.director, round_=open_.round(number), match_games=games)
    return open_


def chances_of(open_):
    division = change_pairing_rules(actor=open_.director, division=open_.division, chances_for="public")
    run_queued()
    return {str(entrant): row for entrant, row in chances(division, as_director=True).rows}


@pytest.mark.parametrize("lengths", [[3, 3, 3, 5, 5, 5, 5, 5], [3, 3, 5, 5, 5, 5, 5, 5]])
def test_a_final_of_five_goes_on_at_two_nil(event, lengths):
    open_ = with_matches(event, 4, lengths)
    open_.play(1, 2, 3, 4)
    assert has_matches_left(list(open_.division.rounds.all())) is True
    open_.play(5)
    assert (open_.games(5), has_matches_left(list(open_.division.rounds.all()))) == (["AB"], False)


def test_a_match_length_that_will_not_be_used_is_pointed_out(event):
    assert unkept(with_matches(event, 2, [3, 5, 3]).division) == [
        "Round 2 goes on with what round 1 began, so it takes that round's settings."
    ]


def test_a_round_robin_keeps_its_order_when_its_matches_get_longer(event):
    open_ = with_matches(event, 4, [1, 2, 2, 2, 2], pairing="round_robin")
    open_.play(1, 2, 3, 4, 5)
    assert [open_.games(number)[0] for number in range(1, 6)] == ["AD", "AC", "AC", "AB", "AB"]


def test_a_bye_in_a_bracket_is_not_a_win(event):
    open_ = event(6, pairing="elimination")
    open_.play(1)
    open_.open(2)
    open_.report(2, A=390, D=400)
    open_.report(2, B=500, C=300)
    assert list(open_.records().items())[2:4] == [("C", (1, -150)), ("A", (0, -10))]


def test_those_who_are_out_have_no_chance(event):
    open_ = event(8, pairing="elimination")
    open_.play(1)
    assert chances_of(open_) == {name: [pytest.approx(0.25, abs=0.02)] for name in "ABCD"}


def test_chances_count_the_score_of_a_match(event):
    open_ = with_matches(event, 2, [3, 3, 3])
    open_.play(1)
    assert chances_of(open_) == {"A": [pytest.approx(0.75, abs=0.01)], "B": [pytest.approx(0.25, abs=0.01)]}


def test_chances_count_a_seeds_bye(event):
    open_ = event(3, rounds=2, pairing="elimination")
    add_prize(**open_.by, kind="place", place=2)
    assert chances_of(open_)["A"] == pytest.approx([0.5, 0.5], abs=0.01)


def test_chances_play_the_rounds_before_a_bracket(event):
    open_ = event(4, rounds=4)
    open_.division.rounds.filter(number__gt=2).update(method="elimination")
    open_.play(1)
    assert chances_of(open_) == {name: [pytest.approx(0.25, abs=0.02)] for name in "ABCD"}


def test_a_draft_and_the_standings_each_say_what_their_chances_assume(event, client):
    open_ = event(6, rounds=4, pairing="contender")
    open_.play(1)
    chances_of(open_)
    open_.pair(2)
    assert "if every game were a coin toss" in why(open_.pairings(2)[0])
    assert (
        "so a draft gives other chances"
        in client.get(reverse("tournaments:standings", args=[open_.tournament.pk])).text
    )


def test_someone_who_wins_a_bracket_on_byes_alone_gets_its_prize(event):
    open_ = event(3, rounds=2, pairing="elimination")
    add_prize(**open_.by, kind="place", value=100)
    open_.play(1)
    withdraw(**open_.by, entrant=open_.entrant("B"))
    open_.open(2)
    assert [award.names for award in awards(snapshot_of(open_.division), open_.division)] == ["A"]


@pytest.mark.parametrize(
    ("size", "told"),
    [
        (2, "The final, game 1."),
        (4, "A semi-final, game 1."),
        (8, "A quarter-final, game 1."),
        (16, "Last 16, game 1 of their match."),
    ],
)
def test_a_draft_calls_each_stage_by_its_name(event, size, told):
    open_ = event(size, rounds=4, pairing="elimination")
    open_.pair(1)
    assert why(open_.pairings(1)[0]) == told
