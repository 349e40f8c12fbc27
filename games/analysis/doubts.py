"""What a player must be asked before their sheet is saved or recounted, so that neither rests on a guess."""

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from games.analysis.layouts import BoardLayout, Placed
from games.analysis.paper import PaperTurn
from games.analysis.placing import could_be_a_bonus
from games.rules.options import Rules
from games.rules.tiles import BLANK

AS_LIKELY = 1.0  # A reading that costs less than this above the cheapest is worth asking about.
BEFORE_BLAMING = 3.0  # The same, for one that would put a misadded score elsewhere, or explain it away.
LARGEST_USUAL_SLIP, MOST_USUAL_SLIPS = 10, 2
MOST_OPTIONS = 8


class DoubtKind(StrEnum):
    SPELLING = "spelling"  # Its one option is the word that was probably meant.
    WORD = "word"  # The word or its score may be wholly wrong.
    UNLISTED = "unlisted"  # Words that are not in the list come before a score that seems misadded.
    BONUS = "bonus"  # Its one option has a slip that may be the points for a challenge.
    OVERTIME = "overtime"  # A player's last running total may hold their penalty.
    TOTAL = "total"  # A running total is probably miscopied, by the slip of its one option.
    WITHDRAWN = "withdrawn"  # A word scored nothing, so it was probably challenged off.
    COLUMNS = "columns"  # A turn with no score was probably left out, so later scores went to the wrong player.
    PLACE = "place"
    BLANK = "blank"


class Doubt(NamedTuple):
    kind: DoubtKind
    turn: PaperTurn
    options: Sequence[Placed] = ()
    penalty: int = 0  # The points that may have been lost on time.
    suspects: Sequence[PaperTurn] = ()  # The turns that are misadded or not, depending on the answer.
    unlisted: Sequence[PaperTurn] = ()
    gaps: Sequence[int] = ()  # The lines before any one of which a turn with no score would give the result.


def slips_of(layout: BoardLayout) -> list[int]:
    return [placed.slip for placed in layout.moves]


def doubted_word(turns: Sequence[PaperTurn], layout: BoardLayout) -> Doubt | None:
    for turn, placed in zip(turns, layout.moves, strict=False):
        if placed.respelt:
            return Doubt(DoubtKind.SPELLING, turn, [placed])
    if layout.error and not (turn := turns[len(layout.moves)]).is_confirmed:
        return Doubt(DoubtKind.WORD, turn)
    return None


def doubted_zero(rules: Rules, turns: Sequence[PaperTurn]) -> Doubt | None:
    """Laying a word that came off would put the words after it in wrong places."""
    for turn in turns if rules.challenge != "void" else ():
        if turn.words and turn.score == 0 and not (turn.words_upheld or turn.is_confirmed):
            return Doubt(DoubtKind.WITHDRAWN, turn)
    return None


def doubted_score(turns: Sequence[PaperTurn], layout: BoardLayout) -> Doubt | None:
    """A large slip, or many small ones, are more often miscopied than misadded."""
    slipped = [(turn, abs(placed.slip)) for turn, placed in zip(turns, layout.moves, strict=True) if placed.slip]
    doubted = (turn for turn, slip in slipped if slip > LARGEST_USUAL_SLIP or len(slipped) > MOST_USUAL_SLIPS)
    return next((Doubt(DoubtKind.WORD, turn) for turn in doubted if not turn.is_confirmed), None)


def distinct_plays(options: Iterable[Placed]) -> list[Placed]:
    """One tile that makes the same word across and down is one play."""
    plays: dict[object, Placed] = {}
    for option in options:
        plays.setdefault((option.laid, option.blanks) if len(option.squares) == 1 else option.move, option)
    return list(plays.values())


def doubted_place(turns: Sequence[PaperTurn], layouts: Sequence[BoardLayout]) -> Doubt | None:
    for number, turn in enumerate(turns):
        options = {layout.moves[number].move: layout.moves[number] for layout in layouts}
        if turn.chosen in options:
            layouts = [layout for layout in layouts if layout.moves[number].move == turn.chosen]
        elif len(distinct := distinct_plays(options.values())) > 1 and not turn.is_withdrawn:
            is_placed = len({option.laid for option in distinct}) == 1
            return Doubt(DoubtKind.BLANK if is_placed else DoubtKind.PLACE, turn, distinct[:MOST_OPTIONS])
    return None


def guessed_in(rules: Rules, turn: PaperTurn, placed: Placed) -> list[int]:
    """The squares of a play's blanks that the sheet does not mark."""
    return [
        square
        for square, letter in placed.laid
        if square in placed.blanks and not any(rules.tile_set.lower(letter) in word for word in turn.words)
    ]


def doubted_blank(rules: Rules, turns: Sequence[PaperTurn], layouts: Sequence[BoardLayout]) -> Doubt | None:
    """A score that is too low can pass for a blank, and the word that really had the blank then seems too low.

    Or that word fits nowhere, because every blank seems to have been played.
    """
    best = layouts[0]
    laid = sum(len(placed.blanks) for turn, placed in zip(turns, best.moves, strict=False) if not turn.is_withdrawn)
    lacks_blank = laid >= rules.tile_set.counts.get(BLANK, 0) if best.error else min(slips_of(best)) < 0
    if not lacks_blank:
        return None
    for number, (turn, placed) in enumerate(zip(turns, best.moves, strict=False)):
        if guessed_in(rules, turn, placed) and not (turn.chosen or turn.is_withdrawn):
            plays = distinct_plays(layout.moves[number] for layout in layouts if number < len(layout.moves))
            options = [play for play in plays if play.laid == placed.laid and play.blanks]
            return Doubt(DoubtKind.BLANK, turn, options[:MOST_OPTIONS])
    return None


def doubted_unlisted(
    rules: Rules, turns: Sequence[PaperTurn], layout: BoardLayout, is_word: Callable[[str], bool]
) -> Doubt | None:
    """The search tries only some respellings, and a wrong letter can push a later word off its true squares."""
    slipped = [turn for turn, placed in zip(turns, layout.moves, strict=False) if placed.slip]
    unlisted = [
        turn
        for turn in turns
        if slipped and turn.line <= slipped[-1].line and not (turn.is_confirmed or turn.is_withdrawn)
        if not all(is_word(rules.tile_set.upper("".join(word))) for word in turn.words)
    ]
    return Doubt(DoubtKind.UNLISTED, unlisted[-1], suspects=slipped, unlisted=unlisted) if unlisted else None


def with_suspects(doubt: Doubt | None, turns: Sequence[PaperTurn], layouts: Sequence[BoardLayout]) -> Doubt | None:
    slipped = {number for layout in layouts for number, slip in enumerate(slips_of(layout)) if slip}
    return doubt and doubt._replace(suspects=[turns[number] for number in sorted(slipped)])


def first_doubt(rules: Rules, turns: Sequence[PaperTurn], layouts: Sequence[BoardLayout]) -> Doubt | None:
    """A wrong word comes first, because it puts the words after it in wrong places."""
    best = layouts[0]
    if doubt := doubted_word(turns, best):
        return doubt
    if best.error:
        return doubted_blank(rules, turns, layouts)
    margin = BEFORE_BLAMING if any(slips_of(best)) else AS_LIKELY
    rivals = [layout for layout in layouts if layout.cost < best.cost + margin and slips_of(layout) != slips_of(best)]
    likely = [layout for layout in layouts if layout.cost < best.cost + AS_LIKELY] + rivals
    whole = [layout for layout in likely if not (layout.error or doubted_word(turns, layout))]
    if any(slips_of(best)):
        large_slip = doubted_score(turns, best)
        if not large_slip and (doubt := doubted_blank(rules, turns, whole)):
            return with_suspects(doubt, turns, whole)
        if doubt := next(filter(None, (doubted_word(turns, rival) for rival in rivals)), large_slip):
            return doubt
    about_place = doubted_place(turns, whole)
    for number, (turn, placed) in enumerate(zip(turns, best.moves, strict=True)):
        depends_on_place = about_place and any(layout.moves[number].slip != placed.slip for layout in whole)
        if could_be_a_bonus(rules, turn, placed.slip) and not (turn.is_confirmed or depends_on_place):
            return Doubt(DoubtKind.BONUS, turn, [placed])
    return with_suspects(about_place, turns, whole)
