"""What a method pairs from, and what it returns."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class Contestant:
    id: int
    half_wins: int = 0
    opponents: tuple[int, ...] = ()
    firsts: int = 0
    seconds: int = 0
    byes: int = 0  # Forfeits, won or lost, count too.
    active: bool = True


class Draw(NamedTuple):
    games: list[tuple[int, int]]  # In table order, the starter first.
    byes: list[int]
