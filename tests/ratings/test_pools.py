from datetime import date

import pytest

from clubs.models import Player
from jobs.polling import run_queued
from ratings.models import Rating
from ratings.queries.current import current_ratings, expected_wins
from ratings.services import pools
from ratings.services.national import store_national_list
from tests.events import Event
from web.refusals import BadInput, NotAllowed


def test_changing_the_system_replays_and_changing_back_restores(season, director):
    before = season.shown()
    pools.change_pool(actor=director, pool=season.pool, name="", system="absp")
    assert season.shown() == before
    run_queued()
    assert all(50 <= rating <= 250 for rating in season.ratings().values())
    pools.change_pool(actor=director, pool=season.pool, name="", system="tilehall")
    run_queued()
    assert season.shown() == before
    with pytest.raises(BadInput, match="no rating system called wespa"):
        pools.change_pool(actor=director, pool=season.pool, name="", system="wespa")


def test_an_event_is_rated_in_the_pool_that_it_chose(event, director, club):
    french = pools.create_pool(actor=director, club=club, name="French", system="naspa")
    open_ = event(2, rounds=1, pool=french)
    open_.play(1)
    open_.finish()
    # 7.49 each way, with 2.49 of acceleration and a twentieth of that as feedback.
    assert sorted(Rating.objects.values_list("pool", "rating")) == [(french.pk, 2092), (french.pk, 2110)]
    assert expected_wins(1700, 1500, french) == pytest.approx(0.6542, abs=1e-4)
    assert 0.6 < expected_wins(1700, 1500) < 0.7


def test_clubs_share_a_pool_only_by_invitation(season, director, club, other_director, api_as, public):
    harbour, pool = other_director.roles.get().club, season.pool
    by = {"actor": other_director, "club": harbour, "pool": pool}
    with pytest.raises(BadInput):
        pools.use_pool(**by)
    pools.invite_club(actor=director, pool=pool, slug="harbour")
    with pytest.raises(BadInput):
        pools.enrol_from_pool(**by, player=season.players[0])
    pools.use_pool(**by, as_main=True)
    pools.enrol_from_pool(**by, player=season.players[0])
    games = Rating.objects.get(player=season.players[0]).games
    open_ = Event(other_director, harbour, 2, rounds=1, players="A\nZed 1500")
    open_.play(1)
    open_.finish()
    assert Rating.objects.get(player=season.players[0]).games == games + 1
    listed = api_as(public).get("/api/v1/clubs/lantern/ratings/?club=harbour").json()["results"]
    assert sorted(row["name"] for row in listed) == ["A", "Zed"]
    with pytest.raises(NotAllowed):
        pools.change_pool(actor=other_director, pool=pool, name="", system="coco")
    harbour.is_public = False
    harbour.save()
    assert "Zed" not in api_as(public).get("/api/v1/clubs/lantern/ratings/").content.decode()


def test_a_national_list_is_shown_and_seeds_an_event(season, director, club, event, client):
    player, before = season.players[7], season.ratings()
    naspa = store_national_list(
        actor=director, club=club, label="NASPA", dated=date(2024, 5, 1), rows=[(player.pk, 2222)]
    )
    open_ = event(players="A\nH", seed_list=naspa)
    assert (open_.entrant("H").seed_rating, open_.entrant("A").seed_rating) == (2222, before["A"])
    assert current_ratings(club, [player.pk]) == {player.pk: before["H"]}
    assert "2222" in client.get(player.get_absolute_url()).text
    assert "2222" in client.get("/clubs/lantern/ratings/").text
    with pytest.raises(BadInput, match="not a member"):
        store_national_list(actor=director, club=club, label="X", dated=date.min, rows=[(Player().pk, 1500)])


def test_a_director_compares_changes_and_adjusts_through_the_api(season, director, helper, other_director, api_as):
    api, url = api_as(director), f"/api/v1/clubs/lantern/pools/{season.pool.pk}/"
    adjustment = {"player": str(season.players[0].pk), "rating": 1234, "reason": "Asked"}
    for user, status in ((helper, 403), (other_director, 404), (director, 202)):
        assert api_as(user).post(f"{url}compare/").status_code == status
        assert api_as(user).post(f"{url}adjustments/", adjustment).status_code == status
        assert api_as(user).put(url, {"name": "Collins", "system": "coco"}).status_code == status
    run_queued()
    [pool] = api.get("/api/v1/clubs/lantern/pools/").json()["results"]
    assert [score["games"] for score in pool["comparison"]["scores"]] == [40] * 6
    assert (pool["name"], season.pool.rated_by, season.ratings()["A"]) == ("Collins", "coco", 1234)
