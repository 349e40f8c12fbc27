"""How well a system would have predicted a history, knowing only earlier dates, each field, and who starts."""

import itertools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from ratings.systems.interface import Known, RatedEvent, State, System
from ratings.systems.tilehall import Floats, Tilehall, chances_of


class Prediction(NamedTuple):
    event: RatedEvent
    log_odds: Floats


class Score(NamedTuple):
    games: int
    log_loss: float
    brier: float
    accuracy: float | None  # Ties are left out, and an even chance earns half.


class Calibration:
    """Gives a system what its own formula lacks: a scale, another for newcomers, their deficit, and the first move.

    It is a logistic regression that learns from each date once that date has been predicted.
    """

    def __init__(self) -> None:
        self.weights = np.array([1.0, 1.0, 0.0, 0.15])
        self.precision = np.diag([10.0, 10.0, 10.0, 100.0])

    @staticmethod
    def features(known: Known, event: RatedEvent, log_odds: Floats) -> Floats:
        new = np.array([(game.first not in known, game.second not in known) for game in event.games], dtype=float)
        any_new = new.max(axis=1)
        return np.column_stack([log_odds * (1 - any_new), log_odds * any_new, new[:, 0] - new[:, 1], np.ones(len(new))])

    def learn(self, features: Floats, results: Floats) -> None:
        chances = chances_of(features @ self.weights)
        # A floor under the curvature, so that a few confident misses cannot throw the step.
        self.precision += (features.T * np.maximum(chances * (1 - chances), 0.1)) @ features
        self.weights = self.weights + np.linalg.solve(self.precision, features.T @ (results - chances))


def forecasts(system: System, events: Iterable[RatedEvent], seeds: Known | None = None) -> Iterator[Prediction]:
    known: dict[str, State] = dict(seeds or {})
    calibration = None if isinstance(system, Tilehall) else Calibration()
    for _day, group in itertools.groupby(events, key=lambda event: event.day):
        of_the_day, seen = list(group), []
        for event in of_the_day:
            log_odds = np.array(system.forecast(known, event))
            if calibration:
                seen.append(calibration.features(known, event, log_odds))
                log_odds = seen[-1] @ calibration.weights
            yield Prediction(event, log_odds)
        if calibration:
            calibration.learn(np.concatenate(seen), results_of(of_the_day))
        for event in of_the_day:
            known.update(system.rate(known, event).states)


def results_of(events: Iterable[RatedEvent]) -> Floats:
    return np.array([game.result for event in events for game in event.games])


def score(made: Iterable[Prediction], since: float = 0) -> Score | None:
    counted = [forecast for forecast in made if forecast.event.day >= since]
    if not counted:
        return None
    chances = chances_of(np.concatenate([forecast.log_odds for forecast in counted]))
    results = results_of(forecast.event for forecast in counted)
    losses = -results * np.log(chances) - (1 - results) * np.log1p(-chances)
    called = (0.5 + np.sign(chances - 0.5) * (results - 0.5))[results != 0.5]
    accuracy = float(called.mean()) if len(called) else None
    return Score(len(results), float(losses.mean()), float(((chances - results) ** 2).mean()), accuracy)
