"""Slips of the thumb on a scoresheet: each is asked about, or can be seen and taken back."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from clubs.models import AuditEntry
from games.models import Game
from games.queries.sheets import entries_of, sheet_of, sheet_path
from games.rules.game import TypedMove
from games.services.claims import settle_claims
from games.services.games import start_game
from web.refusals import Conflict


@pytest.fixture
def wait(monkeypatch):
    """Time stands still, until `wait(seconds)`."""
    now = [timezone.now() + timedelta(minutes=1)]
    monkeypatch.setattr(timezone, "now", lambda: now[0])
    monkeypatch.setattr(AuditEntry._meta.get_field("at"), "_get_default", lambda: now[0])

    def move_on(seconds):
        now[0] += timedelta(seconds=seconds)

    return move_on


def moves(game):
    return [entry.move for entry in entries_of(game)]


def test_a_second_tap_on_pass_is_asked_about(game_of, press, wait):
    game = game_of("8F JACK", rules="naspa")
    press(game, "pass")
    wait(0.3)
    assert press(game, "pass")["question"].startswith("A pass was saved a moment ago. This one is for Ada Quill.")
    assert moves(game) == ["8F JACK", "pass"]


def test_two_real_passes_are_both_saved(game_of, press, wait):
    game = game_of("8F JACK", rules="naspa")
    press(game, "pass")
    wait(1)
    press(game, "pass")
    assert moves(game) == ["8F JACK", "pass", "pass"]


def test_a_second_tap_on_undo_is_asked_about(game_of, press, wait):
    game = game_of("8F JACK", "9E CON")
    press(game, "undo")
    wait(0.3)
    assert press(game, "undo")["question"].startswith("A move was undone a moment ago.")
    assert moves(game) == ["8F JACK"]


def test_redo_puts_back_each_undone_move_with_its_rack_and_score(game_of, press, wait):
    game = game_of()
    press(game, move="8F JACK", rack="JACKQZX", announced=36)
    press(game, move="9E CON")
    for action in ("undo", "undo", "redo", "redo"):
        wait(1)
        press(game, action)
    assert entries_of(game) == [TypedMove("8F JACK", "JACKQZX", 36), TypedMove("9E CON")]


def test_nothing_is_redone_after_another_move(client, game_of, press):
    game = game_of("8F JACK", "9E CON")
    press(game, "undo")
    assert 'id="redo"' in client.get(sheet_path(game)).text
    press(game, "pass")
    assert 'id="redo"' not in client.get(sheet_path(game)).text
    assert press(game, "redo")["code"] == "stale_sheet"


@pytest.mark.parametrize(
    ("rules", "earlier", "sent", "warning"),
    [
        ("classic", [], {"do": "resign", "seat": 0}, "Ada Quill resigns. "),
        ("classic", [], {"move": "resign"}, "Ben resigns. "),
        ("classic", [], {"do": "end"}, ""),
        ("classic", ["pass"], {"move": "pass"}, ""),
        ("naspa", [], {"do": "time", "seat": 1, "over": "10:01"}, "Ben loses on time. "),
    ],
)
def test_what_ends_a_game_asks_first(game_of, press, wait, rules, earlier, sent, warning):
    game = game_of("8F JACK", *earlier, rules=rules)
    wait(1)
    assert press(game, **sent)["question"].startswith(f"{warning}This ends the game, and shows every rack.")
    assert sheet_of(game).state.ending is None
    press(game, **sent, answer="yes")
    assert sheet_of(game).state.ending is not None


def test_undoing_a_resignation_warns_that_the_racks_were_shown(game_of, press):
    game = game_of("8F JACK", "resign 1")
    assert press(game, "undo")["question"] == "This reopens the game, although its racks have been shown."
    assert moves(game) == ["8F JACK", "resign 1"]


def test_a_hidden_name_in_a_note_is_masked_on_every_page(client, game_of):
    game = game_of("8F JACK", "note Ada Quill overdrew")
    ada = game.seats.first().player
    ada.privacy = "hidden"
    ada.set_name(ada.full_name).save()
    for path in (game.get_absolute_url(), f"{game.get_absolute_url()}?gcg", f"{sheet_path(game)}?fix=2"):
        page = client.get(path).text
        assert f"{ada.stand_in} overdrew" in page
        assert "Quill" not in page


def test_a_browser_without_scripts_gets_the_question_as_a_page(client, game_of):
    game = game_of("8F JACK")
    page = client.post(sheet_path(game), {"do": "resign", "seat": 0, "number": 2})
    client.post(sheet_path(game), {**dict(page.context["fields"]), "answer": page.context["choices"][0][0]})
    assert moves(game) == ["8F JACK", "resign 1"]


def test_overtime_without_its_unit_is_not_guessed(game_of, press):
    game = game_of("8F JACK", rules="naspa")
    assert "0:10 is ten seconds" in press(game, "time", seat=0, over="10")["detail"]
    assert moves(game) == ["8F JACK"]


def test_exactly_ten_minutes_over_is_not_yet_a_loss(game_of):
    assert sheet_of(game_of("8F JACK", "time 1 600", rules="naspa")).state.ending is None


def test_a_game_lost_exactly_at_the_limit_stays_lost_after_the_upgrade(game_of):
    game = game_of("8F JACK", "time 2 61", "time 1 600", rules="naspa")
    import_module("games.migrations.0003_keep_losses_on_time").add_a_second(apps, connection.schema_editor())
    assert moves(game) == ["8F JACK", "time 2 61", "time 1 601"]
    assert sheet_of(game).places == [2, 1]


@pytest.mark.parametrize("entered", range(2, 8))
def test_every_entry_has_one_row_that_can_be_fixed(client, game_of, entered):
    entries = ["8F JACK", "time 1 65", "time 1 5", "end", "left AAAAAAA", "left EEEEEEE", "time 2 0"]
    rows = client.get(sheet_path(game_of(*entries[:entered], rules="naspa"))).context["rows"]
    assert sorted(row["turn"].number for row in rows) == list(range(1, entered + 1))


def test_undo_takes_the_last_move_with_the_overtime_that_the_clock_charged(game_of, press):
    game = game_of("8F JACK", "end", rules="naspa")
    press(game, "time", seat=0, over="1:05", is_automatic="on")
    press(game, "undo")
    assert moves(game) == ["8F JACK"]


def test_undo_takes_only_the_overtime_that_someone_typed(game_of, press):
    game = game_of("8F JACK", "end", rules="naspa")
    press(game, "time", seat=0, over="1:05")
    press(game, "undo")
    assert moves(game) == ["8F JACK", "end"]


def test_removing_a_move_says_who_gets_the_later_ones(game_of, press):
    game = game_of("8F JACK", "pass", "9E CON")
    assert press(game, "remove", number=2)["question"] == (
        "Move 2 will be removed. Later moves that go to another player: 1. The totals become Ada Quill 34, Ben 18."
    )
    assert moves(game) == ["8F JACK", "pass", "9E CON"]


def test_inserting_a_move_says_who_gets_the_later_ones(game_of, press):
    game = game_of("8F JACK", "9E CON")
    assert press(game, "insert", number=2, move="pass")["question"] == (
        "Later moves that go to another player: 1. The totals become Ada Quill 52, Ben 0."
    )


@pytest.mark.parametrize(("typed", "stored"), [("8H Cat", "8H CAT"), ("8H ?Cat", "8H cAT"), ("8H CaT", "8H CaT")])
def test_a_first_capital_makes_no_blanks(game_of, press, typed, stored):
    game = game_of()
    press(game, move=typed)
    assert moves(game) == [stored]


@pytest.mark.parametrize("square", ["İ9", "ı9", "9i", "И9"])
def test_a_bonus_square_is_read_from_any_keyboard(director, club, players, square):
    game = start_game(actor=director, club=club, rules="sozcuk", players=players, bonus_squares=[square])
    assert game.rules.data["layout"][8][8] == "+"


def test_the_leftover_box_suggests_the_games_own_letters(client, game_of):
    page = client.get(sheet_path(game_of("end", rules="russian")))
    assert f'placeholder="{page.context["sample_rack"]}"' in page.text
    assert set(page.context["sample_rack"]) <= set(page.context["rules"].tile_set.counts)


def test_replacing_a_link_asks_first(game_of, press, browse_as, director, client):
    game = game_of()
    assert (
        "will stop working"
        in press(game, "revoke", by=browse_as(director), path=f"/admin/games/{game.pk}/")["question"]
    )
    assert client.get(sheet_path(game)).status_code == 200


def test_a_private_clubs_sheet_links_to_no_page_that_its_holder_cannot_open(client, club, game_of):
    type(club).objects.update(is_public=False)
    assert "Public page" not in client.get(sheet_path(game_of())).text


@pytest.fixture
def offered(event, press):
    """A tournament game whose finished sheet has sent its totals."""
    tournament = event(2)
    tournament.open(1)
    game = tournament.pairings(1)[0].game
    for move in ("8F JACK", "resign 2"):
        press(game, move=move, answer="yes")
    press(game, "finish")
    return game


def test_totals_are_withdrawn_when_their_sheet_changes(offered, press, director):
    claim = offered.claims.get(is_open=True)
    press(offered, "undo", answer="yes")
    with pytest.raises(Conflict, match="has changed since you saw it"):
        settle_claims(actor=director, game=offered, accepted=claim.pk, seen_revision=0)
    assert not offered.claims.filter(is_open=True).exists()


def test_withdrawn_totals_can_be_sent_again(offered, press):
    for action in ("undo", "redo", "finish"):
        press(offered, action, answer="yes")
    assert offered.claims.get(is_open=True).scores == [34, 0]


def test_new_totals_reach_the_director_after_the_old_ones_were_accepted(offered, press, director):
    settle_claims(actor=director, game=offered, accepted=offered.claims.get().pk, seen_revision=0)
    fix = {"number": 1, "move": "8F JAB"}
    assert press(offered, "replace", **fix)["question"].startswith("The recorded result stays as it is")
    press(offered, "replace", **fix, answer="yes")
    assert offered.claims.get(is_open=True).scores == [24, 0]
    assert [seat.score for seat in offered.seats.all()] == [34, 0]


def test_a_games_pages_name_its_event_round_and_table(client, offered):
    name = Game.objects.get().pairing.round.division.tournament.name
    for path in (offered.get_absolute_url(), sheet_path(offered)):
        assert f">{name}</a> · Round 1 · Table 1" in " ".join(client.get(path).text.split())
