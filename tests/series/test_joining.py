"""A club keeps its ratings when it joins an association."""

from datetime import timedelta

import pytest
from django.urls import reverse

from clubs.models import Club
from clubs.services.accounts import appoint_director
from games.models import Game
from games.services.results import Outcome, record_result
from jobs.polling import run_queued
from ratings.models import Rating
from ratings.queries.current import current_ratings
from ratings.queries.joining import history_of, members_on_joining
from ratings.queries.lists import ListFilter, rating_list
from ratings.queries.waiting import waiting_events
from ratings.services import approval, joining
from ratings.services.associations import invite_to_association, leave_association
from ratings.services.pools import change_pool, use_pool
from ratings.services.seeds import add_seeded_player
from tests.events import Event
from tests.series.steps import correct_a_score, counts_of_games, main_pool_of
from tournaments.rounds.services.finishing import reopen_tournament
from tournaments.setup.services.settings import change_settings
from web.refusals import BadInput, Conflict


def test_a_club_brings_its_games_and_so_its_ratings(play, us, ratings, club):
    play(60), play(30)
    before = ratings()
    for _twice in range(2):
        joining.join_association(**us)
    assert (ratings(), main_pool_of(club).club.slug) == (before, "county")
    assert set(Rating.objects.values_list("pool__club__slug", "games")) == {("county", 4)}


def test_without_its_games_each_member_starts_from_their_present_rating(play, us, ratings):
    play(30)
    before = ratings()
    joining.join_association(**us, with_games=False)
    assert ratings() == before
    assert set(Rating.objects.values_list("pool__club__slug", "games")) == {("lantern", 2), ("county", 0)}


def test_making_the_associations_pool_the_main_one_by_hand_blanks_no_rating(play, us, ratings, director, club):
    play(30)
    before = ratings()
    use_pool(actor=director, club=club, pool=us["association"].own_pools.get(), as_main=True)
    assert ratings() == before


def test_the_page_shows_what_joining_then_does(play, us, county, ratings, club, browse_as):
    change_pool(actor=county["actor"], pool=us["association"].own_pools.get(), name="", system="glicko2")
    play(60), play(30)
    before, browser = ratings(), browse_as(us["actor"])
    page = reverse("admin:joining", args=[club.slug, us["association"].pk])
    browser.post(page)
    run_queued()
    foreseen = {member.name: member.with_games for member in browser.get(page).context["members"]}
    joining.join_association(**us)
    assert before != foreseen == ratings()


def test_figures_from_before_another_event_are_not_shown(play, us, club):
    play(60)
    joining.request_forecast(**us)
    run_queued()
    play(30)
    assert members_on_joining(club.pool_uses.get(is_accepted=False)) is None


@pytest.mark.parametrize(("is_approved", "games"), [(True, 2), (False, 0)])
def test_ratings_stand_while_the_games_await_the_officer(play, us, county, ratings, club, is_approved, games):
    approval.require_approval(**county, is_required=True)
    play(60)
    joining.join_association(**us)
    play(30)
    waiting = ratings()
    assert (len(waiting), len(waiting_events(us["association"]))) == (4, 1)
    joining.decide_on_history(**county, seen=history_of(club).seen, is_approved=is_approved)
    assert (ratings(), set(main_pool_of(club).ratings.values_list("games", flat=True))) == (waiting, {games})


def test_the_officer_approves_no_games_that_changed_after_the_page_was_opened(play, us, county, club):
    approval.require_approval(**county, is_required=True)
    event = play(60)
    joining.join_association(**us)
    seen = history_of(club).seen
    game = Game.objects.filter(club=club).first()
    record_result(
        actor=event.director,
        game=game,
        outcome=Outcome((333, 444), [2, 1]),
        seen_revision=game.revision,
        reason="Misread",
    )
    with pytest.raises(Conflict, match="has changed"):
        joining.decide_on_history(**county, seen=seen, is_approved=True)


def test_a_list_as_of_a_day_before_the_club_left_has_no_later_games(play, us, county, club):
    joining.join_association(**us)
    play(60), play(20)
    approval.require_approval(**county, is_required=True)
    play(40)
    leave_association(**us)
    run_queued()
    lists = (
        rating_list(main_pool_of(club), us["actor"], ListFilter(club.today() - timedelta(ago))) for ago in (50, 30, 0)
    )
    assert [{row.games for row in rows} for rows in lists] == [{2}, {4}, {6}]


@pytest.mark.parametrize("seed", [None, 1450])
def test_a_waiting_event_counts_for_someone_whose_first_on_the_list_came_later(play, us, county, director, club, seed):
    joining.join_association(**us)
    for days_ago in (20, 40):
        options = {"players": f"Ada Quill {seed or ''}\nBen Marrow", "starts_on": club.today() - timedelta(days_ago)}
        waiting = Event(director, club, 0, rounds=1, **options)
        waiting.play(1)
        waiting.finish()
        approval.require_approval(**county, is_required=True)
    leave_association(**us)
    run_queued()
    first = waiting.entrant("Ada Quill").player.rating_changes.get(period__subject=waiting.tournament.subject)
    assert (counts_of_games(club), first.before) == ([2, 2], seed)


def test_games_that_are_left_out_give_their_corrected_ratings(play, us, county, ratings, club):
    approval.require_approval(**county, is_required=True)
    first = play(60)
    joining.join_association(**us)
    play(30)
    winner, loser = sorted(map(str, (first.pairings(1)[0].first, first.pairings(1)[0].second)))
    first.report(1, reason="Wrong way round", **{winner: 300, loser: 500})
    joining.decide_on_history(**county, seen=history_of(club).seen, is_approved=False)
    assert ratings() == dict(Rating.objects.filter(pool__club=club).values_list("player__name", "rating"))


def test_the_officer_is_shown_a_correction_to_games_that_a_club_brought(play, us, county, club):
    approval.require_approval(**county, is_required=True)
    play(60)
    joining.join_association(**us)
    joining.decide_on_history(**county, seen=history_of(club).seen, is_approved=True)
    correct_a_score(us)
    assert [one.state for one in waiting_events(us["association"])] == ["corrected"]


def test_an_events_pages_say_how_it_stands_and_one_button_sends_it_again(play, us, county, club, browse_as):
    approval.require_approval(**county, is_required=True)
    joining.join_association(**us)
    event, browser = play(30), browse_as(us["actor"])

    def page():
        return browser.get(reverse("admin:standings", args=[event.tournament.pk])).text

    def seen():
        return [waiting.seen for waiting in waiting_events(us["association"])]

    assert "waits for the association" in page()
    approval.send_back(**county, seen=seen(), reason="Check round 1")
    assert all(part in page() for part in ("has sent this back", "Check round 1", "Send it again"))
    browser.post(reverse("admin:send-again", args=[club.slug]), {"subject": event.tournament.subject})
    assert "waits for the association" in page()
    approval.approve_events(**county, seen=seen())
    assert "counts on the association" in page()


@pytest.mark.parametrize("page", [("admin:entrants",), ("admin:dialog", "split")])
def test_splitting_and_seeding_name_whoever_has_no_rating(event, director, browse_as, page):
    open_ = event(0, divisions=2, players="Ada Quill\t1700\nBen Marrow\nCleo Tansy\t1200\nDev Okafor")
    page = reverse(page[0], args=[open_.tournament.pk, *page[1:]])
    assert "below everyone who has one: Ben Marrow, Dev Okafor" in browse_as(director).get(page).text


def test_a_visitor_has_their_rating_while_the_clubs_games_await_the_officer(play, us, county, club):
    ben = add_seeded_player(actor=county["actor"], club=us["association"], name="Ben Marrow", rating=1777)
    approval.require_approval(**county, is_required=True)
    play(60)
    joining.join_association(**us)
    assert current_ratings(club, [ben.pk]) == {ben.pk: 1777}


def test_entries_that_are_not_yet_paired_follow_the_club_to_its_new_list(play, us, county, ratings, director, club):
    change_pool(actor=county["actor"], pool=us["association"].own_pools.get(), name="", system="absp")
    play(60)
    coming = Event(director, club, 4, rounds=2, players="A\nB\nC\nD")
    joining.join_association(**us)
    assert ratings()["A"] == coming.entrant("A").seed_rating < 300


def test_a_private_club_is_invited_by_its_code_alone(county, browse_as):
    director, abbey = appoint_director(username="abbot", password=None, slug="abbey")
    Club.objects.filter(pk=abbey.pk).update(is_public=False)
    with pytest.raises(BadInput, match="private club has a code"):
        invite_to_association(**county, slug="abbey")
    assert str(abbey.pk) in browse_as(director).get(reverse("admin:association", args=["abbey"])).text
    invite_to_association(**county, slug=str(abbey.pk))
    assert abbey.pool_uses.filter(is_accepted=False).count() == 1


def test_public_pages_say_that_an_event_awaits_approval(play, us, county, client):
    approval.require_approval(**county, is_required=True)
    joining.join_association(**us)
    event = play(30)
    assert "not approved by the association" in client.get(event.entrant("A").player.get_absolute_url()).text
    assert "has not approved this yet" in client.get(reverse("tournaments:standings", args=[event.tournament.pk])).text


def test_a_clubs_pages_show_its_own_list_while_its_games_await_the_officer(play, us, county, club, browse_as):
    approval.require_approval(**county, is_required=True)
    play(60)
    joining.join_association(**us)
    run_queued()
    best = str(max(club.own_pools.get().ratings.values_list("rating", flat=True)))
    pages = (club.get_absolute_url(), reverse("admin:club-ratings", args=[club.slug]))
    assert [f">{best}<" in browse_as(us["actor"]).get(page).text for page in pages] == [True, True]


def test_a_stale_page_approves_no_event_that_has_been_sent_back(play, us, county):
    approval.require_approval(**county, is_required=True)
    joining.join_association(**us)
    play(30)
    seen = [waiting.seen for waiting in waiting_events(us["association"])]
    approval.send_back(**county, seen=seen, reason="Check round 1")
    with pytest.raises(Conflict, match="has changed"):
        approval.approve_events(**county, seen=seen)


def test_the_officer_is_told_of_an_approved_event_that_is_made_unrated(play, us, county, browse_as):
    joining.join_association(**us)
    event = play(30)
    approval.require_approval(**county, is_required=True)
    reopen_tournament(**event.by, reason="A friendly")
    control = reverse("admin:control", args=[event.tournament.pk])
    assert "Finish, and send for approval" in browse_as(us["actor"]).get(control).text
    change_settings(**event.by, is_rated=False)
    assert "took its approved games" in browse_as(county["actor"]).get(reverse("admin:officer", args=["county"])).text


def test_an_associations_own_pages_list_its_clubs_players(play, us, county, ratings, browse_as):
    play(30)
    joining.join_association(**us)
    best = str(max(ratings().values()))
    browser = browse_as(county["actor"])
    assert all(best in browser.get(page).text for page in ("/clubs/county/", "/admin/clubs/county/rating-list/"))


def test_a_players_page_opens_on_their_clubs_list_while_its_games_await_the_officer(play, us, county, client):
    player = play(30).entrant("A").player
    approval.require_approval(**county, is_required=True)
    joining.join_association(**us)
    run_queued()
    assert "provisional for 18 more games" in client.get(player.get_absolute_url()).text


def test_a_page_from_before_an_approval_sends_nothing_back(play, us, county, club):
    joining.join_association(**us)
    approval.require_approval(**county, is_required=True)
    play(30)
    seen = [one.seen for one in waiting_events(us["association"])]
    approval.approve_events(**county, seen=seen)
    with pytest.raises(Conflict, match="Look again"):
        approval.send_back(**county, seen=seen, reason="Why?")
    assert counts_of_games(club) == [2] * 4
