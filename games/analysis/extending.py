"""Extending the readings of a paper sheet by one word."""

import heapq
from collections import Counter
from collections.abc import Callable, Container, Iterator, Sequence
from typing import NamedTuple

from games.analysis import blanks
from games.analysis import readings as costs
from games.analysis.blanks import BlankOutcome, Choices
from games.analysis.fitting import ODD, Fit, Scoring, cell_of, members
from games.analysis.paper import PaperTurn
from games.analysis.readings import SheetReading, TurnPart
from games.analysis.spelling import Spelling
from games.rules.board import read_start, write_start
from games.rules.errors import RulesError
from games.rules.tiles import BLANK, STAR

ANY_LOSS = range(1000)
MARGIN_OVER_A_WRONG_WORD = 3.0
TRIED_WITH_PHONIES = 4
MANY_TILES = 5  # A misadded play of fewer tiles is not also taken to hold an unmarked blank.
# Work is counted in places looked at. These are what the dearer steps cost beside that.
WORK_OF_A_BOARD, WORK_OF_A_LETTER, WORK_OF_A_FIT = 20, 6, 7
WORK_OF_AN_OUTCOME, WORK_OF_A_READING = 16, 14


class WordAttempt(NamedTuple):
    """A reading, and a way to take the next word. `least` is the least that a reading made from them can cost."""

    least: float
    reading: SheetReading
    spelling: Spelling
    is_misadded: bool = False
    has_odd_cross_word: bool = False


class WordSearch:
    """The places of one word of a turn, on the boards of many readings."""

    def __init__(
        self,
        scoring: Scoring,
        turn: PaperTurn,
        number: int,
        position: int,
        slip_cost: Callable[[int], float],
        sheet_marks_blanks: bool,
    ) -> None:
        """`number` is the turn's place in the sheet, and `position` is the word's place in the turn."""
        self.scoring, self.rules, self.speller = scoring, scoring.rules, scoring.speller
        self.turn, self.number, self.slip_cost = turn, number, slip_cost
        self.written = self.speller.as_written(turn.words[position])
        self.is_first = position == 0
        self.is_scored = position == len(turn.words) - 1 and turn.score is not None  # Only a turn's sum is written.
        self.guess_cost = costs.OTHER_BLANKS_ARE_MARKED * sheet_marks_blanks
        self.chosen, self.rack = self.chosen_play(position), self.known_rack()
        self.fits: dict[str, dict[tuple[int, tuple[str, ...]], Fit | None]] = {}
        self.odd_cells: dict[str, dict[str, int]] = {}  # By board and letter.
        self.known_outcomes: dict[tuple[object, ...], list[BlankOutcome]] = {}
        self.found: list[SheetReading] = []  # Their new word is not on their grids yet.
        self.window = self.limit = self.cheapest = 0.0
        self.work = 0

    def chosen_play(self, position: int) -> tuple[str, Spelling] | None:
        try:
            where, word = self.turn.chosen.replace(" ", ":").split("+")[position].split(":")
            spelling = self.speller.as_written(self.rules.tile_set.read_word(word))
            return (write_start(*read_start(where)), spelling) if spelling.letters == self.written.letters else None
        except (RulesError, LookupError, ValueError):
            return None

    def known_rack(self) -> tuple[Counter[str], int] | None:
        """Its letters, and its number of blanks. The referee reports one that cannot be read."""
        tile_set = self.rules.tile_set
        tiles = tile_set.split(tile_set.upper(tile_set.fold(self.turn.rack.replace(STAR, BLANK))))
        letters = Counter(self.speller.characters[tile] for tile in tiles if tile in self.speller.characters)
        return (letters, tiles.count(BLANK) + len(self.turn.swaps)) if tiles else None

    def attempts(self, readings: Sequence[SheetReading], window: float) -> Iterator[WordAttempt]:
        """The likeliest first, so that what is left untried matters least. `readings` begin with the cheapest.

        None is given that must cost `window` more than a reading that has been found.
        """
        self.window, self.cheapest = window, readings[0].cost
        self.limit = self.cheapest + costs.WRONG_WORD * (1 + self.turn.is_confirmed) + MARGIN_OVER_A_WRONG_WORD
        yield WordAttempt(self.cheapest, readings[0], self.written)  # It usually fits, which rules out most slips.
        whole = [reading for reading in readings if not reading.has_gap]
        likeliest = readings if self.turn.is_confirmed or self.turn.is_withdrawn else readings[:TRIED_WITH_PHONIES]
        queues = [
            self.affordable(readings[1:], self.written, 0),
            self.affordable(likeliest, self.written, ODD, has_odd_cross_word=True),
        ]
        if self.is_scored:
            least = min(self.slip_cost(slip) for slip in (-1, 1, 5, 10))
            queues.append(self.affordable(whole, self.written, least, is_misadded=True))
        if whole and not self.turn.is_confirmed and not self.turn.is_withdrawn:
            respellings = self.speller.respellings(self.written, self.limit - whole[0].cost)
            queues += [self.affordable(whole, spelling, spelling.cost) for spelling in respellings]
        yield from heapq.merge(*queues, key=lambda attempt: attempt.least)

    def affordable(
        self, readings: Sequence[SheetReading], spelling: Spelling, cost: float, **how: bool
    ) -> Iterator[WordAttempt]:
        for reading in readings:
            if reading.cost + cost > self.limit:
                return
            yield WordAttempt(reading.cost + cost, reading, spelling, **how)

    def add(self, reading: SheetReading) -> None:
        self.work += WORK_OF_A_READING
        self.found.append(reading)
        self.limit = min(self.limit, reading.cost + self.window)

    def starts(self, attempt: WordAttempt) -> int:
        grid, word = attempt.reading.grid, attempt.spelling.letters
        if self.turn.start:
            return 0 if attempt.has_odd_cross_word else grid.starts(word, {}) & 1 << cell_of(*self.turn.start)
        odd_cells = self.odd_cells.setdefault(grid.text, {})
        for letter in set(word) - odd_cells.keys():
            self.work += WORK_OF_A_LETTER
            odd_cells[letter] = self.scoring.odd_cells(grid, letter)
        plain = grid.starts(word, odd_cells)
        return grid.starts(word, {}) & ~plain if attempt.has_odd_cross_word else plain

    def places(self, attempt: WordAttempt) -> Iterator[Fit]:
        word, meets = attempt.spelling.letters, attempt.reading.grid.meets
        fits, most_cost = self.fits.setdefault(word, {}), self.limit - self.cheapest - attempt.spelling.cost
        self.work += WORK_OF_A_BOARD
        for start in members(self.starts(attempt)):
            self.work += 1
            key = start, meets[start : start + len(word)]
            if key not in fits:
                self.work += WORK_OF_A_FIT
                fits[key] = self.scoring.fit(word, *key, most_cost)
            if fit := fits[key]:
                yield fit

    def make(self, attempt: WordAttempt) -> None:
        reading, spelling = attempt.reading, attempt.spelling
        earlier = [] if self.is_first else reading.parts_of(self.number)
        room = self.rules.rack_size - sum(part.fit.laid for part in earlier if part.fit)
        wanted = (self.turn.score or 0) - sum(part.score for part in earlier)
        least = reading.cost if attempt.has_odd_cross_word else attempt.least
        is_exact = self.is_scored and not attempt.is_misadded
        for fit in self.places(attempt):
            if least + fit.cost > self.limit or fit.laid > room:
                continue
            full_score = fit.score + self.rules.bingo_bonus * (fit.laid == room)
            exact_losses = (full_score - wanted, full_score - wanted + self.turn.bonus)
            if is_exact and exact_losses[1] < 0:
                continue  # Blanks can only lower it.
            for outcome in self.outcomes(reading, spelling, fit, exact_losses if is_exact else ANY_LOSS):
                if not (attempt.is_misadded and outcome.loss in exact_losses):
                    score = full_score - outcome.loss
                    slip = wanted - score if self.is_scored else 0
                    self.extend(attempt, outcome, TurnPart(self.number, fit, score, spelling.is_respelt, slip))

    def outcomes(
        self, reading: SheetReading, spelling: Spelling, fit: Fit, losses: Container[int]
    ) -> list[BlankOutcome]:
        key = fit, reading.choices, reading.swapped, losses
        if key not in self.known_outcomes:
            marked = tuple(square for at in spelling.marked if (square := fit.squares[at]) in fit.new)
            spare = self.rules.tile_set.counts.get(BLANK, 0) - reading.blanks_laid - len(marked)
            most = min(spare, self.most_guessed(fit, is_exact=losses is not ANY_LOSS))
            self.known_outcomes[key] = list(
                blanks.outcomes(fit, reading.choices, marked, reading.swapped, most, losses)
            )
            self.work += WORK_OF_AN_OUTCOME + len(reading.choices)
        return self.known_outcomes[key]

    def most_guessed(self, fit: Fit, *, is_exact: bool) -> int:
        """Without a score to match, every guess makes a reading, so fewer are made."""
        if is_exact or fit.laid == self.rules.rack_size:
            return 2
        return int(fit.laid >= MANY_TILES or not self.is_scored or self.slip_cost(1) < costs.MISADDED)

    def extend(self, attempt: WordAttempt, outcome: BlankOutcome, part: TurnPart) -> None:
        reading, spelling, fit = attempt.reading, attempt.spelling, part.fit
        assert fit
        self.work += 3
        cost = reading.cost + spelling.cost + fit.cost + outcome.guessed * self.blank_cost(fit)
        if attempt.is_misadded:
            cost += self.slip_cost(part.slip)
        elif part.slip:
            cost, part = cost + costs.BONUS_IN_THE_SCORE, part._replace(slip=0)
        if cost > self.limit:
            return
        cost += costs.MARK_ON_AN_OLD_TILE * sum(fit.squares[at] not in fit.new for at in spelling.marked)
        choices = outcome.choices
        if self.rack:
            held = blanks.from_rack(choices, fit, *self.rack)
            cost, choices = (cost, held) if held else (cost + costs.NOT_ON_THE_RACK, choices)
        if self.chosen:
            agreeing = self.as_chosen(choices, fit, *self.chosen)
            is_denied = outcome.guessed and self.turn.is_confirmed and self.chosen[1].marked == self.written.marked
            against = costs.BLANK_DENIED if is_denied else costs.NOT_AS_CHOSEN
            cost, choices = (cost, agreeing) if agreeing else (cost + against, choices)
        slips = reading.slips + (attempt.is_misadded or spelling.is_respelt)
        self.add(reading._replace(cost=cost, slips=slips, parts=(*reading.parts, part), choices=choices))

    def blank_cost(self, fit: Fit) -> float:
        cost = costs.BLANK_IN_A_BINGO if fit.laid == self.rules.rack_size else costs.BLANK_IN_A_SHORT_PLAY
        return cost + self.guess_cost + costs.BLANK_COSTS_NOTHING * self.rules.blank_scores_letter

    @staticmethod
    def as_chosen(choices: Choices, fit: Fit, where: str, spelling: Spelling) -> Choices:
        if fit.where != where:
            return ()
        marked = {square for at, square in enumerate(fit.squares) if at in spelling.marked} & fit.new.keys()
        return tuple(choice for choice in choices if fit.new.keys() & choice == marked)
