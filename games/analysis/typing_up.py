"""The transcript that a typed sheet makes, with the first thing that is wrong or doubtful in it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from games.analysis.boxes import Box, Written, challenger_of, read_boxes
from games.analysis.doubts import (
    BEFORE_BLAMING,
    LARGEST_USUAL_SLIP,
    Doubt,
    DoubtKind,
    doubted_unlisted,
    doubted_zero,
    first_doubt,
    guessed_in,
)
from games.analysis.finishing import EndFacts
from games.analysis.layouts import BoardLayout, Placed
from games.analysis.paper import PaperError, PaperFault, PaperTurn
from games.analysis.placing import WHOLE_ALLOWANCE, Allowance, place
from games.analysis.withdrawn import AS_WRITTEN, WITHOUT_A_SUSPECT, probably_withdrawn, suspects
from games.rules.board import write_start
from games.rules.ending import tally
from games.rules.errors import Fault, RulesError
from games.rules.game import GameState, TypedMove
from games.rules.options import Rules
from games.rules.turns import TurnKind, withdrawn_plays

MOST_REPLAYS = 8
USUAL_GOING_OUT, HIGH_TURN = 20, 120  # In points.


@dataclass(slots=True)
class TypedUp:
    state: GameState
    doubt: Doubt | None = None
    error: PaperError | None = None  # The state has the turns before it, or all if only a rack is wrong.
    guessed_blanks: list[int] = field(default_factory=list)  # The squares of those that the sheet does not mark.
    guessed_plays: list[str] = field(default_factory=list)  # The withdrawn moves that the sheet does not settle.
    written_squares: list[str] = field(default_factory=list)  # Those that the sheet puts before its words.
    points_missing: int = 0  # Those of a turn that may have been skipped.
    probably_off: PaperTurn | None = None  # A play that would explain the doubt or error, if it was challenged off.
    is_spelling_checked: bool = False  # By a word list.

    @property
    def is_certain(self) -> bool:
        return not (self.doubt or self.error)


def entries_for(rules: Rules, turn: PaperTurn, placed: Placed, seats: Sequence[int]) -> list[TypedMove]:
    """A score that was written wrongly is the one that counted, so it is kept as the announced one."""
    play = TypedMove(placed.move, turn.rack, placed.score + placed.slip if placed.slip else None)
    if rules.challenge == "void":  # The players agreed on the word, and the rules have no entry for that.
        return [TypedMove("pass", turn.rack) if turn.is_withdrawn else play]
    if turn.is_withdrawn:
        return [play, TypedMove("challenge off")]
    if turn.words_upheld:
        challenger = f" by {challenger_of(rules, turn, seats) + 1}" if turn.challenger else ""
        return [play, TypedMove(f"challenge stands {turn.words_upheld}{challenger}")]
    return [play]


def apply(state: GameState, line: int, *entries: TypedMove, word: str = "") -> None:
    try:
        for entry in entries:
            state.apply(entry)
    except RulesError as error:
        if word and error.fault is Fault.TOO_MANY_TILES and len(state.turns) >= state.seats:
            raise PaperError(line, PaperFault.TILES_RUN_OUT, word=word) from None
        if word and error.fault is Fault.NOT_ON_RACK:
            raise PaperError(line, PaperFault.NOT_ON_RACK, word=word, rack=entries[0].rack, **error.facts) from None
        raise PaperError(line, error) from None


def close(state: GameState, written: Written) -> None:
    if written.bare_figure and not state.ending:
        raise PaperError(written.bare_figure, PaperFault.UNREADABLE)
    while (uncounted := state.leftovers()[1]) and uncounted[0] in written.leftovers:
        line, tiles = written.leftovers[uncounted[0]]
        apply(state, line, TypedMove(f"left {tiles}"))
    for seat, (line, points) in written.overtime.items():
        minutes, rest = divmod(points, state.rules.overtime_penalty or points + 1)
        if rest:
            raise PaperError(line, PaperFault.NO_PENALTY, score=points)
        apply(state, line, TypedMove(f"time {seat + 1} {60 * minutes}"))


def refereed(rules: Rules, written: Written, layout: BoardLayout, seats: Sequence[int]) -> TypedUp:
    """The game that a layout gives, as far as the referee allows it."""
    state = GameState(rules, len(seats), seats[0])
    try:
        for turn, placed in zip(written.turns, layout.moves, strict=False):
            is_in_turn = seats[(turn.line - 1) % len(seats)] == state.to_move
            if turn.other == "pass" and (state.ending or not is_in_turn):
                continue  # It stands for a turn that was lost by challenging, or that never came.
            if not is_in_turn and not state.ending:
                raise PaperError(turn.line, PaperFault.TURN_WAS_LOST)
            apply(state, turn.line, *entries_for(rules, turn, placed, seats), word=turn.text)
        if not layout.error:
            close(state, written)
    except PaperError as error:
        return TypedUp(state, error=error)
    return TypedUp(state)


def past_wrong_racks(found: TypedUp, written: Written, layout: BoardLayout, seats: Sequence[int]) -> TypedUp:
    """A wrong rack is still an error, but it takes no word off the board."""
    if not found.error:
        return found
    turns = [replace(turn, rack="") for turn in written.turns]
    without_racks = refereed(found.state.rules, replace(written, turns=turns), layout, seats)
    return replace(found, state=without_racks.state)


def tiles_used(letter: object, turns: Sequence[PaperTurn], layout: BoardLayout, line: int) -> int:
    """How many of a letter's own tiles are on the board once the turn on that line is laid."""
    return sum(
        laid == letter and square not in placed.blanks
        for turn, placed in zip(turns, layout.moves, strict=False)
        if turn.line == line or (turn.line < line and not turn.is_withdrawn)
        for square, laid in placed.laid
    )


def still_possible(turns: Sequence[PaperTurn], layouts: list[BoardLayout], error: PaperError) -> list[BoardLayout]:
    """Those left when the referee refuses the first.

    A rack, an exchange or a withdrawn play may need a tile that the first has laid in place of a blank.
    """
    refused, *others = layouts
    if not error.is_about_supply:
        return others
    used = partial(tiles_used, error.facts["letter"], turns, line=error.line)
    too_many = used(refused)
    return [layout for layout in others if used(layout) < too_many]


def first_allowed(
    rules: Rules, written: Written, layouts: list[BoardLayout], seats: Sequence[int]
) -> tuple[TypedUp, list[BoardLayout]]:
    """The search knows only some of the rules. Return the likeliest game that keeps all, and the layouts from it on."""
    first = found = refereed(rules, written, layouts[0], seats)
    left = layouts
    for _replay in range(MOST_REPLAYS):
        if not found.error:
            return found, left
        left = still_possible(written.turns, left, found.error)
        left = [layout for layout in left if layout.cost < layouts[0].cost + BEFORE_BLAMING and not layout.error]
        if not left:
            break
        found = refereed(rules, written, left[0], seats)
    return first, layouts


def first_trouble(turns: Sequence[PaperTurn], found: TypedUp, layout: BoardLayout) -> float:
    """The first line that does not go on the board as it is written, or infinity."""
    lines = [turn.line for turn, placed in zip(turns, layout.moves, strict=False) if placed.slip or placed.respelt]
    return min(lines + [error.line for error in (found.error, layout.error) if error], default=math.inf)


def end_facts(written: Written, seats: Sequence[int], result: Sequence[int | None]) -> EndFacts:
    leftovers = max((tiles for _line, tiles in written.leftovers.values()), key=len, default="")
    lost = {seat: points for seat, (_line, points) in written.overtime.items()}
    scores = [(result[seat] or 0) + lost.get(seat, 0) for seat in seats] if result else []
    return EndFacts(len(seats), leftovers, scores)


def guessed_blanks(rules: Rules, turns: Sequence[PaperTurn], layout: BoardLayout) -> list[int]:
    plays = zip(turns, layout.moves, strict=False)
    return sorted(square for turn, placed in plays for square in guessed_in(rules, turn, placed))


def guessed_plays(state: GameState, turns: Sequence[PaperTurn]) -> list[str]:
    """No later word crosses a withdrawn play, so only its own square or score can say where it lay."""
    plays = zip((turn for turn in turns if turn.is_withdrawn), withdrawn_plays(state.turns), strict=False)
    return [state.entries[play.number - 1].move for turn, play in plays if not turn.start and turn.score != play.score]


def points_missing(state: GameState, turns: Sequence[PaperTurn], result: Sequence[int | None]) -> int:
    """How far the written scores fall short of the result, if a skipped turn is the likely cause. Otherwise 0."""
    written = sum((turn.score or 0) + turn.bonus for turn in turns if not turn.is_withdrawn)
    if (closed := tally(state)).places:  # The leftovers are known, so they are not missing.
        written = sum(turn.score for turn in closed.turns if turn.kind is not TurnKind.TIME)
    short = sum(score or 0 for score in result) - written
    usual = USUAL_GOING_OUT if state.rules.going_out == "double" else LARGEST_USUAL_SLIP
    return short if usual < short <= HIGH_TURN else 0


def recounts_to(state: GameState, result: Sequence[int | None]) -> bool:
    """Whether the sheet reaches the end, and gives the result once its misadded scores are put right."""
    closed = tally(state)
    slips = [sum(turn.slip for turn in state.turns if turn.seat == seat) for seat in range(state.seats)]
    return bool(closed.places) and [total - slip for total, slip in zip(closed.totals, slips, strict=True)] == [*result]


def doubted_overtime(state: GameState, written: Written, layout: BoardLayout, seats: Sequence[int]) -> Doubt | None:
    """A last running total that is short by whole minutes' penalties, with the leftover tiles counted or not."""
    if not (state.ending and (per_minute := state.rules.overtime_penalty)):
        return None
    closing = [turn for turn in tally(state).turns if turn.kind in (TurnKind.OUT, TurnKind.RACK)]
    for turn, placed in list(zip(written.turns, layout.moves, strict=False))[-len(seats) :]:
        seat = seats[(turn.line - 1) % len(seats)]
        for lost in (-placed.slip, sum(end.score for end in closing if end.seat == seat) - placed.slip):
            if placed.slip and lost > 0 and lost % per_minute == 0 and not turn.is_confirmed:
                return Doubt(DoubtKind.OVERTIME, turn, penalty=lost)
    return None


def doubted_total(turns: Sequence[PaperTurn], layout: BoardLayout, seats: int) -> Doubt | None:
    """One wrong running total puts its own turn out, and that player's next turn out by as much the other way."""
    plays = list(zip(turns, layout.moves, strict=False))
    for (turn, placed), (_next_turn, following) in zip(plays, plays[seats:], strict=False):
        if placed.slip and placed.slip == -following.slip and not turn.is_confirmed:
            return Doubt(DoubtKind.TOTAL, turn, [placed])
    return None


def doubted_columns(
    state: GameState, turns: Sequence[PaperTurn], seats: Sequence[int], result: Sequence[int | None]
) -> Doubt | None:
    """The totals have the result's sum, but share it out otherwise.

    That is also so if the result is reversed or ignores the leftovers, and then no turn is missing.
    """
    closed, scores = tally(state), [score or 0 for score in result]
    if not (closed.places and scores) or sum(closed.totals) != sum(scores) or turns[-1].is_confirmed:
        return None
    if scores in (closed.totals, closed.totals[::-1], state.totals):
        return None
    gaps, lead = [], 0  # The starter's lead so far. After a gap, each player has the other's points.
    for turn in turns if len(seats) == 2 else ():
        if lead == scores[seats[0]] - closed.totals[seats[1]]:
            gaps.append(turn.line)
        if not turn.is_withdrawn:
            lead += ((turn.score or 0) + turn.bonus) * (1 if turn.line % 2 else -1)
    moved = max(abs(total - score) for total, score in zip(closed.totals, scores, strict=True))
    return Doubt(DoubtKind.COLUMNS, turns[-1], gaps=gaps) if gaps or moved > LARGEST_USUAL_SLIP else None


def doubts_in_order(
    state: GameState,
    written: Written,
    layouts: Sequence[BoardLayout],
    seats: Sequence[int],
    are_totals: bool,
    is_word: Callable[[str], bool] | None,
    result: Sequence[int | None],
) -> list[Doubt | None]:
    """A slip comes before those that it could be the cause of."""
    rules, turns, best = state.rules, written.turns, layouts[0]
    about_board = first_doubt(rules, turns, layouts)
    overtime = doubted_overtime(state, written, best, seats) if are_totals else None
    if overtime and about_board and (about_board.suspects or about_board.turn in turns[-len(seats) :]):
        about_board = None  # The penalty would explain it.
    return [
        doubted_zero(rules, turns),
        about_board if about_board and about_board.kind is DoubtKind.SPELLING else None,
        doubted_total(turns, best, len(seats)) if are_totals else None,
        about_board,
        overtime,
        doubted_unlisted(rules, turns, best, is_word) if is_word else None,
        doubted_columns(state, turns, seats, result),
    ]


def type_up(
    rules: Rules,
    boxes: Sequence[Box],
    seats: Sequence[int],
    are_totals: bool,
    is_word: Callable[[str], bool] | None,
    *,
    result: Sequence[int | None] = (),
    pause: Callable[[], None] = lambda: None,
) -> TypedUp:
    """As much of the game as the boxes give. It has a doubt or an error, whichever should be dealt with first.

    `seats` are in the order of the columns, and `result` has the final scores by seat.
    """
    written, unreadable = Written(), None
    try:
        read_boxes(written, rules, boxes, seats, are_totals)
    except PaperError as raised:
        unreadable = raised
    facts = end_facts(written, seats, result)

    def laid_out(turns: list[PaperTurn], allowance: Allowance) -> tuple[TypedUp, list[BoardLayout]]:
        layouts = place(rules, turns, is_word, facts=facts, pause=pause, allowance=allowance)
        return first_allowed(rules, replace(written, turns=turns), layouts, seats)

    def trouble_with(turns: list[PaperTurn]) -> float:
        other, layouts = laid_out(turns, WITHOUT_A_SUSPECT)
        return first_trouble(turns, other, layouts[0])

    suspected = suspects(rules, written.turns, facts)
    found, layouts = laid_out(written.turns, AS_WRITTEN if suspected else WHOLE_ALLOWANCE)
    found = past_wrong_racks(found, written, layouts[0], seats)
    doubt = next(filter(None, doubts_in_order(found.state, written, layouts, seats, are_totals, is_word, result)), None)
    errors = [error for error in (found.error, layouts[0].error, unreadable) if error]
    error = min(errors, key=lambda error: error.line, default=None)
    causes = [DoubtKind.SPELLING, DoubtKind.WORD, DoubtKind.WITHDRAWN]
    if error is layouts[0].error:
        causes.append(DoubtKind.BLANK)
    is_cause = doubt and error and doubt.kind in causes and doubt.turn.line <= error.line
    missing = 0 if unreadable else points_missing(found.state, written.turns, facts.result)
    suspected = {} if recounts_to(found.state, result) else suspected
    off = probably_withdrawn(written.turns, suspected, first_trouble(written.turns, found, layouts[0]), trouble_with)
    typed = TypedUp(found.state, points_missing=missing, probably_off=off, is_spelling_checked=is_word is not None)
    if error and not is_cause:
        return replace(typed, error=error)
    blanks, plays = guessed_blanks(rules, written.turns, layouts[0]), guessed_plays(found.state, written.turns)
    squares = [write_start(*turn.start) for turn in written.turns if turn.start]
    return replace(typed, doubt=doubt, guessed_blanks=blanks, guessed_plays=plays, written_squares=squares)
