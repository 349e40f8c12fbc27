import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from games.rules.errors import Fault, RulesError

BLANK = "?"
THROUGH = "."


class Tile(NamedTuple):
    letter: str  # Not always one character: Spanish has CH.
    blank: bool = False

    @property
    def face(self) -> str:
        """What the tile was in the bag."""
        return BLANK if self.blank else self.letter

    def __str__(self) -> str:
        return self.letter.lower() if self.blank else self.letter


@dataclass(frozen=True, slots=True)
class TileSet:
    counts: Mapping[str, int]
    values: Mapping[str, int]

    @classmethod
    def of(cls, table: str) -> "TileSet":
        """Read "A 9 1, B 2 3": each face with its count and value."""
        rows = [entry.split() for entry in table.split(",")]
        return cls({face: int(count) for face, count, _ in rows}, {face: int(value) for face, _, value in rows})

    def read(self, text: str) -> tuple[Tile | None, ...]:
        """Split text into tiles, longest first. Lower case is a blank, and a dot a tile already on the board."""
        text = unicodedata.normalize("NFC", text)
        letters = sorted(self.counts.keys() - {BLANK}, key=len, reverse=True)
        tiles: list[Tile | None] = []
        while text:
            letter = next((letter for letter in letters if text[: len(letter)].upper() == letter), None)
            if letter is None and text[0] != THROUGH:
                raise RulesError(Fault.UNKNOWN_TILE, letter=text[0])
            tiles.append(Tile(letter, blank=text[0].islower()) if letter else None)
            text = text[len(letter or THROUGH) :]
        return tuple(tiles)

    def read_rack(self, text: str) -> tuple[str, ...]:
        """Split a rack into faces, in either case, with ? for a blank."""
        letters = [tile.letter for part in text.split(BLANK) for tile in self.read(part) if tile]
        return (*letters, *[BLANK] * text.count(BLANK))
