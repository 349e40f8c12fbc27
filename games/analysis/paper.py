"""A paper scoresheet's turns, from what people write."""

import re
from dataclasses import dataclass
from enum import Enum

from games.rules.board import SIZE
from games.rules.errors import RulesError
from games.rules.game import MOST_EVENTS
from games.rules.options import Rules
from games.rules.tiles import BLANK, STAR, THROUGH, TileSet
from games.rules.typed import SWAP, VERBS
from text.translation import gettext_noop

# After a word: that it was challenged off, or the points for a challenge that failed.
CHALLENGE = re.compile(r"\s+(?:(off|--|снято|iptal|hủy)|\+\s*(\d{1,2}))$", re.IGNORECASE)


class PaperFault(Enum):
    UNREADABLE = gettext_noop("Write a word and its score, pass, or exchange and the number of tiles.")
    NO_SCORE = gettext_noop("%(word)s needs its score.")
    EMPTY_TURN = gettext_noop("This turn is empty. If nothing was played, write pass.")
    NO_PLACE = gettext_noop("%(word)s fits nowhere on the board. Check it, and the words before it.")
    NO_SCORE_FITS = gettext_noop("No place for %(word)s gives %(score)d, and too many other scores are off as well.")
    NO_BONUS = gettext_noop("Under these rules no challenge earns %(score)d points.")
    NO_PENALTY = gettext_noop("Under these rules no overtime costs %(score)d points.")
    TOO_LONG = gettext_noop("A sheet can have at most %(most)d turns.")


class PaperError(Exception):
    """The only error that reading or placing a sheet raises."""

    def __init__(self, line: int, cause: PaperFault | RulesError, **facts: object) -> None:
        super().__init__(line, cause)
        self.line = line
        self.sentence: str = cause.fault.value if isinstance(cause, RulesError) else cause.value
        self.facts = cause.facts if isinstance(cause, RulesError) else facts

    def __str__(self) -> str:
        return f"line {self.line}: {self.sentence % self.facts}"


@dataclass(frozen=True, slots=True)
class PaperTurn:
    line: int
    words: tuple[tuple[str, ...], ...] = ()  # Whole main words, as tiles. Only Erudit has more than one.
    score: int | None = None  # None if the sheet does not say, as for a play that was challenged off.
    other: str = ""  # A pass or an exchange, in the referee's notation.
    swaps: tuple[str, ...] = ()  # The letters of the blanks that were taken from the board.
    is_withdrawn: bool = False
    bonus: int = 0  # For a challenge that failed.
    rack: str = ""
    chosen: str = ""  # The move that it is said to be, in the referee's notation. One that does not fit is ignored.


def tiles_written(tile_set: TileSet, word: str) -> tuple[str, ...]:
    """A blank has ? before it, or is in lower case among capitals. `Jack` is only a phone's way to type JACK."""
    if word == tile_set.lower(word) or (len(word) > 2 and word[1:] == tile_set.lower(word[1:])):
        word = tile_set.upper(word)
    tiles: list[str] = []
    for number, part in enumerate(tile_set.fold(word).replace(STAR, BLANK).split(BLANK)):
        read = tile_set.read_word(re.sub(r"[()]", "", part))
        tiles += [tile_set.lower(tile) if number and not at else tile for at, tile in enumerate(read)]
    return tuple(tiles)


def scoreless_move(text: str) -> str:
    verb, _space, rest = text.partition(" ")
    verb = VERBS.get(verb.replace("İ", "i").lower(), verb.lower())
    if not rest and verb in ("pass", "-", "–", "—"):
        return "pass"
    if rest and verb in ("exchange", "exch", "x"):
        return f"exchange {rest}"
    return f"exchange {text[1:].strip()}" if text.startswith("-") else ""


def read_turn(rules: Rules, line: int, text: str, score: int | None) -> PaperTurn:
    text = " ".join(text.split())
    # PASS is also a word, and then it has a score.
    if not score and (other := scoreless_move(text)):
        return PaperTurn(line, other=other)
    challenge = CHALLENGE.search(text)
    parts = [part.strip() for part in re.split(r"[+,]", text[: challenge.start()] if challenge else text)]
    try:
        swaps = [rules.tile_set.upper(swap[1]) for part in parts if (swap := SWAP.fullmatch(part))]
        written = [part for part in parts if not SWAP.fullmatch(part)]
        if not written or len(parts) > rules.rack_size or any(" " in word or THROUGH in word for word in written):
            raise PaperError(line, PaperFault.UNREADABLE)
        words = tuple(tiles_written(rules.tile_set, word) for word in written)
    except RulesError as error:
        raise PaperError(line, error) from None
    if not all(2 <= len(word) <= SIZE for word in words):
        raise PaperError(line, PaperFault.UNREADABLE)
    is_withdrawn, bonus = bool(challenge and challenge[1]), int((challenge and challenge[2]) or 0)
    if score is None and not is_withdrawn:
        raise PaperError(line, PaperFault.NO_SCORE, word=text)
    return PaperTurn(line, words, (score or None) if is_withdrawn else score, "", tuple(swaps), is_withdrawn, bonus)


def read_sheet(rules: Rules, text: str) -> list[PaperTurn]:
    """A turn on each line: `WORD SCORE`, `pass` or `exchange N`."""
    turns = []
    for line, written in enumerate(text.splitlines(), 1):
        if not (written := " ".join(re.sub(r"[;\t]|,(?=\s*\d+\s*$)", " ", written[:200]).split())) or written[0] == "#":
            continue
        scored = re.fullmatch(r"(.+) \+?([0-9]{1,4})", written)
        is_exchange = scored and scoreless_move(written) not in ("", "pass") and int(scored[2]) <= rules.rack_size
        word, score = (scored[1], int(scored[2])) if scored and not is_exchange else (written, None)
        turns.append(read_turn(rules, line, word, score))
        if len(turns) > MOST_EVENTS:
            raise PaperError(line, PaperFault.TOO_LONG, most=MOST_EVENTS)
    if not turns:
        raise PaperError(1, PaperFault.UNREADABLE)
    return turns
