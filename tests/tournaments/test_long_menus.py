"""A form among many games or people has a box to type in, and not a menu of them all."""

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from clubs.choices import MemberField, PersonField
from clubs.models import Player
from clubs.services.players import add_players
from games.forms.games import MatchForm
from tournaments.all_dialogs import DIALOGS
from web import menus
from web.menus import Typed


@pytest.fixture
def played(event, monkeypatch):
    monkeypatch.setattr(menus, "MOST_LISTED", 3)
    open_ = event(4, pairing="round_robin")
    open_.play(1, 2)
    return open_


def take_back(played, **data):
    return DIALOGS["take-back"]({"reason": "Wrong slip", "revision": 1, **data}, played.tournament)


def test_no_game_is_listed_at_first(played):
    assert "<option" not in str(DIALOGS["take-back"](None, played.tournament)["pairing"])


@pytest.mark.parametrize("typed", ["2 1", "Round 2, table 1"])
def test_a_round_and_a_table_find_their_game(played, typed):
    form = take_back(played, pairing_typed=typed)
    assert form.is_valid()
    assert form.cleaned_data["pairing"] == played.pairings(2)[0]


def test_a_name_beside_a_round_and_a_table_must_fit_too(played):
    here, elsewhere = played.pairings(2)
    assert take_back(played, pairing_typed=f"2 1 {here.first}").is_valid()
    typed = f"2 1 {elsewhere.first}"
    assert take_back(played, pairing_typed=typed).errors["pairing"] == [f"Nothing fits “{typed}”."]


def test_a_name_that_fits_two_games_offers_those_two(played):
    form = take_back(played, pairing_typed="a")
    assert form.errors["pairing"] == ["Several fit “a”. Choose one from the menu."]
    assert str(form["pairing"]).count("<option") == 3  # With the empty one.


def test_a_typed_number_is_never_taken_for_an_id(played):
    last = played.pairings(2)[-1].pk
    assert take_back(played, pairing_typed=str(last)).errors["pairing"] == [f"Nothing fits “{last}”."]


def test_a_typed_game_is_previewed_once_and_then_taken_back(played, client, director):
    client.force_login(director)
    address, sent = reverse("admin:dialog", args=[played.tournament.pk, "take-back"]), {"pairing_typed": "2 1"}
    shown = client.post(address, sent | {"reason": "Wrong slip"}).context
    client.post(address, sent | {"reason": "Wrong slip", "revision": 1, "previewed": shown["previewed"]})
    assert [seat.score for seat in played.pairings(2)[0].game.seats.all()] == [None, None]


def test_only_staff_find_a_hidden_member_by_name(db):
    hidden = Player(privacy=Player.Privacy.HIDDEN).set_name("Zoë Quill")
    hidden.save()
    found = [field(Player.objects.all()).matching("zoe") for field in (PersonField, MemberField)]
    assert found == [[], [hidden]]


def test_part_of_a_word_offers_its_one_match_without_taking_it(db):
    (joann := Player().set_name("Joann Leeds")).save()
    field = MemberField(Player.objects.all())
    assert field.clean(Typed("leeds")) == joann
    with pytest.raises(ValidationError, match="One name is like"):
        field.clean(Typed("Ann Lee"))
    assert field.listed_for(Typed("Ann Lee")) == [joann]


def test_a_drafts_players_are_swapped_by_name(played, browse_as, director):
    played.pair(3)
    round_, browser, before = played.round(3), browse_as(director), played.games(3)
    assert "<option" not in browser.get(reverse("admin:control", args=[played.tournament.pk])).text
    address, typed = reverse("admin:swap", args=[played.tournament.pk, round_.pk]), {"revision": round_.revision}
    assert "Nothing fits" in browser.post(address, typed | {"one_typed": "A", "other_typed": "Zed"}).text
    browser.post(address, typed | {"one_typed": "A", "other_typed": before[1][0]})
    assert "A" + before[1][1] in played.games(3)


def test_the_repairs_page_finds_a_player_by_name(played, browse_as, director):
    browser, page = browse_as(director), reverse("admin:repairs", args=[played.tournament.pk])
    assert "<option" not in browser.get(page).text
    found = browser.get(page, {"entrant_typed": "b"})
    assert found.url == reverse("admin:entrant", args=[played.tournament.pk, played.entrant("B").pk])


def test_an_import_of_games_suggests_only_the_names_that_are_alike(played, director, club):
    add_players(actor=director, club=club, names=["Ada Quill"])
    assert MatchForm(None, club, ["Ada Quil"]).suggested == ["Ada Quill"]
