"""Two entrants with one name are told apart on every page, and no mark gives a hidden one away."""

import re

import pytest

from clubs.links import Signer
from clubs.models import Player
from clubs.services.players import rename_player
from tests.tournaments.rounds.conftest import words_of
from tournaments.links import phone_path, tablet_path
from tournaments.previews.effects import preview
from tournaments.repairs.attendance import withdraw
from tournaments.repairs.scores import swap_scores
from tournaments.reports.prizes import add_prize
from tournaments.rounds.queries.desk import games_for_the_desk, players_without_a_game
from tournaments.rounds.queries.floor import Floor

pytestmark = pytest.mark.once


@pytest.fixture
def namesakes(event):
    """A and C, who meet in round 1, are both called John Smith."""
    open_ = event(4, rounds=2)
    for place, value in ((1, 40), (2, 30), (3, 20), (4, 10)):
        add_prize(**open_.by, kind="place", place=place, value=value)
    open_.play(1)
    for entrant in [open_.entrant(name) for name in "AC"]:
        rename_player(actor=open_.director, club=open_.club, player=entrant.player, name="John Smith")
    return open_


@pytest.mark.parametrize(
    "page",
    [["admin:control"], ["admin:prizes"], ["admin:dialog", "withdraw"], ["admin:printout", "by-name"]]
    + [["admin:check-in"], ["admin:entrants"]]
    + [[f"tournaments:{page}"] for page in ("pairings", "standings", "room")],
)
def test_two_players_with_one_name_are_told_apart_by_rating(namesakes, read, page):
    words = read(namesakes, *page)
    assert set(re.findall(r"John Smith(?: \(\d+\))?", words)) == {"John Smith (2100)", "John Smith (2098)"}


def test_the_desk_tells_namesakes_apart(namesakes):
    assert sorted(games_for_the_desk(Floor(namesakes.tournament))[0]["names"]) == [
        "John Smith (2098)",
        "John Smith (2100)",
    ]


def test_the_desk_knows_a_withdrawn_player_so_that_their_slip_goes_to_nobody_else(event):
    open_ = event(5)
    open_.play(1)
    withdraw(**open_.by, entrant=open_.entrant("B"))
    open_.open(2)
    assert [player["name"] for player in players_without_a_game(Floor(open_.tournament))] == ["B"]


def test_a_player_keeps_their_mark_while_their_namesake_has_no_game(namesakes, read):
    withdraw(**namesakes.by, entrant=namesakes.division.entrants.get(seed_rating=2098))
    namesakes.open(2)
    assert "John Smith (2100)" in read(namesakes, "tournaments:pairings")


@pytest.fixture
def one_hidden(namesakes):
    player = namesakes.division.entrants.get(seed_rating=2098).player
    player.privacy = Player.Privacy.HIDDEN
    player.set_name(player.full_name).save()
    return namesakes


@pytest.mark.parametrize("page", ["pairings", "standings", "room", "prizes"])
def test_no_mark_links_a_hidden_player_to_their_namesake(one_hidden, read, page):
    words = read(one_hidden, f"tournaments:{page}")
    assert "John Smith" in words
    assert not re.findall(r"\((?:2100|2098)\)", words)


def test_the_desk_tells_a_hidden_player_from_their_namesake(one_hidden):
    names = games_for_the_desk(Floor(one_hidden.tournament))[0]["names"]
    assert sorted(names) == ["John Smith (2098)", "John Smith (2100)"]


def test_a_correction_says_which_namesake_has_which_score(namesakes):
    effect = preview(namesakes.tournament, lambda: swap_scores(**namesakes.by, pairing=namesakes.pairings(1)[0]))
    assert effect.told[0].endswith("was corrected to John Smith (2100) 350, John Smith (2098) 400.")


def test_an_entrants_page_tells_them_and_their_opponents_from_namesakes(namesakes, read):
    words = read(namesakes, "admin:entrant", namesakes.division.entrants.get(seed_rating=2100).pk)
    assert re.findall(r"John Smith(?: \(\d+\))?", words) == ["John Smith (2100)", "John Smith (2098)"]


def test_the_tablet_greets_the_namesake_who_checked_in(namesakes, client):
    entrant = namesakes.division.entrants.get(seed_rating=2098)
    page = client.post(tablet_path(namesakes.tournament), {"here": entrant.pk}, follow=True)
    assert "John Smith (2098) You are checked in." in words_of(page)


def test_scorecards_tell_namesakes_apart(namesakes, read, client):
    namesakes.open(2)
    entrant = namesakes.division.entrants.get(seed_rating=2100)
    heading, on_the_phone = words_of(client.get(phone_path(entrant, Signer()))).split("Scorecard")[:2]
    assert "John Smith (2100)" in heading
    assert set(re.findall(r"John Smith(?: \(\d+\))?", on_the_phone)) == {"John Smith (2098)"}
    assert "John Smith (2098)" in read(namesakes, "tournaments:scorecard", entrant.pk)


def test_a_draft_says_which_namesake_has_the_bye(event, read):
    open_ = event(3)
    for entrant in [open_.entrant(name) for name in "AC"]:
        rename_player(actor=open_.director, club=open_.club, player=entrant.player, name="John Smith")
    open_.pair(1)
    assert re.search(r"John Smith \(\d+\) has the bye", read(open_, "admin:control"))


@pytest.mark.parametrize("page", ["duplicates/", "games/new/"])
def test_menus_of_members_tell_namesakes_apart(namesakes, browse_as, page):
    for rating, email in ((2100, "one@example.org"), (2098, "other@example.org")):
        player = namesakes.division.entrants.get(seed_rating=rating).player
        namesakes.club.memberships.filter(player=player).update(email=email)
    menus = browse_as(namesakes.director).get(f"/admin/clubs/{namesakes.club.slug}/{page}").text
    offered = set(re.findall(r">John Smith \([^<]*?(\w+@example.org)[^<]*</option>", menus))
    assert offered == {"one@example.org", "other@example.org"}


def test_the_correction_page_tells_namesakes_apart(namesakes, read):
    words = read(namesakes, "admin:result", namesakes.pairings(1)[0].pk)
    assert {"John Smith (2100)", "John Smith (2098)"} <= set(re.findall(r"John Smith \(\d+\)", words))
