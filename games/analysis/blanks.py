"""Which tiles are blanks, decided as late as possible.

A score often shows that a word holds a blank without showing which tile it is. A reading of the sheet then keeps every
choice that fits, and later words that cross those tiles rule some of them out. A choice is the squares of all the
blanks laid so far, and one reading's choices all have the same number of them. Under Erudit a blank can be
`swapped` for its letter, and its square then scores as that letter.
"""

import itertools
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from typing import NamedTuple

from games.analysis.fitting import Fit, LetterGrid

Choice = tuple[int, ...]
Choices = tuple[Choice, ...]
NO_BLANKS: Choices = ((),)
MOST_CHOICES = 64  # Two blanks in two bingos make 49.


class BlankOutcome(NamedTuple):
    """The choices under which a play loses the same number of points to blanks."""

    loss: int
    guessed: int  # How many of its new tiles are taken for blanks, though the sheet does not mark them.
    choices: Choices


def outcomes(
    fit: Fit, choices: Choices, marked: Choice, swapped: Choice, most_guessed: int, wanted: Container[int]
) -> Iterator[BlankOutcome]:
    """Those whose loss is `wanted`. `marked` are the new tiles that the sheet calls blanks."""
    losses, unmarked = fit.losses, [square for square in fit.new if square not in marked]
    by_old_loss: dict[int, list[Choice]] = {}
    for choice in choices:
        loss = sum([losses.get(square, 0) for square in choice + marked if square not in swapped])
        by_old_loss.setdefault(loss, []).append(choice + marked)
    for count in range(most_guessed + 1):
        by_loss: dict[int, list[Choice]] = {}
        for guess in itertools.combinations(unmarked, count):
            new_loss = sum(map(losses.__getitem__, guess))
            for old_loss, alike in by_old_loss.items():
                if old_loss + new_loss in wanted:
                    by_loss.setdefault(old_loss + new_loss, []).extend([choice + guess for choice in alike])
        for loss, alike in by_loss.items():
            yield BlankOutcome(loss, count, tuple(alike[:MOST_CHOICES]))


def within_supply(
    choices: Choices, grid: LetterGrid, letters: Iterable[str], counts: Mapping[str, int], swapped: Choice
) -> Choices:
    """The choices under which the set has enough of these letters: a second Z on the board must be a blank."""
    for letter in letters:
        if (too_many := grid.cells_of[letter].bit_count() // 2 - counts[letter]) > 0:
            choices = tuple(
                choice
                for choice in choices
                if sum(grid.text[square] == letter and square not in swapped for square in choice) >= too_many
            )
    return choices


def from_rack(choices: Choices, fit: Fit, rack: Counter[str], blanks: int) -> Choices:
    """The choices under which a rack with these letters and so many blanks holds the play's tiles."""

    def is_held(choice: Choice) -> bool:
        letters = [letter for square, letter in fit.new.items() if square not in choice]
        return fit.laid - len(letters) <= blanks and Counter(letters) <= rack

    return tuple(filter(is_held, choices))
