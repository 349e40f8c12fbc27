import itertools
import json
import random
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pairing import simulation
from pairing.field import Contestant, PrizeClass, RoundResult, Situation, Unpairable
from pairing.limits import breaches
from pairing.methods import METHODS, pair
from pairing.simulation import Simulation, strengths_of
from tests.pairing.fields import after, fresh, played
from tournaments.planning.reasons import sentences

CHOOSING = [name for name, method in METHODS.items() if not method.is_fixed]
GOLDEN = [(1, 4), (2, 3), (6, 5), (8, 7)]  # As first drawn; it must never change.


@pytest.fixture(autouse=True)
def _few_runs(monkeypatch):
    monkeypatch.setattr(simulation, "MOST_RUNS", 500)


def in_teams(situation, teams):
    return replace(situation, field=tuple(player._replace(team=f"T{player.id % teams}") for player in situation.field))


def placed(draw):
    return sorted([*itertools.chain(*draw.games), *draw.byes])


@pytest.mark.parametrize("method", [name for name in METHODS if name != "elimination"])
@settings(max_examples=25)
@given(size=st.integers(2, 23), rounds=st.integers(1, 8), seed=st.integers(0, 99), strict=st.booleans())
def test_everyone_is_placed_once_in_every_round(method, size, rounds, seed, strict):
    dice = random.Random(seed)
    options = {"repeat_limit": 0, "teams_apart": True, "no_rematch": True, "forbidden": ((1, 2),)} if strict else {}
    options |= {
        "bands": dice.choice([(1,), (2,), (1, 2, 5)]),
        "classes": (PrizeClass(0, 1500, 2),),
        "control_loss": True,
    }
    options |= {"grouping": dice.choice(["snake", "dealt", "random", "ranked"]), "factor": dice.randint(1, 5)}
    situation = in_teams(fresh(size, method=method, rounds=rounds, seed=seed, **options), 2 + seed % 3)
    for _ in range(rounds):
        draw = pair(situation)
        assert placed(draw) == sorted(player.id for player in situation.players)
        assert METHODS[method].is_fixed or len(draw.byes) == len(situation.players) % 2
        assert all(sentences(draw.why[bye], {}) for bye in [*draw.byes, *(first for first, _ in draw.games)])
        situation = after(situation, draw, dice)
        if len(situation.players) > 2 and dice.random() < 0.2:
            leaving = dice.choice(situation.players)
            situation = replace(
                situation,
                field=tuple(
                    player._replace(active=player.active and player is not leaving) for player in situation.field
                ),
            )


@given(
    size=st.integers(2, 33),
    games=st.integers(1, 4),
    tie=st.sampled_from(["spread", "extra", "seed"]),
    seed=st.integers(0, 99),
)
def test_an_elimination_ends_with_one_player_who_lost_no_match(size, games, tie, seed):
    situation, dice, matches = (
        fresh(size, method="elimination", match_games=games, match_tie=tie),
        random.Random(seed),
        set(),
    )
    for _ in range(100):
        try:
            draw = pair(situation)
        except Unpairable:
            break
        assert len(set(placed(draw))) == len(placed(draw)) > 0
        results = [RoundResult(bye, 2, 50, is_bye=True) for bye in draw.byes]
        for one, other in draw.games:
            won = dice.randint(0, 2)
            results += [RoundResult(one, won, 30 * (won - 1)), RoundResult(other, 2 - won, 30 * (1 - won))]
            matches.add(frozenset((one, other)))
        situation = replace(situation, results=(*situation.results, tuple(results)))
    else:
        pytest.fail("it did not end")
    assert len(matches) == size - 1


@pytest.mark.parametrize("size", range(2, 16))
def test_a_round_robin_meets_everyone_once_with_even_starts(size):
    games = [
        game for turn in range(size - 1 + size % 2) for game in pair(fresh(size, method="round_robin", turn=turn)).games
    ]
    assert sorted(tuple(sorted(game)) for game in games) == list(itertools.combinations(range(1, size + 1), 2))
    firsts = Counter(first for first, _ in games)
    assert {abs(2 * firsts[number] - (size - 1)) for number in range(1, size + 1)} == {1 - size % 2}


@pytest.mark.parametrize(("size", "teams", "rounds"), [(8, 2, 4), (10, 2, 5), (7, 2, 4), (9, 3, 9)])
def test_a_team_round_robin_meets_all_the_others_once(size, teams, rounds):
    situation = in_teams(fresh(size, method="team_round_robin"), teams)
    games = [tuple(sorted(game)) for turn in range(rounds) for game in pair(replace(situation, turn=turn)).games]
    assert sorted(games) == [(a, b) for a, b in itertools.combinations(range(1, size + 1), 2) if (a - b) % teams]


@pytest.mark.parametrize("size", range(4, 20))
def test_opening_groups_have_no_repeat_and_no_second_bye(size):
    draws = [pair(fresh(size, method="fontes", turn=turn)) for turn in range(3)]
    assert len({frozenset(game) for draw in draws for game in draw.games}) == 3 * (size // 2)
    assert len({bye for draw in draws for bye in draw.byes}) == 3 * (size % 2)


@pytest.mark.parametrize("method", CHOOSING)
def test_the_directors_limits_hold_with_every_method_that_chooses(method):
    situation = replace(in_teams(played(15, 3), 3), method=method, rounds=6, turn=0)
    forbidden = tuple(game for game in pair(situation).games if set(game) != {1, 5})
    limits = {"repeat_limit": 0, "teams_apart": True, "forbidden": forbidden, "forced": ((1, 5), (2, None))}
    draw = pair(situation := replace(situation, **limits))
    assert not breaches(situation, draw.games)
    assert {1, 5} in map(set, draw.games)
    assert draw.byes == [2]


@pytest.mark.parametrize("method", CHOOSING)
def test_a_stored_input_gives_the_same_pairs_again(method):
    situation = replace(played(21, 4), method=method, rounds=7)
    assert pair(Situation.from_data(json.loads(json.dumps(situation.as_data())))) == pair(situation)


def test_the_seed_decides_a_random_draw_on_any_machine():
    assert pair(fresh(8, method="random", seed=7)).games == GOLDEN
    assert pair(fresh(8, method="random", seed=8)).games != GOLDEN


def test_simulated_chances_agree_with_arithmetic():
    level = [Contestant(rank, 10, rating=1500) for rank in range(4)]
    [table] = Simulation(level, 2, seed=1).tally(40_000, 4)
    assert (table.sum(axis=0) == 40_000).all()
    assert table[:, 0] / 40_000 == pytest.approx([0.25] * 4, abs=0.01)
    # 463 rating points are 103 of spread, one standard deviation.
    unequal = [Contestant(1, rating=1963), Contestant(2, rating=1500)]
    [table, low] = Simulation(unequal, 1, seed=1, strengths=strengths_of(unequal)).tally(
        40_000, 1, [PrizeClass(0, 1600)]
    )
    assert table[0, 0] / 40_000 == pytest.approx(0.841, abs=0.01)
    assert low.tolist() == [[0], [40_000]]


def test_a_simulation_at_the_limits_does_not_overflow():
    field = [Contestant(rank, 198 * (rank == 0), spread=40_000 - 40 * rank) for rank in range(2000)]
    assert Simulation(field, 3, seed=1).tally(50, 1)[0][0, 0] == 50
