"""Several words in a turn, taking a star, and the options in which editions differ."""

from dataclasses import replace

import pytest

from games.gcg.guessing import check
from games.gcg.recording import record_of
from games.gcg.writing import write
from games.rules.ending import tally
from games.rules.errors import Fault, RulesError
from games.rules.game import GameState, TypedMove
from games.rules.presets import ERUDIT, RUSSIAN
from games.rules.typed import as_entered, typed_play


def played(*moves, rules=ERUDIT):
    state = GameState(rules, 2)
    for move in moves:
        state.apply(TypedMove(as_entered(state, move)))
    return state


def test_several_words_score_as_their_sum():
    apart = [played("8G ДОМ", move).turns[1].score for move in ("G8 ДА", "I8 МЫ")]
    state = played("8G ДОМ", "G8 да + I8 мы")
    assert (state.totals[1], state.entries[1].move, state.table.bag) == (sum(apart), "G8 .А+I8:.Ы", 131 - 14 - 5)


def test_seven_tiles_over_several_words_earn_the_bonus():
    turn = played("8G ДОМ", "G8 ДАЧА + I8 МЫШКА").turns[1]
    assert (turn.laid, turn.bonus) == (7, 15)


def test_a_star_is_taken_for_its_letter_and_played_at_once():
    state = played("8G ДО?М", "swap I8 + G8 Д?А")
    board, unseen = state.table.board, state.table.unseen
    assert sorted(filter(None, board.cells)) == ["Д", "М", "О", "а"]
    assert (unseen["?"], unseen["М"], state.table.bag) == (2, ERUDIT.tile_set.counts["М"] - 1, 131 - 14 - 4)
    assert typed_play(ERUDIT.tile_set, state.entries[1].move) == "G8 .?А + swap I8"


def test_a_challenge_puts_a_star_back():
    rules = replace(ERUDIT, challenge="single")
    before, after = (
        played("8G ДО?М", *more, rules=rules).table for more in ([], ["swap I8 + G8 Д?А", "challenge off"])
    )
    assert (after.board.cells, after.unseen, after.bag, after.held) == (
        before.board.cells,
        before.unseen,
        before.bag,
        [7, 7],
    )


@pytest.mark.parametrize(
    ("move", "rules", "fault"),
    [
        ("swap I8 + G8 ДА", ERUDIT, Fault.BLANK_NOT_USED),
        ("swap H8 + G8 Д?А", ERUDIT, Fault.NO_BLANK_THERE),
        ("G8 ДА + A1 МЫ", ERUDIT, Fault.NOT_CONNECTED),
        ("G8 ДА + I8 МЫ", RUSSIAN, Fault.ONE_WORD_A_TURN),
        ("swap I8 + G8 Д?А", RUSSIAN, Fault.NO_SWAPS),
        ("G8 ДОМ", replace(ERUDIT, bans_repeats=True), Fault.WORD_REPEATED),
    ],
)
def test_what_the_rules_forbid_is_refused(move, rules, fault):
    with pytest.raises(RulesError) as raised:
        played("8G ДО?М", move, rules=rules)
    assert raised.value.fault is fault


def test_a_star_can_score_its_letter():
    scores = [played("8G ?ЭХО", rules=replace(ERUDIT, blank_scores_letter=does)).totals[0] for does in (False, True)]
    assert scores == [6, 16]


def test_the_game_ends_at_an_agreed_score_with_no_racks_counted():
    closed = tally(played("8G ЭХО", rules=replace(ERUDIT, target_score=16)))
    assert (closed.totals, closed.places) == ([16, 0], [1, 2])


def test_such_a_game_reads_back_from_its_file():
    state = played("8G ДО?М", "swap I8 + G8 Д?А + I8 МЫ")
    again = check(write(record_of(["Ada", "Ben"], state.turns), ERUDIT))
    assert (again.totals, again.discrepancies, again.table.board.cells) == (state.totals, [], state.table.board.cells)
