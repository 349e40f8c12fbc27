import random

import pytest

from games.rules.ending import overtime_penalty, tally
from games.rules.errors import RulesError
from games.rules.game import TypedMove, replay
from games.rules.presets import PRESETS
from games.rules.starts import draw_for_first
from tests.games.playing import only, played

SHORT = only("RETAINS" + "CLOUD" + "QI")


@pytest.mark.parametrize(
    ("options", "totals", "to_move"),
    [
        ({"challenge": "single"}, [34, 18], 0),
        ({"challenge": "double"}, [34, 18], 1),
        ({"challenge": "five"}, [34, 28], 0),
        ({"challenge": "ten"}, [34, 38], 0),
        ({"challenge": "five", "challenge_per_word": False}, [34, 23], 0),
        ({"challenge": "ten", "challenge_per_word": False, "challenger_pays": True}, [24, 18], 0),
    ],
)
def test_a_failed_challenge(options, totals, to_move):
    state = played("8F JACK", "9E CON", "challenge stands 2", **options)
    assert (state.totals, state.to_move) == (totals, to_move)


def test_a_challenger_who_is_not_next_loses_their_own_turn():
    assert played("8F JACK", "challenge stands by 3", "9E CON", seats=3, challenge="double").to_move == 0


def test_a_withdrawn_play_gives_its_tiles_back_and_costs_the_turn():
    state = played("8F JACK", "challenge off")
    assert (state.totals, state.to_move, state.table.bag, state.table.unseen["J"]) == ([0, 0], 1, 86, 1)


@pytest.mark.parametrize(("going_out", "totals"), [("transfer", [379, 411]), ("double", [390, 422])])
def test_going_out_against_q_and_i(going_out, totals):
    state = played(("8H CLOUD", "", 390), ("M2 RETAINS", "", 400), tile_set=SHORT, going_out=going_out)
    assert (tally(state).totals, tally(state).places) == (totals, [2, 1])


def test_a_challenge_reopens_a_game():
    state = played("8H CLOUD", "M2 RETAINS", "challenge off", tile_set=SHORT)
    assert (tally(state).places, state.to_move, state.table.held) == (None, 0, [2, 7])


def test_with_three_players_the_last_rack_is_worked_out():
    state = played("8H RETAINS", seats=3, tile_set=only("RETAINS" + "AAAAAAQ" + "EEEEEEE"))
    assert tally(state).places is None
    state.apply(TypedMove("left aaaaaaq"))
    assert tally(state).totals == [66 + 23, -16, -7]


@pytest.mark.parametrize(
    ("preset", "moves"),
    [
        ("classic", ["pass", "exchange 1", "pass", "pass"]),
        ("russian", ["pass"] * 4),
        ("sozcuk", ["pass"] * 4),
        ("naspa", ["pass", "exchange 2", "8F JACK", "challenge off", "pass", "pass", "exchange 7"]),
        ("naspa", ["8F JACK", "challenge stands", *["pass"] * 5]),
    ],
)
def test_a_stalemate_comes_exactly_then(preset, moves):
    assert (played(*moves[:-1], preset=preset).ending, played(*moves, preset=preset).ending) == (None, "pass")


def test_racks_at_a_stalemate():
    assert tally(played(("pass", "QZAAAA?"), "pass", "left EEEEEEE")).totals == [-24, -7]
    assert tally(played("8G ILIK", "end", preset="sozcuk")).totals == [12, 0]


def test_an_exchange_is_checked_against_the_bag():
    tiles = only("A" * 17)
    assert played("exchange 3", tile_set=tiles, bag_to_exchange=0).to_move == 1
    for move, least in (("exchange 4", 0), ("exchange 1", 7)):
        with pytest.raises(RulesError, match="An exchange needs"):
            played(move, tile_set=tiles, bag_to_exchange=least)


@pytest.mark.parametrize(("seconds", "penalty"), [(0, 0), (1, 10), (60, 10), (61, 20), (900, 100)])
def test_overtime(seconds, penalty):
    assert overtime_penalty(PRESETS["naspa"], seconds) == penalty


def test_a_loss_on_time_is_a_loss_by_at_least_one():
    closed = tally(played(("8F JACK", "", 300), "time 1 601", preset="wespa"))
    assert (closed.totals, closed.places) == ([200, 201], [2, 1])


def test_leavers_rank_last_and_the_last_player_wins():
    state = played("8F SÖZCÜK", "resign 1", preset="sozcuk", seats=3)
    assert (state.ending, state.table.bag) == (None, 100 - 6 - 14)
    state.apply(TypedMove("late"))
    assert (tally(state).totals, tally(state).places) == ([42, 0, 0], [3, 2, 1])


def test_a_move_that_no_longer_fits_is_marked_and_keeps_its_turn():
    state = replay(PRESETS["classic"], 2, 0, map(TypedMove, ["8F JAB", "I5 YEU.Y", "F8 .OY"]))
    assert [(turn.seat, turn.kind) for turn in state.turns] == [(0, "play"), (1, "misfit"), (0, "play")]


def test_the_draw_for_first():
    redraws = 0
    for seed in range(300):
        first, drawn = draw_for_first(PRESETS["classic"], [(0, 0)] * 2, random.Random(seed))
        last = dict(drawn[-2:])
        assert last[first] < last[1 - first]  # "?" sorts before "A".
        redraws += len(drawn) > 2
    assert redraws
    assert draw_for_first(PRESETS["naspa"], [(2, 1), (1, 0), (1, 2)], random.Random(1)) == (2, [])
