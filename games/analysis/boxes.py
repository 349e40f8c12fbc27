"""A sheet as it is typed, in a column for each player: from its boxes to turns, and from a saved game back to boxes."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from games.analysis.paper import PaperError, PaperFault, PaperTurn, read_turn
from games.rules.board import read_start
from games.rules.ending import overtime_penalty
from games.rules.game import CHALLENGE_POINTS, GameState
from games.rules.options import Rules
from games.rules.tiles import THROUGH, TileSet
from games.rules.turns import Turn, TurnKind, withdrawn_plays
from games.rules.typed import as_typed

LEFTOVERS = re.compile(r"\((.+)\)")
OVERTIME = re.compile(r"(?:time|время|süre|giờ)(?: *[-−–] *([0-9]{1,4}))?", re.IGNORECASE)
NOT_ON_PAPER = (TurnKind.NOTE, TurnKind.RESIGNED, TurnKind.LATE, TurnKind.AGREED)


class Box(NamedTuple):
    """What is typed for one turn. Boxes go in the order of play, and are numbered from 1."""

    word: str = ""
    score: str = ""
    rack: str = ""
    chosen: str = ""
    confirmed: str = ""  # The box's `contents` when the player said that they were right. Retyping takes that back.

    @property
    def contents(self) -> str:
        return f"{self.word.strip()} {self.score.strip()}"


@dataclass(slots=True)
class Written:
    turns: list[PaperTurn] = field(default_factory=list)
    leftovers: dict[int, tuple[int, str]] = field(default_factory=dict)  # By seat: the line and the tiles.
    overtime: dict[int, tuple[int, int]] = field(default_factory=dict)  # By seat: the line and the points lost.
    bare_figure: int = 0  # The first line with a figure and no word. Only a finished game may have one, as its total.


def figure_in(text: str, line: int) -> int | None:
    """A dash alone is how people write that a turn had no score."""
    if (text := text.strip().replace("−", "-")) in ("", "-", "–", "—"):
        return None
    if not re.fullmatch(r"[-+]?[0-9]{1,4}", text):
        raise PaperError(line, PaperFault.UNREADABLE)
    return int(text)


def overtime_in(text: str, figure: int | None) -> int:
    """The points lost, or 0. A phone's number pad has no minus, so they may follow the word in its own box."""
    if not (found := OVERTIME.fullmatch(text)):
        return 0
    return int(found[1]) if found[1] else max(-(figure or 0), 0)


def challenger_of(rules: Rules, turn: PaperTurn, seats: Sequence[int]) -> int:
    """The seat of whoever challenged a play that stood. Among three or four, the sheet must say if it costs them."""
    is_costly = rules.challenge == "double" or (rules.challenger_pays and rules.challenge in CHALLENGE_POINTS)
    if turn.challenger > len(seats) or (is_costly and len(seats) > 2 and not turn.challenger):
        raise PaperError(turn.line, PaperFault.WHO_CHALLENGED)
    return seats[turn.challenger - 1 if turn.challenger else turn.line % len(seats)]


def read_boxes(written: Written, rules: Rules, boxes: Sequence[Box], seats: Sequence[int], are_totals: bool) -> None:
    """Fill `written` as far as the boxes can be read. `seats` are in the order of the columns."""
    totals, gap, losing_turn = dict.fromkeys(seats, 0), 0, set[int]()
    for line, box in enumerate(boxes, 1):
        seat, text, total = seats[(line - 1) % len(seats)], box.word.strip(), figure_in(box.score, line)
        figure = total - totals[seat] if are_totals and total is not None else total
        if seat in losing_turn:
            losing_turn.remove(seat)
            text = text or "pass"
        if left := LEFTOVERS.fullmatch(text):
            written.leftovers[seat] = line, left[1]
        elif points := overtime_in(text, figure):
            written.overtime[seat] = line, points
        elif not text:
            gap = gap or line
            written.bare_figure = written.bare_figure or (0 if figure is None else line)
        elif gap and gap != written.bare_figure:
            raise PaperError(gap, PaperFault.EMPTY_TURN)
        elif gap:
            raise PaperError(gap, PaperFault.UNREADABLE)
        elif closing := [*written.leftovers.values(), *written.overtime.values()]:
            raise PaperError(min(at for at, _what in closing), PaperFault.NOT_THE_END)
        else:
            turn = read_turn(rules, line, text, figure)
            turn = replace(turn, rack=box.rack, chosen=box.chosen, is_confirmed=box.confirmed == box.contents)
            if turn.words_upheld:
                challenger = challenger_of(rules, turn, seats)
                if rules.challenge == "double":
                    losing_turn.add(challenger)
                elif rules.challenger_pays:
                    totals[challenger] -= CHALLENGE_POINTS.get(rules.challenge, 0) * turn.words_upheld
            written.turns.append(turn)
            if turn.is_withdrawn:
                continue
        totals[seat] += figure or 0


def box_for_play(
    play: Turn, letters: dict[int, str], tile_set: TileSet, guessed: Container[int], written: Container[str]
) -> Box:
    """`letters` are those on the board, by square. The play's own are added to them."""
    letters |= {square: tile_set.letters[tile] for square, tile in play.new.items()}
    typed, moves, starts = [], [], []
    for where, _colon, word in (part.partition(":") for part in f"{play.where}:{play.tiles}".split("+")):
        start, step = read_start(where)
        if word:
            read = enumerate(tile_set.read_word(word))
            tiles = [letters[start + at * step] if tile == THROUGH else tile for at, tile in read]
            marked = [tile_set.upper(tile) if start + at * step in guessed else tile for at, tile in enumerate(tiles)]
            typed.append(as_typed(tile_set, marked))
            starts.append(where)
            moves.append(f"{where}:{tile_set.write(tiles)}")
        else:
            typed.append(f"swap {letters[start]}")
            moves.append(where)
    square = f"{starts[0]} " if len(starts) == 1 and starts[0] in written else ""
    return Box(square + " + ".join(typed), str(play.score), play.rack, "+".join(moves).replace(":", " ", 1))


def challenge_text(turn: Turn, column: int, seats: int) -> str:
    if turn.kind is TurnKind.WITHDRAWN:
        return "off"
    text = f"{turn.score:+}" if turn.score else "stands"
    return f"{text} by {column + 1}" if seats > 2 and turn.kind is not TurnKind.STOOD else text


def guessed_numbers(state: GameState, moves: Container[str]) -> set[int]:
    """The entries that are still one of those moves, and still challenged off."""
    return {play.number for play in withdrawn_plays(state.turns) if state.entries[play.number - 1].move in moves}


def boxes_of(
    state: GameState,
    first_seat: int,
    guessed: Container[int] = (),
    guessed_plays: Container[str] = (),
    written_squares: Container[str] = (),
) -> list[Box] | None:
    """The boxes that give a game's moves. None if it has one that a paper sheet cannot say, such as a note.

    The blanks on `guessed` squares are left unmarked, and `guessed_plays` get no score or square, so that they are
    found afresh. `written_squares` stay before their words, since the search might not find those places.
    """
    if any(turn.kind in NOT_ON_PAPER for turn in state.turns):
        return None
    boxes, letters, tile_set = list[Box](), dict[int, str](), state.rules.tile_set
    unscored = guessed_numbers(state, guessed_plays)

    def add(seat: int, box: Box) -> None:
        """The boxes that it passes over are turns lost by challenging, or come after the end."""
        boxes.extend([Box()] * ((seat - first_seat - len(boxes)) % state.seats))
        boxes.append(box)

    for turn in state.turns:
        move = state.entries[turn.number - 1].move
        if turn.kind is TurnKind.PLAY:
            box = box_for_play(turn, letters, tile_set, guessed, written_squares)
            add(turn.seat, box._replace(score="", chosen="") if turn.number in unscored else box)
        elif turn.kind in (TurnKind.PASS, TurnKind.EXCHANGE):
            add(turn.seat, Box(move, rack=turn.rack))
        elif turn.kind is not TurnKind.MISFIT:
            challenge = challenge_text(turn, (turn.seat - first_seat) % state.seats, state.seats)
            boxes[-1] = boxes[-1]._replace(word=f"{boxes[-1].word} {challenge}")
        elif re.match(r"[0-9A-O]{2,3} ", move):
            add(turn.seat, Box(move.partition(" ")[2]))  # A fix on the scoresheet spoilt it, so it must be retyped.
    for aside in state.asides:
        if aside.kind is TurnKind.COUNTED:
            add(aside.seat, Box(f"({aside.tiles})"))
    for seat, seconds in state.overtime.items():
        if points := overtime_penalty(state.rules, seconds):
            add(seat, Box(f"time -{points}"))
    return boxes
