"""The board: where a play may lie, and what it scores. Every score in Tilehall is worked out here."""

from collections.abc import Mapping, Sequence
from copy import copy
from functools import lru_cache
from typing import NamedTuple

from games.rules.errors import Fault, RulesError
from games.rules.tiles import THROUGH, Tiles, TileSet

SIZE = 15
COLUMNS = "ABCDEFGHIJKLMNO"
# A square is an index into a flat grid with an empty border, so that walking along a word needs no bounds check.
ACROSS, DOWN = 1, SIZE + 2
ROWS = tuple(tuple((row + 1) * DOWN + column + 1 for column in range(SIZE)) for row in range(SIZE))
NAMES = {square: f"{COLUMNS[column]}{row}" for row, line in enumerate(ROWS, 1) for column, square in enumerate(line)}
CENTRE = ROWS[SIZE // 2][SIZE // 2]
STARTS = {name: (square, DOWN) for square, name in NAMES.items()}
STARTS |= {name[1:] + name[0]: (square, ACROSS) for square, name in NAMES.items()}
# The letter's factor, the word's factor, and whether the square adds a bonus.
PREMIUMS = {".": (1, 1, 0), "d": (2, 1, 0), "t": (3, 1, 0), "D": (1, 2, 0), "T": (1, 3, 0), "+": (1, 1, 1)}


class Placement(NamedTuple):
    new: dict[int, str]  # Tiles by square, in reading order.
    words: list[tuple[int, int, int]]  # The first square, the step and the score; the main word leads.
    bonus: int
    score: int
    # For a turn of several words: its notation, each word as it read when it was laid, and the blanks that were taken.
    written: str = ""
    spelt: tuple[str, ...] = ()
    taken: Mapping[int, str] = {}


def read_start(where: str) -> tuple[int, int]:
    """8F reads across from F8, and F8 reads down."""
    start = STARTS.get(where)
    if start is None:
        name = where.upper()
        start = STARTS.get(name[:1] + name[1:].lstrip("0") if name[:1].isalpha() else name.lstrip("0"))
        if start is None:
            raise RulesError(Fault.OFF_BOARD)
    return start


def write_start(square: int, step: int) -> str:
    name = NAMES[square]
    return name if step == DOWN else name[1:] + name[0]


@lru_cache(maxsize=64)
def premium_grid(layout: tuple[str, ...]) -> Sequence[tuple[int, int, int] | None]:
    marks = dict(zip(NAMES, "".join(layout), strict=True))
    return [PREMIUMS[marks[square]] if square in marks else None for square in range(DOWN * DOWN)]


class Board:
    def __init__(self, layout: tuple[str, ...], tile_set: TileSet, bingo: tuple[int, int], square_bonus: int) -> None:
        self.cells = [""] * (DOWN * DOWN)
        self.premiums = premium_grid(layout)
        self.tile_set, self.square_bonus = tile_set, square_bonus
        self.bingo_tiles, self.bingo_bonus = bingo
        self.points = tile_set.points

    def with_cells(self, cells: list[str]) -> "Board":
        """The same board with other tiles on it, to try plays on."""
        other = copy(self)
        other.cells = cells
        return other

    def judge(self, start: int, step: int, word: Tiles) -> Placement:
        """Check and score a play in one walk, changing nothing. Tiles that it runs into count as part of it."""
        cells, premiums, points = self.cells, self.premiums, self.points
        cross = ACROSS + DOWN - step
        new: dict[int, str] = {}
        words: list[tuple[int, int, int]] = []
        main = bonus = score = 0
        factor = 1
        first = at = start
        while cells[first - step]:
            first -= step
            main += points[cells[first]]
        for tile in word:
            if old := cells[at]:
                if tile != THROUGH and self.tile_set.letters[tile] != self.tile_set.letters[old]:
                    raise RulesError(Fault.SQUARE_TAKEN, square=NAMES[at], has=old, wanted=tile)
                main += points[old]
            elif (premium := premiums[at]) is None:
                raise RulesError(Fault.OFF_BOARD)
            elif tile == THROUGH:
                raise RulesError(Fault.SQUARE_EMPTY, square=NAMES[at])
            else:
                new[at] = tile
                value = points[tile] * premium[0]
                main += value
                factor *= premium[1]
                bonus += premium[2]
                if cells[at - cross] or cells[at + cross]:
                    top = end = at
                    while cells[top - cross]:
                        top -= cross
                        value += points[cells[top]]
                    while cells[end := end + cross]:
                        value += points[cells[end]]
                    value *= premium[1]
                    words.append((top, cross, value))
                    score += value
            at += step
        while cells[at]:
            main += points[cells[at]]
            at += step

        length = (at - first) // step
        if not new:
            raise RulesError(Fault.NO_NEW_TILE)
        if not cells[CENTRE]:
            if CENTRE not in new:
                raise RulesError(Fault.OFF_CENTRE, square=NAMES[CENTRE])
            if length < 2:
                raise RulesError(Fault.TOO_SHORT, least=2)
        elif not words and length == len(new):
            raise RulesError(Fault.NOT_CONNECTED)
        if length > 1:
            words.insert(0, (first, step, main * factor))
            score += main * factor
        bonus = bonus * self.square_bonus + (self.bingo_bonus if len(new) == self.bingo_tiles else 0)
        return Placement(new, words, bonus, score + bonus)

    def run(self, square: int, step: int, placement: Placement) -> dict[int, str]:
        """The tiles of one of a play's words, by square."""
        tiles = {}
        while tile := placement.new.get(square) or self.cells[square]:
            tiles[square] = tile
            square += step
        return tiles
