"""How well the systems predict, at a club's size and in all: `python -m benchmarks.club_scale HISTORY.csv`.

Each long division with a small field is taken as a new club of newcomers, which meets weekly for three rounds. Every
night from the second on is predicted from the earlier ones. A sweep is a night on which a player won every game, or
lost every game.
"""

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from pathlib import Path

from ratings.systems.backtest import Prediction, forecasts, score
from ratings.systems.catalogue import SYSTEMS
from ratings.systems.interface import RatedEvent, RatedGame, State, System, sides_of
from tournaments.formats.history import read_history

FEWEST_ROUNDS, MOST_STARTERS, ROUNDS_IN_A_NIGHT = 12, 40, 3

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


def report(history: list[RatedEvent]) -> Iterator[str]:
    clubs = list(clubs_in(history))
    for name, system in SYSTEMS.items():
        if scored := score(later_nights(system, clubs)):
            moves = [move for nights in clubs for move in sweep_moves(system, nights)]
            yield (
                f"{name:<9} log-loss {scored.log_loss:.4f} on {scored.games:,} games in {len(clubs)} clubs; "
                f"{sum(move < 0 for move in moves):,} of {len(moves):,} sweeps moved the wrong way"
            )
        if scored := score(forecasts(system, history), HELD_OUT_FROM.toordinal()):
            yield f"{name:<9} log-loss {scored.log_loss:.4f} on all {scored.games:,} games from {HELD_OUT_FROM}"


if __name__ == "__main__":
    for line in report(read_history(Path(sys.argv[1]).read_bytes())):
        print(line, flush=True)
