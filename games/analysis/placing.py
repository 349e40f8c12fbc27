"""Finding the squares of a sheet that has only words and scores.

Each reading of the sheet so far is extended by every place that fits the next word, and the cheapest are kept. A
reading pays for whatever is unlikely in it: an unlisted cross-word, an unmarked blank, a misspelt word, a misadded
score, or a word that it has to leave out. The first pass keeps only readings close to the cheapest, which is all that
a good sheet needs. If some turn was dear, a second pass keeps unlikely slips too, as far as that turn. Each word gets a
share of a fixed amount of work, so no sheet is slow, whatever is wrong with it.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from games.analysis import blanks
from games.analysis import readings as costs
from games.analysis.extending import WordSearch
from games.analysis.finishing import EndFacts, Ending
from games.analysis.fitting import LetterGrid, Scoring
from games.analysis.layouts import BoardLayout, layouts_of
from games.analysis.paper import PaperTurn
from games.analysis.readings import SheetReading, TurnPart
from games.analysis.spelling import Speller
from games.rules.game import CHALLENGE_POINTS
from games.rules.options import Rules


class Allowance(NamedTuple):
    """The work that a search may do. It is counted in places looked at, so any computer gives the same answer."""

    first_pass: int
    both_passes: int  # With 0, there is no second pass.


WHOLE_ALLOWANCE = Allowance(125_000, 255_000)
LEAST_WORK = 0.64  # Of the first pass's allowance. A pass whose first turns took more than their share still has it.
WORK_OF_LAYING, WORK_OF_JUDGING = 55, 5
# A reading that costs this much more than the cheapest is dropped.
NARROW, WIDE = 5.5, 13.5
WORK_OF_A_WIDE_TURN = 3  # In shares of the work, of which a narrow turn has one.
# A turn that costs this much may be paying for a slip in an earlier one, or probably is.
SURPRISING, ALARMING = 3.5, 7.0
# How many readings are kept of those with the fewest slips, with one more, and so on. Each number has its own room,
# because a misspelling may show only many turns later, and its reading has to last until then.
KEPT = (48, 32, 10)
KEPT_WITH_A_GAP = 4
WIDER_WHILE_UNSCORED = 4  # Near the end, and within a turn of several words, the written score rules out little.


class Search:
    def __init__(
        self,
        rules: Rules,
        turns: Sequence[PaperTurn],
        is_word: Callable[[str], bool] | None,
        ending: Ending,
        pause: Callable[[], None],
        least_work: float,
    ) -> None:
        self.rules, self.turns, self.ending, self.pause = rules, turns, ending, pause
        self.speller = Speller(rules.tile_set, is_word)
        self.scoring = Scoring(rules, self.speller)
        self.supply = {character: rules.tile_set.counts[tile] for character, tile in self.speller.tiles.items()}
        words = [word for turn in turns for word in turn.words]
        self.marks_blanks = any(self.speller.as_written(word).marked for word in words)
        self.work, self.least_work = 0, least_work
        self.window, self.share = NARROW, 0.0  # For the present turn, and for each of its words.
        self.turn_costs: dict[int, float] = {}  # What each turn added to the cost of the cheapest reading.

    def run(self, most_work: int, wide_until: int = -1) -> list[SheetReading]:
        """Go through the sheet once. As far as the turn `wide_until`, unlikely slips are tried too."""
        shares = [
            len(turn.words) * (WORK_OF_A_WIDE_TURN if number <= wide_until else 1)
            for number, turn in enumerate(self.turns)
        ]
        is_symmetric = self.rules.layout == tuple(map("".join, zip(*self.rules.layout, strict=True)))
        is_first_word_placed = next((turn.start for turn in self.turns if turn.words and not turn.is_withdrawn), None)
        readings = [SheetReading(LetterGrid.empty(is_symmetric=is_symmetric and not is_first_word_placed))]
        for number, turn in enumerate(self.turns):
            if turn.words:
                left = (most_work - self.work) * shares[number] / sum(shares[number:])
                self.share = max(left, self.least_work / len(shares)) / len(turn.words)
                self.window, cheapest = WIDE if number <= wide_until else NARROW, readings[0].cost
                readings = self.after_turn(readings, number, turn)
                self.turn_costs[number] = readings[0].cost - cheapest
                gaps = {reading.gap for reading in readings}
                if None not in gaps and (len(gaps) == 1 or self.work > most_work):
                    break  # Nothing after a wrong word is shown.
        return readings

    def troubled_turn(self) -> int | None:
        """The first that alarmed the last pass, or else the last that surprised it."""
        alarming = [number for number, cost in self.turn_costs.items() if cost >= ALARMING]
        surprising = [number for number, cost in self.turn_costs.items() if cost >= SURPRISING]
        return min(alarming) if alarming else max(surprising, default=None)

    def after_turn(self, before: list[SheetReading], number: int, turn: PaperTurn) -> list[SheetReading]:
        readings = before
        for letter in turn.swaps:
            readings = [after for reading in readings for after in self.after_swap(reading, number, letter)]
        for position in range(len(turn.words)):
            readings = readings and self.after_word(readings, number, position)
        if turn.is_withdrawn:
            readings = list(lifted(before, readings))
        readings += [self.without_turn(reading, number) for reading in before[:KEPT_WITH_A_GAP]]
        readings.sort(key=lambda reading: reading.cost)
        return [reading for reading in readings if reading.cost <= readings[0].cost + self.window]

    def after_swap(self, reading: SheetReading, number: int, letter: str) -> Iterator[SheetReading]:
        character = self.speller.characters.get(letter)
        for square in sorted({square for choice in reading.choices for square in choice} - {*reading.swapped}):
            if reading.grid.text[square] == character:
                swapped = (*reading.swapped, square)
                choices = tuple(choice for choice in reading.choices if square in choice)
                if choices := blanks.within_supply(choices, reading.grid, character, self.supply, swapped):
                    parts = (*reading.parts, TurnPart(number, swapped=square))
                    yield reading._replace(parts=parts, choices=choices, swapped=swapped)

    def after_word(self, readings: list[SheetReading], number: int, position: int) -> list[SheetReading]:
        turn = self.turns[number]
        search = WordSearch(self.scoring, turn, number, position, partial(self.slip_cost, number), self.marks_blanks)
        for attempt in search.attempts(readings, self.window):
            self.pause()
            search.make(attempt)
            if search.work + WORK_OF_LAYING * min(len(search.found), sum(KEPT)) > self.share:
                break
        is_wide = not search.is_scored or number in self.ending.last_turns
        found = cheapest_on_each_board(search.found) if turn.is_withdrawn else search.found
        kept = self.likeliest(found, WIDER_WHILE_UNSCORED if is_wide else 1)
        self.work += search.work + WORK_OF_JUDGING * self.speller.words_judged
        self.speller.words_judged = 0
        return kept

    def likeliest(self, found: list[SheetReading], width: int) -> list[SheetReading]:
        """The readings to keep, with their new word laid. Laying is dear, so it waits until now."""
        found.sort(key=lambda reading: reading.cost)
        counts = sorted({reading.slips for reading in found if not reading.has_gap})
        room = Counter({slips: most * width for slips, most in zip(counts, KEPT, strict=False)} | {-1: KEPT_WITH_A_GAP})
        kept: list[SheetReading] = []
        for reading in found:
            kind = -1 if reading.has_gap else reading.slips
            if kept and reading.cost > kept[0].cost + self.window:
                break
            if room[kind] and (laid := self.laid(reading)):
                room[kind] -= 1
                kept.append(laid)
        return kept

    def laid(self, reading: SheetReading) -> SheetReading | None:
        self.pause()
        self.work += WORK_OF_LAYING
        fit = reading.parts[-1].fit
        assert fit
        grid = reading.grid.with_letters(fit.new)
        choices = blanks.within_supply(reading.choices, grid, fit.new.values(), self.supply, reading.swapped)
        return reading._replace(grid=grid, choices=choices) if choices else None

    def slip_cost(self, number: int, slip: int) -> float:
        if self.ending.may_explain(number, slip):
            return costs.LEFTOVERS_IN_THE_SCORE  # `Ending` charges the rest, once it knows the tiles left.
        if could_be_a_bonus(self.rules, self.turns[number], slip):
            return costs.UNMENTIONED_BONUS
        return costs.misadding_cost(slip)

    def without_turn(self, reading: SheetReading, number: int) -> SheetReading:
        turn = self.turns[number]
        if reading.has_gap:
            cost = costs.BUILT_ON_A_WRONG_WORD
        elif turn.is_confirmed:
            cost = 2 * costs.WRONG_WORD
        else:
            oddest = max(self.speller.cost_of(self.speller.letters_of(word)) for word in turn.words)
            cost = costs.WRONG_WORD - min(oddest / 2, costs.MOST_FOR_ODDNESS)
        gap = reading.gap if reading.has_gap else number
        return reading._replace(cost=reading.cost + cost, parts=(*reading.parts, TurnPart(number)), gap=gap)


def could_be_a_bonus(rules: Rules, turn: PaperTurn, slip: int) -> bool:
    """Whether a score may include the points for a challenge that the sheet does not mention."""
    worth = 0 if rules.challenger_pays else CHALLENGE_POINTS.get(rules.challenge, 0)
    if not worth or turn.words_upheld or turn.is_withdrawn:
        return False
    return slip in ((worth, 2 * worth) if rules.challenge_per_word else (worth,))


def cheapest_on_each_board(found: Iterable[SheetReading]) -> list[SheetReading]:
    dearest_first = sorted(found, key=lambda reading: -reading.cost)
    return list({reading.parts[:-1]: reading for reading in dearest_first}.values())


def lifted(before: Iterable[SheetReading], played: Sequence[SheetReading]) -> Iterator[SheetReading]:
    """A play that was challenged off left the board. Nothing later can tell where it lay, so it gets one place."""
    for reading in before:
        for after in played:
            if after.parts[: len(reading.parts)] == reading.parts:
                laid = after.parts[len(reading.parts) :]
                parts = (part._replace(slip=0, lifted_blanks=after.choices[0]) for part in laid)
                yield reading._replace(parts=(*reading.parts, *parts))
                break


def place(
    rules: Rules,
    turns: Sequence[PaperTurn],
    is_word: Callable[[str], bool] | None = None,
    *,
    facts: EndFacts | None = None,
    pause: Callable[[], None] = lambda: None,
    allowance: Allowance = WHOLE_ALLOWANCE,
) -> list[BoardLayout]:
    """The readings of a sheet, the likeliest first. There is always one, though it may stop at a wrong word.

    `pause` is called often, and may raise.
    """
    ending = Ending(rules, turns, facts or EndFacts())
    search = Search(rules, turns, is_word, ending, pause, LEAST_WORK * allowance.first_pass)
    readings = search.run(allowance.first_pass)
    if allowance.both_passes and (troubled := search.troubled_turn()) is not None:
        readings += search.run(allowance.both_passes, wide_until=troubled + 1)
    finished: list[SheetReading] = []
    for reading in readings:
        pause()
        finished += ending.finished(reading, search.speller, search.slip_cost)
    return layouts_of(sorted(finished, key=lambda reading: reading.cost), turns, search.speller)
