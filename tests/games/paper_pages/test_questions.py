"""What the page asks about a paper sheet before it saves it."""

import pytest

from games.models import Game
from games.queries.paper import paper_path
from games.queries.sheets import entries_of
from games.rules.game import TypedMove
from games.services.results import Outcome, record_result
from tests.games.analysis.invented import TURNS, as_form, copied
from tests.games.paper_pages.conftest import MISADDED
from tests.harness.pages import markup


def test_a_misspelt_word_is_asked_about_and_gets_no_recount(game, client):
    page = markup(client.get(paper_path(game), as_form(copied(MEDIANT="MEDAINT"))))
    assert "Turn 9: MEDAINT may be misspelt. MEDIANT would fit." in page
    assert "misadded" not in page
    assert "A recount gives" not in page


def test_a_sheet_is_not_saved_with_a_guess_at_a_word(game, client):
    page = client.post(paper_path(game), as_form(copied(MEDIANT="MEDAINT")))
    assert "Answer the question about turn 9 first." in page.text
    assert not game.events.exists()


def test_totals_that_reverse_the_result_ask_who_started(game, client):
    page = client.post(paper_path(game), MISADDED | {"first": 1})
    assert "Did the other player start?" in page.text
    assert "A recount gives" not in page.text
    assert not game.events.exists()


def test_a_player_cannot_change_a_tournaments_starter_with_a_sheet_that_does_not_add_up(paired, client):
    assert "is recorded as starting" in client.post(paper_path(paired), {"word1": "pass", "first": 1}).text
    assert Game.objects.get(pk=paired.pk).first_seat == 0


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
