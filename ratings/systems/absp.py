"""The ABSP's system. Its tournament rating is exact; its rolling list rating is known only in outline."""

from collections.abc import Mapping
from statistics import fmean

from ratings.systems.interface import Known, Rated, RatedEvent, RatedSide, State, System, half_up, no_shares, sides_of

WIN, WIDEST_GAP = 50, 40
LOWEST_RATED, LOWEST_NEW, LOWEST_LISTED = 40, 80, 50
WINDOW, NEWEST_WEIGHT = 150, 225
SEED_GAMES = 30  # What a seed weighs, so that one short event does not wipe it out.
SLOPE = 0.045  # The logistic curve nearest the system's straight line, on which 40 points mean 90%.


def earned(side: RatedSide, opponent: float) -> float:
    return opponent + 2 * WIN * (side.result - 0.5)


def first_rating(sides: list[RatedSide], ratings: Mapping[str, float]) -> int:
    points = [earned(side, ratings[side.opponent]) for side in sides if side.opponent in ratings]
    return max(half_up(fmean(points or [LOWEST_NEW])), LOWEST_NEW)


def weights(count: int) -> float:
    """The summed weight of the latest `count` games."""
    return count * NEWEST_WEIGHT - count * (count - 1) / 2


def rolled(state: State | None, rating: float, games: int, day: float) -> State:
    """`extra` holds the latest tournament ratings, newest first, each followed by its number of games."""
    runs = (rating, games, *(state.extra if state else ()))
    kept: list[float] = []
    total, seen = 0.0, 0
    for value, length in zip(runs[::2], runs[1::2], strict=True):
        if count := min(int(length), WINDOW - seen):
            total += value * (weights(seen + count) - weights(seen))
            kept += [value, count]
            seen += count
    listed = max(half_up(total / weights(seen)), LOWEST_LISTED)
    return State(listed, 0, games + (state.games if state else 0), day, tuple(kept))


class Absp(System):
    name, title, start = "absp", "ABSP", 125

    def seeded(self, rating: float) -> State:
        return State(rating, extra=(rating, SEED_GAMES))

    def log_odds(self, own: State, other: State, day: float) -> float:
        return SLOPE * (own.rating - other.rating)

    def rate(self, known: Known, event: RatedEvent) -> Rated:
        sides = sides_of((number, game) for number, game in enumerate(event.games) if game.score1 and game.score2)
        rated = {player: known[player].rating for player in sides if player in known}
        new: dict[str, float] = {}
        for _pass in range(2):
            met = {**rated, **new}
            new = {player: first_rating(own, met) for player, own in sides.items() if player not in rated}
        states = {player: rolled(None, rating, len(sides[player]), event.day) for player, rating in new.items()}
        shares = no_shares(event)
        for player, rating in rated.items():
            own, low, high = sides[player], rating - WIDEST_GAP, rating + WIDEST_GAP
            points = [earned(side, new.get(side.opponent) or min(max(rated[side.opponent], low), high)) for side in own]
            states[player] = rolled(known[player], max(half_up(fmean(points)), LOWEST_RATED), len(own), event.day)
            part = weights(min(len(own), WINDOW)) / weights(int(sum(states[player].extra[1::2]))) / len(own)
            for side, gained in zip(own, points, strict=True):
                shares[side.game][side.seat] = part * (gained - rating)
        return Rated(states, shares)
