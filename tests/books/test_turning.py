"""Tournaments that an import made of a club's nights become nights."""

from games.models import Highlights
from jobs.polling import run_queued
from nights.queries.seasons import season_table, seasons_of
from nights.services.nights import close_night
from ratings.models import Rating
from series.models import Series
from tests.books.conftest import FIRST, WEEKS
from tests.harness.forms import forms_on


def turn(browse_as, director, club):
    browser, path = browse_as(director), f"/admin/clubs/{club.slug}/import/into-nights/"
    [form] = [form for form in forms_on(browser.get(path)) if "group" in form.values]
    for _twice in range(2):
        browser.post(path, form.values)
        run_queued()
    return browser.get(path).text


def ratings():
    return sorted(Rating.objects.values_list("player__name", "rating", "games"))


def test_they_keep_their_games_and_ratings_and_fill_the_season(secretary, browse_as, director, club):
    batch = secretary.send(*[row.rsplit(",", 2)[0] for row in WEEKS], store_as="tournaments")
    before = ratings()
    assert "look like club nights: 3" in browse_as(director).get(f"/admin/clubs/{club.slug}/").text
    turn(browse_as, director, club)
    assert (club.tournaments.count(), len(secretary.games()), ratings()) == (0, 4, before)
    assert sum(row.games for row in season_table(seasons_of(club)[0])) == 8
    again = secretary.send(*WEEKS)
    assert (Highlights.objects.count(), ratings()) == (2, before)
    secretary.undo(again)
    secretary.undo(batch)
    assert (club.nights.count(), club.games.count(), club.memberships.count(), ratings()) == (0, 0, 0, [])


def test_a_game_that_a_night_has_too_stays_one_game(secretary, browse_as, director, club):
    secretary.send(*WEEKS, store_as="tournaments")
    secretary.report("Ben Marrow", 350, "Ada Quill", 400)
    close_night(actor=director, night=secretary.night())
    turn(browse_as, director, club)
    assert (club.games.count(), len(secretary.games()), sum(row[2] for row in ratings())) == (4, 4, 8)


def test_one_whose_night_is_open_or_that_is_in_a_series_stays(secretary, browse_as, director, club, api_as):
    secretary.send(*WEEKS, LATER := "2024-03-26,Ada Quill,500,Cleo Tansy,300,,", store_as="tournaments")
    secretary.night()
    in_series = club.tournaments.get(starts_on=LATER[:10])
    in_series.in_series.create(series=Series.objects.create(club=club, name="Cup", points=["1"]))
    sent = {"tournaments": [in_series.pk]}
    refused = api_as(director).post(f"/api/v1/clubs/{club.slug}/nights/from-tournaments/", sent, format="json")
    assert (refused.json()["code"], "These stay tournaments" in turn(browse_as, director, club)) == (
        "not_turnable",
        True,
    )
    assert sorted(club.tournaments.values_list("starts_on", flat=True)) == [FIRST, in_series.starts_on]
