"""Finding a play that was challenged off, on a sheet that was copied with its score and no word of the challenge.

The board alone cannot tell it from a miscopied word. The result can, since it lacks those points.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from games.analysis.doubts import LARGEST_USUAL_SLIP
from games.analysis.finishing import EndFacts
from games.analysis.paper import PaperTurn
from games.analysis.placing import Allowance
from games.rules.options import Rules

# A sheet with suspects is searched as it is written, and then without each.
# Together those searches do little more work than the one search of any other sheet.
MOST_TRIED = 3
AS_WRITTEN, WITHOUT_A_SUSPECT = Allowance(80_000, 135_000), Allowance(55_000, 0)
LARGEST_USUAL_RACK = 20  # In points.


def suspects(rules: Rules, turns: Sequence[PaperTurn], facts: EndFacts) -> dict[PaperTurn, int]:
    """The plays without which a column that is above its result gives it, each with the leftovers that this needs."""
    if rules.challenge == "void":
        return {}
    deducts = rules.going_out != "double"  # A column can then be a little above its result with no such play.
    least, usual_excess = (-LARGEST_USUAL_RACK, LARGEST_USUAL_SLIP) if deducts else (0, 0)
    leftovers: dict[PaperTurn, int] = {}
    for column, result in enumerate(facts.result):
        plays = [turn for turn in turns if (turn.line - 1) % facts.seats == column and not turn.is_withdrawn]
        excess = sum((turn.score or 0) + turn.bonus for turn in plays) - (result or 0)
        for turn in plays if excess > usual_excess else ():
            if turn.score and not turn.words_upheld and 0 <= turn.score - excess - least <= 2 * LARGEST_USUAL_RACK:
                leftovers[turn] = turn.score - excess
    return leftovers


def probably_withdrawn(
    turns: Sequence[PaperTurn],
    suspected: dict[PaperTurn, int],
    trouble: float,
    trouble_with: Callable[[list[PaperTurn]], float],
) -> PaperTurn | None:
    """The suspect without which the board is sound for longest. One that gives the result exactly is tried first.

    `trouble` is the line where the board goes wrong, or infinity. `trouble_with` gives the same for other turns.
    """
    likeliest = None
    for suspect in sorted(suspected, key=lambda turn: (suspected[turn] != 0, abs(turn.line - trouble)))[:MOST_TRIED]:
        if trouble == math.inf:
            break
        without = trouble_with([replace(turn, is_withdrawn=True) if turn is suspect else turn for turn in turns])
        if without > max(trouble, suspect.line):
            likeliest, trouble = suspect, without
    return likeliest
