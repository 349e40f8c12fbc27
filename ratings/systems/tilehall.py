"""Tilehall's own system: a Kalman filter on spread that keeps only variances between events.

A strength is in game points: the spread to expect against a player of strength 0.
"""

import math
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Generic, NamedTuple, TypeVar

import numpy as np

P = TypeVar("P", bound=Hashable)

# With 4.5 rating points to a game point, a gap means about the same chance of winning as on NASPA's scale.
CENTRE, SCALE = 1500, 4.5
FIRST_MOVE, GAME_SD, FORM_SD, SQUASH = 12.0, 95.0, 2.7, 338.0
NEWCOMER_SD, NEWCOMER_PULL, NEWCOMER_DEFICIT = 107.0, 0.82, 29.0
SEED_SD = 35.0
DRIFT_SD, LEARNING_SD, LEARNING_GAIN, LEARNING_GAMES = 4.3, 12.6, 18.6, 187.0


@dataclass(frozen=True, slots=True)
class Strength:
    mean: float
    variance: float
    games: int = 0
    last_played: date | None = None

    @classmethod
    def seeded(cls, rating: float) -> "Strength":
        return cls((rating - CENTRE) / SCALE, SEED_SD**2)

    @property
    def rating(self) -> float:
        return CENTRE + SCALE * self.mean

    @property
    def deviation(self) -> float:
        return SCALE * math.sqrt(self.variance)

    def variance_on(self, day: date) -> float:
        years = max((day - self.last_played).days, 0) / 365.25 if self.last_played else 0
        return self.variance + years * (DRIFT_SD**2 + LEARNING_SD**2 * still_to_learn(self.games))


class RatedGame(NamedTuple, Generic[P]):
    starter: P
    second: P
    spread: int  # The starter's.


def still_to_learn(games: int) -> float:
    return math.exp(-games / LEARNING_GAMES)


def rate_division(known: Mapping[P, Strength], games: Sequence[RatedGame[P]], day: date) -> dict[P, Strength]:
    """Return the new strength of everyone who played, absorbing all the games in one update."""
    players = list(dict.fromkeys(player for game in games for player in (game.starter, game.second)))
    rated = [known[player].mean for player in players if player in known]
    # Newcomers are weaker than the rated players that they join; among newcomers alone there is nobody to trail.
    newcomer_mean = NEWCOMER_PULL * sum(rated) / (len(rated) + 1) - NEWCOMER_DEFICIT if rated else 0.0
    before = [known.get(player) or Strength(newcomer_mean, NEWCOMER_SD**2) for player in players]
    means = np.array([strength.mean for strength in before])
    variances = np.array([strength.variance_on(day) for strength in before])

    index = {player: number for number, player in enumerate(players)}
    first, second = np.array([(index[game.starter], index[game.second]) for game in games]).T
    spreads = SQUASH * np.tanh(np.array([game.spread for game in games]) / SQUASH)
    surprises = spreads - FIRST_MOVE - (means[first] - means[second])
    size = len(players)
    meetings = np.zeros((size, size))
    np.add.at(meetings, (first, second), 1)
    meetings += meetings.T
    played = meetings.sum(axis=1)
    evidence = np.bincount(first, surprises, size) - np.bincount(second, surprises, size)

    # The games measure strength plus the day's form; strength takes its share of what they show.
    on_the_day = variances + FORM_SD**2
    covariance = np.linalg.inv(np.diag(1 / on_the_day + played / GAME_SD**2) - meetings / GAME_SD**2)
    share = variances / on_the_day
    means += share * (covariance @ evidence) / GAME_SD**2
    variances -= share**2 * (on_the_day - np.diag(covariance))

    after = {}
    for player, old, mean, variance, count in zip(players, before, means, variances, played, strict=True):
        total = old.games + int(count)
        learnt = LEARNING_GAIN * (still_to_learn(old.games) - still_to_learn(total))
        after[player] = Strength(float(mean) + learnt, float(variance), total, day)
    return after
