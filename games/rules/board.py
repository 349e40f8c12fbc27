"""The board: where a word may go, and what it scores there."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import NamedTuple

from games.rules.errors import Fault, RulesError
from games.rules.tiles import Tile, TileSet

LETTER_PREMIUMS = {"d": 2, "t": 3}
WORD_PREMIUMS = {"D": 2, "T": 3}


class Square(NamedTuple):
    row: int
    column: int

    def __str__(self) -> str:
        return f"{ascii_uppercase[self.column]}{self.row + 1}"

    def step(self, across: bool, count: int = 1) -> "Square":
        return Square(self.row, self.column + count) if across else Square(self.row + count, self.column)


class Word(NamedTuple):
    tiles: tuple[Tile, ...]
    score: int

    def __str__(self) -> str:
        return "".join(map(str, self.tiles))


class Placement(NamedTuple):
    board: "Board"
    laid: Mapping[Square, Tile]
    words: tuple[Word, ...]


@dataclass(frozen=True, slots=True)
class Board:
    layout: tuple[str, ...]  # A row of premiums each: T and D for words, t and d for letters.
    tiles: Mapping[Square, Tile] = field(default_factory=dict)

    @property
    def centre(self) -> Square:
        return Square(len(self.layout) // 2, len(self.layout) // 2)

    def place(self, start: Square, across: bool, word: Sequence[Tile | None], tile_set: TileSet) -> Placement:
        """Return the board with the word on it, and every word that it makes. Raise RulesError if it cannot go."""
        squares = [start.step(across, count) for count in range(len(word))]
        if min(start) < 0 or max(squares[-1]) >= len(self.layout):
            raise RulesError(Fault.OFF_BOARD)
        laid = self._new_tiles(squares, word)
        after = Board(self.layout, {**self.tiles, **laid})
        main = after._run_through(start, across)
        if len(main) > len(word):
            raise RulesError(Fault.WORD_RUNS_ON, word="".join(after.tiles[square].letter for square in main))
        runs = [run for run in (main, *(after._run_through(square, not across) for square in laid)) if len(run) > 1]
        if not self.tiles:
            if self.centre not in laid:
                raise RulesError(Fault.OFF_CENTRE, square=str(self.centre))
            if not runs:
                raise RulesError(Fault.TOO_SHORT, least=2)
        elif not any(square in self.tiles for run in runs for square in run):
            raise RulesError(Fault.NOT_CONNECTED)
        return Placement(after, laid, tuple(after._score(run, laid, tile_set) for run in runs))

    def _new_tiles(self, squares: Sequence[Square], word: Sequence[Tile | None]) -> dict[Square, Tile]:
        laid = {}
        for square, tile in zip(squares, word, strict=True):
            old = self.tiles.get(square)
            if old is None and tile is None:
                raise RulesError(Fault.SQUARE_EMPTY, square=str(square))
            if old and tile and old.letter != tile.letter:
                raise RulesError(Fault.SQUARE_TAKEN, square=str(square), has=old.letter, wanted=tile.letter)
            if tile and not old:
                laid[square] = tile
        if not laid:
            raise RulesError(Fault.NO_NEW_TILE)
        return laid

    def _run_through(self, square: Square, across: bool) -> list[Square]:
        while square.step(across, -1) in self.tiles:
            square = square.step(across, -1)
        run = []
        while square in self.tiles:
            run.append(square)
            square = square.step(across)
        return run

    def _score(self, run: Sequence[Square], laid: Mapping[Square, Tile], tile_set: TileSet) -> Word:
        points, multiplier = 0, 1
        for square in run:
            premium = self.layout[square.row][square.column] if square in laid else ""
            points += tile_set.values[self.tiles[square].face] * LETTER_PREMIUMS.get(premium, 1)
            multiplier *= WORD_PREMIUMS.get(premium, 1)
        return Word(tuple(self.tiles[square] for square in run), points * multiplier)
