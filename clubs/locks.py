"""The order in which a transaction takes its locks. Two that keep to it cannot wait for each other."""

from enum import IntEnum


class LockOrder(IntEnum):
    """A tournament is locked whole, because its divisions share tables and a version."""

    TOURNAMENT = 1
    NIGHT = 2
    GAME = 3
    PLAYER = 4
    RATING_POOL = 5
