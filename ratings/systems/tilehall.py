"""Tilehall's own system: a Kalman filter on both scores, which keeps a few numbers for each player.

A strength is in game points: the spread to expect against a player of strength 0. A game's spread measures the gap
between two strengths. Its total measures their sum, since strong players score more between them; so that a taste for
open boards is not mistaken for strength, each player also has a pace. Totals are compared only within an
event, so neither the language nor an event among strangers can move anyone.

The filter alone could take points from someone who won more games than expected, if the wins were narrow. Members judge
a rating by wins, so `following_wins` forbids that.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ratings.systems.columns import Facts, GameColumns
from ratings.systems.interface import Known, Rated, RatedEvent, Reason, Reasons, State, System

Floats = NDArray[np.float64]

# With 4.5 rating points to a game point, a gap means about the same chance of winning as on NASPA's scale.
CENTRE, SCALE = 1500, 4.5
GAME_SD, TOTAL_SD, SEED_SD = 95.0, 75.0, 35.0
# Not fitted: long tournaments ask for a wider one, which would make a first night of three games wild.
NEWCOMER_SD = 100.0
UNSCORED_SPREAD = 60  # What a win between equals counts as, when the scores do not say who won.
USUAL_TOTAL_SD = 150.0  # So wide that only the event's own scores say what is usual.
LEAST_FOR_A_GAME = 2  # The rating points that each game is sure to move someone who won them all, or lost them all.
LEAST_FOR_A_WIN = 10  # The rating points that each win above or below the expected number is sure to move someone.
LEAST_SURPLUS = 0.45  # The smallest gap between wins and expected wins that a page shows as half a win.
# For each win short of that gap, the scores can move a rating by this many deviations, over the root of its games.
LEEWAY = 4.0
OLD_HANDS_LEEWAY = 50  # In rating points, at most. A winning day must not cost someone a hundred.
SEED_PRACTICE = 400  # In games. Someone who comes with a rating has played before, and is no beginner.
# Up to the first number of games a player is nearly new, and from the second an old hand.
NEARLY_NEW_GAMES, OLD_HAND_GAMES = 6, 24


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
    shared_doubt: float = 0.515
    field_sd: float = 107
    sharpness: float = 1.71
    doubt: float = 4.39


class Field(NamedTuple):
    """An event's players as they arrive, and its games as places in that list."""

    players: list[str]
    is_new: NDArray[np.bool_]
    ratings: Floats  # As last published, or where a newcomer starts.
    means: Floats
    variances: Floats
    paces: Floats
    pace_variances: Floats
    games: Floats
    practice: Floats
    first: NDArray[np.intp]
    second: NDArray[np.intp]

    def by_player(self, values: Floats, sign: int = 1) -> Floats:
        """Sum a value of each game for its players. `sign` is applied for the one who went second."""
        size = len(self.players)
        return np.asarray(np.bincount(self.first, values, size) + sign * np.bincount(self.second, values, size), float)

    def meetings(self, weights: Floats, sign: int) -> Floats:
        size = len(self.players)
        met = np.bincount(self.first * size + self.second, weights, size * size).reshape(size, size)
        return np.diag(self.by_player(weights)) + sign * (met + met.T)

    def lone_pairs(self) -> NDArray[np.bool_]:
        """Which players are one of two newcomers who met only each other."""
        if not self.is_new.any():
            return self.is_new
        met = self.meetings(np.ones(len(self.first)), -1) < 0
        has_one_opponent = self.is_new & (met.sum(axis=1) == 1)
        return np.asarray(has_one_opponent & has_one_opponent[met.argmax(axis=1)])


class Surprises(NamedTuple):
    """For each game, how it differed from what the ratings expected."""

    is_scored: NDArray[np.bool_]
    expected_spreads: Floats
    spreads: Floats
    totals: Floats


class Update(NamedTuple):
    """What an event did. The figures are by player and in rating points, except where it says otherwise."""

    field: Field
    surprises: Surprises
    states: dict[str, State]
    shares: Floats  # By game and seat: what the game's own spread gave.
    by_spreads: Floats  # Of everyone's games.
    by_totals: Floats
    by_sweep: Floats
    by_wins: Floats


def sweep_moves(field: Field, results: Floats, played: Floats) -> Floats:
    """The least move of each player who won or lost every game, and of each of a lone pair. Others have 0."""
    lead = field.by_player(2 * results - 1, -1)  # Wins less losses.
    return np.where((np.abs(lead) == played) | field.lone_pairs(), LEAST_FOR_A_GAME * lead, 0)


def following_wins(moves: Floats, field: Field, results: Floats, played: Floats, log_odds: Floats) -> Floats:
    """Hold each rated player's move to what their wins above or below the expected number allow."""
    surplus = field.by_player(results - chances_of(log_odds), -1)
    leeway = LEEWAY * SCALE * np.sqrt(field.variances / played)
    leeway = np.where(field.practice >= OLD_HAND_GAMES, np.minimum(leeway, OLD_HANDS_LEEWAY), leeway)

    def lowest(wins: Floats) -> Floats:
        """It falls away gradually below half a win, so that one close game cannot cost a hundred points."""
        return LEAST_FOR_A_WIN * wins - leeway * np.maximum(LEAST_SURPLUS - wins, 0)

    return np.where(field.is_new, moves, np.clip(moves, lowest(surplus), -lowest(-surplus)))


def at_least(moves: Floats, least: Floats) -> Floats:
    """Make each move go the way of its least move, and at least as far."""
    return np.where(least > 0, np.maximum(moves, least), np.where(least < 0, np.minimum(moves, least), moves))


def chances_of(log_odds: Floats) -> Floats:
    return 1 / (1 + np.exp(-np.clip(log_odds, -30, 30)))


def seniority(practice: int) -> float:
    """From 0 for a player who is nearly new, to 1 for an old hand."""
    return min(max((practice - NEARLY_NEW_GAMES) / (OLD_HAND_GAMES - NEARLY_NEW_GAMES), 0), 1)


def practice_of(state: State) -> int:
    """How many games a player is taken to have played, here and elsewhere."""
    return state.games + SEED_PRACTICE * state.is_seeded


FITTED = Constants()


@dataclass(frozen=True)
class Tilehall(System):
    constants: Constants = FITTED
    name = "tilehall"
    title = "Tilehall"

    def seeded(self, rating: float) -> State:
        return State(rating, SCALE * SEED_SD, extra=(0, self.constants.pace_sd**2), is_seeded=True)

    def on_the_day(self, state: State, day: float) -> tuple[float, float]:
        """A strength and its variance after time away, in which beginners improve and old hands rust."""
        fit, years = self.constants, state.days_idle(day) / 365.25
        to_learn = math.exp(-practice_of(state) / fit.learning_games)
        mean = (state.rating - CENTRE) / SCALE + math.tanh(years) * (fit.practice_gain * to_learn - fit.rust)
        return mean, (state.deviation / SCALE) ** 2 + years * (fit.drift_sd**2 + fit.learning_sd**2 * to_learn)

    def field(self, known: Known, columns: GameColumns, day: float) -> Field:
        fit, players = self.constants, columns.players
        rated = {player: self.on_the_day(known[player], day) for player in players if player in known}
        start = self.newcomer_mean([(mean, practice_of(known[player])) for player, (mean, _variance) in rated.items()])
        newcomer = (start, NEWCOMER_SD**2, 0, fit.pace_sd**2, 0, 0)
        rows = [
            (*rated[player], *known[player].extra, known[player].games, practice_of(known[player]))
            if player in rated
            else newcomer
            for player in players
        ]
        means, variances, paces, pace_variances, games, practice = np.array(rows, dtype=float).T
        is_new = np.array([player not in rated for player in players])
        ratings = np.array([known[player].rating if player in rated else CENTRE + SCALE * start for player in players])
        figures = (means, variances, paces, pace_variances, games, practice)
        return Field(players, is_new, ratings, *figures, columns.first, columns.second)

    def newcomer_mean(self, rated: list[tuple[float, int]]) -> float:
        """Where a newcomer starts, given the strength and the practice of each rated player in the field.

        Newcomers are weaker than old hands. They do not trail players who are nearly new themselves.
        """
        fit = self.constants
        total = math.fsum(mean for mean, _practice in rated)
        old_hands = math.fsum(seniority(practice) for _mean, practice in rated)
        return (fit.newcomer_pull * total - fit.newcomer_deficit * old_hands) / (len(rated) + 1)

    def log_odds(self, own: State, other: State, day: float) -> float:
        (mean, variance), (their_mean, their_variance) = self.on_the_day(own, day), self.on_the_day(other, day)
        fit = self.constants
        return fit.sharpness * (mean - their_mean) / math.sqrt(GAME_SD**2 + fit.doubt * (variance + their_variance))

    def forecast(self, known: Known, event: RatedEvent) -> list[float]:
        return list(self.field_log_odds(self.field(known, GameColumns.of(event.games), event.day)).tolist())

    def field_log_odds(self, field: Field) -> Floats:
        fit = self.constants
        # People play among their equals, so a doubtful rating is drawn towards its field's.
        trust = 1 / (1 + field.variances / fit.field_sd**2)
        means = trust * (field.means - math.fsum(field.means) / len(field.means))
        doubt = fit.doubt * (field.variances[field.first] + field.variances[field.second])
        gaps = means[field.first] - means[field.second] + fit.first_move
        return fit.sharpness * gaps / np.sqrt(GAME_SD**2 + doubt)

    def surprises(self, field: Field, facts: Facts) -> Surprises:
        fit, first, second = self.constants, field.first, field.second
        spreads = facts.score1 - facts.score2
        is_scored = (np.sign(spreads) == 2 * facts.result - 1) & (facts.score1 > 0) & (facts.score2 > 0)
        expected = fit.first_move + field.means[first] - field.means[second]
        by_score = fit.squash * np.tanh(spreads / fit.squash) - expected
        by_result = UNSCORED_SPREAD * (2 * facts.result - 1 - np.tanh(expected / GAME_SD))
        brought = fit.total_slope * field.means + field.paces
        totals = facts.score1 + facts.score2 - brought[first] - brought[second]
        totals -= totals @ is_scored / max(is_scored.sum(), 1)
        return Surprises(is_scored, expected, np.where(is_scored, by_score, by_result), totals)

    def precision(self, field: Field, total_weights: Floats) -> Floats:
        """What the games tell about the unknowns: each strength with the day's form, each pace, and the usual total."""
        size, slope = len(field.players), self.constants.total_slope
        sums, counts = field.meetings(total_weights, 1), field.by_player(total_weights)
        precision, strengths, paces = np.empty((2 * size + 1, 2 * size + 1)), slice(size), slice(size, -1)
        precision[strengths, strengths] = field.meetings(np.full(len(field.first), GAME_SD**-2), -1) + slope**2 * sums
        precision[strengths, paces] = precision[paces, strengths] = slope * sums
        precision[paces, paces] = sums
        precision[-1] = precision[:, -1] = np.concatenate([slope * counts, counts, [total_weights.sum()]])
        return precision

    def update(self, known: Known, event: RatedEvent) -> Update:
        listed = GameColumns.of(event.games)
        fit, field = self.constants, self.field(known, listed, event.day)
        size, first, second = len(field.players), field.first, field.second
        surprises = self.surprises(field, listed.facts)
        total_weights = surprises.is_scored / TOTAL_SD**2

        prior = np.concatenate([field.variances + fit.form_sd**2, field.pace_variances, [USUAL_TOTAL_SD**2]])
        precision = self.precision(field, total_weights) + np.diag(1 / prior)
        # Newcomers who join old hands often come from one place, and are weak or strong together.
        cohort = field.is_new * fit.cohort_sd * seniority(field.practice.max())
        scaled = cohort / prior[:size]
        precision[:size, :size] -= np.outer(scaled, scaled) / (1 + scaled @ cohort)
        prior[:size] += cohort**2
        variances = field.variances + cohort**2
        covariance = np.linalg.inv(precision)

        spreads, totals = surprises.spreads / GAME_SD**2, total_weights * surprises.totals
        own_totals = field.by_player(totals)
        by_spreads = covariance[:, :size] @ field.by_player(spreads, -1)
        by_totals = covariance @ np.concatenate([fit.total_slope * own_totals, own_totals, [totals.sum()]])

        # Doubt that the whole field shares says nothing about who beats whom, so part of it is dropped.
        left = np.diag(covariance).copy()
        with_field = covariance[:size, :size].mean(axis=1)
        left[:size] -= fit.shared_doubt * with_field**2 / with_field.mean()
        kept = variances / prior[:size]  # The rest was the day's form.
        played = field.by_player(np.ones(len(first)))
        learnt = np.exp(-field.practice / fit.learning_games) * -np.expm1(-played / fit.learning_games)
        moves = by_spreads + by_totals
        filtered = CENTRE + SCALE * (field.means + kept * moves[:size] + fit.learning_gain * learnt)
        results = listed.facts.result
        log_odds = self.field_log_odds(field)
        held = following_wins(filtered - field.ratings, field, results, played, log_odds)
        changes = at_least(held, sweep_moves(field, results, played))
        ratings = field.ratings + changes
        by_sweep = np.where(changes != held, ratings - filtered, 0)
        deviations = SCALE * np.sqrt(variances - kept**2 * (prior[:size] - left[:size]))
        columns = (ratings, deviations, field.games + played, field.paces + moves[size:-1], left[size:-1])
        seeded = {player for player in field.players if player in known and known[player].is_seeded}
        states = {
            player: State(rating, deviation, int(games), event.day, (pace, pace_variance), player in seeded)
            for player, (rating, deviation, games, pace, pace_variance) in zip(
                field.players, np.column_stack(columns).tolist(), strict=True
            )
        }
        points = SCALE * kept
        shares = np.column_stack(
            [points[own] * spreads * (covariance[own, first] - covariance[own, second]) for own in (first, second)]
        )
        parts = (points * by_spreads[:size], points * by_totals[:size], by_sweep, ratings - filtered - by_sweep)
        return Update(field, surprises, states, shares, *parts)

    def rate(self, known: Known, event: RatedEvent) -> Rated:
        update = self.update(known, event)
        return Rated(update.states, update.shares)  # type: ignore[arg-type]

    def reasons(self, known: Known, event: RatedEvent) -> Reasons:
        update, squash = self.update(known, event), self.constants.squash
        field, surprises = update.field, update.surprises
        size = len(field.players)
        own = np.bincount(field.first, update.shares[:, 0], size) + np.bincount(field.second, update.shares[:, 1], size)
        changes = np.array([state.rating for state in update.states.values()]) - field.ratings
        parts = {
            Reason.OPPONENTS: update.by_spreads - own,
            Reason.SCORING: update.by_totals,
            Reason.EXPERIENCE: changes - update.by_spreads - update.by_totals - update.by_sweep - update.by_wins,
            Reason.SWEEP: update.by_sweep,
            Reason.WINS: update.by_wins,
        }
        # Spreads are squashed before they are compared, so this is the real one that would have changed nothing.
        par = squash * np.arctanh(np.clip(surprises.expected_spreads / squash, -0.999, 0.999))
        return Reasons(
            [float(spread) if is_scored else None for spread, is_scored in zip(par, surprises.is_scored, strict=True)],
            {
                player: {reason: float(points[place]) for reason, points in parts.items()}
                for place, player in enumerate(field.players)
            },
        )
