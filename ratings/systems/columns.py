"""An event's games as arrays, for a system that rates them all at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ratings.systems.interface import Event, Game


class Facts(NamedTuple):
    """The fields of `Game` that follow its players."""

    score1: NDArray[np.int64]
    score2: NDArray[np.int64]
    result: NDArray[np.float64]
    round: NDArray[np.int64]
    id: NDArray[np.int64]
    conceded: NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class GameColumns(Sequence[Game]):
    """It also serves as a list of games, which are made only when one is asked for."""

    players: list[str]  # In order of first appearance.
    first: NDArray[np.intp]  # Indexes into `players`.
    second: NDArray[np.intp]
    facts: Facts

    @classmethod
    def among(cls, everyone: Sequence[str], seated: NDArray[np.int64], facts: Facts) -> "GameColumns":
        """`seated` has a row of starters and a row of their opponents, as indexes into a longer list of players."""
        numbers, first_seen, by_number = np.unique(seated.T.ravel(), return_index=True, return_inverse=True)
        order = first_seen.argsort()
        first, second = order.argsort()[by_number].reshape(-1, 2).T
        return cls([everyone[number] for number in numbers[order].tolist()], first, second, facts)

    @classmethod
    def of(cls, games: Sequence[Game]) -> "GameColumns":
        if isinstance(games, GameColumns):
            return games
        index = {player: number for number, player in enumerate(Event(games).players())}
        firsts, seconds, *facts = zip(*games, strict=True)
        first, second = (np.array([index[player] for player in side]) for side in (firsts, seconds))
        return cls(list(index), first, second, Facts._make(map(np.array, facts)))

    @cached_property
    def games(self) -> list[Game]:
        sides = ([self.players[number] for number in side.tolist()] for side in (self.first, self.second))
        return list(map(Game._make, zip(*sides, *(column.tolist() for column in self.facts), strict=True)))

    def __len__(self) -> int:
        return len(self.first)

    def __iter__(self) -> Iterator[Game]:
        return iter(self.games)

    def __getitem__(self, index: Any) -> Any:
        return self.games[index]
