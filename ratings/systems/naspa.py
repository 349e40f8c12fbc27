"""NASPA's Elo system, as the tsh program estimates it."""

import math
from collections.abc import Mapping
from statistics import fmean

from ratings.systems.interface import (
    Known,
    Rated,
    RatedEvent,
    RatedSide,
    State,
    System,
    half_up,
    logistic,
    no_shares,
    sides_of,
)

SLOPE = 0.0031879
PASSES = 50
CLUB_DIVISOR, CLUB_MOST_CHANGE = 3, 50

Sides = Mapping[str, list[RatedSide]]


def expected(own: float, other: float) -> float:
    return logistic(SLOPE * (own - other))


def multiplier(rating: float, career: int) -> int:
    return ((30, 24, 15) if career < 50 else (20, 16, 10))[(rating >= 1800) + (rating >= 2000)]


def segment_ends(rounds: int) -> list[int]:
    parts = 1 if rounds <= 16 else 2 if rounds <= 35 else 3
    return [math.ceil(rounds * part / parts) for part in range(1, parts + 1)]


def base_change(start: float, excess: float, career: int) -> float:
    """Wins above expectation, spent at each band's own multiplier."""
    rating = start
    while multiplier(rating + (k := multiplier(rating, career)) * excess, career) != k:
        edge = (1800 if rating < 1800 else 2000) if excess > 0 else (1999 if rating >= 2000 else 1799)
        excess -= (edge - rating) / k
        rating = edge
    return rating + k * excess - start


def performance(
    sides: list[RatedSide], rated: Mapping[str, float], new: Mapping[str, float], *, always_cap: bool
) -> float:
    games, wins = len(sides), sum(side.result for side in sides)
    target = 0.05 * games if wins == 0 else 0.95 * games if wins == games else wins
    opponents = [rated[side.opponent] if side.opponent in rated else new[side.opponent] for side in sides]
    low, high, middle = 0, 3000, 0
    while high - low > 1:
        middle = (low + high) // 2
        if sum(expected(middle, other) for other in opponents) < target:
            low = middle
        else:
            high = middle
    met = [rated[side.opponent] for side in sides if side.opponent in rated]
    return min(max(middle, 500), max(met or opponents) + 400 * wins / games if met or always_cap else math.inf)


def rate_newcomers(sides: Sides, rated: Mapping[str, float]) -> dict[str, float]:
    values = {
        player: fmean([rated[side.opponent] for side in own if side.opponent in rated] or [1500])
        for player, own in sides.items()
        if player not in rated
    }
    unsettled = []
    for number in range(2 * PASSES):
        settling = number < PASSES
        before = values
        values = {player: performance(sides[player], rated, before, always_cap=settling) for player in before}
        if settling and values == before:
            return values
        if not settling:
            unsettled.append(values)
    return {player: sum(estimates[player] for estimates in unsettled) / PASSES for player in values}


def rate_segment(
    sides: Sides, rated: Mapping[str, float], careers: Mapping[str, int], club: bool, shares: list[list[float]]
) -> dict[str, float]:
    after = rate_newcomers(sides, rated)
    before = {**rated, **after}
    feedback = dict.fromkeys(sides, 0.0)
    for player, own in sides.items():
        if player not in rated:
            continue
        rating, divisor = rated[player], CLUB_DIVISOR if club else 1
        expectations = [expected(rating, before[side.opponent]) for side in own]
        excess = sum(side.result for side in own) - sum(expectations)
        change = base_change(rating, excess, careers[player]) / divisor
        per_win = change / excess if abs(excess) > 1e-6 else multiplier(rating, careers[player]) / divisor
        acceleration = 0 if club else max(change - 5 * len(own), 0)
        after[player] = max(rating + change + acceleration, 1)
        for side, expectation in zip(own, expectations, strict=True):
            shares[side.game][side.seat] = per_win * (side.result - expectation)
            if side.opponent in rated:
                feedback[side.opponent] += acceleration / 20
    for player in after:
        after[player] = half_up(after[player] + feedback[player])
        if club and player in rated:
            after[player] = min(max(after[player], rated[player] - CLUB_MOST_CHANGE), rated[player] + CLUB_MOST_CHANGE)
    return after


class Naspa(System):
    name, title = "naspa", "NASPA"

    def log_odds(self, own: State, other: State, day: float) -> float:
        return SLOPE * (own.rating - other.rating)

    def rate(self, known: Known, event: RatedEvent) -> Rated:
        players, shares = event.players(), no_shares(event)
        ratings = {player: known[player].rating for player in players if player in known}
        careers = {
            player: known[player].games if player in known else event.listed.get(player, 0) for player in players
        }
        counted = dict(careers)
        ends = segment_ends(int(event.options.get("rounds") or max(game.round for game in event.games)))
        for start, end in zip([-math.inf, *ends[:-1]], [*ends[:-1], math.inf], strict=True):
            sides = sides_of((number, game) for number, game in enumerate(event.games) if start < game.round <= end)
            used = counted if event.options.get("recount") else careers
            ratings.update(rate_segment(sides, ratings, used, bool(event.options.get("club")), shares))
            for player, own in sides.items():
                counted[player] += len(own)
        return Rated({player: State(ratings[player], 0, counted[player], event.day) for player in players}, shares)
