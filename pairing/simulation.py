"""Playing out the rest of an event many times.

A player is one integer, which sorts by wins, then spread, then present rank. A run is a row of them, and a round adds
drawn results to the columns and sorts each row.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from statistics import NormalDist, median
from typing import NamedTuple

import numpy as np

from pairing.field import Contestant, PrizeClass, Progress, unwatched
from pairing.gibson import earned
from pairing.matching import Matrix

MARGIN_SD, WIDEST_MARGIN, BYE_SPREAD = 103, 250, 50
RATING_PER_POINT = 4.5  # The gap in rating that is worth one point of spread.
STRONGEST = 300  # Points either side of the field's middle.
REACH = 1100  # Beyond any margin before it is capped.
MOST_RUNS, FEWEST_RUNS = 100_000, 2_000
WORK = 50_000_000  # Players times rounds times runs. A count and not a time, so that every machine agrees.
BATCH = 50_000  # Cells at once, which stay in the processor's cache.


@cache
def margins() -> Matrix:
    """A margin for each 16-bit lot."""
    normal, steps = NormalDist(0, MARGIN_SD), 4096
    return np.repeat([round(normal.inv_cdf((step + 0.5) / steps)) for step in range(steps)], 65536 // steps)


def runs_for(size: int, left: int) -> int:
    return min(max(WORK // (size * max(left, 1)), FEWEST_RUNS), MOST_RUNS)


def strengths_of(players: Sequence[Contestant]) -> tuple[int, ...]:
    """In points of spread. An unrated player is taken to be in the middle of the field."""
    middle = median([player.rating for player in players if player.rating] or [0])
    points = (round(((player.rating or middle) - middle) / RATING_PER_POINT) for player in players)
    return tuple(min(max(point, -STRONGEST), STRONGEST) for point in points)


def seating(size: int, factor: int, locked: int) -> list[int]:
    """Places in the order of the upper players, their opponents, then any bye. With no factor, king of the hill."""
    even = size - size % 2
    locked = min(locked, even // 2)
    upper, lower = list(range(locked)), list(range(even - locked, even))
    middle = list(range(locked, even - locked))
    if factor:
        factor = min(factor, len(middle) // 2)
        for part in (middle[: 2 * factor], middle[2 * factor :]):
            upper += part[: len(part) // 2]
            lower += part[len(part) // 2 :]
    else:
        upper += middle[::2]
        lower += middle[1::2]
    return [*upper, *lower, *range(even, size)]


class Charge(NamedTuple):
    """One player wins every game, while either always meeting the leader or kept from the leader until the end."""

    rank: int
    meets_leader: bool


@dataclass(frozen=True, slots=True)
class Simulation:
    players: Sequence[Contestant]  # Best first.
    left: int
    seed: int
    ceiling: int | None = None  # On the factor.
    locked: int = 0  # Gibsonized leaders, who play the tail.
    strengths: Sequence[int] | None = None  # With none, every game is a coin toss.
    opening: int | None = None  # The first round's factor, if it is not the usual one.
    charge: Charge | None = None

    def factors(self) -> list[int]:
        usual = [min(left, self.ceiling or left) if left > 1 else 0 for left in range(self.left, 0, -1)]
        return [self.opening, *usual[1:]] if self.opening else usual

    def finishes(self, runs: int, progress: Progress = unwatched) -> Iterator[Matrix]:
        """Batches of runs. Each row holds the players' present ranks, in their order at the end."""
        size, games = len(self.players), len(self.players) // 2
        point = 1 << (size - 1).bit_length()
        spreads = [player.spread for player in self.players]
        half_win = point * (max(spreads) - min(spreads) + 2 * WIDEST_MARGIN * self.left + 1)
        start = [rank - earned(player) * half_win - player.spread * point for rank, player in enumerate(self.players)]
        kind = np.int32 if max(map(abs, start)) + 3 * half_win * self.left < 2**31 else np.int64
        span = np.arange(-REACH, REACH + 1)
        # A win counts half a win up and a loss half a win down, which gives the same order.
        gains = (np.sign(span) * half_win + np.clip(span, -WIDEST_MARGIN, WIDEST_MARGIN) * point).astype(kind)
        tosses = gains[margins() + REACH]
        strengths = None if self.strengths is None else np.array(self.strengths)
        seatings = [np.array(seating(size, factor, self.locked)) for factor in self.factors()]
        generator, batch = np.random.PCG64([abs(self.seed), self.left]), max(BATCH // size, 1)
        for done in range(0, runs, batch):
            rows = min(batch, runs - done)
            keys = np.tile(np.sort(np.array(start, kind)), (rows, 1))
            for played, seats in enumerate(seatings, 1):
                keys = keys.take(seats, axis=1)
                raw = generator.random_raw(-(-rows * games // 4)).astype("<u8", copy=False)
                drawn = raw.view("<u2")[: rows * games].reshape(rows, games)
                if strengths is None:
                    gain = tosses.take(drawn)
                else:
                    strength = strengths.take(keys & (point - 1))
                    gain = gains.take(
                        margins().take(drawn) + strength[:, :games] - strength[:, games : 2 * games] + REACH
                    )
                if self.charge:
                    favour(self.charge, keys, gain, point, half_win + point, is_last=played == self.left)
                keys[:, :games] -= gain
                keys[:, games : 2 * games] += gain
                keys[:, 2 * games :] -= half_win + BYE_SPREAD * point
                keys.sort(axis=1)
            progress((done + rows) / runs)
            yield keys & (point - 1)

    def tally(
        self, runs: int, places: int, classes: Sequence[PrizeClass] = (), progress: Progress = unwatched
    ) -> list[Matrix]:
        return count_places(self.players, self.finishes(runs, progress), places, classes)


class RecordPrize(NamedTuple):
    table: int  # 0 is the whole field, and the classes follow.
    place: int


def count_places(
    players: Sequence[Contestant],
    finishes: Iterable[Matrix],
    places: int,
    classes: Sequence[PrizeClass],
    one_each: Sequence[RecordPrize] = (),
) -> list[Matrix]:
    """How often each player takes each place: a table for the whole field, then one for each class.

    Nobody takes two of the prizes in `one_each`, which are given in that order.
    """
    size = len(players)
    members = [np.array([prize.holds(player) for player in players]) for prize in classes]
    widths = [
        min(places, size),
        *(min(prize.places, int(held.sum())) for prize, held in zip(classes, members, strict=True)),
    ]
    tables = [np.zeros((size, width), np.int64) for width in widths]
    for order in finishes:
        orders = [order, *(order[held.take(order)].reshape(len(order), int(held.sum())) for held in members)]
        winners = winners_in_turn(orders, one_each) if one_each else {}
        for number, (table, ranks) in enumerate(zip(tables, orders, strict=True)):
            for column in range(table.shape[1]):
                takers = winners.get(RecordPrize(number, column + 1), ranks[:, column])
                table[:, column] += np.bincount(takers, minlength=size)
    return tables


def winners_in_turn(orders: Sequence[Matrix], prizes: Sequence[RecordPrize]) -> dict[RecordPrize, Matrix]:
    """Each prize's winner in every run that has one. Earlier winners are passed over."""
    has_won, winners = np.zeros(orders[0].shape, bool), dict[RecordPrize, Matrix]()
    for prize in prizes:
        leaders = orders[prize.table][:, : prize.place + len(winners)]
        eligible = ~np.take_along_axis(has_won, leaders, axis=1)
        # A higher place whose prize is not given yet still takes someone.
        wanted = prize.place - sum(given.table == prize.table and given.place < prize.place for given in winners)
        runs, columns = np.nonzero(eligible & (eligible.cumsum(axis=1) == wanted))
        winners[prize] = leaders[runs, columns]
        has_won[runs, winners[prize]] = True
    return winners


def favour(charge: Charge, keys: Matrix, gain: Matrix, point: int, least_win: int, *, is_last: bool) -> None:
    """Seat the charging player, in seated rows whose first game is the leader's, and make them win."""
    rows, games = np.arange(len(keys)), gain.shape[1]
    seat = ((keys & (point - 1)) == charge.rank).argmax(axis=1)
    if charge.meets_leader:
        wanted = np.where(seat == 0, 0, games)
    else:
        wanted = np.where((seat == games) & (games > 1) & (not is_last), games + 1, seat)
    keys[rows, seat], keys[rows, wanted] = keys[rows, wanted], keys[rows, seat]
    rows, wanted = rows[wanted < 2 * games], wanted[wanted < 2 * games]
    won = np.maximum(np.abs(gain[rows, wanted % games]), least_win)
    gain[rows, wanted % games] = np.where(wanted < games, won, -won)
