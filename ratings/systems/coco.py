"""The Norwegian system, which rates by spread, as the Collins Coalition's program computes it."""

import math
from collections.abc import Mapping

from ratings.systems.interface import Known, Rated, RatedEvent, RatedSide, State, System, no_shares, sides_of

PER_POINT, GAME_VARIANCE = 5, 450**2
WIDEST, LOWEST, PASSES = 150.0, 300, 50


def deviation_on(state: State, day: float) -> float:
    return min(WIDEST, math.sqrt(state.deviation**2 + 100 * state.days_idle(day)))


def damping(rating: float, games: int) -> float:
    if games < 200:
        return 1
    if games > 1000:
        return 0.5
    return min(0.5 if rating > 2000 else 0.75 if rating > 1800 else 1, 1 - games / 1800)


def updated(own: State, sides: list[RatedSide], states: Mapping[str, State], shares: list[list[float]]) -> State:
    evidence = [
        (side, GAME_VARIANCE + states[side.opponent].deviation ** 2)
        for side in sides
        if side.score and side.against  # A score of 0 marks a bye or a forfeit.
    ]
    variance = 1 / (1 / own.deviation**2 + sum(1 / noise for _side, noise in evidence))
    damped, change = damping(own.rating, own.games), 0.0
    for side, noise in evidence:
        performance = states[side.opponent].rating + PER_POINT * (side.score - side.against)
        shares[side.game][side.seat] = damped * variance * (performance - own.rating) / noise
        change += shares[side.game][side.seat]
    return own._replace(rating=max(LOWEST, round(own.rating + change)), deviation=round(math.sqrt(variance), 2))


class Coco(System):
    name, title = "coco", "CoCo"

    def seeded(self, rating: float) -> State:
        return State(rating, WIDEST)

    def log_odds(self, own: State, other: State, day: float) -> float:
        variance = GAME_VARIANCE + deviation_on(own, day) ** 2 + deviation_on(other, day) ** 2
        return 1.6 * (own.rating - other.rating) / math.sqrt(variance)  # The logistic curve nearest the normal one.

    def rate(self, known: Known, event: RatedEvent) -> Rated:
        sides, shares = sides_of(enumerate(event.games)), no_shares(event)
        states = {}
        for player in {**event.listed, **sides}:
            old = known.get(player) or State(self.start, WIDEST, event.listed.get(player, 0))
            games = old.games + len(sides.get(player, ()))
            states[player] = State(old.rating, deviation_on(old, event.day), games, event.day)
        newcomers = [player for player in states if player not in known and player in sides]
        seed = sum(state.rating for player, state in states.items() if player in known) / len(states)
        for _pass in range(PASSES):
            settled = True
            for player in newcomers:
                own = sides[player]
                if sum(side.opponent not in known for side in own) / len(own) >= 0.4:
                    states[player] = states[player]._replace(rating=seed if seed >= LOWEST else self.start)
                rating = updated(states[player], own, states, shares).rating
                settled &= rating == states[player].rating
                states[player] = states[player]._replace(rating=rating)
            if settled:
                break
        after = {
            player: updated(state, sides.get(player, []), states, shares) if player in known else state
            for player, state in states.items()
            if player in known or player in sides
        }
        return Rated(after, shares)
