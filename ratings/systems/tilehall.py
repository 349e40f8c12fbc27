"""Tilehall's own system: a Kalman filter on both scores, which keeps a few numbers for each player.

A strength is in game points: the spread to expect against a player of strength 0. A game's spread measures the gap
between two strengths. Its total measures their sum, since strong players score more between them; so that a taste for
open boards is not mistaken for strength, each player also has a pace, and the pool a usual total.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ratings.systems.columns import GameColumns
from ratings.systems.interface import Event, Known, Level, Rated, State, System

Floats = NDArray[np.float64]

# With 4.5 rating points to a game point, a gap means about the same chance of winning as on NASPA's scale.
CENTRE, SCALE = 1500, 4.5
GAME_SD, TOTAL_SD, SEED_SD = 95.0, 75.0, 35.0
# Not fitted: long tournaments ask for a wider one, which would make a first night of three games wild.
NEWCOMER_SD = 100.0
UNSCORED_SPREAD = 60  # Stands in when the scores do not say who won.
FIRST_LEVEL_VARIANCE, LEVEL_DRIFT = 150.0**2, 1.0  # Of the usual total: at first, and added for each event.


class Constants(NamedTuple):
    """Fitted by `python -m benchmarks.fit_ratings`, on games before 2012."""

    first_move: float = 12.3
    squash: float = 354
    form_sd: float = 3.51
    cohort_sd: float = 69.9
    newcomer_pull: float = 0.665
    newcomer_deficit: float = 101
    drift_sd: float = 7.1
    learning_sd: float = 20.4
    learning_gain: float = 15.6
    learning_games: float = 56.1
    practice_gain: float = 2.85
    rust: float = 1.45
    total_slope: float = 0.371
    pace_sd: float = 8.81
    venue_sd: float = 12.5
    shared_doubt: float = 0.515
    field_sd: float = 107
    sharpness: float = 1.71
    doubt: float = 4.39


class Field(NamedTuple):
    """An event's players as they arrive, and its games as places in that list."""

    players: list[str]
    means: Floats
    variances: Floats
    paces: Floats
    pace_variances: Floats
    games: Floats
    first: NDArray[np.intp]
    second: NDArray[np.intp]


FITTED = Constants()


@dataclass(frozen=True)
class Tilehall(System):
    constants: Constants = FITTED
    name = "tilehall"
    title = "Tilehall"

    def seeded(self, rating: float) -> State:
        return State(rating, SCALE * SEED_SD, extra=(0, self.constants.pace_sd**2))

    def on_the_day(self, state: State, day: float) -> tuple[float, float]:
        """A strength and its variance after time away, in which beginners improve and old hands rust."""
        fit, years = self.constants, state.days_idle(day) / 365.25
        to_learn = math.exp(-state.games / fit.learning_games)
        mean = (state.rating - CENTRE) / SCALE + math.tanh(years) * (fit.practice_gain * to_learn - fit.rust)
        return mean, (state.deviation / SCALE) ** 2 + years * (fit.drift_sd**2 + fit.learning_sd**2 * to_learn)

    def field(self, known: Known, columns: GameColumns, day: float) -> Field:
        fit, players = self.constants, columns.players
        rated = {player: self.on_the_day(known[player], day) for player in players if player in known}
        # Newcomers are weaker than the rated players that they join; among newcomers alone there is nobody to trail.
        total = math.fsum(mean for mean, _variance in rated.values())
        start = (fit.newcomer_pull * total - fit.newcomer_deficit * len(rated)) / (len(rated) + 1)
        newcomer = (start, NEWCOMER_SD**2, 0, fit.pace_sd**2, 0)
        rows = [
            (*rated[each], *known[each].extra, known[each].games) if each in rated else newcomer for each in players
        ]
        means, variances, paces, pace_variances, games = np.array(rows, dtype=float).T
        return Field(players, means, variances, paces, pace_variances, games, columns.first, columns.second)

    def log_odds(self, own: State, other: State, day: float) -> float:
        (mean, variance), (their_mean, their_variance) = self.on_the_day(own, day), self.on_the_day(other, day)
        fit = self.constants
        return fit.sharpness * (mean - their_mean) / math.sqrt(GAME_SD**2 + fit.doubt * (variance + their_variance))

    def forecast(self, known: Known, event: Event) -> list[float]:
        fit, field = self.constants, self.field(known, GameColumns.of(event.games), event.day)
        # People play among their equals, so a doubtful rating is drawn towards its field's.
        trust = 1 / (1 + field.variances / fit.field_sd**2)
        means = trust * (field.means - math.fsum(field.means) / len(field.means))
        doubt = fit.doubt * (field.variances[field.first] + field.variances[field.second])
        gaps = means[field.first] - means[field.second] + fit.first_move
        return list((fit.sharpness * gaps / np.sqrt(GAME_SD**2 + doubt)).tolist())

    def rate(self, known: Known, event: Event, level: Level = ()) -> Rated:
        listed = GameColumns.of(event.games)
        fit, field, facts = self.constants, self.field(known, listed, event.day), listed.facts
        size, first, second, slope = len(field.players), field.first, field.second, fit.total_slope
        score1, score2, results = facts.score1, facts.score2, facts.result
        scored = (np.sign(score1 - score2) == 2 * results - 1) & (score1 > 0) & (score2 > 0)
        spreads = np.where(scored, score1 - score2, UNSCORED_SPREAD * (2 * results - 1))
        gaps = fit.squash * np.tanh(spreads / fit.squash) - fit.first_move - (field.means[first] - field.means[second])
        brought = slope * field.means + field.paces
        totals = score1 + score2 - brought[first] - brought[second]
        # A pool's first scores set its usual total, whatever the language or word list.
        usual, usual_variance = level or (float(totals @ scored) / max(scored.sum(), 1), FIRST_LEVEL_VARIANCE)
        usual_variance += LEVEL_DRIFT
        totals -= usual
        gap_weights, total_weights = np.full(len(first), GAME_SD**-2), scored / TOTAL_SD**2

        def by_player(weights: Floats, sign: int) -> Floats:
            return np.asarray(np.bincount(first, weights, size) + sign * np.bincount(second, weights, size), float)

        def meetings(weights: Floats, sign: int) -> Floats:
            met = np.bincount(first * size + second, weights, size * size).reshape(size, size)
            return np.diag(by_player(weights, 1)) + sign * (met + met.T)

        # The unknowns: each player's strength plus the day's form, each player's pace, and the day's usual total.
        prior = np.concatenate([field.variances + fit.form_sd**2, field.pace_variances, [usual_variance]])
        prior[-1] += fit.venue_sd**2
        sums, counts = meetings(total_weights, 1), by_player(total_weights, 1)
        precision, strengths, paces = np.empty((len(prior), len(prior))), slice(size), slice(size, -1)
        precision[strengths, strengths] = meetings(gap_weights, -1) + slope**2 * sums
        precision[strengths, paces] = precision[paces, strengths] = slope * sums
        precision[paces, paces] = sums
        precision[-1] = precision[:, -1] = np.concatenate([slope * counts, counts, [total_weights.sum()]])
        precision += np.diag(1 / prior)
        # Newcomers who join rated players often come from one place, and are weak or strong together.
        is_new = np.array([player not in known for player in field.players])
        cohort = is_new * (0 if is_new.all() else fit.cohort_sd)
        scaled = cohort / prior[:size]
        precision[:size, :size] -= np.outer(scaled, scaled) / (1 + scaled @ cohort)
        prior[:size] += cohort**2
        variances = field.variances + cohort**2
        by_totals = by_player(total_weights * totals, 1)
        evidence = [
            by_player(gap_weights * gaps, -1) + slope * by_totals,
            by_totals,
            np.array([total_weights @ totals]),
        ]
        covariance = np.linalg.inv(precision)
        moves = covariance @ np.concatenate(evidence)

        # Doubt that the whole field shares says nothing about who beats whom, so part of it is dropped.
        left = np.diag(covariance).copy()
        with_field = covariance[:size, :size].mean(axis=1)
        left[:size] -= fit.shared_doubt * with_field**2 / with_field.mean()
        kept = variances / prior[:size]  # The rest was the day's form.
        played = by_player(np.ones(len(first)), 1)
        learnt = np.exp(-field.games / fit.learning_games) * -np.expm1(-played / fit.learning_games)
        columns = (
            CENTRE + SCALE * (field.means + kept * moves[:size] + fit.learning_gain * learnt),
            SCALE * np.sqrt(variances - kept**2 * (prior[:size] - left[:size])),
            field.games + played,
            field.paces + moves[size:-1],
            left[size:-1],
        )
        states = {
            player: State(rating, deviation, int(games), event.day, (pace, pace_variance))
            for player, (rating, deviation, games, pace, pace_variance) in zip(
                field.players, np.column_stack(columns).tolist(), strict=True
            )
        }

        # A player's move is exactly their variance times what their own games still leave unexplained.
        brought = slope * moves[:size] + moves[size:-1]
        by_gap = gap_weights * (gaps - moves[first] + moves[second])
        by_total = slope * total_weights * (totals - brought[first] - brought[second] - moves[-1])
        pulls = SCALE * field.variances
        shares = np.column_stack([pulls[first] * (by_total + by_gap), pulls[second] * (by_total - by_gap)])
        lasting = usual_variance / prior[-1]
        if scored.any():
            level = (float(usual + lasting * moves[-1]), float(usual_variance - lasting**2 * (prior[-1] - left[-1])))
        return Rated(states, shares, level)  # type: ignore[arg-type]
