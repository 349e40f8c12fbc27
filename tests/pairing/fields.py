"""Invented events, played through the methods themselves, and independent solvers to compare with."""

import random
from dataclasses import replace
from functools import cache

import numpy as np
import rustworkx

from pairing.field import Contestant, Situation
from pairing.methods import pair


def fresh(size, **options):
    field = tuple(Contestant(number, rating=2100 - 1200 * number // size) for number in range(1, size + 1))
    return Situation(field=field, roster=tuple(range(1, size + 1)), **options)


def after(situation, draw, dice):
    """The next round's situation, once the stronger players have mostly won."""
    known = {player.id: player for player in situation.field}
    for first, second in draw.games:
        margin = round(dice.gauss((known[first].rating - known[second].rating) / 9, 100))
        for own, other, won in ((first, second, margin), (second, first, -margin)):
            player = known[own]
            known[own] = player._replace(
                half_wins=player.half_wins + 1 + (won > 0) - (won < 0),
                spread=player.spread + won,
                opponents=(*player.opponents, other),
                firsts=player.firsts + (own == first),
                seconds=player.seconds + (own == second),
            )
    for player in map(known.get, draw.byes):
        known[player.id] = player._replace(
            half_wins=player.half_wins + 2, spread=player.spread + 50, byes=player.byes + 1
        )
    field = tuple(sorted(known.values(), key=lambda player: (-player.half_wins, -player.spread, player.id)))
    return replace(
        situation, field=field, number=situation.number + 1, source=situation.number, turn=situation.turn + 1
    )


def played(size, rounds, seed=1):
    situation, dice = fresh(size, seed=seed), random.Random(seed)
    for _ in range(rounds):
        situation = after(situation, pair(situation), dice)
    return situation


def total(costs, pairs):
    return sum(int(costs[i, j]) for i, j in pairs)


def brute_force(costs):
    @cache
    def least(waiting):
        if not waiting:
            return 0
        first, *rest = waiting
        return min(
            int(costs[first, other]) + least(tuple(player for player in rest if player != other)) for other in rest
        )

    return least(tuple(range(len(costs))))


def weighted_edges(costs):
    rows, columns = np.triu_indices(len(costs), 1)
    weights = costs.max() + 1 - costs[rows, columns]
    return list(zip(rows.tolist(), columns.tolist(), weights.tolist(), strict=True))


def all_pairs(costs):
    graph = rustworkx.PyGraph()
    graph.add_nodes_from(range(len(costs)))
    graph.add_edges_from(weighted_edges(costs))
    return rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
