"""Finding the squares of a sheet that has only words and scores.

Each reading of the sheet so far is extended by every place that fits the next word, and the cheapest are kept. A
reading pays for whatever is unlikely in it. The first search believes every score. Only if it fails do later ones allow
for unmarked blanks and misadded scores.
"""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from games.analysis import fitting
from games.analysis.paper import PaperError, PaperFault, PaperTurn
from games.rules.board import CENTRE, DOWN, NAMES, Board, Placement, write_start
from games.rules.errors import Fault, RulesError
from games.rules.game import VOWELS
from games.rules.options import Rules
from games.rules.position import Position
from games.rules.tiles import BLANK

UNLISTED_WORD, UNMARKED_BLANK, MISADDED = 1.0, 1.7, 2.0
KEPT = 60  # Readings, for each number of misadded scores.
TOO_UNLIKELY = 3.5  # More than the cheapest reading that has as many misadded scores.
MOST_MISADDED = 3
MOST_TRIES = 400_000  # Places scored in all, which bounds the time that nonsense can take.


class Placed(NamedTuple):
    move: str  # In the referee's notation, with the whole word.
    score: int = 0
    squares: tuple[int, ...] = ()


class BoardLayout(NamedTuple):
    """One reading of a sheet."""

    cost: float
    misadded: int
    moves: tuple[Placed, ...]
    board: Board
    lines: fitting.Lines
    unseen: Counter[str]
    spare_blanks: int  # Those that the sheet marks nowhere, and this reading has not used.


class Search:
    def __init__(self, rules: Rules, turns: Sequence[PaperTurn], is_word: Callable[[str], bool] | None) -> None:
        self.rules, self.turns, self.is_word = rules, turns, is_word
        self.tile_set, self.marks = rules.tile_set, fitting.marks_of(rules.tile_set)
        words = [word for turn in turns for word in turn.words]
        self.patterns = {word: fitting.pattern_for(word, self.marks) for word in words}
        self.costs = {self.tile_set.upper("".join(word)): 0.0 for word in words}
        self.is_symmetric = rules.layout == tuple(map("".join, zip(*rules.layout, strict=True)))
        self.tries = self.reached = 0
        self.lines_with_a_place: set[int] = set()  # Though its score was another.

    def start(self) -> BoardLayout:
        faces, table = self.tile_set.faces, Position(self.rules, 2)
        standing = [turn for turn in self.turns if not turn.is_withdrawn]
        marked = sum(faces[tile] == BLANK for turn in standing for word in turn.words for tile in word)
        spare = table.unseen.get(BLANK, 0) - marked + sum(len(turn.swaps) for turn in standing)
        return BoardLayout(0, 0, (), table.board, fitting.empty_lines(), Counter(table.unseen), spare)

    def cost_of(self, word: str) -> float:
        """Players use other lists and play phonies, so an unlisted word is only unlikely. So is one with no vowel."""
        if word not in self.costs:
            is_sayable = not VOWELS.isdisjoint(word)
            if self.is_word is None:
                self.costs[word] = 0.1 * (len(word) - 1) + UNLISTED_WORD * (not is_sayable)
            else:
                self.costs[word] = 0 if self.is_word(word) else UNLISTED_WORD * (1 + 0.3 * (not is_sayable))
        return self.costs[word]

    def laid(self, layout: BoardLayout, move: str, placement: Placement, cost: float) -> BoardLayout | None:
        """The reading with one more word, unless the bag has no such tiles."""
        board, faces = layout.board, Counter(self.tile_set.faces[tile] for tile in placement.new.values())
        if any(count > layout.unseen[face] for face, count in faces.items()):
            return None
        cells = board.cells.copy()
        for square, tile in placement.new.items():
            cells[square] = tile
        return layout._replace(
            cost=layout.cost + cost,
            moves=(*layout.moves, Placed(move, placement.score, tuple(placement.new))),
            board=board.with_cells(cells),
            lines=fitting.with_tiles(layout.lines, placement.new, self.marks),
            unseen=layout.unseen - faces,
        )

    def cross_words_cost(self, board: Board, placement: Placement) -> float:
        runs = (board.run(first, step, placement).values() for first, step, _score in placement.words[1:])
        return sum(self.cost_of("".join(self.tile_set.letters[tile] for tile in run)) for run in runs)

    def placements(self, layout: BoardLayout, word: Sequence[str]) -> Iterator[tuple[int, int, Placement]]:
        # A game and its mirror image cannot be told apart, so the first word is taken to go across.
        is_mirrored = self.is_symmetric and not layout.board.cells[CENTRE]
        for start, step in fitting.places(self.patterns[tuple(word)], layout.lines):
            if not (is_mirrored and step == DOWN):
                self.tries += 1
                placement = layout.board.judge(start, step, word)
                if len(placement.new) <= self.rules.rack_size:
                    yield start, step, placement

    def with_unmarked_blanks(
        self, layout: BoardLayout, word: Sequence[str], start: int, step: int
    ) -> Iterator[list[str]]:
        free = [at for at, tile in enumerate(word) if not layout.board.cells[start + at * step] and tile.isupper()]
        for count in range(1, min(layout.spare_blanks, 2) + 1):
            for blanks in itertools.combinations(free, count):
                yield [self.tile_set.lower(tile) if at in blanks else tile for at, tile in enumerate(word)]

    def after_word(
        self, layout: BoardLayout, turn: PaperTurn, most_misadded: int, guesses_blanks: bool
    ) -> Iterator[BoardLayout]:
        [word], board = turn.words, layout.board
        for start, step, as_written in self.placements(layout, word):
            options = [(list(word), as_written)]
            if guesses_blanks and turn.score is not None and as_written.score >= turn.score:
                guesses = list(self.with_unmarked_blanks(layout, word, start, step))
                self.tries += len(guesses)
                options += [(tiles, board.judge(start, step, tiles)) for tiles in guesses]
            for tiles, placement in options:
                guessed = sum(tile != written for tile, written in zip(tiles, word, strict=True))
                slip = 0 if turn.score is None else abs(placement.score - turn.score)
                if slip and (guessed or layout.misadded >= most_misadded):
                    self.lines_with_a_place.add(turn.line)
                    continue
                # A blank is marked in the turn that lays it, so one that is only played through is suspect.
                suspect = sum(
                    tile.islower() and start + at * step not in placement.new for at, tile in enumerate(tiles)
                )
                cost = suspect + self.cross_words_cost(board, placement) + UNMARKED_BLANK * guessed + slip_cost(slip)
                move = f"{write_start(start, step)} {self.tile_set.write(tiles)}"
                if after := self.laid(layout, move, placement, cost):
                    yield after._replace(
                        misadded=after.misadded + bool(slip), spare_blanks=after.spare_blanks - guessed
                    )

    def after_swap(self, layout: BoardLayout, letter: str) -> Iterator[BoardLayout]:
        for square, tile in enumerate(layout.board.cells):
            if tile == self.tile_set.lower(letter) and layout.unseen[letter]:
                board = layout.board.with_cells(layout.board.cells.copy())
                board.cells[square] = letter
                unseen = layout.unseen - Counter([letter]) + Counter(BLANK)
                yield layout._replace(board=board, unseen=unseen, moves=(*layout.moves, Placed(NAMES[square])))

    def after_several(self, before: BoardLayout, turn: PaperTurn, most_misadded: int) -> Iterator[BoardLayout]:
        """Only the sum of an Erudit turn's words is written, so each is tried everywhere until the last."""
        count, layouts = len(before.moves), [before]
        for letter in turn.swaps:
            layouts = [after for layout in layouts for after in self.after_swap(layout, letter)]
        for word in turn.words:
            alone = PaperTurn(turn.line, (word,))
            layouts = sorted(layouts, key=lambda layout: layout.cost)[:KEPT]
            layouts = [after for layout in layouts for after in self.after_word(layout, alone, 0, False)]
        for layout in layouts:
            swaps, plays = layout.moves[count : count + len(turn.swaps)], layout.moves[count + len(turn.swaps) :]
            squares = tuple(square for play in plays for square in play.squares)
            is_bingo = len(plays) > 1 and len(squares) == self.rules.rack_size
            score = sum(play.score for play in plays) + self.rules.bingo_bonus * is_bingo
            slip = 0 if turn.score is None else abs(score - turn.score)
            if len(squares) <= self.rules.rack_size and (not slip or layout.misadded < most_misadded):
                move = "+".join(part.move.replace(" ", ":") for part in (*plays, *swaps)).replace(":", " ", 1)
                moves = (*before.moves, Placed(move, score, squares))
                yield layout._replace(
                    moves=moves, cost=layout.cost + slip_cost(slip), misadded=layout.misadded + bool(slip)
                )

    def after_turn(
        self, layout: BoardLayout, turn: PaperTurn, most_misadded: int, guesses_blanks: bool
    ) -> list[BoardLayout]:
        if turn.other:
            return [layout._replace(moves=(*layout.moves, Placed(turn.other)))]
        if len(turn.words) > 1 or turn.swaps:
            found = list(self.after_several(layout, turn, most_misadded))
        else:
            found = list(self.after_word(layout, turn, most_misadded, guesses_blanks))
        if turn.is_withdrawn and found:  # It left the board, so nothing later can tell where it lay.
            return [layout._replace(moves=min(found, key=lambda after: after.cost).moves)]
        return found

    def run(self, most_misadded: int, guesses_blanks: bool) -> list[BoardLayout]:
        layouts = [self.start()]
        for number, turn in enumerate(self.turns):
            found = []
            self.reached = max(self.reached, number)
            for layout in layouts:
                if self.tries > MOST_TRIES:
                    return []
                found += self.after_turn(layout, turn, most_misadded, guesses_blanks)
            chosen = [layout for layout in found if layout.moves[-1].move == turn.chosen]
            if not (layouts := likeliest(chosen or found)):
                break
        return layouts


def slip_cost(slip: int) -> float:
    """A score is more often out by a little, or by a carried ten, than by a lot."""
    return MISADDED + 0.25 * math.log2(2 if slip == 10 else slip) if slip else 0


def likeliest(layouts: list[BoardLayout]) -> list[BoardLayout]:
    """Of two as cheap, the one with the older slip stays, because more turns have fitted it since."""
    kept: list[BoardLayout] = []
    for misadded in sorted({layout.misadded for layout in layouts}, reverse=True):
        alike = sorted((layout for layout in layouts if layout.misadded == misadded), key=lambda layout: layout.cost)
        kept += [layout for layout in alike[:KEPT] if layout.cost <= alike[0].cost + TOO_UNLIKELY]
    return kept


def place(rules: Rules, turns: Sequence[PaperTurn], is_word: Callable[[str], bool] | None = None) -> list[BoardLayout]:
    """The readings of a sheet, the likeliest first. Raise PaperError at the first turn that none of them gets past."""
    for turn in turns:
        if len(turn.words) > 1 and not rules.several_words:
            raise PaperError(turn.line, RulesError(Fault.ONE_WORD_A_TURN))
        if turn.swaps and not rules.swaps_blanks:
            raise PaperError(turn.line, RulesError(Fault.NO_SWAPS))
    search = Search(rules, turns, is_word)
    found = search.run(0, guesses_blanks=False)
    for most_misadded in range(1, MOST_MISADDED + 1):
        found = found or search.run(most_misadded, guesses_blanks=True)
    if not found:
        stuck = turns[search.reached]
        fault = PaperFault.NO_SCORE_FITS if stuck.line in search.lines_with_a_place else PaperFault.NO_PLACE
        raise PaperError(stuck.line, fault, word=" + ".join(map("".join, stuck.words)), score=stuck.score)
    return sorted(found, key=lambda layout: layout.cost)
