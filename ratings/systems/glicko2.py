"""Mark Glickman's Glicko-2. An event is a rating period, and so is each 30 days away."""

import math
from collections.abc import Sequence

from ratings.systems.interface import Known, Rated, RatedEvent, State, System, logistic, no_shares, sides_of

Q, TAU = 173.7178, 0.5
NEWCOMER = State(1500, 350, extra=(0.06,))
SEED_DEVIATION, DAYS_IN_A_PERIOD = 150, 30


def weight(deviation: float) -> float:
    return 1 / math.sqrt(1 + 3 * (deviation / Q / math.pi) ** 2)


def new_volatility(volatility: float, phi: float, variance: float, delta: float, tau: float) -> float:
    """The paper's step 5, by the Illinois method."""
    start, spread = math.log(volatility**2), phi**2 + variance

    def f(x: float) -> float:
        power = math.exp(x)
        return power * (delta**2 - spread - power) / (2 * (spread + power) ** 2) - (x - start) / tau**2

    a = start
    if delta**2 > spread:
        b = math.log(delta**2 - spread)
    else:
        b = start - tau
        while f(b) < 0:
            b -= tau
    at_a, at_b = f(a), f(b)
    while abs(b - a) > 1e-6:
        c = a + (a - b) * at_a / (at_b - at_a)
        at_c = f(c)
        a, at_a = (b, at_b) if at_c * at_b <= 0 else (a, at_a / 2)
        b, at_b = c, at_c
    return math.exp(a / 2)


def updated(
    own: State,
    games: Sequence[tuple[State, float]],
    *,
    tau: float = TAU,
    periods: float = 1,
    most_volatile: float = math.inf,
) -> tuple[State, list[float]]:
    """The state after some games, each an opponent and a result, and each game's share of the change."""
    information, surprises, phi = 0.0, [], own.deviation / Q
    for other, result in games:
        g = weight(other.deviation)
        expected = logistic(g * (own.rating - other.rating) / Q)
        information += g**2 * expected * (1 - expected)
        surprises.append(g * (result - expected))
    variance = 1 / max(information, 1e-12)
    volatility = min(new_volatility(own.extra[0], phi, variance, variance * sum(surprises), tau), most_volatile)
    phi_squared = 1 / (1 / (phi**2 + periods * volatility**2) + 1 / variance)
    shares = [Q * phi_squared * surprise for surprise in surprises]
    after = State(own.rating + sum(shares), Q * math.sqrt(phi_squared), own.games + len(games), own.day, (volatility,))
    return after, shares


class Glicko2(System):
    name, title = "glicko2", "Glicko-2"

    def seeded(self, rating: float) -> State:
        return NEWCOMER._replace(rating=rating, deviation=SEED_DEVIATION)

    def on_the_day(self, state: State, day: float) -> State:
        if not (periods := state.days_idle(day) / DAYS_IN_A_PERIOD):
            return state._replace(day=day)
        deviation = min(math.sqrt(state.deviation**2 + periods * (Q * state.extra[0]) ** 2), NEWCOMER.deviation)
        return state._replace(deviation=deviation, day=day)

    def log_odds(self, own: State, other: State, day: float) -> float:
        deviation = math.hypot(self.on_the_day(own, day).deviation, self.on_the_day(other, day).deviation)
        return weight(deviation) * (own.rating - other.rating) / Q

    def rate(self, known: Known, event: RatedEvent) -> Rated:
        sides, shares = sides_of(enumerate(event.games)), no_shares(event)
        before = {
            player: self.on_the_day(known.get(player, NEWCOMER), event.day) for player in {**event.listed, **sides}
        }
        after = {}
        for player, state in before.items():
            if player not in sides:
                after[player] = state._replace(deviation=math.hypot(state.deviation, Q * state.extra[0]))
                continue
            games = [(before[side.opponent], side.result) for side in sides[player]]
            after[player], own_shares = updated(state, games, tau=event.options.get("tau", TAU))
            for side, share in zip(sides[player], own_shares, strict=True):
                shares[side.game][side.seat] = share
        return Rated(after, shares)
