"""The lines of a scoresheet, whether it was kept here or read from a file."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from games.rules.board import Board, Placement, write_start
from games.rules.errors import RulesError
from games.rules.tiles import THROUGH


class TurnKind(StrEnum):
    PLAY = "play"
    PASS = "pass"
    EXCHANGE = "exchange"
    WITHDRAWN = "withdrawn"
    STOOD = "stood"  # A challenged play stood, with any bonus.
    LOST_TURN = "lost_turn"
    PENALTY = "penalty"
    OUT = "out"
    RACK = "rack"
    TIME = "time"
    RESIGNED = "resigned"
    LATE = "late"
    AGREED = "agreed"
    NOTE = "note"
    CLOCKED = "clocked"  # Overtime as it was entered, before the end makes it a penalty.
    COUNTED = "counted"  # A rack as it was entered at the end.
    MISFIT = "misfit"  # It no longer fits, since an earlier move was fixed.


class Word(NamedTuple):
    text: str
    score: int


@dataclass(slots=True)
class Turn:
    kind: TurnKind
    seat: int
    score: int = 0  # What counts: the announced score, where there is one.
    computed: int = 0
    total: int = 0
    number: int = 0  # Of the entry that made it; 0 for what follows from the rules alone.
    where: str = ""
    tiles: str = ""  # With a dot for each tile played through. For an exchange, the tiles or their number.
    rack: str = ""
    note: str = ""
    new: dict[int, str] = field(default_factory=dict)
    words: Sequence[Word] = ()
    bonus: int = 0
    fault: RulesError | None = None
    swaps: int = 0  # How many of the new tiles only replace a blank.

    @property
    def laid(self) -> int:
        return len(self.new) - self.swaps

    @property
    def slip(self) -> int:
        return self.score - self.computed

    @property
    def main_words(self) -> str:
        """Of a turn of several words, all that it formed."""
        return ", ".join(word.text for word in (self.words if "+" in self.tiles else self.words[:1]))


def play_turn(seat: int, board: Board, placement: Placement) -> Turn:
    if placement.written:
        where, tiles = placement.written.split(":", 1)
        words = [Word(text, word[2]) for text, word in zip(placement.spelt, placement.words, strict=True)]
        facts = {"new": placement.new, "words": words, "bonus": placement.bonus, "swaps": len(placement.taken)}
        return Turn(TurnKind.PLAY, seat, placement.score, placement.score, where=where, tiles=tiles, **facts)  # type: ignore[arg-type]
    runs = [board.run(first, step, placement) for first, step, _ in placement.words]
    return Turn(
        TurnKind.PLAY,
        seat,
        placement.score,
        placement.score,
        where=write_start(*placement.words[0][:2]),
        tiles=board.tile_set.write([placement.new.get(square, THROUGH) for square in runs[0]]),
        new=placement.new,
        words=[Word("".join(run.values()), word[2]) for run, word in zip(runs, placement.words, strict=True)],
        bonus=placement.bonus,
    )


def standing_plays(turns: Iterable[Turn]) -> list[Turn]:
    plays = []
    for turn in turns:
        if turn.kind is TurnKind.PLAY:
            plays.append(turn)
        elif turn.kind is TurnKind.WITHDRAWN:
            plays.pop()
    return plays


def withdrawn_plays(turns: Iterable[Turn]) -> list[Turn]:
    moves = (turn for turn in turns if turn.kind in (TurnKind.PLAY, TurnKind.WITHDRAWN))
    return [play for play, after in pairwise(moves) if after.kind is TurnKind.WITHDRAWN]


def totals_after(turns: Iterable[Turn], seats: int) -> list[int]:
    latest = {turn.seat: turn.total for turn in turns}
    return [latest.get(seat, 0) for seat in range(seats)]
