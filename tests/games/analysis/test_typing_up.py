"""A sheet as people copy it: the real slip is named, and the player is blamed for nothing else."""

import random
from dataclasses import replace

import pytest

from games.analysis.boxes import Box, Written, boxes_of
from games.analysis.doubts import DoubtKind
from games.analysis.fitting import LetterGrid, Scoring, members
from games.analysis.layouts import BoardLayout, Placed
from games.analysis.paper import PaperTurn, read_turn
from games.analysis.spelling import Speller
from games.analysis.typing_up import refereed, type_up
from games.rules.board import read_start
from games.rules.ending import tally
from games.rules.game import TypedMove, replay
from games.rules.position import Position
from games.rules.presets import CLASSIC, ERUDIT, NASPA, PRESETS, WESPA
from games.rules.tile_sets import TILE_SETS
from games.views.paper_questions import overtime_fills
from tests.games.analysis.invented import GAME, TURNS, WORDS, as_boxes, copied

CHALLENGER_PAYS = replace(CLASSIC, tile_set=TILE_SETS["german"], challenge="ten", challenger_pays=True)
WITH_AND_WITHOUT_A_LIST = pytest.mark.parametrize("words", [WORDS, None], ids=["list", "no list"])


def typed(boxes, rules=CLASSIC, words=WORDS, *, seats=(0, 1), are_totals=False, **more):
    return type_up(rules, boxes, seats, are_totals, words and words.__contains__, **more)


def slips(found):
    return [(turn.main_words, turn.slip) for turn in found.state.turns if turn.slip]


def moves(state):
    return [entry.move for entry in state.entries]


def confirmed(box):
    return box._replace(confirmed=box.contents)


def as_totals(turns):
    return [
        (word, sum(score for _word, score in turns[at % 2 : at + 1 : 2])) for at, (word, _score) in enumerate(turns)
    ]


@WITH_AND_WITHOUT_A_LIST
def test_a_whole_game_with_no_blank_marked_is_found(words):
    found = typed(as_boxes(TURNS), words=words)
    assert found.is_certain
    assert moves(found.state) == moves(GAME)


@WITH_AND_WITHOUT_A_LIST
@pytest.mark.parametrize(
    ("word", "written"),
    [
        pytest.param("CALAMARI", "CALAMRAI", id="swapped"),
        pytest.param("MEDIANT", "MEDANT", id="dropped"),
        pytest.param("SYRUP", "SYRRUP", id="doubled"),
        pytest.param("HAZES", "HAKES", id="wrong letter"),
        pytest.param("TRADE", "PICKLE", id="wrong word"),
        pytest.param("AIR", "QROZ", id="wrong last word"),
    ],
)
def test_a_miscopied_word_is_named_and_no_score_is_blamed(word, written, words):
    found = typed(as_boxes(copied(**{word: written})), words=words)
    assert found.doubt.turn.text == written
    assert found.doubt.kind in (DoubtKind.SPELLING, DoubtKind.WORD)
    assert slips(found) == []


def test_a_misspelling_that_changes_no_score_is_named_by_the_list():
    doubt = typed(as_boxes(copied(ROBIN="ROBNI"))).doubt
    assert doubt.options[0].respelt == (tuple("ROBIN"),)


def test_a_phony_stands_once_the_player_says_so():
    boxes = as_boxes(copied(ROBIN="ROBNI"))
    boxes[20] = confirmed(boxes[20])
    found = typed(boxes)
    assert found.is_certain
    assert found.state.turns[20].main_words == "ROBNI"


def test_retyping_a_word_takes_back_its_confirmation():
    boxes = as_boxes(copied(ROBIN="ROBNI"))
    boxes[20] = boxes[20]._replace(confirmed="ROBIN 30")
    assert typed(boxes).doubt.kind is DoubtKind.SPELLING


def test_words_that_are_not_listed_are_not_blamed():
    found = typed(as_boxes(TURNS), words=WORDS - {"KEPI", "GLANCERS", "OUTTRADE", "SUQ"})
    assert found.is_certain
    assert moves(found.state) == moves(GAME)


def test_a_confirmed_word_with_no_place_is_an_error():
    found = typed([Box("JACKS", "52"), confirmed(Box("ABCDEFGHIJKLMN", "40"))])
    assert "fits nowhere" in str(found.error)


@WITH_AND_WITHOUT_A_LIST
@pytest.mark.parametrize(("word", "played"), [("JANE", "JANE"), ("SULLIED", "sULLIED")])
def test_a_misadded_score_is_named_even_beside_an_unmarked_blank(word, played, words):
    boxes = [confirmed(box) if box.word == word else box for box in as_boxes(copied(**{word: 10}))]
    found = typed(boxes, words=words)
    assert found.is_certain
    assert slips(found) == [(played, 10)]


def test_a_score_is_not_called_misadded_while_a_misspelling_would_explain_it():
    assert typed(as_boxes(copied(OGEE=1)), words=None).doubt.turn.text == "OGEE"


def test_a_score_that_is_too_low_is_not_blamed_until_the_guessed_blanks_are_answered_for():
    boxes = as_boxes(copied(MEDIANT=-2))
    doubt = typed(boxes).doubt
    assert (doubt.kind, doubt.turn.text) == (DoubtKind.BLANK, "SULLIED")
    assert [turn.text for turn in doubt.suspects] == ["MEDIANT"]


def test_blanks_that_are_marked_are_not_asked_about_before_a_low_score_is_named():
    found = typed(as_boxes(copied(MEDIANT=-2, SULLIED="sULLIED", GLANCERS="GLANCErS")))
    assert found.is_certain
    assert slips(found) == [("MEDIANT", -2)]


def test_a_word_that_is_said_to_have_no_blank_gets_none():
    found = typed([confirmed(Box("JACKETS", "104", chosen="8D JACKETS"))])
    assert found.is_certain
    assert slips(found) == [("JACKETS", -2)]


def test_a_wrong_answer_about_a_blank_does_not_make_its_word_seem_misspelt():
    boxes = as_boxes(TURNS)
    boxes[10] = boxes[10]._replace(chosen="2B GlANCERS")
    assert typed(boxes, words=None).doubt.kind is DoubtKind.BLANK


def test_an_unlisted_word_is_asked_about_before_a_later_score_is_blamed():
    doubt = typed(as_boxes(copied(JANE=10)), words=WORDS - {"KEPI", "SUQ"}).doubt
    assert (doubt.kind, [turn.text for turn in doubt.unlisted]) == (DoubtKind.UNLISTED, ["KEPI"])


@pytest.mark.parametrize("move", ["8G CAT", "H6 CAT"])
def test_a_word_lies_on_the_square_that_is_typed_before_it(move):
    found = typed([Box(move.lower(), "10")], words=None)
    assert found.is_certain
    assert moves(found.state) == [move]


def test_a_typed_square_holds_though_another_gives_the_score():
    found = typed([confirmed(Box("8F JACKS", "52"))])
    assert slips(found) == [("JACKS", 16)]


def test_a_blank_that_could_be_either_tile_is_asked_about():
    doubt = typed([Box("JACKETS", "104")]).doubt
    assert doubt.kind is DoubtKind.BLANK
    assert {option.move for option in doubt.options} == {"8D JaCKETS", "8D JACKeTS", "8D JACKEtS", "8D JACKETs"}


def test_a_rack_shows_which_tile_is_the_blank():
    found = typed([Box("JACKETS", "104", rack="JACKE?S")])
    assert found.state.turns[0].tiles == "JACKEtS"


@pytest.mark.parametrize("are_totals", [False, True])
@pytest.mark.parametrize(
    ("rules", "changes"),
    [(CLASSIC, {"AIR": 4}), (CLASSIC, {"AIR": 4, "SUQ": -4}), (NASPA, {"AIR": 8})],
    ids=["added", "added and deducted", "doubled"],
)
def test_a_last_score_that_holds_the_leftovers_counts_them_once(rules, changes, are_totals):
    result, turns = tally(replay(rules, 2, 0, GAME.entries)).totals, copied(**changes)
    found = typed(as_boxes(as_totals(turns) if are_totals else turns), rules, are_totals=are_totals, result=result)
    assert found.is_certain
    assert slips(found) == []
    assert tally(found.state).totals == result


def test_final_totals_below_the_last_turn_are_not_turns():
    found = typed([*as_boxes(as_totals(TURNS)), Box("", "473"), Box("", "393")], are_totals=True)
    assert found.is_certain


def test_a_score_with_no_word_is_an_error_before_the_end():
    assert typed([Box("JACKS", "52"), Box("", "20")]).error.line == 2


@pytest.mark.parametrize("written", ["RÄF stands", "RÄF +10", "RÄF -10"])
def test_a_challenger_who_pays_loses_the_points(written):
    assert typed([Box(written, "22")], CHALLENGER_PAYS, None).state.totals == [22, -10]


def test_a_running_total_holds_what_its_player_paid_for_a_challenge():
    found = typed([Box("RÄF stands", "22"), Box("RÄFE", "2")], CHALLENGER_PAYS, None, are_totals=True)
    assert found.state.totals == [22, 2]
    assert slips(found) == []


@pytest.mark.parametrize("preset", ["classic", "naspa", "wespa", "sozcuk"])
def test_a_word_stands_under_any_rules(preset):
    rules = replace(PRESETS[preset], tile_set=CLASSIC.tile_set)
    found = typed([Box("JACKS stands", "52")], rules)
    assert found.is_certain
    assert found.state.totals == [57 if preset == "wespa" else 52, 0]


@pytest.mark.parametrize("lost", ["", "pass", "-"])
def test_a_turn_lost_by_challenging_is_empty_or_a_pass(lost):
    found = typed([Box("JACKS stands", "52"), Box(lost), Box("exchange 2")], NASPA)
    assert moves(found.state) == ["8D JACKS", "challenge stands 1", "exchange 2"]
    assert found.state.turns[-1].seat == 0


def test_a_play_in_a_lost_turn_is_refused():
    assert "lost by challenging" in str(typed([Box("JACKS stands", "52"), Box("exchange 2")], NASPA).error)


def test_among_three_players_a_challenger_who_pays_is_named():
    assert "who challenged" in str(typed([Box("RÄF stands", "22")], CHALLENGER_PAYS, None, seats=(0, 1, 2)).error)
    assert typed([Box("RÄF stands by 3", "22")], CHALLENGER_PAYS, None, seats=(1, 2, 0)).state.totals == [-10, 22, 0]


def test_five_points_too_many_may_be_a_challenge():
    assert typed(as_boxes(copied(HAZES=5)), WESPA).doubt.kind is DoubtKind.BONUS


def test_a_bare_exchange_invents_no_number_of_tiles():
    [turn] = typed([Box("EXCHANGE")]).state.turns
    assert (turn.kind, turn.tiles) == ("exchange", "")


@pytest.mark.parametrize(
    ("rules", "seats", "entries"),
    [
        (CLASSIC, 2, GAME.entries),
        (WESPA, 2, ["8D JACkS", "challenge stands 1", "E7 Q.T", "challenge off", "exchanged", "time 2 120"]),
        (NASPA, 2, ["8D JACKS", "challenge stands 1", "exchange QV", "pass"]),
        (CHALLENGER_PAYS, 3, ["8H RÄF", "challenge stands 1 by 3", "pass"]),
        (ERUDIT, 2, ["8H ДОм", "H8 .А+J8:.Ыс+J8"]),
    ],
)
def test_a_saved_game_opens_as_boxes_that_give_it_again(rules, seats, entries):
    state = replay(rules, seats, 0, [TypedMove(entry) if isinstance(entry, str) else entry for entry in entries])
    found = typed(list(map(confirmed, boxes_of(state, 0))), rules, None, seats=range(seats))
    assert found.is_certain
    assert found.state.entries == state.entries


def test_the_search_scores_every_place_as_the_referee_does():
    dice, speller = random.Random(1), Speller(CLASSIC.tile_set, None)
    scoring, grid, board = Scoring(CLASSIC, speller), LetterGrid.empty(is_symmetric=False), Position(CLASSIC, 2).board
    compared = 0
    for turn in GAME.turns:
        for word in dice.sample(sorted(WORDS), 3):
            for start in members(grid.starts(word, {})):
                fit = scoring.fit(word, start, grid.meets[start : start + len(word)], 99)
                assert fit.score + 50 * (fit.laid == 7) == board.judge(*read_start(fit.where), word).score
                compared += 1
        grid = grid.with_letters({square: tile.upper() for square, tile in turn.new.items()})
        for square, tile in turn.new.items():
            board.cells[square] = tile.upper()
    assert compared > 1000


def test_one_tile_that_reads_both_ways_is_not_asked_about():
    boxes = [Box("AT", "4", chosen="8H AT"), Box("TA", "2", chosen="I8 TA"), Box("AA", "4")]
    assert typed(boxes, words={"AT", "TA", "AA"}).is_certain


def test_a_play_with_too_few_tiles_left_points_at_the_earlier_turns():
    written = Written([PaperTurn(line, (tuple(word),), score) for line, (word, score) in enumerate(TURNS, 1)])
    layout = BoardLayout(0, (*map(Placed, moves(GAME)[:-1]), Placed("M12 FAIR")))
    assert "An earlier word or score is probably miscopied" in str(refereed(CLASSIC, written, layout, (0, 1)).error)


@pytest.mark.parametrize(("word", "change"), [("SUQ", -10), ("AIR", -10), ("SUQ", -14), ("SUQ", -20)])
def test_a_last_total_that_holds_an_overtime_penalty_is_asked_about(word, change):
    boxes = as_boxes(as_totals(copied(**{word: change})))
    doubt = typed(boxes, replace(CLASSIC, overtime_penalty=10), are_totals=True).doubt
    assert (doubt.kind, doubt.turn.text) == (DoubtKind.OVERTIME, word)


def test_saying_that_it_was_overtime_moves_the_penalty_to_its_own_box():
    boxes = as_boxes(as_totals(copied(SUQ=-10)))
    fills = overtime_fills(typed(boxes, NASPA, are_totals=True).doubt, boxes, 2)
    assert fills == {"score22": str(as_totals(TURNS)[21][1]), "word24": "time -10"}


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("Qi", "QI"),
        ("Q?i", "Qi"),
        ("qI", "qI"),
        ("?Jack", "jACK"),
        ("Ja?Ck", "JAcK"),
        ("(J)ack", "JACK"),
        ("?JACk", "jACk"),
    ],
)
def test_the_capitals_that_a_phone_puts_in_mark_no_blank(written, read):
    assert read_turn(CLASSIC, 1, written, 20).text == read


def test_a_blank_in_a_capitalised_word_of_two_letters_is_found_by_its_score():
    assert moves(typed([Box("8G Qi", "20")], words={"QI"}).state) == ["8G Qi"]
    assert moves(typed([Box("8G Qi", "22")], words={"QI"}).state) == ["8G QI"]


@pytest.mark.parametrize("early", [Box("(MAZEY)", "67"), Box("time -10")])
def test_what_belongs_at_the_end_is_named_and_not_the_turn_after_it(early):
    error = typed([*as_boxes(TURNS[:4]), early, *as_boxes(TURNS[4:6])], NASPA).error
    assert error.line == 5
    assert "go after the last turn" in str(error)
