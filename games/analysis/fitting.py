"""Where a word can lie on a board."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from games.rules.board import ACROSS, CENTRE, DOWN, NAMES
from games.rules.tiles import TileSet

# The board as text, once along its rows and once along its columns, so that a pattern finds a word's places.
EDGE, EMPTY, BESIDE = "#", ".", ","  # The last is an empty square that a play can join the others by.
ALONG = {ACROSS: range(DOWN * DOWN), DOWN: [row * DOWN + column for column in range(DOWN) for row in range(DOWN)]}
PLACE_IN = {step: {square: place for place, square in enumerate(squares)} for step, squares in ALONG.items()}
Lines = dict[int, str]


@lru_cache(maxsize=16)
def marks_of(tile_set: TileSet) -> dict[str, str]:
    """One character for each tile, even for CH, and the same for a blank as for its letter."""
    return {tile: chr(0x100 + tile_set.alphabet.index(letter)) for tile, letter in tile_set.letters.items()}


def empty_lines() -> Lines:
    marks = dict.fromkeys(NAMES, EMPTY) | {CENTRE: BESIDE}
    return {step: "".join(marks.get(square, EDGE) for square in squares) for step, squares in ALONG.items()}


def with_tiles(lines: Lines, new: dict[int, str], marks: dict[str, str]) -> Lines:
    changed = {}
    for step, text in lines.items():
        cells = list(text)
        for square, tile in new.items():
            place = PLACE_IN[step][square]
            cells[place] = marks[tile]
            for side in (place - DOWN, place + DOWN):
                cells[side] = BESIDE if cells[side] == EMPTY else cells[side]
        changed[step] = "".join(cells)
    return changed


def pattern_for(word: Sequence[str], marks: dict[str, str]) -> re.Pattern[str]:
    """The whole word, with no tile at either end, touching something and laying at least one tile."""
    letters = [marks[tile] for tile in word]
    body = "".join(f"[.,{letter}]" for letter in letters)
    return re.compile(rf"[#.,](?!\.{{{len(word)}}})(?={body}[#.,])(?!{''.join(letters)})")


def places(pattern: re.Pattern[str], lines: Lines) -> Iterator[tuple[int, int]]:
    """Each start and step."""
    return ((ALONG[step][found.end()], step) for step, text in lines.items() for found in pattern.finditer(text))
