"""What a pool's owner and its guests can do to each other."""

from datetime import date

import pytest

from clubs.models import Club
from clubs.services.players import add_players
from ratings.models import Pool, Rating
from ratings.services import pools
from ratings.services.seeds import adjust_rating, seed_newcomers
from tests.clubs.conftest import play_night
from web.refusals import Conflict


@pytest.fixture
def guest(season, director, other_director):
    """Harbour, invited to Lantern's pool."""
    pools.invite_club(actor=director, pool=season.pool, slug="harbour")
    return {"actor": other_director, "club": other_director.roles.get().club, "pool": season.pool}


def press_remove(browser, slug, pool, club):
    sent = {"do": "remove", "use": pool.uses.get(club=club).pk}
    return browser.post(f"/admin/clubs/{slug}/ratings/{pool.pk}/", sent).status_code


def test_the_owner_withdraws_an_invitation(guest, director, club, browse_as):
    press_remove(browse_as(director), "lantern", guest["pool"], guest["club"])
    assert [use.club for use in guest["pool"].uses.all()] == [club]


def test_a_club_that_is_removed_goes_back_to_its_own_pool(guest, director, browse_as):
    pools.use_pool(**guest, as_main=True)
    press_remove(browse_as(director), "lantern", guest["pool"], guest["club"])
    own = Pool.objects.get(club=guest["club"])
    assert list(guest["club"].pool_uses.values_list("pool", "is_main")) == [(own.pk, True)]


def test_a_guest_cannot_remove_the_owner(guest, club, browse_as):
    pools.use_pool(**guest)
    assert press_remove(browse_as(guest["actor"]), "harbour", guest["pool"], club) == 403


def test_only_the_association_sets_ratings_by_hand(guest, director, club):
    pools.use_pool(**guest)
    [own] = add_players(actor=guest["actor"], club=guest["club"], names=["Hugo"])
    with pytest.raises(Conflict, match="Only the association"):
        adjust_rating(**guest, player=own, rating=1700, reason="Known")
    adjust_rating(actor=director, club=club, pool=guest["pool"], player=own, rating=1700, reason="Known")
    assert own.rating_adjustments.get().rating == 1700


def test_a_rank_counts_only_the_players_on_the_viewers_list(guest, director, club, client):
    pools.use_pool(**guest, as_main=True)
    by = {"actor": guest["actor"], "club": guest["club"]}
    strong = add_players(**by, names=["Hugo", "Noor"])
    seed_newcomers(**by, ratings={player.pk: 2500 for player in strong})
    play_night(*by.values(), strong)
    Club.objects.filter(slug="harbour").update(is_public=False)
    ada, ben = add_players(actor=director, club=club, names=["Ada", "Ben"])
    play_night(director, club, (ada, ben))
    listed = client.get("/api/v1/clubs/lantern/ratings/").json()["results"]
    [own] = [row for row in listed if row["name"] == "Ada"]
    assert client.get(f"/api/v1/players/{ada.pk}/profile/").json()["rank"] == own["rank"] == 6


def test_a_rank_is_the_place_on_the_list_with_inactive_players_too(director, club, client):
    ada, ben, unplayed = add_players(actor=director, club=club, names=["Ada", "Ben", "Eve"])
    seed_newcomers(actor=director, club=club, ratings={ada.pk: 2000, ben.pk: 1900, unplayed.pk: 2200})
    play_night(director, club, (ada, ben))
    Rating.objects.filter(player=ada).update(last_played=date(2001, 1, 1))
    listed = {row["name"]: row["rank"] for row in client.get("/api/v1/clubs/lantern/ratings/").json()["results"]}
    for player in (ada, ben, unplayed):
        assert client.get(f"/api/v1/players/{player.pk}/profile/").json()["rank"] == listed.get(player.name)
    assert (listed["Ada"], listed["Ben"]) == (1, 2)
