"""What later turns, racks and totals show about an earlier turn of a paper sheet."""

import pytest

from games.analysis.boxes import Box
from games.analysis.doubts import DoubtKind, first_doubt
from games.analysis.layouts import BoardLayout, Placed
from games.analysis.paper import PaperError, PaperFault, PaperTurn
from games.rules.ending import tally
from games.rules.presets import CLASSIC, WESPA
from games.views.paper_questions import error_question, question_for, worded
from tests.games.analysis.invented import TURNS, as_boxes, copied
from tests.games.analysis.test_typing_up import as_totals, confirmed, moves, slips, typed


@pytest.mark.parametrize("later", [Box("pass", rack="SSSSEEE"), Box("-SSSS"), Box("SASSES off", rack="SSSSEAE")])
def test_tiles_that_never_stayed_on_the_board_show_which_tile_was_the_blank(later):
    """The set has four of the letter S."""
    found = typed([Box("RETAINS", "64"), later], words={"RETAINS"})
    assert found.error is None
    assert moves(found.state)[0].endswith("RETAINs")


def test_an_answer_about_a_blank_that_a_rack_refutes_can_be_taken_back():
    boxes = [Box("8G WHO", "10", chosen="8G WhO"), Box("pass", rack="WWAEIOU")]
    [again] = error_question(typed(boxes).error, boxes).answers
    assert again.fills == {"chosen1": ""}


def test_guessed_blanks_are_asked_about_when_they_leave_none_for_a_later_word():
    turns = [PaperTurn(1, (("A", "T"),), 0), PaperTurn(2, (("Z", "Z", "Z"),), 20, is_confirmed=True)]
    guessed = Placed("8H at", 0, (1, 2), blanks=(1, 2), letters=("A", "T"))
    doubt = first_doubt(CLASSIC, turns, [BoardLayout(0, (guessed,), PaperError(2, PaperFault.NO_PLACE))])
    assert (doubt.kind, doubt.turn.line) == (DoubtKind.BLANK, 1)


def test_a_withdrawn_play_does_not_get_the_blank_that_later_takes_its_square():
    found = typed([Box("8G CAT off", "10"), Box("8G dOG", "6")], words={"DOG"})
    assert moves(found.state) == ["8G CAT", "challenge off", "8G dOG"]


def test_large_leftovers_are_not_taken_for_a_missing_turn():
    boxes = as_boxes([*TURNS[:-2], ("M13 AIR", TURNS[-1][1])])
    boxes[-1:] = [Box("pass"), boxes[-1]]
    state = typed(boxes, WESPA).state
    assert sum(tally(state).totals) - sum(turn.score for turn in state.turns) > 20
    assert typed(boxes, WESPA, result=tally(state).totals).points_missing == 0


@pytest.mark.parametrize("slip", [{"GEY": 2}, {"SULLIED": 1}])
def test_no_play_is_said_to_have_come_off_when_a_misadded_score_explains_the_result(slip):
    result = tally(typed(as_boxes(TURNS), WESPA).state).totals
    assert typed(as_boxes(copied(**slip)), WESPA, result=result).probably_off is None


def test_a_denied_blank_that_the_word_needs_is_explained_and_not_offered_again():
    """The set has one Z."""

    def asked(box):
        return question_for(typed([box], words={"PIZZA"}).doubt, [box], 2, CLASSIC.tile_set, 0)

    box = Box("8H PIZZA", "32")
    denial = asked(box).answers[-1]
    again = asked(box._replace(chosen=denial.fills["chosen1"], confirmed=denial.fills["confirmed1"]))
    assert "PIZZA needs a blank" in again.text
    assert sorted(answer.label for answer in again.answers) == ["8H PIZzA", "8H PIzZA", "Ask me the questions again"]


@pytest.fixture
def one_wrong_total():
    totals = as_totals(TURNS)
    totals[9] = ("JANE", totals[9][1] + 10)
    return as_boxes(totals)


def test_a_miscopied_running_total_is_named_and_put_right(one_wrong_total):
    doubt = typed(one_wrong_total, are_totals=True).doubt
    assert (doubt.kind, doubt.turn.text) == (DoubtKind.TOTAL, "JANE")
    change = question_for(doubt, one_wrong_total, 2, CLASSIC.tile_set, 0).answers[0]
    assert change.fills == {"score10": str(as_totals(TURNS)[9][1])}


def test_a_running_total_that_is_as_on_the_sheet_is_kept(one_wrong_total):
    one_wrong_total[9] = confirmed(one_wrong_total[9])
    found = typed(one_wrong_total, are_totals=True)
    assert [slip for _word, slip in slips(found)] == [10, -10]
    assert not found.doubt or found.doubt.kind is not DoubtKind.TOTAL


def test_a_place_that_gives_the_score_is_offered_before_a_challenge_is_suspected():
    short = Placed("13H OW", 29, (1, 2), slip=5, letters=("O", "W"))
    exact = Placed("F1 OW", 34, (3, 4), letters=("O", "W"))
    layouts = [BoardLayout(0, (short,)), BoardLayout(0.5, (exact,))]
    doubt = first_doubt(WESPA, [PaperTurn(1, (("O", "W"),), 34)], layouts)
    assert (doubt.kind, doubt.options) == (DoubtKind.PLACE, [short, exact])


@pytest.mark.parametrize("dash", ["-", "–", "—"])
def test_a_dash_is_no_score(dash):
    assert moves(typed([Box("exch 3", dash), Box("pass", dash)]).state) == ["exchange 3", "pass"]
    assert moves(typed([Box("x3", dash)]).state) == ["exchange 3"]


def test_leftovers_are_no_part_of_what_a_finished_sheet_is_short_by():
    boxes = as_boxes([*TURNS[:-2], ("M13 AIR", TURNS[-1][1])])
    boxes[-1:] = [Box("pass"), boxes[-1]]
    first, second = tally(typed(boxes, WESPA).state).totals
    assert typed(boxes, WESPA, result=[first + 9, second]).points_missing == 0


@pytest.mark.parametrize(
    ("rack", "told"),
    [
        ("CAEEIOU", "Check the rack CAEEIOU: it is short of “T” for CAT."),
        ("CATQQ", "Check the rack CATQQ: it has more of “Q” than are left. The set has 1."),
        ("CAT???", "Check the rack CAT???: it has more blanks than are left. The set has 2."),
        ("CATEEEEE", "The number of tiles on that rack should be 7, not 8."),
    ],
)
def test_an_impossible_rack_is_named_as_the_cause(rack, told):
    assert worded(typed([Box("CAT", "10", rack)]).error) == f"Turn 1: {told}"


@pytest.mark.parametrize("rack", ["ADEGRST", "FIDWLOEE", "FLEWZZ", "FLEW1"])
def test_a_wrong_rack_leaves_the_whole_board_in_sight(rack):
    first, *others = as_boxes(TURNS)
    found = typed([first._replace(rack=rack), *others])
    assert found.error.line == 1
    assert moves(found.state) == moves(typed([first, *others]).state)
