"""What a night keeps from being lost, and whose names it shows."""

from datetime import date

import pytest

from clubs.models import Club
from games.queries.sheets import sheet_path
from jobs.polling import run_queued
from nights.links import night_path
from nights.queries.tonight import games_of
from nights.services.nights import change_night
from nights.services.people import change_attendance
from nights.services.seasons import save_season
from ratings.queries.current import period_changes
from tests.harness.pages import markup

SEASONS = "/admin/clubs/lantern/seasons/"
SPAN = {"starts_on": date(2020, 1, 1), "ends_on": date(2020, 6, 1), "minimum_games": 3}


@pytest.fixture
def paid(tonight, director):
    change_attendance(actor=director, attendance=tonight.here[0], fee_paid=4)
    return tonight.night.attendance.filter(pk=tonight.here[0].pk)


@pytest.mark.parametrize("sent", [{"fee_paid": ""}, {"as": "unticked", "answer": "yes"}])
def test_a_helper_cannot_wipe_a_fee_on_a_closed_night(tonight, paid, helper, sent):
    tonight.press("close")
    assert tonight.press("mark", by=helper, person=paid.get().pk, **sent)["detail"].startswith("Only a director")
    assert paid.get().fee_paid == 4


def test_a_director_can_change_a_fee_on_a_closed_night(tonight, paid):
    tonight.press("close")
    tonight.press("mark", person=paid.get().pk, fee_paid="5", fee_seen="4.00")
    assert paid.get().fee_paid == 5


def test_money_beside_the_head_count_is_called_fees(tonight, paid, director, browse_as):
    assert "Fees taken: 4<" in markup(browse_as(director).get(f"/admin/nights/{tonight.night.pk}/"))


def test_a_stale_page_does_not_wipe_a_fee(tonight, paid):
    tonight.press("mark", person=paid.get().pk, fee_paid="", fee_seen="", word_list="CSW")
    assert list(paid.values_list("fee_paid", "word_list")) == [(4, "CSW")]


def test_unticking_someone_who_has_paid_asks_first(tonight, paid):
    assert tonight.press("mark", person=paid.get().pk, **{"as": "unticked"})["question"].startswith(
        "Ada Quill has paid 4."
    )
    assert paid.exists()


def test_dropping_a_game_first_names_its_result(tonight):
    game = tonight.seat(tonight.ada, tonight.ben)
    tonight.send(tonight.ada, tonight.ben, 412, 388)
    assert tonight.press("drop", game=game.pk)["question"] == "This game will not count: Ada Quill 412, Ben 388."
    assert len(games_of(tonight.night)) == 1


def test_a_new_code_asks_first(tonight, client):
    assert "will stop working" in tonight.press("revoke")["question"]
    assert client.get(night_path(tonight.night)).status_code == 200


def test_a_new_code_ends_the_nights_scoresheet_links_and_says_so(tonight, client):
    links = [night_path(tonight.night), sheet_path(tonight.seat(tonight.ada, tonight.ben))]
    tonight.press("revoke", answer="yes")
    for link in links:
        assert "This link no longer works" in client.get(link).text


def test_a_closed_nights_sheet_can_be_read_but_offers_no_buttons(tonight, client):
    link = sheet_path(tonight.seat(tonight.ada, tonight.ben))
    tonight.press("close", anyway="")
    page = client.get(link).text
    assert "only a director can change its scoresheets" in page
    assert 'id="pass"' not in page


def test_a_reopened_night_leaves_the_ratings_when_it_is_made_unrated(tonight, director):
    tonight.send(tonight.ada, tonight.ben, 412, 388)
    tonight.press("close")
    run_queued()
    tonight.press("reopen")
    change_night(actor=director, night=tonight.night, is_rated=False)
    run_queued()
    assert period_changes(tonight.night.subject) == {}


def test_the_desk_chooses_a_hidden_member_by_name_and_a_phone_by_number(tonight, client, browse_as, director):
    tonight.ada.privacy = "hidden"
    tonight.ada.set_name("Ada Quill").save()
    assert ">Ada Quill</option>" in tonight.page()
    assert ">Ada Quill</option>" in browse_as(director).get("/admin/clubs/lantern/games/new/").text
    assert "Quill" not in client.get(night_path(tonight.night)).text


def test_a_private_clubs_night_links_to_no_player(tonight, client):
    assert tonight.ben.get_absolute_url() in client.get(night_path(tonight.night)).text
    Club.objects.update(is_public=False)
    assert tonight.ben.get_absolute_url() not in client.get(night_path(tonight.night)).text


@pytest.fixture
def season(director, club):
    return save_season(actor=director, club=club, name="Winter", **SPAN)


def test_renaming_a_season_keeps_one(browse_as, director, club, season):
    browser = browse_as(director)
    shown = browser.get(SEASONS, {"season": "Winter"}).context["form"]
    browser.post(SEASONS, {**SPAN, "season_id": shown["season_id"].value(), "name": "Spring"})
    assert list(club.seasons.values_list("pk", "name")) == [(season.pk, "Spring")]


def test_a_new_season_does_not_overwrite_its_namesake(browse_as, director, club, season):
    assert (
        "already has a season" in browse_as(director).post(SEASONS, {**SPAN, "name": "Winter", "minimum_games": 9}).text
    )
    assert club.seasons.get().minimum_games == 3


def test_a_season_is_deleted_after_a_question(browse_as, director, club, season):
    sent = {"delete": "", "season_id": season.pk}
    assert "Its nights and games stay." in browse_as(director).post(SEASONS, sent).text
    assert club.seasons.count() == 1
    browse_as(director).post(SEASONS, sent | {"answer": "yes"})
    assert club.seasons.count() == 0
