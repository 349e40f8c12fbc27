import pytest

from games.rules.errors import Fault, RulesError
from games.rules.game import GameState
from games.rules.moves import read_move
from games.rules.presets import PRESETS
from games.wording import refusal_for

CLASSIC = PRESETS["classic"]


def played(*moves, seats=2):
    state = GameState.opening(CLASSIC, seats)
    for move in moves:
        state = state.after(read_move(move, CLASSIC.tile_set))
    return state


@pytest.mark.parametrize(
    ("moves", "score"),
    [
        ([], 34),
        (["8F JACKS"], 18),
        (["8D HIJACKING"], 32),
        (["8F ....FRUIT"], 26),
        (["9E CON"], 18),
        (["I5 YEUKY"], 20),
        (["I5 YEUKY", "5E ANALYZE"], 76),
        (["J2 IONIZES"], 106),
        (["j2 IONIzES"], 76),
    ],
)
def test_scores_after_jack(moves, score):
    assert played("8F JACK", *moves).turns[-1].score == score


@pytest.mark.parametrize(
    ("moves", "fault"),
    [
        (["JACK"], Fault.UNREADABLE),
        (["1A JACK"], Fault.OFF_CENTRE),
        (["8H A"], Fault.TOO_SHORT),
        (["8H ЭХО"], Fault.UNKNOWN_TILE),
        (["8H ABSOLUTELY"], Fault.OFF_BOARD),
        (["0H AT"], Fault.OFF_BOARD),
        (["8H ABSOLUTE"], Fault.TOO_MANY_TILES),
        (["8F JAZZ"], Fault.TILE_USED_UP),
        (["8F J.CK"], Fault.SQUARE_EMPTY),
        (["8F JACK", "8F JACK"], Fault.NO_NEW_TILE),
        (["8F JACK", "8F BACKS"], Fault.SQUARE_TAKEN),
        (["8F JACK", "8J ET"], Fault.WORD_RUNS_ON),
        (["8F JACK", "15A DOG"], Fault.NOT_CONNECTED),
        (["pass", "pass", "8F JACK"], Fault.GAME_OVER),
        (["left QI"], Fault.GAME_NOT_OVER),
        (["pass", "pass", "left QI"], Fault.WRONG_LEFTOVERS),
    ],
)
def test_an_illegal_move_names_its_cause(moves, fault):
    with pytest.raises(RulesError) as raised:
        played(*moves)
    assert refusal_for(raised.value).code == fault


def test_when_all_pass_each_loses_their_own_rack():
    state = played("8F JACK", "pass", "pass", "left AEIOUL?", "left QIEEEEE")
    assert (state.totals, state.is_over) == ((34 - 6, -16), True)
