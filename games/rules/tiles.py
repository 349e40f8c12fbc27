"""Tile sets. A tile is a string: its letter (or letters, as CH), in lower case if a blank stands for it."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from games.rules.errors import Fault, RulesError

BLANK = "?"
STAR = "*"  # The blank, as Erudit players type it.
THROUGH = "."
Tiles = Sequence[str]  # A plain string will do where every tile is one character.

TURKISH_UPPER, TURKISH_LOWER = str.maketrans("iı", "İI"), str.maketrans("İI", "iı")
LIGATURES = {"ß": "ss", "ẞ": "SS", "œ": "oe", "Œ": "OE", "æ": "ae", "Æ": "AE"}
# Of files older than UTF-8, by tile set, the likeliest first. The others use Windows-1252.
LEGACY_ENCODINGS = {
    "russian": ["cp1251"],
    "erudit": ["cp1251"],
    "turkish": ["cp1254"],
    "polish": ["cp1250", "iso8859-2"],
}


@dataclass(frozen=True)
class TileSet:
    name: str
    # Face, count and value, in the alphabet's order. A count of 0 is a letter that only a blank can be.
    rows: tuple[tuple[str, int, int], ...]

    @classmethod
    def of(cls, name: str, table: str) -> "TileSet":
        """Read "A 9 1, B 2 3": each face with its count and value."""
        rows = (entry.split() for entry in re.split(r"[,\n]", table) if entry.strip())
        return cls(name, tuple((face, int(count), int(value)) for face, count, value in rows))

    @property
    def table(self) -> str:
        return ", ".join(f"{face} {count} {value}" for face, count, value in self.rows)

    @cached_property
    def counts(self) -> dict[str, int]:
        return {face: count for face, count, _ in self.rows}

    @cached_property
    def alphabet(self) -> tuple[str, ...]:
        return tuple(face for face in self.counts if face != BLANK)

    @cached_property
    def letters(self) -> dict[str, str]:
        """The letter that each tile on a board spells."""
        return {tile: letter for letter in self.alphabet for tile in (letter, self.lower(letter))}

    @cached_property
    def faces(self) -> dict[str, str]:
        """What each tile on a board was in the bag."""
        return {tile: tile if tile == letter else BLANK for tile, letter in self.letters.items()}

    @cached_property
    def points(self) -> dict[str, int]:
        values = {BLANK: 0} | {face: value for face, _, value in self.rows}
        return values | {tile: values[face] for tile, face in self.faces.items()}

    @cached_property
    def is_plain(self) -> bool:
        return all(len(face) == 1 for face in self.counts)

    @cached_property
    def _word_marks(self) -> frozenset[str]:
        return frozenset([*self.letters, THROUGH])

    @cached_property
    def _rack_marks(self) -> frozenset[str]:
        return frozenset(self.counts)

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        longest = sorted((tile for tile in self.letters if len(tile) > 1), key=len, reverse=True)
        return re.compile("|".join([r"\[[^\[\]]+\]", *map(re.escape, longest), "."]), re.DOTALL)

    def upper(self, text: str) -> str:
        return (text.translate(TURKISH_UPPER) if "İ" in self.counts else text).upper()

    def lower(self, text: str) -> str:
        return (text.translate(TURKISH_LOWER) if "İ" in self.counts else text).lower()

    def fold(self, text: str) -> str:
        """Drop the accents that this set has no tiles for, keeping case."""
        if text.isascii():
            return text
        return "".join(map(self._folded, unicodedata.normalize("NFC", text)))

    def _folded(self, character: str) -> str:
        if character in self.letters:
            return character
        plain = LIGATURES.get(character) or unicodedata.normalize("NFD", character)[0]
        return plain if plain[0] in self.letters else character

    def split(self, text: str) -> list[str]:
        """Longest tile first; brackets, as in [CH], mark one tile."""
        return [part.strip("[]") or part for part in self._pattern.findall(text)]

    def read_word(self, text: str) -> Tiles:
        return self._read(text, self._word_marks)

    def read_rack(self, text: str) -> Tiles:
        return self._read(text, self._rack_marks)

    def _read(self, text: str, marks: frozenset[str]) -> Tiles:
        if self.is_plain and marks.issuperset(text):
            return text
        tiles = self.split(text)
        for tile in tiles:
            if tile not in marks:
                raise RulesError(Fault.UNKNOWN_TILE, letter=tile[:10])
        return tiles

    def write(self, tiles: Tiles) -> str:
        """Text that reads back as the same tiles."""
        text = "".join(tile if len(tile) == 1 else f"[{tile}]" for tile in tiles)
        if self.is_plain or self.split(text) == list(tiles):
            return text
        return "".join(tile if tile in (THROUGH, BLANK) else f"[{tile}]" for tile in tiles)

    def value(self, tiles: Tiles) -> int:
        return sum(self.points[tile] for tile in tiles)
