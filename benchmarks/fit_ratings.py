"""Fit the constants of Tilehall's rating system: `python -m benchmarks.fit_ratings HISTORY.csv`.

Games from 2012 on are dropped as the file is read, and those before 2009 only warm the ratings up. The method is Fisher
scoring on the log-loss, with a weak pull towards the first guesses. It prints the lines of `Constants`.
"""

import sys
from datetime import date
from pathlib import Path

import numpy as np

from ratings.systems.backtest import forecasts, results_of
from ratings.systems.interface import RatedEvent
from ratings.systems.tilehall import Constants, Floats, Tilehall, chances_of
from tournaments.formats.history import read_history

SCORED_FROM, HELD_OUT_FROM = date(2009, 1, 1).toordinal(), date(2012, 1, 1).toordinal()
STEPS, NUDGE, PULL, DAMPING = 10, 0.01, 2.0, 4.0
GUESSES = Constants(12, 338, 8, 50, 0.82, 29, 5, 12.6, 18, 187, 5, 2, 0.35, 12, 0.5, 100, 1.6, 1)
FRACTIONS = np.array([name == "shared_doubt" for name in Constants._fields])


def constants_at(point: Floats) -> Constants:
    """The search is over logarithms, so that every constant stays positive, and a fraction below 1."""
    return Constants(*np.where(FRACTIONS, chances_of(2 * point), np.array(GUESSES) * np.exp(point)).tolist())


def log_odds_at(point: Floats, events: list[RatedEvent]) -> Floats:
    made = forecasts(Tilehall(constants_at(point)), events)
    return np.concatenate([prediction.log_odds for prediction in made if prediction.event.day >= SCORED_FROM])


def fit(events: list[RatedEvent]) -> Constants:
    results = results_of(event for event in events if event.day >= SCORED_FROM)
    point, unit = np.zeros(len(GUESSES)), np.eye(len(GUESSES))
    for step in range(STEPS):
        log_odds = log_odds_at(point, events)
        loss = np.mean(np.logaddexp(0, log_odds) - results * log_odds)
        print(f"step {step}: log-loss {loss:.5f}", file=sys.stderr, flush=True)
        slopes = np.array([log_odds_at(point + NUDGE * axis, events) - log_odds for axis in unit]) / NUDGE
        chances = chances_of(log_odds)
        curvature = (slopes * chances * (1 - chances)) @ slopes.T + (PULL + DAMPING) * unit
        point += np.clip(np.linalg.solve(curvature, slopes @ (results - chances) - PULL * point), -0.5, 0.5)
    return constants_at(point)


if __name__ == "__main__":
    history = read_history(Path(sys.argv[1]).read_bytes())
    for name, value in fit([event for event in history if event.day < HELD_OUT_FROM])._asdict().items():
        print(f"    {name}: float = {value:.3g}")
