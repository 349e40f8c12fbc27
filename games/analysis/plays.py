"""Every play that a rack has on a board, found and ranked with arrays. The referee scores those that are shown.

A span is a stretch of a line that a word could fill. Its candidates are the anagrams of its old tiles together with
some of the rack. Those that agree with the old tiles and make listed cross-words are plays.
"""

import itertools
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from games.analysis.anagrams import Anagrams, Numbers, expanded
from games.rules.board import ACROSS, CENTRE, DOWN, ROWS, SIZE, Board
from games.rules.tiles import BLANK, Tiles
from games.rules.turns import Turn, play_turn

LINES = [*((row, ACROSS) for row in ROWS), *((column, DOWN) for column in zip(*ROWS, strict=True))]
SQUARES = np.array([square for line, _step in LINES for square in line])  # A cell is a square, read in one direction.


class Cells(NamedTuple):
    old: Numbers  # The code of the tile that is there, or 0.
    takes: np.ndarray  # By cell and code: whether that letter can be read there.
    is_anchor: Numbers  # A play that covers it is connected.
    points: Numbers  # Of the old tile.
    letter_factor: Numbers
    word_factor: Numbers
    crossing: Numbers  # The word factor, if a tile here makes a cross-word, and otherwise 0.
    fixed: Numbers  # What covering it earns whatever the letter: the cross-word's old tiles, and any bonus.


def beside(board: Board, square: int, step: int) -> list[str]:
    tiles = []
    while tile := board.cells[square := square + step]:
        tiles.append(tile)
    return tiles


def cells_of(board: Board, index: Anagrams) -> Cells:
    code_of, letters, codes = index.code_of, board.tile_set.letters, range(1, len(index.alphabet))
    takes, rows = np.zeros((len(SQUARES), len(index.alphabet)), bool), []
    for cell, square in enumerate(SQUARES.tolist()):
        if tile := board.cells[square]:
            takes[cell, code_of[letters[tile]]] = True
            rows.append((code_of[letters[tile]], 1, board.points[tile], 0, 1, 0, 0))
            continue
        cross = DOWN if cell < SIZE * SIZE else ACROSS
        letter_factor, word_factor, bonus = board.premiums[square] or (1, 1, 0)
        before, after = beside(board, square, -cross)[::-1], beside(board, square, cross)
        crosses, fixed = bool(before or after), bonus * board.square_bonus
        if crosses:
            head, tail = (bytes(code_of[letters[tile]] for tile in side) for side in (before, after))
            takes[cell, 1:] = [b"%b%c%b" % (head, code, tail) in index.words for code in codes]
            fixed += word_factor * sum(board.points[tile] for tile in before + after)
        else:
            takes[cell, 1:] = True
        rows.append((0, crosses or square == CENTRE, 0, letter_factor, word_factor, crosses * word_factor, fixed))
    old, *figures = np.array(rows, np.int64).T
    return Cells(old, takes, *figures)


class Spans(NamedTuple):
    start: Numbers
    length: Numbers
    needs: Numbers  # How many tiles from the rack.
    key: Numbers  # Of its old tiles.

    def total(self, figures: Numbers) -> Numbers:
        sums = np.concatenate([[0], np.cumsum(figures)])
        return np.asarray(sums[self.start + self.length] - sums[self.start])


def spans_of(cells: Cells, index: Anagrams, rack: Tiles) -> Spans:
    offset, end = np.triu_indices(SIZE, 1)
    start = (np.arange(len(LINES))[:, None] * SIZE + offset).ravel()
    offset, end = np.tile(offset, len(LINES)), np.tile(end, len(LINES))
    every = Spans(start, end - offset + 1, start, start)
    needs, old = every.total(cells.old == 0), np.append(cells.old, 0)
    is_whole = ((offset == 0) | (old[start - 1] == 0)) & ((end == SIZE - 1) | (old[start + every.length] == 0))
    held = slice(None) if BLANK in rack else [index.code_of[tile] for tile in rack]
    is_blocked = (cells.old == 0) & ~cells.takes[:, held].any(axis=1)
    is_open = is_whole & (needs > 0) & (needs <= len(rack)) & (every.total(cells.is_anchor) > 0)
    is_open &= every.total(is_blocked) == 0
    return Spans(
        *(column[is_open] for column in (start, every.length, needs, every.total(index.keys_by_code[cells.old])))
    )


class Handfuls(NamedTuple):
    """The ways to take tiles from a rack, the smallest first."""

    size: Numbers
    key: Numbers
    blanks: Numbers  # A column for each blank on the rack: the code that it stands for, or 0.


def handfuls_of(rack: Tiles, index: Anagrams) -> Handfuls:
    counts, blanks = Counter(tile for tile in rack if tile != BLANK), list(rack).count(BLANK)
    taken = np.array(list(itertools.product(*(range(count + 1) for count in counts.values()))), np.int64)
    keys = taken @ index.keys_by_code[[index.code_of[tile] for tile in counts]]
    meant = np.array(list(itertools.combinations_with_replacement(range(len(index.alphabet)), blanks)), np.int64)
    size = (taken.sum(axis=1)[:, None] + (meant > 0).sum(axis=1)).ravel()
    key = (keys[:, None] + index.keys_by_code[meant].sum(axis=1)).ravel()
    order = size.argsort(kind="stable")
    return Handfuls(size[order], key[order], meant[order % len(meant)])


class Plays:
    """Arrays with a row for each play, the highest-scoring first."""

    def __init__(self, board: Board, rack: Tiles, index: Anagrams) -> None:
        self.board, self.index, self.cells = board, index, cells_of(board, index)
        spans, handfuls = spans_of(self.cells, index, rack), handfuls_of(rack, index)
        span, handful, word = self.fitting(spans, handfuls)
        self.start, self.length, self.laid = spans.start[span], spans.length[span], spans.needs[span]
        self.codes = index.codes[word]
        self.scores, self.is_blank = self.scored(spans, span, handfuls.blanks[handful])
        self.order = np.argsort(-self.scores, kind="stable")

    def fitting(self, spans: Spans, handfuls: Handfuls) -> tuple[Numbers, Numbers, Numbers]:
        """Each play's span, handful and word. Spans with the same old tiles and room share one look-up."""
        order = np.lexsort((spans.key, spans.needs))
        needs, keys = spans.needs[order], spans.key[order]
        firsts = np.flatnonzero(np.diff(needs, prepend=0) | np.diff(keys, prepend=0))
        sizes = np.diff(firsts, append=len(order))
        smallest, largest = (np.searchsorted(handfuls.size, needs[firsts], side) for side in ("left", "right"))
        group, handful = expanded(smallest, largest - smallest)
        asked, word = self.index.matching(keys[firsts][group] + handfuls.key[handful])
        match, place = expanded(firsts[group[asked]], sizes[group[asked]])
        span, handful, word = order[place], handful[asked][match], word[match]
        kept = np.arange(len(span))
        start, length = spans.start[span], spans.length[span]
        for offset in range(length.max(initial=0)):
            is_past = length[kept] <= offset
            cell = np.where(is_past, 0, start[kept] + offset)
            kept = kept[is_past | self.cells.takes[cell, self.index.codes[word[kept], offset]]]
        return span[kept], handful[kept], word[kept]

    def scored(self, spans: Spans, span: Numbers, blanks: Numbers) -> tuple[Numbers, np.ndarray]:
        """A blank goes where its letter would have earned least."""
        board, cells, alphabet = self.board, self.cells, self.index.alphabet[1:]
        values = np.array([0, *(board.points[letter] for letter in alphabet)])
        as_blank = np.array([0, *(board.points[board.tile_set.lower(letter)] for letter in alphabet)])
        is_inside = np.arange(SIZE) < spans.length[:, None]
        covered = np.where(is_inside, spans.start[:, None] + np.arange(SIZE), 0)
        factor = np.where(is_inside, cells.word_factor[covered], 1).prod(axis=1)
        weight = (is_inside * cells.letter_factor[covered] * (factor[:, None] + cells.crossing[covered]))[span]
        bingo = board.bingo_bonus * (spans.needs == board.bingo_tiles)
        scores = (factor * spans.total(cells.points) + spans.total(cells.fixed) + bingo)[span]
        scores += (weight * values[self.codes]).sum(axis=1)
        is_blank, rows = np.zeros(self.codes.shape, bool), np.arange(len(span))
        for meant in blanks.T:
            could_be = (self.codes == meant[:, None]) & (weight > 0) & ~is_blank
            loss = np.where(could_be, weight * (values - as_blank)[meant][:, None], 2**30)
            place = loss.argmin(axis=1)
            is_blank[rows, place] |= meant > 0
            scores -= np.where(meant > 0, loss[rows, place], 0)
        return scores, is_blank

    def turn(self, row: int) -> Turn:
        tile_set, start = self.board.tile_set, self.start[row]
        letters = (self.index.alphabet[code] for code in self.codes[row, : self.length[row]])
        tiles = [tile_set.lower(letter) if self.is_blank[row, at] else letter for at, letter in enumerate(letters)]
        placement = self.board.judge(int(SQUARES[start]), LINES[start // SIZE][1], tiles)
        return play_turn(0, self.board, placement)

    def by_score(self) -> Iterator[Turn]:
        """A single tile is found in both directions, and a letter may be a blank or not. Each is given once."""
        seen, letters = set(), self.board.tile_set.letters
        for turn in map(self.turn, self.order):
            if (spelt := frozenset((square, letters[tile]) for square, tile in turn.new.items())) not in seen:
                seen.add(spelt)
                yield turn

    def bingos(self) -> dict[str, int]:
        """The main word of every play that uses a full rack, with the row of its highest score. The highest first."""
        rows = self.order[self.laid[self.order] == self.board.bingo_tiles]
        _words, firsts = np.unique(self.codes[rows].view(f"S{SIZE}").ravel(), return_index=True)
        return {"".join(self.index.alphabet[code] for code in self.codes[row]): row for row in rows[np.sort(firsts)]}
