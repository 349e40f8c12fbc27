"""A paper sheet after it is saved: opening it again, its review and its download."""

import pytest

from clubs.audit.undo import undo_entry
from clubs.models import AuditEntry
from clubs.services.member_links import member_path
from games.models import Game
from games.queries.paper import paper_path
from games.queries.sheets import entries_of, sheet_of
from games.services.results import Outcome, record_result
from games.services.reviews import queue_review
from games.services.words import upload_list
from jobs.polling import run_queued
from tests.games.analysis.invented import GAME, TURNS, WORDS, as_form, copied
from tests.games.paper_pages.conftest import MISADDED, open_recounts
from tests.harness.forms import forms_on
from tests.harness.pages import markup


def test_a_saved_sheet_is_opened_again_to_fix_a_word(game, client, reopened):
    client.post(paper_path(game), as_form(copied(ROBIN="ROBNI")) | {"confirmed21": "ROBNI 30"})
    client.post(paper_path(game), reopened() | {"word21": "ROBIN"})
    assert [entry.move for entry in entries_of(game)] == [entry.move for entry in GAME.entries]


def test_a_director_can_undo_the_retyping_of_a_sheet(game, client, director):
    client.post(paper_path(game), MISADDED)
    whole = entries_of(game)
    client.post(paper_path(game), {"word1": "pass", "version": 1})
    undo_entry(actor=director, entry=AuditEntry.objects.get(action="game.retyped"))
    assert entries_of(game) == whole
    assert open_recounts() == [game]


def test_a_members_own_page_leads_back_to_a_saved_sheet(game, client):
    client.post(paper_path(game), MISADDED)
    assert paper_path(game) in client.get(member_path(game.seats.first().player.memberships.get())).text


def test_a_review_without_racks_says_how_to_add_them(game, client):
    client.post(paper_path(game), as_form(TURNS))
    run_queued()
    page = markup(client.get(game.get_absolute_url()))
    assert "Either player can add racks" in page
    assert "Step to a turn" not in page


def test_an_imported_game_names_the_list_that_reviewed_it(game, client):
    Game.objects.update(file_hash="imported")
    game.events.create(number=1, move="8E FLEW", rack="FIDWLOE", announced=20, seat=0, total=20)
    game.refresh_from_db()
    queue_review(game)
    run_queued()
    page = markup(client.get(game.get_absolute_url()))
    assert "By Few." in page
    assert "there is no word list" not in page


def test_an_erudit_review_says_that_it_finds_single_words(game_of, director, club, client):
    upload_list(actor=director, club=club, name="Few", tile_set="erudit", data="дом\nмода".encode())
    game = game_of(rules="erudit")
    record_result(actor=director, game=game, outcome=Outcome.by_score([300, 200]), seen_revision=0)
    boxes = {"word1": "ДОМ", "score1": 5, "rack1": "ДОМАААА", "chosen1": "8H ДОМ"}
    client.post(paper_path(game), boxes)
    run_queued()
    assert "A turn of several words may score more" in markup(client.get(game.get_absolute_url(), {"turn": 1}))


def test_a_bare_exchange_is_downloaded_as_an_exchange(game, client):
    client.post(paper_path(game), {"word1": "exchange"})
    [line] = [line for line in client.get(game.get_absolute_url(), {"gcg": ""}).text.splitlines() if line[:1] == ">"]
    assert line.split()[2] != "-"


def test_only_the_blanks_that_the_player_marked_come_back_marked(game, client, reopened):
    client.post(paper_path(game), as_form(copied(SULLIED="?SULLIED")))
    fields = reopened()
    assert (fields["word8"], fields["word11"]) == (["?SULLIED"], ["GLANCERS"])


def test_racks_that_two_players_add_at_once_are_merged(game, client, reopened):
    client.post(paper_path(game), MISADDED)
    ada, ben = reopened(), reopened()
    client.post(paper_path(game), ada | {"rack1": "FIDWLOE"})
    client.post(paper_path(game), ben | {"rack2": "CAAMRIA"})
    assert [entry.rack for entry in entries_of(game)[:2]] == ["FIDWLOE", "CAAMRIA"]


def test_a_sheet_that_clashes_with_a_newer_one_stays_on_screen_and_can_replace_it(game, client, reopened):
    client.post(paper_path(game), MISADDED)
    ada, ben = reopened(), reopened()
    client.post(paper_path(game), ada | {"rack1": "FIDWLOE"})
    page = client.post(paper_path(game), ben | {"rack1": "FIDWLEE"})
    assert "typed up already" in page.text
    assert entries_of(game)[0].rack == "FIDWLOE"
    client.post(paper_path(game), next(form.values for form in forms_on(page) if "word1" in form.values))
    assert entries_of(game)[0].rack == "FIDWLEE"


def test_a_bare_exchange_is_not_downloaded_as_a_thrown_blank(game, client):
    client.post(paper_path(game), {"word1": "exchange", "rack1": "?AEIOUV"})
    [line] = [line for line in client.get(game.get_absolute_url(), {"gcg": ""}).text.splitlines() if line[:1] == ">"]
    assert line.split()[2] == "-A"


def test_a_tournaments_log_has_the_saving_and_changing_of_its_sheets(game, paired, client, director, browse_as):
    for typed_up in (game, paired):
        client.post(paper_path(typed_up), {"word1": "pass"})
    client.post(paper_path(paired), {"word1": "exchange 2", "version": 1})
    page = markup(browse_as(director).get(f"/admin/tournaments/{paired.pairing.round.division.tournament_id}/log/"))
    assert f"Round 1, table 1: Game {paired.pk} was typed up from paper." in page
    assert f"Round 1, table 1: The paper sheet of game {paired.pk} was changed." in page
    assert f"Game {game.pk} was" not in page


def test_a_sheet_that_goes_on_from_one_saved_meanwhile_is_saved_with_the_racks_of_both(game, client):
    client.post(paper_path(game), {"word1": "8E FLEW", "score1": TURNS[0][1], "rack1": "FIDWLOE", "version": 0})
    client.post(paper_path(game), as_form(TURNS) | {"rack2": "CAAMRIA", "version": 0})
    assert [entry.rack for entry in entries_of(game)] == ["FIDWLOE", "CAAMRIA", *[""] * (len(TURNS) - 2)]


@pytest.fixture
def saved_with_no_list(game, client, club, director):
    """It saves a sheet while the club has no list, and then gives the club one."""

    def save(typed):
        club.word_lists.all().delete()
        assert client.post(paper_path(game), typed).status_code == 302
        upload_list(actor=director, club=club, name="Few", tile_set="english", data="\n".join(WORDS).encode())

    return save


def test_a_list_that_comes_later_blames_nobody_until_the_sheet_is_saved_with_it(
    game, client, saved_with_no_list, reopened
):
    saved_with_no_list(MISADDED | {"confirmed10": "JANE 56"})
    page = markup(client.get(paper_path(game)))
    assert "probably misadded" not in page
    assert "To check its spelling" in page
    page = markup(client.post(paper_path(game), reopened(), follow=True))
    assert "The moves are saved" in page
    assert "probably misadded" in page
    assert "To check its spelling" not in page


def test_a_list_that_comes_later_checks_the_spelling_of_a_reopened_sheet(game, client, saved_with_no_list, reopened):
    saved_with_no_list(as_form(copied(CALAMARI="CALAMRAI")) | {"confirmed2": f"CALAMRAI {TURNS[1][1]}"})
    assert "CALAMRAI may be misspelt" in markup(client.post(paper_path(game), reopened()))


def test_undoing_a_save_brings_back_a_sheet_whose_spelling_is_unchecked(
    game, client, director, saved_with_no_list, reopened
):
    saved_with_no_list(MISADDED | {"confirmed10": "JANE 56"})
    client.post(paper_path(game), reopened() | {"rack1": "FIDWLOE"})
    undo_entry(actor=director, entry=AuditEntry.objects.get(action="game.retyped"))
    assert "probably misadded" not in markup(client.get(paper_path(game)))


def with_a_play_off(score=""):
    """The second player tries CALAMIRA before CALAMARI."""
    return as_form([TURNS[0], ("CALAMIRA off", score), ("pass", ""), *TURNS[1:3]])


def test_a_withdrawn_play_with_no_score_is_shown_as_a_guess(game, client):
    client.post(paper_path(game), with_a_play_off())
    assert markup(client.get(game.get_absolute_url())).count("Tilehall guessed this play") == 1
    assert b"#note Tilehall guessed this play" in sheet_of(Game.objects.get(pk=game.pk)).as_gcg()


def test_a_withdrawn_play_keeps_the_score_that_was_written(game, client, reopened):
    client.post(paper_path(game), with_a_play_off(TURNS[1][1]))
    assert reopened()["score2"] == [str(TURNS[1][1])]
    assert "Tilehall guessed" not in markup(client.get(game.get_absolute_url()))


def test_a_guessed_score_does_not_come_back_as_typed_or_refuse_the_true_rack(game, client, reopened):
    client.post(paper_path(game), with_a_play_off())
    assert reopened()["score2"] == [""]
    client.post(paper_path(game), reopened() | {"rack2": "CAA?RIA"})
    assert entries_of(game)[1].rack == "CAA?RIA"
    assert reopened()["score2"] == [""]


def test_undoing_a_retyping_brings_back_which_plays_were_guessed(game, client, director, reopened):
    client.post(paper_path(game), with_a_play_off())
    client.post(paper_path(game), {"word1": "pass", "version": 1})
    undo_entry(actor=director, entry=AuditEntry.objects.get(action="game.retyped"))
    assert reopened()["score2"] == [""]
