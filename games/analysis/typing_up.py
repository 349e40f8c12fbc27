"""A sheet typed in a column for each player: its turns, its doubts, and the transcript that it makes."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from games.analysis.paper import PaperError, PaperFault, PaperTurn, read_turn
from games.analysis.placing import BoardLayout, Placed, place
from games.rules.errors import RulesError
from games.rules.game import CHALLENGE_POINTS, GameState, TypedMove
from games.rules.options import Rules

LEFTOVERS = re.compile(r"\((.+)\)")
OVERTIME = re.compile(r"(?:time|время|süre|giờ)(?: *[-−–] *([0-9]{1,4}))?", re.IGNORECASE)
AS_LIKELY = 0.5  # A reading that costs less than this above the cheapest is worth asking about.
MOST_OPTIONS = 6


class Box(NamedTuple):
    """What is typed for one turn. Boxes go in the order of play, and are numbered from 1."""

    word: str = ""
    score: str = ""
    rack: str = ""
    chosen: str = ""


class Doubt(NamedTuple):
    line: int
    options: list[Placed]


@dataclass(slots=True)
class Written:
    turns: list[PaperTurn] = field(default_factory=list)
    leftovers: dict[int, tuple[int, str]] = field(default_factory=dict)  # By seat: the line and the tiles.
    overtime: dict[int, tuple[int, int]] = field(default_factory=dict)  # By seat: the line and the points lost.


@dataclass(slots=True)
class TypedUp:
    state: GameState
    doubt: Doubt | None = None
    error: PaperError | None = None  # The state has the turns before it.


def figure_in(text: str, line: int) -> int | None:
    if not (text := text.strip().replace("−", "-")):
        return None
    if not re.fullmatch(r"[-+]?[0-9]{1,4}", text):
        raise PaperError(line, PaperFault.UNREADABLE)
    return int(text)


def overtime_in(text: str, figure: int | None) -> int:
    """The points lost, or 0. A phone's number pad has no minus, so they may follow the word in its own box."""
    if not (found := OVERTIME.fullmatch(text)):
        return 0
    return int(found[1]) if found[1] else max(-(figure or 0), 0)


def read_boxes(written: Written, rules: Rules, boxes: Sequence[Box], seats: Sequence[int], are_totals: bool) -> None:
    """Fill `written` as far as the boxes can be read. `seats` are in the order of the columns."""
    totals, gap = dict.fromkeys(seats, 0), 0
    for line, box in enumerate(boxes, 1):
        seat, text, figure = seats[(line - 1) % len(seats)], box.word.strip(), figure_in(box.score, line)
        if not text and figure is None:
            gap = gap or line
            continue
        if are_totals and figure is not None:
            figure, totals[seat] = figure - totals[seat], figure
        if left := LEFTOVERS.fullmatch(text):
            written.leftovers[seat] = line, left[1]
        elif points := overtime_in(text, figure):
            written.overtime[seat] = line, points
        elif gap or written.leftovers or written.overtime:
            raise PaperError(gap or line, PaperFault.EMPTY_TURN if gap else PaperFault.UNREADABLE)
        else:
            turn = read_turn(rules, line, text, figure)
            score = turn.score and turn.score - turn.bonus * are_totals
            written.turns.append(replace(turn, score=score, rack=box.rack, chosen=box.chosen))


def entries_for(rules: Rules, turn: PaperTurn, placed: Placed) -> list[TypedMove]:
    """A score that was written wrongly is the one that counted, so it is kept as the announced one."""
    entries = [TypedMove(placed.move, turn.rack, turn.score if turn.score != placed.score else None)]
    if turn.is_withdrawn:
        entries.append(TypedMove("challenge off"))
    elif turn.bonus:
        words, rest = divmod(turn.bonus, CHALLENGE_POINTS.get(rules.challenge, turn.bonus + 1))
        if rest or rules.challenger_pays or (words > 1 and not rules.challenge_per_word):
            raise PaperError(turn.line, PaperFault.NO_BONUS, score=turn.bonus)
        entries.append(TypedMove(f"challenge stands {words}"))
    return entries


def apply(state: GameState, line: int, *entries: TypedMove) -> None:
    try:
        for entry in entries:
            state.apply(entry)
    except RulesError as error:
        raise PaperError(line, error) from None


def close(state: GameState, written: Written) -> None:
    while (uncounted := state.leftovers()[1]) and uncounted[0] in written.leftovers:
        line, tiles = written.leftovers[uncounted[0]]
        apply(state, line, TypedMove(f"left {tiles}"))
    for seat, (line, points) in written.overtime.items():
        minutes, rest = divmod(points, state.rules.overtime_penalty or points + 1)
        if rest:
            raise PaperError(line, PaperFault.NO_PENALTY, score=points)
        apply(state, line, TypedMove(f"time {seat + 1} {60 * minutes}"))


def first_doubt(turns: Sequence[PaperTurn], layouts: Sequence[BoardLayout]) -> Doubt | None:
    likely = [layout for layout in layouts if layout.cost < layouts[0].cost + AS_LIKELY]
    for number, turn in enumerate(turns):
        options = {layout.moves[number].move: layout.moves[number] for layout in likely}
        if len(options) > 1 and not turn.is_withdrawn and turn.chosen not in options:
            return Doubt(turn.line, list(options.values())[:MOST_OPTIONS])
    return None


def type_up(
    rules: Rules, boxes: Sequence[Box], seats: Sequence[int], are_totals: bool, is_word: Callable[[str], bool] | None
) -> TypedUp:
    """As much of the game as the boxes give, and the first thing wrong with them."""
    written, found = Written(), TypedUp(GameState(rules, len(seats), seats[0]))
    try:
        read_boxes(written, rules, boxes, seats, are_totals)
    except PaperError as error:
        found.error = error
    try:
        layouts = place(rules, written.turns, is_word)
    except PaperError as error:
        found.error, written = error, Written([turn for turn in written.turns if turn.line < error.line])
        layouts = place(rules, written.turns, is_word)
    found.doubt = first_doubt(written.turns, layouts)
    try:
        for turn, placed in zip(written.turns, layouts[0].moves, strict=True):
            apply(found.state, turn.line, *entries_for(rules, turn, placed))
        close(found.state, written)
    except PaperError as error:
        found.error = error
    return found
