"""Rules are data: a preset is one choice of board, tiles and options."""

from dataclasses import asdict, dataclass
from typing import Any

from games.rules.tiles import TileSet


@dataclass(frozen=True, slots=True)
class Rules:
    preset: str
    layout: tuple[str, ...]
    tile_set: TileSet
    rack_size: int = 7
    bingo_bonus: int = 50
    bag_to_exchange: int = 7
    rounds_of_passes: int = 1

    def to_data(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Rules":
        return cls(**{**data, "layout": tuple(data["layout"]), "tile_set": TileSet(**data["tile_set"])})


def mirrored(*top: str) -> tuple[str, ...]:
    return (*top, *reversed(top[:-1]))


STANDARD_BOARD = mirrored(
    "T..d...T...d..T",
    ".D...t...t...D.",
    "..D...d.d...D..",
    "d..D...d...D..d",
    "....D.....D....",
    ".t...t...t...t.",
    "..d...d.d...d..",
    "T..d...D...d..T",
)

ENGLISH_TILES = TileSet.of(
    "A 9 1, B 2 3, C 2 3, D 4 2, E 12 1, F 2 4, G 3 2, H 2 4, I 9 1, J 1 8, K 1 5, L 4 1, M 2 3, N 6 1, O 8 1, "
    "P 2 3, Q 1 10, R 6 1, S 4 1, T 6 1, U 4 1, V 2 4, W 2 4, X 1 8, Y 2 4, Z 1 10, ? 2 0"
)

PRESETS = {"classic": Rules("classic", STANDARD_BOARD, ENGLISH_TILES)}
