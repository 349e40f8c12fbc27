"""Where a word can lie on a board, and what it scores there, for a search that tries thousands of boards.

The board is held twice in one run of cells: along its rows, and then along its columns. So every word reads from left
to right, and a set of cells is the bits of one number. Blanks are left to blanks.py.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from games.analysis.spelling import Speller
from games.rules.board import ACROSS, CENTRE, DOWN, NAMES, write_start
from games.rules.options import Rules
from games.rules.position import Position

HALF = DOWN * DOWN
COLUMN_CELLS = [HALF + square % DOWN * DOWN + square // DOWN for square in range(HALF)]
TWINS = COLUMN_CELLS + [cell - HALF for cell in COLUMN_CELLS]  # The same square, read in the other direction.
SQUARES = [min(cell, twin) for cell, twin in enumerate(TWINS)]
BOTH_CELLS = [1 << cell | 1 << twin for cell, twin in enumerate(TWINS)]
ON_BOARD = sum(BOTH_CELLS[square] for square in NAMES)
EMPTY = " "
ODD = 3.0  # A cross-word that costs more is tried only on the likeliest boards.
FURTHER_PHONY = 0.5  # A play with one bad cross-word often has more, so all but the worst count for this share.


class LetterGrid(NamedTuple):
    """The letters on a board."""

    text: str  # A character for each cell.
    # What a play meets in each cell: a letter, EMPTY, or the cross-word that a tile would make, as "CA S" for CATS.
    meets: tuple[str, ...]
    cells_of: dict[str, int]  # By letter.
    crossings: dict[str, int]  # The cells in which a play meets each cross-word.
    taken: int
    joins: int  # The cells by which a play is connected.

    @classmethod
    def empty(cls, *, is_symmetric: bool) -> "LetterGrid":
        """A game cannot be told from its mirror image, so the first word is then taken to go across."""
        return cls(
            EMPTY * 2 * HALF, (EMPTY,) * 2 * HALF, {}, {}, 0, 1 << CENTRE if is_symmetric else BOTH_CELLS[CENTRE]
        )

    def starts(self, word: str, barred: Mapping[str, int]) -> int:
        """Where the whole word fits, with no tile at either end, touching something and laying a tile.

        No letter is laid in the cells that are `barred` to it.
        """
        free, cells_of, joins = ON_BOARD & ~self.taken, self.cells_of, self.joins
        fits, touches, lays = ~(self.taken << 1 | self.taken >> len(word)), 0, 0
        for at, letter in enumerate(word):
            fits &= (free & ~barred.get(letter, 0) | cells_of.get(letter, 0)) >> at
            touches |= joins >> at
            lays |= free >> at
        return fits & touches & lays

    def with_letters(self, new: dict[int, str]) -> "LetterGrid":
        text, cells_of, taken = self.text, self.cells_of.copy(), self.taken
        changed = {cell: letter for square, letter in new.items() for cell in (square, TWINS[square])}
        for cell, letter in changed.items():
            text = f"{text[:cell]}{letter}{text[cell + 1 :]}"
        for square, letter in new.items():
            cells_of[letter] = cells_of.get(letter, 0) | BOTH_CELLS[square]
            taken |= BOTH_CELLS[square]
        for end in {end for cell in changed for end in (text.rfind(EMPTY, 0, cell), text.find(EMPTY, cell))}:
            if SQUARES[end] in NAMES:
                changed[TWINS[end]] = text[text.rfind(EMPTY, 0, end) + 1 : text.find(EMPTY, end + 1)]
        meets, crossings = list(self.meets), self.crossings.copy()
        for cell, met in changed.items():
            if len(old := meets[cell]) > 1 and (others := crossings.pop(old) ^ 1 << cell):
                crossings[old] = others
            if len(met) > 1:
                crossings[met] = crossings.get(met, 0) | 1 << cell
            meets[cell] = met
        return LetterGrid(text, tuple(meets), cells_of, crossings, taken, taken | taken << DOWN | taken >> DOWN)


def cell_of(square: int, step: int) -> int:
    return square if step == ACROSS else TWINS[square]


def members(cells: int) -> Iterator[int]:
    while cells:
        cell = cells.bit_length() - 1
        yield cell
        cells ^= 1 << cell


class Scoring:
    """The rules' figures, by cell and by the search's characters. The referee scores again whatever is kept."""

    def __init__(self, rules: Rules, speller: Speller) -> None:
        board, tile_set = Position(rules, 2).board, rules.tile_set
        self.rules, self.speller = rules, speller
        self.premiums = [board.premiums[square] or (1, 1, 0) for square in SQUARES]
        self.points = {character: board.points[tile] for character, tile in speller.tiles.items()} | {EMPTY: 0}
        self.is_odd: dict[str, dict[str, bool]] = {character: {} for character in speller.tiles}
        self.lost_as_blank = {
            character: board.points[tile] - board.points[tile_set.lower(tile)]
            for character, tile in speller.tiles.items()
        }

    def odd_cells(self, grid: LetterGrid, letter: str) -> int:
        """Those in which the letter would make an unlikely cross-word."""
        is_odd, cells = self.is_odd[letter], 0
        for met, own in grid.crossings.items():
            if met not in is_odd:
                is_odd[met] = self.speller.cross_cost(met.replace(EMPTY, letter)) > ODD
            if is_odd[met]:
                cells |= own
        return cells

    def fit(self, word: str, start: int, meets: tuple[str, ...], most_cost: float) -> "Fit | None":
        """None if its cross-words cost more than `most_cost`."""
        cost = worst = 0.0
        for letter, met in zip(word, meets, strict=True):
            if len(met) > 1 and (own := self.speller.cross_cost(met.replace(EMPTY, letter))):
                cost += FURTHER_PHONY * min(own, worst) + max(own - worst, 0)
                worst = max(worst, own)
                if cost > most_cost:
                    return None
        points, premiums = self.points, self.premiums
        new, main, others, factor = {}, 0, 0, 1
        for cell, (letter, met) in enumerate(zip(word, meets, strict=True), start):
            if met == letter:
                main += points[letter]
                continue
            letter_factor, word_factor, bonus = premiums[cell]
            new[SQUARES[cell]] = letter
            main += points[letter] * letter_factor
            factor *= word_factor
            others += bonus * self.rules.square_bonus
            if met != EMPTY:
                others += (points[letter] * letter_factor + sum(map(points.__getitem__, met))) * word_factor
        return Fit(self, word, start, meets, new, len(new), factor, main * factor + others, cost)


@dataclass(eq=False)
class Fit:
    """A word in one place, among the tiles that it meets there. All the boards that agree on those share it."""

    scoring: Scoring
    word: str
    start: int
    meets: tuple[str, ...]
    new: dict[int, str]  # The letters that it lays, by square.
    laid: int
    factor: int  # Of the main word.
    score: int  # If no tile is a blank, and without the bonus for a bingo.
    cost: float  # Of its cross-words.

    @property
    def where(self) -> str:
        return write_start(SQUARES[self.start], ACROSS if self.start < HALF else DOWN)

    @property
    def squares(self) -> list[int]:
        return SQUARES[self.start : self.start + len(self.word)]

    @cached_property
    def losses(self) -> dict[int, int]:
        """For the square of each tile that it scores, the points that it loses if that tile is a blank."""
        lost, losses = self.scoring.lost_as_blank, {}
        for cell, (letter, met) in enumerate(zip(self.word, self.meets, strict=True), self.start):
            if met == letter:
                losses[SQUARES[cell]] = lost[letter] * self.factor
                continue
            letter_factor, word_factor, _bonus = self.scoring.premiums[cell]
            losses[SQUARES[cell]] = lost[letter] * letter_factor * (self.factor + word_factor * (met != EMPTY))
            for crossed, old in enumerate(met, TWINS[cell] - met.index(EMPTY)):
                if old != EMPTY:
                    losses[SQUARES[crossed]] = lost[old] * word_factor
        return losses
