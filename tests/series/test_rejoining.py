"""A club that comes back to an association that it has left."""

from datetime import timedelta

import pytest

from jobs.polling import run_queued
from ratings.queries.joining import history_of
from ratings.queries.waiting import waiting_events
from ratings.services import approval, joining
from ratings.services.associations import invite_to_association, leave_association
from tests.series.steps import counts_of_games, rejoin
from tournaments.rounds.services.finishing import reopen_tournament
from tournaments.setup.services.settings import change_settings


def test_games_that_are_brought_later_count_once(play, us, county, ratings, club):
    play(60), play(30)
    before = ratings()
    joining.join_association(**us, with_games=False)
    rejoin(us, county)
    assert (ratings(), counts_of_games(club)) == (before, [4] * 4)


def test_coming_back_without_games_brings_the_newer_rating(play, us, county, ratings):
    play(60)
    joining.join_association(**us, with_games=False)
    leave_association(**us)
    play(30)
    before = ratings()
    invite_to_association(**county, slug=us["club"].slug)
    joining.join_association(**us, with_games=False)
    assert ratings() == before


@pytest.fixture
def returning(play, us, county, ratings, club):
    """The members' ratings as the club left, and as it is invited back."""
    play(90)
    joining.join_association(**us)
    on_leaving = ratings()
    leave_association(**us)
    play(30)
    invite_to_association(**county, slug=club.slug)
    return on_leaving, ratings()


def test_a_club_that_comes_back_without_its_games_moves_no_rating_on_the_list(returning, us, ratings):
    joining.join_association(**us, with_games=False)
    assert ratings() == returning[0]


def test_leaving_a_second_time_cancels_no_game_that_the_association_left_out(returning, us, ratings, club):
    joining.join_association(**us, with_games=False)
    leave_association(**us)
    assert (ratings(), counts_of_games(club)) == (returning[1], [4] * 4)


def test_a_club_that_comes_back_plays_on_from_the_ratings_that_it_has_earned_since(returning, us, ratings, club):
    joining.join_association(**us)
    joined = ratings()
    leave_association(**us)
    assert (joined, ratings(), counts_of_games(club)) == (returning[1], returning[1], [4] * 4)


@pytest.mark.parametrize("is_approved", [True, False])
def test_only_the_officer_lets_a_returning_clubs_games_move_the_list(returning, us, county, ratings, club, is_approved):
    on_leaving, at_home = returning
    approval.require_approval(**county, is_required=True)
    joining.join_association(**us)
    waiting = ratings()
    joining.decide_on_history(**county, seen=history_of(club).seen, is_approved=is_approved)
    assert (waiting, ratings()) == (on_leaving, at_home if is_approved else on_leaving)


def test_declining_to_come_back_counts_no_event_twice(play, us, county, club):
    joining.join_association(**us)
    event = play(30)
    approval.require_approval(**county, is_required=True)
    leave_association(**us)
    reopen_tournament(**event.by, reason="Wrong date")
    change_settings(**event.by, starts_on=club.today() - timedelta(31))
    event.finish()
    invite_to_association(**county, slug=club.slug)
    leave_association(**us)
    run_queued()
    assert (counts_of_games(club), len(waiting_events(us["association"]))) == ([2] * 4, 1)
