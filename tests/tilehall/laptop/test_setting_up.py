import pytest
from django.test import Client
from django.urls import reverse

import run
from clubs.models import Club, User
from clubs.services.accounts import invite_founder
from games.queries.rules import founding_choices, rules_named, usual_rules
from nights.services.nights import start_night
from tests.events import Event
from tilehall.laptop.running import stop_file


def found(game):
    form = {"club_name": "Lantern", "time_zone": "UTC", "username": "ada", "password": "a-long-password", "game": game}
    client = Client()
    client.post(reverse("welcome", args=[invite_founder()]), form)
    return client, Club.objects.get()


@pytest.mark.parametrize(
    ("game", "tiles"), [("wespa", "english"), ("erudit", "erudit"), ("turkish", "turkish"), ("french", "french")]
)
def test_the_game_chosen_at_set_up_is_the_first_nights(db, game, tiles):
    _client, club = found(game)
    night = start_night(actor=User.objects.get(), club=club)
    assert game in dict(founding_choices())
    assert rules_named(night.rules, club).tile_set.name == tiles


def test_a_club_whose_own_rules_are_deleted_plays_the_classic_ones(db):
    _client, club = found("french")
    club.rule_sets.all().delete()
    assert usual_rules(club) == "classic"


def test_a_russian_clubs_judge_is_ready(db):
    client, club = found("russian")
    assert client.get(reverse("games:judge", args=[club.slug])).context["lexicon"].name == "OpenCorpora"


def test_an_english_club_is_offered_a_list(db):
    client, club = found("classic")
    assert "no word list for its tiles (English)" in client.get(reverse("games:judge", args=[club.slug])).text
    assert "add a word list" in client.get(f"/admin/clubs/{club.slug}/").text


def test_the_home_page_follows_an_event(owner, director, club):
    event = Event(director, club, 4, rounds=1, pairing="koth")

    def says(words):
        return f"{event.tournament.name}: {words}" in owner.get(f"/admin/clubs/{club.slug}/").text

    assert says("pair round 1.")
    event.play(1)
    assert says("every round is played, so finish it.")


@pytest.mark.parametrize(("caller", "stops"), [("127.0.0.1", True), ("10.0.4.30", False)])
def test_the_site_is_stopped_only_at_the_laptop(owner, caller, stops):
    owner.post("/admin/site/stop/", REMOTE_ADDR=caller)
    assert stop_file().exists() is stops


@pytest.mark.parametrize(
    ("version", "build", "bits", "said"),
    [((3, 9), "win-amd64", 64, "this is 3.9"), ((3, 13), "win-arm64", 64, "ARM64"), ((3, 13), "win32", 32, "32-bit")],
)
def test_an_unsuitable_python_is_named(version, build, bits, said):
    assert said in run.why_unsuitable(version, build, bits)
    assert run.why_unsuitable((3, 11), "win-amd64", 64) == ""
