import itertools
from collections.abc import Callable

import numpy as np
import pytest

from pairing import matching
from pairing.choosing import Unpaired
from pairing.costs import swiss_costs
from pairing.matching import ROOM, Pairs, cheapest_matching, tiered
from pairing.methods import pair
from tests.pairing.fields import all_pairs, brute_force, played, total


def swiss_totals(situation):
    """The costs among those who play, and what the draw comes to."""
    draw = pair(situation)
    pool = Unpaired.of(situation).without(draw.byes)
    index = {player.id: at for at, player in enumerate(pool.players)}
    costs = tiered(*swiss_costs(pool).aims)
    return costs, total(costs, [(index[one], index[other]) for one, other in draw.games])


@pytest.mark.parametrize("size", range(2, 12))
def test_swiss_equals_brute_force(size):
    for seed, rounds in itertools.product((1, 2), (0, 2, 5, 9, 14)):
        costs, ours = swiss_totals(played(size, rounds, seed))
        assert ours == brute_force(costs)


@pytest.mark.parametrize(("size", "rounds"), [(20, 18), (31, 25), (60, 24), (101, 15), (150, 25), (299, 10), (300, 20)])
def test_swiss_equals_the_optimum_over_all_pairs(size, rounds):
    costs, ours = swiss_totals(played(size, rounds, seed=size))
    assert ours == total(costs, all_pairs(costs))


def every_matching(players):
    if not players:
        yield []
        return
    for other in players[1:]:
        for rest in every_matching([player for player in players[1:] if player is not other]):
            yield [(players[0], other), *rest]


@pytest.mark.parametrize("size", [6, 8, 10])
def test_swiss_ranks_repeats_strictly_above_win_gaps(size):
    def aims(games):
        repeats = sum(sum(range(one.opponents.count(other.id) + 1)) for one, other in games)
        return repeats, sum((one.half_wins - other.half_wins) ** 2 for one, other in games)

    for rounds in range(3, 12):
        situation = played(size, rounds, seed=rounds)
        known = {player.id: player for player in situation.field}
        drawn = [(known[one], known[other]) for one, other in pair(situation).games]
        assert aims(drawn) == min(map(aims, every_matching(situation.field)))


@pytest.mark.parametrize("shortlist", [1, matching.SHORTLIST])
def test_any_costs_reach_the_optimum_however_short_the_first_list(monkeypatch, shortlist):
    monkeypatch.setattr(matching, "SHORTLIST", shortlist)
    dice = np.random.default_rng(1)
    for trial in range(200):
        size = 2 * int(dice.integers(1, 30))
        if trial % 2:  # Distances make clusters, and so blossoms.
            points = dice.integers(0, 100, (size, 2))
            costs = np.abs(points[:, None] - points).sum(axis=2) ** (1 + trial % 3)
        else:
            costs = dice.integers(-2, (3, 30, 10**6)[trial % 3], (size, size))
            costs += costs.T
        pairs = cheapest_matching(costs)
        assert sorted(itertools.chain(*pairs)) == list(range(size))
        assert total(costs, pairs) == total(costs, all_pairs(costs))


def test_costs_beyond_64_bits_stay_exact():
    dice = np.random.default_rng(2)
    aims = [offset + offset.T for offset in dice.integers(0, 2, (3, 10, 10)) * 10**9]
    costs = tiered(*aims)
    assert costs.max() > 2**64
    assert total(costs, cheapest_matching(costs)) == brute_force(costs)
    assert cheapest_pairs(4, lambda i, j: 2**130 - ((i, j) == (0, 2))) == [(0, 2), (1, 3)]


def test_an_odd_number_is_refused():
    with pytest.raises(ValueError, match="3 players"):
        cheapest_pairs(3, max)


def cheapest_pairs(size: int, cost: Callable[[int, int], int]) -> Pairs:
    """Pair 0..size-1, an even number, at the least total cost. `cost(i, j)` is asked for i < j."""
    costs = np.zeros((size, size), object)
    for i, j in itertools.combinations(range(size), 2):
        costs[i, j] = costs[j, i] = int(cost(i, j))
    return cheapest_matching(costs.astype(np.int64) if np.abs(costs).max(initial=0) < ROOM else costs)
