"""A club keeps its ratings when it leaves an association."""

from datetime import timedelta

import pytest
from django.urls import reverse

from clubs.audit.undo import undo_entry
from jobs.polling import run_queued
from ratings.models import Rating
from ratings.queries.current import current_ratings, found_players
from ratings.queries.lists import ListFilter, rating_list
from ratings.queries.waiting import approval_of, waiting_events
from ratings.services import approval, joining
from ratings.services.associations import leave_association, remove_from_association
from ratings.services.seeds import add_seeded_player
from series.associations.services import merge_associates
from tests.events import Event
from tests.series.steps import correct_a_score, counts_of_games, main_pool_of, rejoin
from tournaments.rounds.services.finishing import reopen_tournament
from tournaments.setup.services.settings import change_settings


@pytest.mark.parametrize("is_removed", [False, True])
def test_a_club_that_leaves_keeps_its_present_ratings_and_its_list(play, us, county, ratings, club, is_removed):
    play(90)
    joining.join_association(**us, with_games=False)
    play(60), play(30)
    before = ratings()
    remove_from_association(**county, club=club) if is_removed else leave_association(**us)
    assert (ratings(), main_pool_of(club).club) == (before, club)
    assert len(rating_list(main_pool_of(club), us["actor"], ListFilter())) == 4


def test_leaving_before_the_games_have_been_rated_loses_nothing(play, us, ratings):
    play(30)
    before = ratings()
    joining.join_association(**us)
    leave_association(**us)
    assert ratings() == before


def test_an_event_that_waits_is_rated_at_home_when_its_club_leaves(play, us, county, ratings, club):
    joining.join_association(**us)
    play(60)
    approval.require_approval(**county, is_required=True)
    before, _waits = ratings(), play(30)
    leave_association(**us)
    assert ratings()["A"] > before["A"]
    assert (set(main_pool_of(club).ratings.values_list("games", flat=True)), waiting_events(us["association"])) == (
        {4},
        [],
    )


def test_an_event_that_is_redated_after_its_club_has_left_is_not_counted_again_at_home(play, us, county, club):
    joining.join_association(**us)
    event = play(30)
    approval.require_approval(**county, is_required=True)
    leave_association(**us)
    reopen_tournament(**event.by, reason="Wrong day")
    change_settings(**event.by, starts_on=us["club"].today())
    event.finish()
    run_queued()
    assert (counts_of_games(club), len(waiting_events(us["association"]))) == ([2] * 4, 1)


def test_an_earlier_event_that_is_sent_in_after_the_club_has_left_counts(play, us, ratings, club):
    joining.join_association(**us)
    play(60), play(20)
    leave_association(**us)
    before = ratings()
    play(40)
    assert (ratings()["A"] > before["A"], counts_of_games(club)) == (True, [6] * 4)


def test_a_visitor_is_found_with_their_own_clubs_rating_after_their_host_has_left(us, county, director, club):
    guest = add_seeded_player(actor=county["actor"], club=us["association"], name="Ben Marrow", rating=1500)
    joining.join_association(**us)
    for days_ago in (60, 30):
        event = Event(
            director, club, 0, rounds=1, players="Ada Quill\nBen Marrow", starts_on=club.today() - timedelta(days_ago)
        )
        event.play(1)
        event.finish()
        approval.require_approval(**county, is_required=True)
    leave_association(**us)
    run_queued()
    [found] = found_players(director, "Marrow", 5)
    assert (found.games, found.rating) == (1, current_ratings(us["association"], [guest.pk])[guest.pk])


def test_a_correction_after_leaving_reaches_the_clubs_own_list(play, us, ratings, club):
    joining.join_association(**us)
    first, _second = play(60), play(30)
    leave_association(**us)
    before, table = ratings(), first.pairings(1)[0]
    winner, loser = sorted([str(table.first), str(table.second)])
    first.report(1, reason="Wrong way round", **{winner: 300, loser: 500})
    after, listed = ratings(), Rating.objects.filter(pool__club=us["association"]).values_list("player__name", "rating")
    assert (after, after[loser] > before[loser], counts_of_games(club)) == (dict(listed), True, [4] * 4)


@pytest.mark.parametrize("days_ago", [400, 60])
def test_an_event_that_is_made_unrated_after_leaving_goes_from_the_clubs_own_list(play, us, ratings, club, days_ago):
    joining.join_association(**us)
    first, _second = play(days_ago), play(30)
    leave_association(**us)
    reopen_tournament(**first.by, reason="A friendly")
    change_settings(**first.by, is_rated=False)
    first.finish()
    run_queued()
    assert counts_of_games(club) == [2] * 4


def test_an_event_that_is_sent_back_after_its_club_has_left_returns_to_the_officer(play, us, county, club):
    joining.join_association(**us)
    event = play(30)
    approval.require_approval(**county, is_required=True)
    leave_association(**us)
    correct_a_score(us)
    approval.send_back(**county, seen=[one.seen for one in waiting_events(us["association"])], reason="Why?")
    assert approval_of(club, event.tournament.subject).has_left
    approval.send_again(actor=us["actor"], club=club, subject=event.tournament.subject)
    run_queued()
    assert (counts_of_games(club), [one.state for one in waiting_events(us["association"])]) == ([2] * 4, ["waiting"])


@pytest.mark.parametrize(("since", "games"), [([], 2), ([30], 4)])
def test_games_that_were_left_out_still_count_at_home_after_leaving(play, us, club, since, games):
    play(60)
    joining.join_association(**us, with_games=False)
    for days_ago in since:
        play(days_ago)
    leave_association(**us)
    assert counts_of_games(club) == [games] * 4


def test_undoing_a_merge_after_leaving_gives_each_their_own_rating(play, us, county, ratings, club):
    other = add_seeded_player(actor=county["actor"], club=us["association"], name="Other", rating=1900)
    member, before = play(60).entrant("A").player, ratings()
    joining.join_association(**us)
    merge_associates(**county, keep=other.pk, drop=member.pk)
    leave_association(**us)
    undo_entry(actor=county["actor"], entry=us["association"].log.get(action="players.merged_across"))
    assert (ratings()["A"], main_pool_of(club).ratings.filter(player=other).count()) == (before["A"], 0)


def test_a_club_can_leave_with_a_member_who_has_played_on_one_list_only(play, us, director, club):
    add_seeded_player(actor=director, club=club, name="Idle", rating=1500)
    play(60)
    joining.join_association(**us, with_games=False)
    event = Event(director, club, 0, rounds=1, players="A\nIdle")
    event.play(1)
    event.finish()
    leave_association(**us)
    assert sorted(counts_of_games(club)) == [1, 2, 2, 2, 3]


def test_declining_an_invitation_says_nothing_of_the_clubs_list(us, county, club, browse_as):
    browser, page = browse_as(us["actor"]), reverse("admin:association", args=[club.slug])
    leaving = {"leave": "", "club": us["association"].pk}
    assert "on its own list" not in browser.post(page, leaving, follow=True).text
    rejoin(us, county)
    assert "on its own list" in browser.post(page, leaving, follow=True).text
