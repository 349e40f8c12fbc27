"""A paper scoresheet's turns, from what people write."""

import re
from dataclasses import dataclass, replace
from enum import Enum

from games.rules.board import SIZE, STARTS
from games.rules.errors import Fault, RulesError
from games.rules.game import CHALLENGE_POINTS, MOST_EVENTS, UNCOUNTED_EXCHANGE
from games.rules.options import Rules
from games.rules.tiles import BLANK, STAR, THROUGH, TileSet
from games.rules.typed import SWAP, VERBS
from text.translation import gettext_noop

OFF = r"(?P<off>off|--|снято|iptal|hủy)"
STANDS = r"(?:stands|стоит|geçerli|giữ|[-−–+] ?(?P<points>[0-9]{1,2}))(?: (?:by|игрок|oyuncu|cột) (?P<column>[1-4]))?"
# After a word: that it was challenged off, that it stands, or the points for a challenge that failed.
CHALLENGE = re.compile(rf" (?:{OFF}|{STANDS})$", re.IGNORECASE)
SCORED = re.compile(r"(.+) \+?([0-9]{1,4})")
EXCHANGE_VERBS = ("exchange", "exchanged", "exch", "exch.", "xchg", "x")
SCORELESS_EXCHANGE_VERBS = ("change", "swap")  # These are played as words too, and with a blank they score little.


class PaperFault(Enum):
    UNREADABLE = gettext_noop("Write a word and its score, pass, or exchange.")
    NO_SCORE = gettext_noop("%(word)s needs its score.")
    NO_SCORE_OR_OFF = gettext_noop("%(word)s needs its score. If it was challenged off, write “%(word)s off”.")
    EMPTY_TURN = gettext_noop("This turn is empty. If nothing was played, write pass.")
    NOT_THE_END = gettext_noop(
        "Overtime, and tiles left in brackets, go after the last turn. For a play that was challenged off, "
        "write “off” after its word."
    )
    NO_PLACE = gettext_noop(
        "%(word)s fits nowhere on the board. If it is right, an earlier turn is missing, miscopied or wrongly placed."
    )
    TILES_RUN_OUT = gettext_noop("Too few tiles are left for %(word)s. An earlier word or score is probably miscopied.")
    NOT_ON_RACK = gettext_noop("Check the rack %(rack)s: it is short of “%(letter)s” for %(word)s.")
    NO_SCORE_FITS = gettext_noop(
        "No likely place for %(word)s gives %(score)d. Check both, and that no turn near it is missing or miscopied."
    )
    NO_BLANK_TO_TAKE = gettext_noop("No blank on the board stands for %(word)s. Mark it in the turn that laid it.")
    NO_BONUS = gettext_noop("Under these rules no challenge is worth %(score)d points.")
    WHO_CHALLENGED = gettext_noop("Say who challenged. For the player in the second column, write “stands by 2”.")
    TURN_WAS_LOST = gettext_noop("This turn was lost by challenging. Leave it empty, or write pass.")
    NO_PENALTY = gettext_noop("Under these rules no overtime costs %(score)d points.")
    TOO_LONG = gettext_noop("A sheet can have at most %(most)d turns.")


class PaperError(Exception):
    """The only error that reading a sheet raises."""

    def __init__(self, line: int, cause: PaperFault | RulesError, **facts: object) -> None:
        super().__init__(line, cause)
        self.line = line
        self.sentence: str = cause.fault.value if isinstance(cause, RulesError) else cause.value
        self.facts = cause.facts if isinstance(cause, RulesError) else facts

    @property
    def is_about_board(self) -> bool:
        """Whether its cause may be where the search laid an earlier word."""
        return self.args[1] in (PaperFault.NO_PLACE, PaperFault.NO_SCORE_FITS, PaperFault.TILES_RUN_OUT)

    @property
    def is_about_supply(self) -> bool:
        """Whether the set has too few of a letter."""
        cause = self.args[1]
        return isinstance(cause, RulesError) and cause.fault in (Fault.TILE_USED_UP, Fault.RACK_TILE_USED_UP)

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
    words_upheld: int = 0  # How many words stood a challenge.
    challenger: int = 0  # Their column, from 1, if the sheet says.
    bonus: int = 0  # What the player earned by that challenge. People write the score with it or without it.
    rack: str = ""
    start: tuple[int, int] | None = None  # The square and the step of its one word, if they are written before it.
    chosen: str = ""  # The move that it is said to be, in the referee's notation. One that does not fit is ignored.
    is_confirmed: bool = False  # The player was asked, and says that the word and the score are as on the sheet.

    @property
    def text(self) -> str:
        return " + ".join(map("".join, self.words))


def tiles_written(tile_set: TileSet, word: str) -> tuple[str, ...]:
    """A blank has ? before it, or is in lower case among capitals. `Jack` and `Qi` are only a phone's capitals."""
    after_first = re.sub(r"[()]|(?<=[?*]).", "", word)[1:]  # A phone also puts a capital after a question mark.
    if after_first == tile_set.lower(after_first):
        word = tile_set.upper(word)
    tiles: list[str] = []
    for number, part in enumerate(tile_set.fold(word).replace(STAR, BLANK).split(BLANK)):
        read = tile_set.read_word(re.sub(r"[()]", "", part))
        tiles += [tile_set.lower(tile) if number and not at else tile for at, tile in enumerate(read)]
    return tuple(tiles)


def scoreless_move(rules: Rules, text: str, score: int) -> str:
    """PASS and EXCHANGE are also words, and then they have a score. A score below 0 is a rack deducted at the end."""
    verb, _space, rest = re.sub(r"^([^\W\d]+)([0-9])$", r"\1 \2", text).partition(" ")  # X3 is X 3.
    verb = VERBS.get(verb.replace("İ", "i").lower(), verb.lower())
    if verb in EXCHANGE_VERBS and not rest and 0 < score <= rules.rack_size:
        return f"exchange {score}"
    if score > 0 or CHALLENGE.search(text):
        return ""
    if not rest and verb in ("pass", "-", "–", "—"):
        return "pass"
    if verb in EXCHANGE_VERBS or (verb in SCORELESS_EXCHANGE_VERBS and not rules.swaps_blanks):
        return f"exchange {rest}" if rest else UNCOUNTED_EXCHANGE
    return f"exchange {text[1:].strip()}" if text.startswith("-") else ""


def challenged(rules: Rules, turn: PaperTurn, challenge: re.Match[str]) -> PaperTurn:
    if challenge["off"]:
        return replace(turn, is_withdrawn=True, score=turn.score if turn.score and turn.score > 0 else None)
    worth, words = CHALLENGE_POINTS.get(rules.challenge, 0), 1
    if points := int(challenge["points"] or 0):
        words, rest = divmod(points, worth or points + 1)
        is_deduction = "+" not in challenge[0]
        if rest or (words > 1 and not rules.challenge_per_word) or (is_deduction and not rules.challenger_pays):
            raise PaperError(turn.line, PaperFault.NO_BONUS, score=-points if is_deduction else points)
    bonus = 0 if rules.challenger_pays else worth * words
    return replace(turn, words_upheld=words, challenger=int(challenge["column"] or 0), bonus=bonus)


def read_turn(rules: Rules, line: int, text: str, score: int | None) -> PaperTurn:
    text = " ".join(text.split())
    if other := scoreless_move(rules, text, score or 0):
        return PaperTurn(line, other=other)
    where, _space, rest = text.partition(" ")
    if start := STARTS.get(where.upper()) if rest else None:
        text = rest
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
    if not all(2 <= len(word) <= SIZE for word in words) or (start and len(words) > 1):
        raise PaperError(line, PaperFault.UNREADABLE)
    if len(words) > 1 and not rules.several_words:
        raise PaperError(line, RulesError(Fault.ONE_WORD_A_TURN))
    if swaps and not rules.swaps_blanks:
        raise PaperError(line, RulesError(Fault.NO_SWAPS))
    turn = PaperTurn(line, words, score, swaps=tuple(swaps), start=start)
    turn = challenged(rules, turn, challenge) if challenge else turn
    if turn.score is None and not turn.is_withdrawn:
        could_be_off = rules.challenge != "void" and not challenge
        raise PaperError(line, PaperFault.NO_SCORE_OR_OFF if could_be_off else PaperFault.NO_SCORE, word=text)
    return turn


def read_line(rules: Rules, line: int, text: str) -> PaperTurn:
    """A challenge may stand before the score or after it."""
    challenge = CHALLENGE.search(text)
    if challenge and (scored := re.fullmatch(r"(.+) ([0-9]{1,4})", text[: challenge.start()])):
        return read_turn(rules, line, scored[1] + challenge[0], int(scored[2]))
    if scored := SCORED.fullmatch(text):
        return read_turn(rules, line, scored[1], int(scored[2]))
    return read_turn(rules, line, text, None)


def read_sheet(rules: Rules, text: str) -> list[PaperTurn]:
    """A turn on each line: `WORD SCORE`, `pass` or `exchange N`."""
    turns = []
    for line, written in enumerate(text.splitlines(), 1):
        if not (written := " ".join(re.sub(r"[;\t]|,(?=\s*\d+\s*$)", " ", written[:200]).split())) or written[0] == "#":
            continue
        turns.append(read_line(rules, line, written))
        if len(turns) > MOST_EVENTS:
            raise PaperError(line, PaperFault.TOO_LONG, most=MOST_EVENTS)
    if not turns:
        raise PaperError(1, PaperFault.UNREADABLE)
    return turns
