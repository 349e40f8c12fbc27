"""What Swiss, king of the hill and the random draw each count against a pair."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from pairing.choosing import Costing, Unpaired
from pairing.field import Clause
from pairing.matching import Matrix

SAME_START = 50
# Places further than this from the ideal opponent all cost the same, so that the aims above fit in 64 bits.
FURTHEST = 100


def rank_gaps(size: int) -> Matrix:
    places = np.arange(size, dtype=np.int16)
    gaps: Matrix = np.abs(places[:, None] - places)
    return gaps


def passed_over(pool: Unpaired, natural: Iterable[tuple[int, int]]) -> list[Clause]:
    """Why the pairs that a director would expect were not made."""
    for i, j in natural:
        if 0 <= i < j < len(pool.players) and (pool.met[i, j] or pool.strain[i, j]):
            places = pool.places_of(i, j)
            return [("have_met" if pool.met[i, j] else "kept_apart", places)]
    return []


def swiss_costs(pool: Unpaired) -> Costing:
    """Fewest repeats, then the least sum of squared win gaps, then starts and position."""
    wins = [player.half_wins for player in pool.players]
    group = Counter(wins)
    halves = [group[win] // 2 for win in wins]
    column = np.array(wins, np.int32)
    gaps = column[:, None] - column
    gaps *= gaps
    position = rank_gaps(len(wins)) - (gaps == 0) * np.array(halves, np.int16)
    position = np.clip(position, -FURTHEST, FURTHEST) ** 2
    due = np.sign([player.firsts - player.seconds for player in pool.players]).astype(np.int8)
    position += (due[:, None] * due > 0) * np.int16(SAME_START)

    def why(i: int, j: int) -> list[Clause]:
        places = pool.places_of(i, j)
        if wins[i] != wins[j]:
            nearer = [(i, k) for k in (i + 1, i - 1) if k != j] + [(j - 1, j)] * (j - 1 != i)
            level = [(min(pair), max(pair)) for pair in nearer]
            return [("across", {**places, "wins": wins[i], "fewer": wins[j]}), *passed_over(pool, level)]
        natural = [(i, i + halves[i]), (j - halves[i], j)]
        level = [(a, b) for a, b in natural if (a, b) != (i, j) and a >= 0 and b < len(wins) and wins[a] == wins[b]]
        opening: Clause = ("level", {**places, "wins": wins[i]}) if pool.situation.source else ("seeded", places)
        return [opening, *passed_over(pool, level)]

    return Costing([pool.repeats, gaps, position], why)


def hill_costs(pool: Unpaired) -> Costing:
    """The least sum of squared gaps in rank: 1-2, 3-4 and so on, unless a limit prevents it."""

    def why(i: int, j: int) -> list[Clause]:
        natural = [(at & ~1, at | 1) for at in (i, j) if pool.strain[at & ~1, at | 1]]
        return [("hill", pool.places_of(i, j)), *passed_over(pool, natural)]

    return Costing([rank_gaps(len(pool.players)).astype(np.int32) ** 2], why)


def lots(seed: int, number: int, count: int) -> Matrix:
    """Numbers below 65,536, from the generator's raw stream, which no version of NumPy changes."""
    raw = np.random.PCG64([abs(seed), number]).random_raw(-(-count // 4))
    return raw.astype("<u8", copy=False).view("<u2")[:count]


def random_costs(pool: Unpaired) -> Costing:
    size = len(pool.players)
    drawn = lots(pool.situation.seed, pool.situation.number, size * size).reshape(size, size)
    return Costing([pool.repeats, drawn ^ drawn.T], lambda _i, _j: [("lot", {})])
