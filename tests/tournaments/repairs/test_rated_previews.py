"""Correcting a score after the event has been rated."""

import pytest
from django.urls import reverse

from clubs.services.players import rename_player
from jobs.polling import run_queued
from ratings.queries.current import period_changes
from tests.events import snapshot_of
from tests.tournaments.rounds.conftest import words_of
from tournaments.previews.effects import preview
from tournaments.repairs.scores import swap_scores
from tournaments.reports.prizes import add_prize
from tournaments.standings.awards import awards

pytestmark = pytest.mark.once


@pytest.fixture
def rated(event):
    open_ = event(4, rounds=1)
    add_prize(**open_.by, kind="rating_gain", value=5)
    open_.open(1)
    open_.report(1, A=500, C=300)
    open_.report(1, B=405, D=395)
    open_.finish()
    return open_


def gain_prize(open_):
    [award] = awards(snapshot_of(open_.division), open_.division)
    return [(winner.name, winner.figure) for winner in award.winners]


def test_a_preview_says_that_the_prize_for_rating_gain_moves(rated):
    effect = preview(rated.tournament, lambda: swap_scores(**rated.by, pairing=rated.pairings(1)[0]))
    assert effect.prizes == [("Largest rating gain", "A", "C")]


def test_the_prize_for_rating_gain_is_right_before_the_pool_is_rated_again(rated):
    swap_scores(**rated.by, pairing=rated.pairings(1)[0])
    at_once = gain_prize(rated)
    run_queued()
    gain = period_changes(rated.division.rated_as)[rated.entrant("C").player_id].change
    assert at_once == gain_prize(rated) == [("C", f"+{gain}")]


def test_swapped_scores_preview_the_same_ratings_as_typed_ones_and_tell_namesakes_apart(rated, browse_as):
    for entrant in [rated.entrant(name) for name in "AC"]:
        rename_player(actor=rated.director, club=rated.club, player=entrant.player, name="John Smith")
    client, pairing = browse_as(rated.director), rated.pairings(1)[0]
    score1, score0 = pairing.game.seats.order_by("position").values_list("score", flat=True)
    typed = client.post(
        reverse("admin:result", args=[rated.tournament.pk, pairing.pk]),
        {"score0": score0, "score1": score1, "revision": 1},
    )
    swapped = client.post(reverse("admin:dialog", args=[rated.tournament.pk, "swap-scores"]), {"pairing": pairing.pk})
    assert swapped.context["ratings"] == typed.context["ratings"]
    ratings = words_of(swapped).split("Ratings:")[1]
    assert "John Smith (2100)" in ratings
    assert "John Smith (2098)" in ratings
