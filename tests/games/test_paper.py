"""Typing up a game that has only a result, and its review."""

import io
import re
from datetime import timedelta
from zipfile import ZipFile

import pytest
from django.utils import timezone

from clubs.links import Signer
from clubs.models import Player
from clubs.services.member_links import member_path
from clubs.services.players import choose_privacy
from games.models import Game, Highlights, Review
from games.queries.paper import paper_path
from games.queries.sheets import sheet_path
from games.services.games import revoke_sheet_link
from games.services.results import Outcome, record_result
from games.services.words import upload_list
from jobs.polling import run_queued
from tests.harness.forms import forms_on
from tests.harness.pages import markup
from tournaments.links import phone_path

SHEET = {"word1": "JACKS", "score1": 52, "rack1": "JACKSET", "word2": "pass"}
TO_THE_END = {"word3": "pass", "word5": "(AAAAAAA)", "word6": "(EEEEEEE)"}


@pytest.fixture
def open_(event):
    made = event(2, rounds=1)
    made.play(1)
    return made


@pytest.fixture
def game(open_):
    return open_.pairings(1)[0].game


@pytest.fixture
def words(director, club):
    return lambda: upload_list(actor=director, club=club, name="Few", tile_set="english", data=b"JACK\nJACKETS\nAT")


def correct_to(director, game, scores):
    game.refresh_from_db()
    outcome = Outcome.by_score(scores)
    record_result(actor=director, game=game, outcome=outcome, seen_revision=game.revision, reason="Recount")


def best_words():
    return list(Highlights.objects.values_list("best_word", "best_word_score"))


def test_a_player_types_up_a_game_of_a_finished_event_and_the_result_stays(open_, game, client):
    open_.finish()
    assert paper_path(game) in client.get(phone_path(open_.entrant("A"), Signer())).text
    client.post(paper_path(game), SHEET)
    game.refresh_from_db()
    assert (list(game.events.values_list("move", "rack")), game.is_from_paper) == (
        [("8D JACKS", "JACKSET"), ("pass", "")],
        True,
    )
    assert game.results.count() == 1


def test_a_second_player_cannot_overwrite_the_first(game, client):
    client.post(paper_path(game), SHEET)
    assert "typed up already" in client.post(paper_path(game), {"word1": "pass"}, follow=True).text
    assert game.events.count() == 2


def test_a_doubtful_square_must_be_chosen_before_saving(game, client):
    typed = {"word1": "CAT", "score1": 10}
    assert "Choose where turn 1 lies first" in client.post(paper_path(game), typed).text
    client.post(paper_path(game), typed | {"chosen1": "8G CAT"})
    assert game.events.get().move == "8G CAT"


def test_a_revoked_or_lapsed_link_writes_nothing(game, director, client, monkeypatch):
    revoked = paper_path(game)
    revoke_sheet_link(actor=director, game=game)
    game.refresh_from_db()
    lapsed, later = paper_path(game), timezone.now() + timedelta(days=2)
    assert client.post(revoked, SHEET).status_code == 404
    monkeypatch.setattr("games.queries.paper.timezone.localdate", later.date)
    assert (client.post(lapsed, SHEET).status_code, game.events.count()) == (404, 0)


def test_a_game_in_play_cannot_be_typed_up(event, client):
    open_ = event(2)
    open_.open(1)
    game = open_.pairings(1)[0].game
    client.post(paper_path(game), SHEET)
    assert not game.events.exists()


def test_a_recount_says_that_the_winner_changes_and_only_a_director_corrects(
    game_of, director, browse_as, client, club
):
    upload_list(actor=director, club=club, name="Few", tile_set="english", data=b"JACKS")
    game = game_of()
    record_result(actor=director, game=game, outcome=Outcome.by_score([46, 50]), seen_revision=0)
    page = markup(client.post(paper_path(game), SHEET | TO_THE_END | {"score1": 53, "rack1": ""}, follow=True))
    assert "JACKS by Ada Quill is probably misadded: 53 on the sheet, 52 on the board (+1)." in page
    assert "A recount gives Ada Quill 45, Ben -7. The result stands as Ada Quill 46, Ben 50" in page
    assert "The winner would change." in page
    game.refresh_from_db()
    correction = {"version": game.sheet_version, "revision": 1, "reason": "Recount"}
    client.post(paper_path(game), correction)
    assert game.results.count() == 1
    browse_as(director).post(f"/admin/games/{game.pk}/paper/", correction)
    assert game.results.last().scores == [45, -7]


def test_the_review_shows_a_missed_bingo_and_an_unlisted_word(game, words, director, client):
    words()
    client.post(paper_path(game), SHEET | TO_THE_END)
    correct_to(director, game, [45, -7])
    run_queued()
    page = markup(client.get(game.get_absolute_url(), {"turn": 1, "play": 0}))
    assert ("JACKETS" in page, "Not in the list: JACKS" in page, "missed a bingo" in page) == (True, True, True)
    assert "best" not in page.lower()
    starter = game.seats.get(position=0).player
    assert "bingos found: 0. Missed: 1." in markup(client.get(starter.get_absolute_url()))


def test_with_no_word_list_the_page_says_so_and_a_director_can_review_later(game, words, director, browse_as, client):
    client.post(paper_path(game), SHEET)
    run_queued()
    assert "has no list of words" in client.get(game.get_absolute_url()).text
    words()
    browse_as(director).post(f"/admin/games/{game.pk}/review/")
    run_queued()
    assert Review.objects.get().words_name == "Few"


def test_no_words_are_found_until_a_game_has_ended_for_good(game_of, words, press, client):
    words()
    game = game_of()
    press(game, move="8H AT", rack="JACKETS")
    run_queued()
    assert not Review.objects.exists()
    press(game, "resign", seat=1, answer="yes")
    run_queued()
    assert "JACKETS 1" not in markup(client.get(game.get_absolute_url(), {"turn": 1}))
    Game.objects.update(written_at=timezone.now() - timedelta(minutes=6))
    assert "JACKETS 1" in markup(client.get(game.get_absolute_url(), {"turn": 1}))


def test_a_players_zip_has_every_game_and_no_hidden_name(event, director, club, client):
    open_ = event(2, rounds=2, players="Ada Quill\nBen Marrow")
    open_.play(1, 2)
    client.post(paper_path(open_.pairings(1)[0].game), SHEET)
    choose_privacy(actor=director, club=club, player=open_.entrant("Ben Marrow").player, privacy="hidden")
    archive = ZipFile(io.BytesIO(client.get(f"/players/{open_.entrant('Ada Quill').player_id}/games.zip").content))
    moves, table = (archive.read(name).decode() for name in archive.namelist())
    assert ("8D JACKS" in moves, len(table.splitlines()), "Marrow" in moves + table) == (True, 3, False)
    game, number = open_.pairings(1)[0].game, Player.objects.get(full_name="Ben Marrow").name.lstrip("#")
    is_ada_first = open_.pairings(1)[0].first == open_.entrant("Ada Quill")  # That is drawn by lot.
    players = f"ada-quill-vs-{number}" if is_ada_first else f"{number}-vs-ada-quill"
    assert archive.namelist()[0] == f"{game.played_on}-{players}-{game.pk}.gcg"
    assert archive.namelist()[0] in table
    assert archive.namelist()[0] in client.get(sheet_path(game), {"gcg": ""})["Content-Disposition"]


def test_a_members_own_page_leads_to_the_sheet_and_then_to_the_moves(open_, game, client):
    page = member_path(open_.entrant("A").player.memberships.get())
    assert f'href="{paper_path(game)}"' in client.get(page).text
    client.post(paper_path(game), SHEET)
    assert f'href="{paper_path(game)}"' in client.get(page).text
    client.post(paper_path(game), SHEET | TO_THE_END | {"version": 1})
    assert f'href="{game.get_absolute_url()}"' in client.get(page).text


def test_a_sheet_counts_in_the_figures_only_while_it_adds_up_to_the_result(game, director, client):
    client.post(paper_path(game), SHEET | TO_THE_END)
    assert best_words() == []
    correct_to(director, game, [45, -7])
    assert best_words() == [("JACKS", 52)]
    correct_to(director, game, [400, 350])
    assert best_words() == []


def test_a_player_finishes_a_half_typed_sheet(open_, game, director, client):
    correct_to(director, game, [45, -7])
    saved = client.post(paper_path(game), SHEET, follow=True)
    assert best_words() == []
    assert paper_path(game) in client.get(phone_path(open_.entrant("B"), Signer())).text
    [form] = [form for form in forms_on(client.get(saved.context["reopen"])) if "word1" in form.values]
    assert (form.values["word1"], form.values["rack1"]) == (["JACKS"], ["JACKSET"])
    client.post(form.action, form.values | TO_THE_END)
    assert best_words() == [("JACKS", 52)]
    assert "typed up already" in client.post(form.action, form.values | {"once": "again"}, follow=True).text


def test_a_page_left_open_does_not_shorten_a_sheet(game, client):
    client.post(paper_path(game), {"word1": "pass"})
    client.post(paper_path(game), SHEET | {"version": 1})
    client.post(paper_path(game), {"word1": "exchange 3", "version": 1})
    assert list(game.events.values_list("move", flat=True)) == ["8D JACKS", "pass"]


def test_a_members_older_games_can_be_typed_up_from_their_own_page(game_of, director, client):
    games = [game_of() for _game in range(13)]
    for game in games:
        record_result(actor=director, game=game, outcome=Outcome.by_score([300, 400]), seen_revision=0)
    own_page = member_path(games[0].seats.first().player.memberships.get())
    assert 'href="?page=2"' in client.get(own_page).text
    assert paper_path(games[0]) in client.get(own_page, {"page": 2}).text


@pytest.mark.parametrize(
    "typed",
    [
        {"word1": "H4 JACKS", "score1": 52},
        {"word1": "JACKS", "score1": 52, "word2": "9D AT", "score2": 13},
        {"word1": "JACKS", "score1": 52, "word2": "9D AT", "score2": 23, "confirmed2": "9D AT 23"},
    ],
    ids=["a first word that goes down", "unlisted cross-words", "misadded too"],
)
def test_a_square_that_was_typed_comes_back_when_the_sheet_is_opened_again(game, client, words, typed):
    words()
    typed = typed | {"confirmed1": f"{typed['word1']} 52"}
    reopen = client.post(paper_path(game), typed, follow=True).context["reopen"]
    page = client.get(reopen).context
    assert [box.word for box in page["boxes"] if box.word] == [text for name, text in typed.items() if "word" in name]
    assert [entry.move for entry in page["found"].state.entries] == list(game.events.values_list("move", flat=True))


def test_the_typing_page_says_which_result_it_is_for(game, director, client):
    correct_to(director, game, [415, 454])
    assert re.search(r"Result:</b> [^<]+ 415, [^<]+ 454", client.get(paper_path(game)).text)
