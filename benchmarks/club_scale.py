"""How well the systems predict, at a club's size and in all: `python -m benchmarks.club_scale HISTORY.csv`.

Each long division with a small field is taken as a new club of newcomers, which meets weekly for three rounds. Every
night from the second on is predicted from the earlier ones. A sweep is a night on which a player won every game, or
lost every game. A surplus is half a win or more above what the system expected, or below it.
"""

import random
import statistics
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from pathlib import Path

from ratings.systems.backtest import Prediction, forecasts, score
from ratings.systems.catalogue import SYSTEMS
from ratings.systems.interface import RatedEvent, RatedGame, State, System, logistic, sides_of
from tournaments.formats.history import read_history

FEWEST_ROUNDS, MOST_STARTERS, ROUNDS_IN_A_NIGHT = 12, 40, 3

OLDER_GAMES, OLDER_PLAYERS = 12, 4
HELD_OUT_FROM = date(2012, 1, 1)

Club = list[RatedEvent]


def clubs_in(history: Iterable[RatedEvent]) -> Iterator[Club]:
    for division in history:
        rounds, starters = {game.round for game in division.games}, {game.first for game in division.games}
        if max(rounds) >= FEWEST_ROUNDS and len(starters) <= MOST_STARTERS:
            nights: dict[int, list[RatedGame]] = defaultdict(list)
            for game in division.games:
                nights[(game.round - 1) // ROUNDS_IN_A_NIGHT].append(game)
            yield [RatedEvent(games, division.day + 7 * week) for week, games in sorted(nights.items())]


def later_nights(system: System, clubs: Iterable[Club]) -> list[Prediction]:
    return [forecast for nights in clubs for forecast in list(forecasts(system, nights))[1:]]


def sweep_moves(system: System, nights: Club) -> Iterator[float]:
    """How far each sweep moved a rated player the right way."""
    known: dict[str, State] = {}
    for night in nights:
        after = system.rate(known, night).states
        for player, sides in sides_of(enumerate(night.games)).items():
            if player in known and {side.result for side in sides} in ({0}, {1}):
                yield (after[player].rating - known[player].rating) * (2 * sides[0].result - 1)
        known.update(after)


def surplus_moves(system: System, events: Iterable[RatedEvent]) -> Iterator[float]:
    """How far each surplus moved a rated player the right way."""
    known: dict[str, State] = {}
    for event in events:
        forecast, after = system.forecast(known, event), system.rate(known, event).states
        for player, sides in sides_of(enumerate(event.games)).items():
            expected = sum(logistic(-forecast[side.game] if side.seat else forecast[side.game]) for side in sides)
            surplus = sum(side.result for side in sides) - expected
            if player in known and abs(surplus) >= 0.5:
                yield (round(after[player].rating) - round(known[player].rating)) * (1 if surplus > 0 else -1)
        known.update(after)


def final_ratings(system: System, events: Iterable[RatedEvent]) -> dict[str, float]:
    known: dict[str, State] = {}
    for event in events:
        known.update(system.rate(known, event).states)
    return {player: state.rating for player, state in known.items()}


def shifts_by_older_games(system: System, clubs: Iterable[Club]) -> Iterator[float]:
    """For each club, how far the others move when a few members' games are added before its first night."""
    dice = random.Random(1)
    for nights in clubs:
        members = nights[0].players()
        few = set(dice.sample(members, min(OLDER_PLAYERS, len(members))))
        theirs = [game for night in nights for game in night.games if {game.first, game.second} <= few]
        if theirs and len(members) >= 2 * OLDER_PLAYERS:
            older = RatedEvent(dice.choices(theirs, k=OLDER_GAMES), nights[0].day - 30)
            without, beside = final_ratings(system, nights), final_ratings(system, [older, *nights])
            yield statistics.median(beside[player] - without[player] for player in members if player not in few)


def wrong_way(moves: list[float]) -> str:
    return f"{sum(move < 0 for move in moves):,} of {len(moves):,}"


def report(history: list[RatedEvent]) -> Iterator[str]:
    clubs = list(clubs_in(history))
    for name, system in SYSTEMS.items():
        if scored := score(later_nights(system, clubs)):
            moves = [move for nights in clubs for move in sweep_moves(system, nights)]
            yield (
                f"{name:<9} log-loss {scored.log_loss:.4f} on {scored.games:,} games in {len(clubs)} clubs; "
                f"{wrong_way(moves)} sweeps moved the wrong way"
            )
            at_nights = [move for nights in clubs for move in surplus_moves(system, nights)]
            yield (
                f"{name:<9} surpluses that moved the wrong way: {wrong_way(at_nights)} at nights, "
                f"{wrong_way(list(surplus_moves(system, history)))} at tournaments"
            )
            shifts = list(shifts_by_older_games(system, clubs))
            yield (
                f"{name:<9} {OLDER_GAMES} older games move the other members by a median of "
                f"{statistics.median(shifts):+.0f}, or {statistics.median(map(abs, shifts)):.0f} either way"
            )
        if scored := score(forecasts(system, history), HELD_OUT_FROM.toordinal()):
            yield f"{name:<9} log-loss {scored.log_loss:.4f} on all {scored.games:,} games from {HELD_OUT_FROM}"


if __name__ == "__main__":
    for line in report(read_history(Path(sys.argv[1]).read_bytes())):
        print(line, flush=True)
