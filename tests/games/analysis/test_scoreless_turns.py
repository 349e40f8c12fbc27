"""Turns with no score are the ones that people leave out of a paper sheet, or leave unexplained."""

import pytest

from games.analysis.boxes import Box
from games.analysis.doubts import DoubtKind
from games.rules.ending import tally
from games.rules.presets import CLASSIC, ERUDIT
from games.views.paper_questions import question_for, worded
from tests.games.analysis.invented import GAME, TURNS, as_boxes
from tests.games.analysis.test_typing_up import as_totals, confirmed, typed


def result_with_exchanges(*lines):
    boxes = as_boxes(TURNS)
    for line in lines:
        boxes.insert(line - 1, Box("exchange"))
    return tally(typed(boxes).state).totals


def asked(boxes, **more):
    return question_for(typed(boxes, **more).doubt, boxes, 2, CLASSIC.tile_set, 0)


def test_an_exchange_that_was_left_out_is_named():
    assert "before turn 7 " in asked(as_boxes(TURNS), result=result_with_exchanges(7)).text


def test_two_exchanges_that_were_left_out_are_asked_about():
    assert typed(as_boxes(TURNS), result=result_with_exchanges(4, 10)).doubt.kind is DoubtKind.COLUMNS


def test_a_sheet_with_no_turn_left_out_can_be_vouched_for():
    boxes, result = as_boxes(TURNS), result_with_exchanges(7)
    [answer] = asked(boxes, result=result).answers
    assert answer.fills == {f"confirmed{len(boxes)}": boxes[-1].contents}
    assert typed([*boxes[:-1], confirmed(boxes[-1])], result=result).is_certain


@pytest.mark.parametrize("result", [GAME.totals, tally(GAME).totals[::-1]], ids=["no leftovers", "reversed"])
def test_a_result_that_differs_for_a_plainer_reason_is_not_put_down_to_a_turn_left_out(result):
    assert typed(as_boxes(TURNS), result=result).is_certain


@pytest.mark.parametrize("are_totals", [False, True])
def test_a_word_that_scored_nothing_is_offered_as_challenged_off(are_totals):
    word = TURNS[4][0]
    turns = [*TURNS[:4], (word, 0), ("pass", 0), *TURNS[4:]]
    boxes = as_boxes(as_totals(turns) if are_totals else turns)
    assert asked(boxes, are_totals=are_totals).answers[0].fills == {"word5": f"{word} off"}
    boxes[4] = boxes[4]._replace(word=f"{word} off")
    assert typed(boxes, are_totals=are_totals).is_certain


def test_a_word_with_no_score_is_told_how_to_write_a_challenge():
    assert "write “VOKDA off”" in worded(typed([Box("VOKDA", "-")]).error)


def test_rules_without_challenges_suggest_none():
    assert worded(typed([Box("ДОМ")], ERUDIT).error) == "Turn 1: ДОМ needs its score."


@pytest.mark.parametrize("score", ["", "0"])
def test_a_withdrawn_word_with_no_score_that_fits_nowhere_is_asked_about(score):
    boxes = [*as_boxes(TURNS[:4]), Box("VOKDA off", score)]
    assert asked(boxes).text.startswith("Turn 5: VOKDA fits nowhere")
