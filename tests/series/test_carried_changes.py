"""The changes of rating that a club carries home when it leaves, and what moves them afterwards."""

from datetime import timedelta

import pytest
from django.urls import reverse

from jobs.polling import run_queued
from ratings.models import Rating, RatingChange
from ratings.models.figures import read_state
from ratings.queries.lists import ListFilter, movers
from ratings.queries.waiting import waiting_events
from ratings.services import approval, joining
from ratings.services.associations import invite_to_association, leave_association
from ratings.services.pools import change_pool
from tests.events import Event
from tests.series.conftest import Branch, joined
from tests.series.steps import counts_of_games, main_pool_of
from tournaments.previews.effects import preview
from tournaments.rounds.services.finishing import reopen_tournament
from tournaments.setup.services.settings import change_settings


def test_a_correction_reaches_the_clubs_own_list_while_the_association_holds_the_event(play, us, county, ratings):
    joining.join_association(**us)
    event = play(30)
    approval.require_approval(**county, is_required=True)
    leave_association(**us)
    table = event.pairings(1)[0]
    winner, loser = sorted([str(table.first), str(table.second)])
    event.report(1, reason="Misread", **{winner: 401, loser: 300})
    approval.send_back(**county, seen=[one.seen for one in waiting_events(us["association"])], reason="Why?")
    before = ratings()
    event.report(1, reason="Wrong way round", **{winner: 300, loser: 500})
    assert (ratings()[loser] > before[loser], counts_of_games(us["club"])) == (True, [2] * 4)


def test_a_change_that_was_carried_home_names_its_event(play, us, client):
    joining.join_association(**us)
    event = play(30)
    leave_association(**us)
    run_queued()
    page = client.get(event.entrant("A").player.get_absolute_url()).text
    assert (event.tournament.get_absolute_url() in page, "Carried over" in page) == (True, False)


def test_changes_that_were_carried_home_count_among_the_years_movers(play, us, club, director):
    joining.join_association(**us)
    play(60), play(30)
    run_queued()
    before = movers(main_pool_of(club), director, ListFilter())
    leave_association(**us)
    run_queued()
    assert before["up"]
    assert movers(main_pool_of(club), director, ListFilter()) == before


def test_an_event_that_is_made_unrated_and_rated_again_after_leaving_gives_the_same_ratings(play, us, county, ratings):
    joining.join_association(**us)
    first, _second = play(60), play(30)
    approval.require_approval(**county, is_required=True)
    leave_association(**us)
    before = ratings()
    reopen_tournament(**first.by, reason="A slip")
    for is_rated in (False, True):
        change_settings(**first.by, is_rated=is_rated)
        run_queued()
    first.finish()
    assert (ratings(), len(waiting_events(us["association"]))) == (before, 1)


@pytest.mark.parametrize("is_invited_back", [False, True])
def test_another_clubs_correction_reaches_the_list_of_a_club_that_has_left(
    play, us, county, ratings, club, is_invited_back
):
    joining.join_association(**us)
    play(60)
    away = Event(*county.values(), 0, rounds=1, players="A\nZed", starts_on=club.today() - timedelta(30))
    away.play(1)
    away.finish()
    leave_association(**us)
    if is_invited_back:
        invite_to_association(**county, slug=club.slug)
    before = ratings()["A"]
    away.report(1, reason="Wrong way round", A=200, Zed=600)
    assert ratings()["A"] < before


def test_a_preview_says_that_ratings_will_move_where_it_has_no_figures(play, us, county):
    joining.join_association(**us)
    event = play(30)
    approval.require_approval(**county, is_required=True)
    leave_association(**us)
    table = event.pairings(1)[0]
    one, other = str(table.first), str(table.second)
    event.report(1, reason="Misread", **{one: 401, other: 300})
    approval.send_back(**county, seen=[held.seen for held in waiting_events(us["association"])], reason="Why?")
    corrected = preview(event.tournament, lambda: event.report(1, reason="Again", **{one: 300, other: 500}))
    reopen_tournament(**event.by, reason="A friendly")
    unrated = preview(event.tournament, lambda: change_settings(**event.by, is_rated=False))
    assert ("own list follow" in str(corrected.told), "leave the ratings" in str(unrated.told)) == (True, True)


def test_a_newcomers_only_event_counts_again_once_it_is_rated_again(us, ratings, director, club):
    joining.join_association(**us)
    Branch(director, club).hold(["Ada Quill", "Ben Marrow"], days_ago=60)
    event = Branch(director, club).hold(["Ada Quill 1500", "Jo Pike 1300"], days_ago=30)
    leave_association(**us)
    before = ratings()
    reopen_tournament(**event.by, reason="A slip")
    for is_rated in (False, True):
        change_settings(**event.by, is_rated=is_rated)
        run_queued()
    event.finish()
    assert ratings() == before


def test_another_clubs_event_that_is_sent_back_stays_on_the_list_of_a_club_that_has_left(
    us, county, ratings, club, play
):
    north = joined(county, "north")
    joining.join_association(**us)
    play(60)
    event = north.hold(["A", "Zed"], days_ago=30)
    approval.require_approval(**county, is_required=True)
    leave_association(**us)
    event.report(1, reason="Misread", A=401, Zed=300)
    before = ratings()
    approval.send_back(**county, seen=[held.seen for held in waiting_events(us["association"])], reason="Why?")
    assert (ratings(), counts_of_games(club)) == (before, [3, 2, 2, 2])


@pytest.mark.parametrize("change", ["redated", "unrated"])
def test_another_clubs_last_event_comes_back_to_the_list_of_a_club_that_has_left(
    us, county, club, play, browse_as, change
):
    north = joined(county, "north")
    joining.join_association(**us)
    play(60)
    event = north.hold(["A", "Zed"], days_ago=30)
    approval.require_approval(**county, is_required=True)
    leave_association(**us)
    reopen_tournament(**event.by, reason="A slip")
    changes = (
        [{"starts_on": club.today() - timedelta(29)}]
        if change == "redated"
        else [{"is_rated": on} for on in (False, True)]
    )
    for settings in changes:
        change_settings(**event.by, **settings)
        run_queued()
    event.finish()
    approval.approve_events(**county, seen=[held.seen for held in waiting_events(us["association"])])
    assert sorted(counts_of_games(club)) == [2, 2, 2, 3]
    assert (
        "took its approved games" not in browse_as(county["actor"]).get(reverse("admin:officer", args=["county"])).text
    )


def test_a_club_that_has_left_does_not_follow_the_association_to_another_system(play, us, county, ratings, club):
    joining.join_association(**us)
    play(60), play(30)
    pool = main_pool_of(club)
    leave_association(**us)
    before = ratings()
    change_pool(actor=county["actor"], pool=pool, name="", system="absp")
    assert ratings() == before


def test_a_carried_change_does_not_widen_what_a_waiting_event_has_narrowed(play, us, county, club):
    joining.join_association(**us)
    north = joined(county, "north")
    north.hold(["Ada Quill", "Ben Marrow"], days_ago=10)
    approval.require_approval(**county, is_required=True)
    Branch(us["actor"], club).hold(["Ada Quill", "Cleo Tansy"], days_ago=20, rounds=3)
    leave_association(**us)
    run_queued()
    changes = RatingChange.objects.filter(period__pool=main_pool_of(club), player__name="Ada Quill")
    waited, carried = changes.values_list("deviation", flat=True)
    assert carried <= waited


def test_the_fraction_that_joining_rounded_off_moves_no_rating_on_leaving(play, us, club):
    def exact():
        run_queued()
        rows = Rating.objects.filter(pool=main_pool_of(club)).values_list("player", "exact")
        return {player: read_state(state).rating for player, state in rows}

    play(90)
    joining.join_association(**us, with_games=False)
    play(60)
    before = exact()
    leave_association(**us)
    assert exact() == before


def test_another_clubs_event_that_was_sent_back_before_the_club_left_stays_off_its_list(
    us, county, ratings, club, play
):
    north = joined(county, "north")
    joining.join_association(**us)
    own = play(60)
    event = north.hold(["A", "Zed"], days_ago=30)
    approval.require_approval(**county, is_required=True)
    event.report(1, reason="Misread", A=401, Zed=300)
    approval.send_back(**county, seen=[held.seen for held in waiting_events(us["association"])], reason="Why?")
    leave_association(**us)
    table = own.pairings(1)[0]
    own.report(1, reason="Misread", **{str(table.first): 300, str(table.second): 500})
    run_queued()
    assert counts_of_games(club) == [2] * 4


def test_a_carried_change_keeps_its_place_among_its_days_events_when_it_is_corrected(play, us, county, club):
    joining.join_association(**us)
    play(30)
    first = play(0)
    approval.require_approval(**county, is_required=True)
    second, table = play(0), first.pairings(1)[0]
    leave_association(**us)
    run_queued()
    first.report(1, reason="Misread", **{str(table.first): 300, str(table.second): 500})
    run_queued()
    assert main_pool_of(club).periods.last().subject == second.tournament.subject


@pytest.mark.parametrize("waits", [True, False])
def test_an_earlier_event_that_counts_only_at_home_gives_the_ratings_that_the_association_would(
    play, us, county, ratings, waits
):
    def upset():
        event = Event(us["actor"], us["club"], 4, rounds=2, starts_on=us["club"].today() - timedelta(300))
        for number in (1, 2):
            event.open(number)
            for table in event.pairings(number):
                winner, loser = sorted([str(table.first), str(table.second)], reverse=True)
                event.report(number, **{winner: 500, loser: 300})
        event.finish()

    joining.join_association(**us)
    play(200), play(100)
    if waits:
        approval.require_approval(**county, is_required=True)
        upset()
    leave_association(**us)
    if not waits:
        upset()
    at_home = ratings()
    approval.require_approval(**county, is_required=False)
    invite_to_association(**county, slug=us["club"].slug)
    joining.join_association(**us)
    assert at_home == ratings()
