"""The pages of a paper sheet: its questions, its recount, opening it again, and a busy site."""

from dataclasses import replace
from urllib.parse import urlencode

import pytest

from clubs.audit.undo import undo_entry
from clubs.models import AuditEntry
from clubs.services.member_links import member_path
from games.models import Game, Highlights, TranscriptEvent
from games.queries.paper import paper_path, with_open_recounts
from games.queries.sheets import entries_of, sheet_of, sheet_path
from games.rules.ending import tally
from games.rules.game import TypedMove, replay
from games.services.claims import settle_claims
from games.services.moves import accept_recount, fix_move
from games.services.results import Outcome, record_result
from games.services.reviews import queue_review
from games.services.words import upload_list
from jobs.polling import run_queued
from tests.games.analysis.invented import GAME, TURNS, WORDS, as_form, copied
from tests.harness.forms import forms_on
from tests.harness.pages import markup
from web import slow_work
from web.refusals import Conflict

MISADDED = as_form(copied(JANE=10))


@pytest.fixture
def game(game_of, director, club):
    """Its result holds the ten points by which `MISADDED` is out."""
    upload_list(actor=director, club=club, name="Few", tile_set="english", data="\n".join(WORDS).encode())
    game = game_of()
    record_result(actor=director, game=game, outcome=Outcome.by_score([393, 483]), seen_revision=0)
    game.refresh_from_db()
    return game


@pytest.fixture
def reopened(game, client):
    def fields():
        page = client.get(client.get(paper_path(game)).context["reopen"])
        return next(form.values for form in forms_on(page) if "word1" in form.values)

    return fields


@pytest.fixture
def settle(game, director, browse_as):
    def press(**button):
        game.refresh_from_db()
        seen = {"version": game.sheet_version, "revision": game.revision}
        browse_as(director).post(f"/admin/games/{game.pk}/paper/", seen | button)

    return press


@pytest.fixture
def busy(monkeypatch):
    monkeypatch.setattr(slow_work, "LONGEST_WAIT_SECONDS", 0)
    with slow_work.slow_work():
        yield


def open_recounts():
    return list(with_open_recounts(Game.objects.all()))


def test_a_misspelt_word_is_asked_about_and_gets_no_recount(game, client):
    page = markup(client.get(paper_path(game), as_form(copied(MEDIANT="MEDAINT"))))
    assert "Turn 9: MEDAINT may be misspelt. MEDIANT would fit." in page
    assert "misadded" not in page
    assert "A recount gives" not in page


def test_a_sheet_is_not_saved_with_a_guess_at_a_word(game, client):
    page = client.post(paper_path(game), as_form(copied(MEDIANT="MEDAINT")))
    assert "Answer the question about turn 9 first." in page.text
    assert not game.events.exists()


def test_a_recount_names_the_players(game, client):
    told = "A recount gives Ada Quill 393, Ben 473. The result stands as Ada Quill 393, Ben 483"
    assert told in markup(client.get(paper_path(game), MISADDED))


def test_a_difference_that_no_slip_explains_is_said_to_be_one(game, client):
    assert "every challenge and overtime penalty" in client.get(paper_path(game), as_form(TURNS)).text
    assert "every challenge and overtime penalty" not in client.get(paper_path(game), MISADDED).text


@pytest.mark.parametrize(
    ("rules", "other_way", "told"),
    [("classic", "double", "The result doubles the leftover"), ("naspa", "transfer", "The result moves the leftover")],
)
def test_a_recount_says_when_the_result_counts_the_leftovers_another_way(
    game_of, director, client, rules, other_way, told
):
    game = game_of(rules=rules)
    scores = tally(replay(replace(GAME.rules, going_out=other_way), 2, 0, GAME.entries)).totals
    record_result(actor=director, game=game, outcome=Outcome.by_score(scores), seen_revision=0)
    game.refresh_from_db()
    typing = client.get(paper_path(game), as_form(TURNS))
    saved = client.post(paper_path(game), as_form(TURNS), follow=True)
    assert game.events.exists()
    for page in (typing, saved):
        assert told in markup(page)
        assert "do not add up" not in markup(page)


def test_a_recount_that_differs_is_open(game, client, django_assert_num_queries):
    client.post(paper_path(game), MISADDED)
    with django_assert_num_queries(1):
        assert [found.recount for found in open_recounts()] == [[393, 473]]


def test_correcting_the_result_settles_a_recount(game, client, settle):
    client.post(paper_path(game), MISADDED)
    settle(reason="Recount")
    assert game.results.last().scores == [393, 473]
    assert open_recounts() == []


def test_undoing_that_correction_opens_the_recount_again(game, client, settle, director):
    client.post(paper_path(game), MISADDED)
    settle(reason="Recount")
    undo_entry(actor=director, entry=AuditEntry.objects.filter(action="result.recorded").latest("pk"))
    assert open_recounts() == [game]


def test_a_declined_recount_stays_settled_when_racks_are_added(game, client, settle, reopened):
    client.post(paper_path(game), MISADDED)
    settle(decline="")
    client.post(paper_path(game), reopened() | {"rack1": "FIDWLOE"})
    assert entries_of(game)[0].rack == "FIDWLOE"
    assert open_recounts() == []


def test_a_player_cannot_decline_a_recount(game, client):
    client.post(paper_path(game), MISADDED)
    client.post(paper_path(game), {"version": 1, "revision": 1, "decline": ""})
    assert open_recounts() == [game]


def test_a_fix_on_the_scoresheet_withdraws_the_recount(game, client, director, settle):
    client.post(paper_path(game), MISADDED)
    fix_move(actor=director, game=game, seen_version=1, number=9, entry=TypedMove("C4 MEDICNT"))
    settle(reason="Recount")
    assert open_recounts() == []
    assert game.results.count() == 1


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


def test_a_busy_site_refuses_to_read_a_sheet(game, client, busy):
    assert client.get(f"{paper_path(game)}?{urlencode(MISADDED)}").status_code == 429


def test_a_sheet_that_a_busy_site_did_not_save_stays_in_its_boxes(game, client, busy):
    page = client.post(paper_path(game), MISADDED)
    assert "Press Save again" in page.text
    assert 'value="CALAMARI"' in page.text


@pytest.fixture
def rejected(event, press, director):
    """A tournament game whose sheet sent totals, in place of which the director entered others."""
    open_ = event(2)
    open_.open(1)
    game = open_.pairings(1)[0].game
    press(game, move="8D JACKETS")
    press(game, "resign", seat=1, answer="yes")
    press(game, "finish")
    game.refresh_from_db()
    record_result(
        actor=director, game=game, outcome=Outcome.by_score([300, 400]), seen_revision=game.revision, reason="No"
    )
    if game.claims.filter(is_open=True).exists():
        game.refresh_from_db()
        settle_claims(actor=director, game=game, accepted=None, seen_revision=game.revision)
    return game


def test_a_sheet_whose_totals_were_rejected_gives_no_bingo(rejected):
    assert not Highlights.objects.exists()


def test_undoing_the_end_of_a_rejected_sheet_does_not_bring_its_bingo_back(rejected, press):
    press(rejected, "undo", answer="yes")
    assert rejected.events.count() == 1
    assert not Highlights.objects.exists()


def test_a_rejected_sheet_counts_if_its_totals_become_the_result(rejected, director, press, browse_as):
    press(rejected, "finish", by=browse_as(director), path=f"/admin/games/{rejected.pk}/", reason="It was right")
    assert list(Highlights.objects.values_list("bingos", "best_word")) == [(1, "JACKETS")]


def test_a_busy_site_refuses_only_a_very_long_game(game, client, busy):
    assert client.get(game.get_absolute_url()).status_code == 200
    game.events.bulk_create(TranscriptEvent(game=game, number=number, move="note Hello") for number in range(1, 200))
    assert client.get(game.get_absolute_url()).status_code == 429
    assert client.get(sheet_path(game)).status_code == 429


def test_the_clubs_home_page_lists_a_recount_until_it_is_settled(game, club, client, director, browse_as, settle):
    client.post(paper_path(game), MISADDED)
    link, home = f"/admin/games/{game.pk}/paper/", f"/admin/clubs/{club.slug}/"
    assert link in browse_as(director).get(home).text
    settle(decline="")
    assert link not in browse_as(director).get(home).text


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


def test_totals_that_reverse_the_result_ask_who_started(game, client):
    page = client.post(paper_path(game), MISADDED | {"first": 1})
    assert "Did the other player start?" in page.text
    assert "A recount gives" not in page.text
    assert not game.events.exists()


@pytest.fixture
def paired(event, director):
    """A tournament game with the same result as `game`."""
    open_ = event(2, rounds=1)
    open_.open(1)
    game = open_.pairings(1)[0].game
    record_result(actor=director, game=game, outcome=Outcome.by_score([393, 483]), seen_revision=0)
    game.refresh_from_db()
    return game


def test_a_player_cannot_change_a_tournaments_starter_with_a_sheet_that_does_not_add_up(paired, client):
    assert "is recorded as starting" in client.post(paper_path(paired), {"word1": "pass", "first": 1}).text
    assert Game.objects.get(pk=paired.pk).first_seat == 0


def test_correcting_a_tournaments_result_to_the_recount_clears_the_misadded_turn(game, paired, client, director):
    client.post(paper_path(paired), MISADDED)
    assert any(entry.announced for entry in entries_of(paired))
    record_result(actor=director, game=paired, outcome=Outcome.by_score([393, 473]), seen_revision=1, reason="Recount")
    assert not any(entry.announced for entry in entries_of(paired))
    assert " 483" not in client.get(paired.get_absolute_url(), {"gcg": ""}).text


def test_a_bare_exchange_is_not_downloaded_as_a_thrown_blank(game, client):
    client.post(paper_path(game), {"word1": "exchange", "rack1": "?AEIOUV"})
    [line] = [line for line in client.get(game.get_absolute_url(), {"gcg": ""}).text.splitlines() if line[:1] == ">"]
    assert line.split()[2] == "-A"


def test_several_misadded_turns_give_no_recount(game, client):
    turns = copied(JANE=10, HAZES=10, SYRUP=10)
    vouched = {f"confirmed{line}": f"{word} {score}" for line, (word, score) in enumerate(turns, 1)}
    page = markup(client.post(paper_path(game), as_form(turns) | vouched, follow=True))
    assert game.events.exists()
    assert "there is no recount" in page
    assert "probably misadded" not in page
    assert open_recounts() == []


def written_scores(game):
    return [entry.announced for entry in entries_of(game) if entry.announced]


def undo_latest(director, action):
    undo_entry(actor=director, entry=AuditEntry.objects.filter(action=action).latest("pk"))


@pytest.mark.parametrize("action", ["result.recorded", "game.recounted"])
def test_undoing_an_accepted_recount_puts_the_written_score_back(game, client, settle, director, action):
    client.post(paper_path(game), MISADDED)
    settle(reason="Recount")
    undo_latest(director, action)
    assert written_scores(game) == [56]


def test_the_written_score_comes_back_to_a_sheet_that_has_since_been_given_racks(
    game, client, settle, director, reopened
):
    client.post(paper_path(game), MISADDED)
    settle(reason="Recount")
    client.post(paper_path(game), reopened() | {"rack1": "FIDWLOE"})
    undo_latest(director, "result.recorded")
    assert (written_scores(game), entries_of(game)[0].rack) == ([56], "FIDWLOE")


def test_undoing_a_tournaments_correction_puts_the_written_score_back(game, paired, client, director):
    client.post(paper_path(paired), MISADDED)
    record_result(actor=director, game=paired, outcome=Outcome.by_score([393, 473]), seen_revision=1, reason="Recount")
    undo_latest(director, "result.recorded")
    assert written_scores(paired) == [56]


def test_a_recount_is_not_undone_onto_other_moves(game, client, director):
    client.post(paper_path(game), MISADDED)
    accept_recount(actor=director, game=game, seen_version=1)
    client.post(paper_path(game), {"word1": "pass", "version": 2})
    with pytest.raises(Conflict, match="changed again"):
        undo_latest(director, "game.recounted")


def test_a_tournaments_log_has_the_saving_and_changing_of_its_sheets(game, paired, client, director, browse_as):
    for typed_up in (game, paired):
        client.post(paper_path(typed_up), {"word1": "pass"})
    client.post(paper_path(paired), {"word1": "exchange 2", "version": 1})
    page = markup(browse_as(director).get(f"/admin/tournaments/{paired.pairing.round.division.tournament_id}/log/"))
    assert f"Round 1, table 1: Game {paired.pk} was typed up from paper." in page
    assert f"Round 1, table 1: The paper sheet of game {paired.pk} was changed." in page
    assert f"Game {game.pk} was" not in page


def test_a_sheet_with_a_misadded_score_is_not_said_to_add_up(game, client, director):
    record_result(actor=director, game=game, outcome=Outcome.by_score([393, 473]), seen_revision=1, reason="Seen")
    page = markup(client.get(paper_path(game), MISADDED))
    assert "probably misadded" in page
    assert "The result needs no correction" in page
    assert "adds up" not in page


def test_a_skipped_turn_is_named_and_no_other_is_marked(game, client):
    page = client.get(paper_path(game), as_form([turn for turn in TURNS if turn[0] != "JANE"]))
    assert "A turn may be missing: the scores typed are 56 short of the result" in markup(page)
    assert not page.context["wrong"]


def test_a_sheet_that_stops_short_calls_no_score_probably_misadded(game, client):
    page = markup(client.get(paper_path(game), {"word1": "JACKS", "score1": 53, "confirmed1": "JACKS 53"}))
    assert "It may be misadded, or a turn may be missing." in page
    assert "probably misadded" not in page


def test_a_blank_can_be_denied(game, client):
    typed = {"word1": "JACKETS", "score1": 104}
    *_tiles, denial = client.get(paper_path(game), typed).context["question"].answers
    client.post(paper_path(game), typed | denial.fills)
    assert entries_of(game) == [TypedMove("8D JACKETS", "", 104)]


def test_a_word_that_fits_nowhere_leaves_a_next_step_and_all_that_was_typed(game, client):
    typed = as_form([("JACKS", 52), ("ABCDEFGHIJKLMN", 40), ("AT", 4)]) | {"confirmed2": "ABCDEFGHIJKLMN 40"}
    page = client.post(paper_path(game), typed)
    assert [answer.fills for answer in page.context["question"].answers] == [{"confirmed2": ""}]
    assert page.context["offers_square"]
    assert 'value="AT"' in page.text


def test_an_answer_can_be_taken_back_when_a_later_word_fails(game, client):
    typed = as_form([("CAT", 10), ("ABCDEFGHIJKLMN", 40)]) | {"chosen1": "8G CAT"}
    assert client.get(paper_path(game), typed).context["question"].answers[-1].fills == {"chosen1": ""}


WITHDRAWN_UNSAID = [*TURNS[:8], ("DAMNITE", TURNS[8][1]), ("pass", 0), *TURNS[8:]]


def answer_to(page, label):
    return next(answer.fills for answer in page.context["question"].answers if answer.label == label)


@pytest.mark.parametrize("vouched", [{}, {"confirmed9": f"DAMNITE {TURNS[8][1]}"}], ids=["unasked", "vouched for"])
def test_a_play_that_the_result_leaves_out_is_offered_as_challenged_off(game, client, director, vouched):
    record_result(actor=director, game=game, outcome=Outcome.by_score([393, 473]), seen_revision=1, reason="Seen")
    typed = as_form(WITHDRAWN_UNSAID) | vouched
    page = client.get(paper_path(game), typed)
    assert page.context["question"].text.startswith("Turn 9: Was DAMNITE challenged off?")
    saved = client.post(paper_path(game), typed | answer_to(page, "DAMNITE came off"), follow=True)
    assert "The sheet adds up to the result." in saved.text


def test_a_word_with_no_place_can_be_said_to_have_come_off_before_the_sheet_is_whole(game, client):
    page = client.get(paper_path(game), as_form([("JACKS", 52), ("ABCDEFGHIJKLMN", 40)]))
    assert "challenged off?" not in page.context["question"].text
    assert answer_to(page, "ABCDEFGHIJKLMN came off") == {"word2": "ABCDEFGHIJKLMN off"}


def test_with_no_word_list_nobody_is_said_to_have_misadded(game_of, client, director):
    game = game_of()
    record_result(actor=director, game=game, outcome=Outcome.by_score([393, 483]), seen_revision=0)
    page = markup(client.post(paper_path(game), MISADDED | {"confirmed10": "JANE 56"}, follow=True))
    assert "JANE has 56 on the sheet and 46 on this board." in page
    assert "cannot tell whether a word was miscopied or a score misadded" in page
    assert "probably misadded" not in page
    assert "JANE by" not in page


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
