"""The search's readings as moves, in the referee's notation."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from games.analysis.blanks import Choice
from games.analysis.paper import PaperError, PaperFault, PaperTurn
from games.analysis.readings import SheetReading, TurnPart
from games.analysis.spelling import Speller
from games.rules.board import NAMES

MOST_BOARDS, MOST_LAYOUTS = 40, 120
FORCED_IN = 4.0  # The cost of a play's cross-words.


class Placed(NamedTuple):
    move: str  # With the whole word.
    score: int = 0
    squares: tuple[int, ...] = ()
    slip: int = 0  # How far the written score is above the true one, apart from any bonus or leftovers that it holds.
    respelt: tuple[tuple[str, ...], ...] = ()  # The turn's words, if they are probably not as they were typed.
    blanks: tuple[int, ...] = ()
    letters: tuple[str, ...] = ()  # Those that it lays on its `squares`.

    @property
    def laid(self) -> frozenset[tuple[int, str]]:
        return frozenset(zip(self.squares, self.letters, strict=True))


class BoardLayout(NamedTuple):
    """One reading of a sheet."""

    cost: float
    moves: tuple[Placed, ...]  # One for each turn, as far as the first that could not be placed.
    error: PaperError | None = None  # About that turn.


def tiles_of(part: TurnPart, blanks: Choice, speller: Speller) -> tuple[str, ...]:
    assert part.fit
    tiles = zip(part.fit.squares, map(speller.tiles.__getitem__, part.fit.word), strict=True)
    return tuple(speller.tile_set.lower(tile) if square in blanks else tile for square, tile in tiles)


def placed(parts: Sequence[TurnPart], choice: Choice, speller: Speller) -> Placed:
    plays = [(part, part.fit) for part in parts if part.fit]
    squares = tuple(square for _part, fit in plays for square in fit.new)
    moves: list[str] = []
    blanks: list[int] = []
    for part, fit in plays:
        on_board = choice if part.lifted_blanks is None else part.lifted_blanks
        own = tuple(square for square in fit.new if square in on_board)
        moves.append(f"{fit.where}:{speller.tile_set.write(tiles_of(part, own, speller))}")
        blanks += own
    moves += [NAMES[part.swapped] for part in parts if part.swapped]
    is_respelt = any(part.is_respelt for part in parts)
    return Placed(
        "+".join(moves).replace(":", " ", 1),
        sum(part.score for part in parts),
        squares,
        parts[-1].slip,
        tuple(tiles_of(part, (), speller) for part, _fit in plays) if is_respelt else (),
        tuple(blanks),
        tuple(speller.tiles[letter] for _part, fit in plays for letter in fit.new.values()),
    )


def first_suspect(reading: SheetReading, turns: Sequence[PaperTurn], speller: Speller) -> int | None:
    """Where a reading with a gap went wrong. A wrong word can often be forced in, so that a later one fails."""
    if reading.gap is None:
        return None
    # Cross-words are judged well only by a list, and they matter only if the word that failed is itself beyond doubt.
    is_listed = speller.is_word and not any(
        speller.cost_of(speller.letters_of(word)) for word in turns[reading.gap].words
    )
    forced = (
        part.turn for part in reading.parts if part.slip or (is_listed and part.fit and part.fit.cost >= FORCED_IN)
    )
    doubted = (number for number in forced if not (turns[number].is_confirmed or turns[number].is_withdrawn))
    return min(next(doubted, reading.gap), reading.gap)


def why_not_placed(turn: PaperTurn, reading: SheetReading, speller: Speller) -> PaperError:
    if turn.swaps:
        letters = {reading.grid.text[square] for choice in reading.choices for square in choice}
        if missing := [letter for letter in turn.swaps if speller.characters.get(letter) not in letters]:
            return PaperError(turn.line, PaperFault.NO_BLANK_TO_TAKE, word=missing[0])
    fault = PaperFault.NO_PLACE if turn.score is None or turn.is_confirmed else PaperFault.NO_SCORE_FITS
    return PaperError(turn.line, fault, word=turn.text, score=turn.score)


def layouts_of(readings: Sequence[SheetReading], turns: Sequence[PaperTurn], speller: Speller) -> list[BoardLayout]:
    """Every board with one choice of its blanks comes before any board with another."""
    known: dict[tuple[tuple[TurnPart, ...], Choice], Placed] = {}

    def layout(reading: SheetReading, choice: Choice) -> BoardLayout:
        by_turn = {number: tuple(parts) for number, parts in itertools.groupby(reading.parts, lambda part: part.turn)}
        moves: list[Placed] = []
        wrong_turn = first_suspect(reading, turns, speller)
        for number, turn in enumerate(turns):
            if number == wrong_turn:
                return BoardLayout(reading.cost, tuple(moves), why_not_placed(turn, reading, speller))
            if turn.other:
                moves.append(Placed(turn.other))
                continue
            parts = by_turn[number]
            if (parts, choice) not in known:
                known[parts, choice] = placed(parts, choice, speller)
            moves.append(known[parts, choice])
        return BoardLayout(reading.cost, tuple(moves))

    firsts = ((reading, reading.choices[0]) for reading in readings[:MOST_BOARDS])
    others = ((reading, choice) for reading in readings[:MOST_BOARDS] for choice in reading.choices[1:])
    distinct: dict[tuple[Placed, ...], BoardLayout] = {}
    for reading, choice in itertools.islice(itertools.chain(firsts, others), MOST_LAYOUTS):
        found = layout(reading, choice)
        distinct.setdefault(found.moves, found)
    return list(distinct.values())
