"""One way to read a paper sheet so far, and what each unlikely thing in it costs.

A cost is roughly the negative natural logarithm of a chance. The figures were tuned with benchmarks/paper.py.
"""

import math
from typing import NamedTuple

from games.analysis.blanks import NO_BLANKS, Choice, Choices
from games.analysis.fitting import Fit, LetterGrid

BLANK_IN_A_BINGO, BLANK_IN_A_SHORT_PLAY = 0.8, 2.8  # For each that is not marked.
OTHER_BLANKS_ARE_MARKED = 1.5
BLANK_COSTS_NOTHING = 2.0  # Only the number of such letters in the set can then show that it is a blank.
BLANK_NEVER_PLAYED = 2.5
MARK_ON_AN_OLD_TILE = 1.5  # A blank is marked in the turn that lays it, so one that is only played through is suspect.
MISADDED = 6.5
USUAL_SLIPS = {10: 2, 50: 4}  # Each is as likely as a slip of this many points.
BONUS_IN_THE_SCORE, UNMENTIONED_BONUS, LEFTOVERS_IN_THE_SCORE = 0.5, 4.5, 2.0
LEFTOVERS_NEVER_COUNTED = 4.0
NOT_AS_CHOSEN, NOT_ON_THE_RACK, NOT_AS_LEFT, TOO_MANY_TILES = 3.5, 3.5, 3.5, 6.0
BLANK_DENIED = 12.0  # The player says that the word had no unmarked blank, which outweighs any usual misadding.
WRONG_WORD, MOST_FOR_ODDNESS = 13.0, 4.0  # A word that looks odd is likelier to be wrong.
BUILT_ON_A_WRONG_WORD = 5.0  # A later word that has no place, perhaps because it needs the wrong word's tiles.


class TurnPart(NamedTuple):
    """A word that was laid, or a blank that was taken. A turn that could not be placed has a part with neither."""

    turn: int  # Its place among the sheet's turns.
    fit: Fit | None = None
    score: int = 0
    is_respelt: bool = False
    slip: int = 0  # How far the written score is above the true one. A turn's last part has it.
    swapped: int = 0  # The square of the blank.
    lifted_blanks: Choice | None = None  # Those of a play that was challenged off. A later blank may take its square.


class SheetReading(NamedTuple):
    grid: LetterGrid
    cost: float = 0
    slips: int = 0  # Misspelt words and misadded scores.
    parts: tuple[TurnPart, ...] = ()
    choices: Choices = NO_BLANKS
    swapped: Choice = ()
    gap: int | None = None  # The first turn that it left out. It can then show only which word is wrong.

    @property
    def has_gap(self) -> bool:
        return self.gap is not None

    def parts_of(self, turn: int) -> list[TurnPart]:
        return [part for part in self.parts if part.turn == turn]

    @property
    def blanks_laid(self) -> int:
        return len(self.choices[0]) - len(self.swapped)


def misadding_cost(slip: int) -> float:
    """A score is more often out by a little, by a carried ten or by a bingo's bonus than by anything else."""
    return MISADDED + 0.9 * math.log2(USUAL_SLIPS.get(abs(slip), abs(slip)))
