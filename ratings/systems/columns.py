"""An event's games as arrays, for a system that rates them all at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ratings.systems.interface import RatedEvent, RatedGame


class Facts(NamedTuple):
    """The fields of `Game` that follow its players."""

    score1: NDArray[np.int64]
    score2: NDArray[np.int64]
    result: NDArray[np.float64]
    round: NDArray[np.int64]
    id: NDArray[np.int64]
    conceded: NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class GameColumns:
    players: list[str]  # In order of first appearance.
    first: NDArray[np.intp]  # Indexes into `players`.
    second: NDArray[np.intp]
    facts: Facts

    @classmethod
    def of(cls, games: Sequence[RatedGame]) -> "GameColumns":
        index = {player: number for number, player in enumerate(RatedEvent(games).players())}
        firsts, seconds, *facts = zip(*games, strict=True)
        first, second = (np.array([index[player] for player in side]) for side in (firsts, seconds))
        return cls(list(index), first, second, Facts._make(map(np.array, facts)))
