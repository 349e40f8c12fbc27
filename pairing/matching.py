"""The one engine: an exact minimum-cost perfect matching.

It matches among each player's cheapest few opponents, then checks every other pair against the dual prices. Pairs that
could do better are added, until there are none. All of it is in integers, so every machine gives the same pairs.
"""

import itertools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pairing.blossoms import Matcher

Matrix = NDArray[Any]  # Square and symmetric, of whole numbers or truth values. Its diagonal means nothing.
Pairs = list[tuple[int, int]]

SHORTLIST = 10
ROOM = 2**62  # NumPy wraps silently at twice this, so larger figures are kept as Python's own integers.


def tiered(*aims: Matrix) -> Matrix:
    """One cost from several that are never negative, where each outweighs the whole of those after it."""
    games = len(aims[0]) // 2
    total, highest = np.zeros(aims[0].shape, np.int64), 0
    for aim in reversed(aims):
        if worst := int(aim.max(initial=0)):
            unit = games * highest + 1
            highest += unit * worst
            if highest >= ROOM:
                total = total.astype(object)
            total += np.multiply(aim.astype(np.int64) if aim.dtype == bool else aim, unit, dtype=total.dtype)
    return total


def cheapest_matching(costs: Matrix) -> Pairs:
    """The same, from a table of costs. Each pair is (lower, higher), and they come in order."""
    size = len(costs)
    if size % 2:
        raise ValueError(f"{size} players cannot all be paired")
    if size == 0:
        return []
    largest = max(int(costs.max()), -int(costs.min()))
    rows = np.arange(size)
    considered = cheapest_in(costs, rows)
    considered[rows[:-1], rows[1:]] = True  # Neighbours, so that there is always some way to pair everyone.
    while True:
        considered |= considered.T
        matcher = Matcher(edges_of(costs, considered))
        mates = matcher.solve()
        slack = slack_of(costs, largest, matcher)
        doubtful = np.flatnonzero(slack.min(axis=1) < 0)
        if not len(doubtful):
            return [(one, other) for one, other in enumerate(mates) if one < other]
        considered[doubtful] |= cheapest_in(slack[doubtful], doubtful)


def cheapest_in(costs: Matrix, players: Matrix) -> Matrix:
    """Mark the cheapest few in these players' rows. Ties go to the next in line, never to the sorting routine."""
    size, own = costs.shape[1], (np.arange(len(players)), players)
    keys = costs.copy()
    keys[own] = costs.max()
    keys -= keys.min(axis=1, keepdims=True)
    keys = np.minimum(keys, ROOM // size, out=keys).astype(np.int64, copy=False)
    keys *= size
    turns = np.lib.stride_tricks.sliding_window_view(np.tile(np.arange(size, dtype=np.int16), 2), size)
    keys += turns[size - players]
    last = min(SHORTLIST, size - 1)
    chosen: Matrix = keys <= np.partition(keys, last, axis=1)[:, last, None]
    chosen[own] = False
    return chosen


def edges_of(costs: Matrix, considered: Matrix) -> list[list[tuple[int, int]]]:
    """Costs are doubled, so that every price is a whole number."""
    rows, columns = np.divmod(np.flatnonzero(considered), len(costs))
    edges = list(zip(columns.tolist(), [2 * cost for cost in costs[rows, columns].tolist()], strict=True))
    starts = np.searchsorted(rows, np.arange(len(costs) + 1)).tolist()
    return [edges[start:end] for start, end in itertools.pairwise(starts)]


def slack_of(costs: Matrix, largest: int, matcher: Matcher) -> Matrix:
    """By how much each pair's cost exceeds its prices. If none is negative, no matching is cheaper."""
    rings = [blossom for blossom in matcher.rings() if blossom.price]
    reach = 2 * (largest + max(map(abs, matcher.prices)) + sum(blossom.price for blossom in rings))
    kind = np.int64 if reach < ROOM else object
    prices = np.array(matcher.prices, kind)
    slack: Matrix = costs.astype(kind, copy=False) * 2
    slack -= prices
    slack -= prices[:, None]
    # A pair inside a blossom does not pay its price. Each blossom is a run of its outermost one's vertices, so the
    # refunds are squares, which are marked at their corners and summed.
    for outermost, inside in itertools.groupby(rings, lambda blossom: matcher.top[blossom.base]):
        members = outermost.vertices
        position = np.full(len(costs), len(members))  # Outsiders read the last column, which sums to nothing.
        position[members] = range(len(members))
        corners = np.zeros((len(members) + 1,) * 2, kind)
        for blossom in inside:
            start = position[blossom.vertices[0]]
            end = start + len(blossom.vertices)
            for corner, sign in (((start, start), 2), ((end, end), 2), ((start, end), -2), ((end, start), -2)):
                corners[corner] += sign * blossom.price
        np.cumsum(corners, axis=0, out=corners)
        np.cumsum(corners, axis=1, out=corners)
        slack[members] += corners[:-1].take(position, axis=1)
    np.fill_diagonal(slack, 0)
    return slack
