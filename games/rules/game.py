"""The referee: applies what people enter to a game, under its rules.

An entry is `8F JACK`, `pass`, `exchange 3`, `exchange QVV`, `challenge off`, `challenge stands [WORDS] [by PLAYER]`,
`left QI`, `time PLAYER SECONDS [auto]`, `resign [PLAYER]`, `late [PLAYER]`, `end` or `note TEXT`. Players count from 1.
A play may have several words: see several_words.py. `auto` marks overtime that the sheet's own clock charged.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from games.rules.board import CENTRE, Placement
from games.rules.errors import Fault, RulesError
from games.rules.options import Rules
from games.rules.position import Position, missing_from
from games.rules.tiles import BLANK, STAR, Tiles
from games.rules.turns import Turn, TurnKind, play_turn, standing_plays

MOST_EVENTS = 500
PLAY = r"([0-9]{1,2}[A-Za-z]|[A-Za-z][0-9]{1,2}) (\S+)"
# So that a column needs no change of keyboard: look-alikes, then Cyrillic letters that sound like the rest.
COLUMN_TWINS = dict(zip("АВСЕНКМОІЈДФГИЙЛİ", "ABCEHKMOIJDFGIJLI", strict=True))
COLUMN_TWINS |= {twin.lower(): column for twin, column in COLUMN_TWINS.items() if twin != "İ"} | {"ı": "I"}
VOWELS = set("AEIOUYÄÖÜİĄĘÓÆØÅАЕЁИОУЫЭЮЯ")
UNCOUNTED_EXCHANGE = "exchanged"  # A paper sheet may not say how many tiles.
CHALLENGE_POINTS = {"five": 5, "ten": 10}


class TypedMove(NamedTuple):
    move: str
    rack: str = ""
    announced: int | None = None


def tidy(move: str) -> str:
    """With single spaces, and a Latin letter for the column."""
    first, *rest = move.split() or [""]
    if re.fullmatch(r"[0-9]{1,2}\w|\w[0-9]{1,2}", first):
        first = "".join(COLUMN_TWINS.get(letter, letter) for letter in first)
    return " ".join([first, *rest])


class GameState:
    """An entry that is refused changes nothing."""

    def __init__(self, rules: Rules, seats: int, first: int = 0) -> None:
        self.rules, self.seats, self.to_move = rules, seats, first
        self.table = Position(rules, seats)
        self.turns: list[Turn] = []
        self.asides: list[Turn] = []  # Overtime and counted racks, which score only when the sheet is closed.
        self.entries: list[TypedMove] = []  # In the form in which they are stored.
        self.totals = [0] * seats  # Before leftover tiles and overtime; see ending.py.
        self.racks: dict[int, Tiles] = {}  # Those that are known in full.
        self.overtime: dict[int, int] = {}
        self.gone: list[int] = []  # Who has left, in order.
        self.losing_turn: set[int] = set()
        self.passes = self.scoreless = self.scoreless_before = 0
        self.ending: TurnKind | None = (
            None  # OUT, PASS for a stalemate, AGREED for a score, or how the last leaver went.
        )
        self.open_play: tuple[Turn, Placement] | None = None  # It can still be challenged.

    @property
    def playing(self) -> list[int]:
        return [seat for seat in range(self.seats) if seat not in self.gone]

    @property
    def misfits(self) -> list[Turn]:
        return [turn for turn in self.turns if turn.fault]

    def apply(self, entry: TypedMove) -> None:
        move = tidy(entry.move)
        for pattern, handler in HANDLERS:
            if match := pattern.fullmatch(move):
                rack = self.read_rack(entry.rack)
                move = handler(self, entry._replace(rack=self.rules.tile_set.write(rack)), *match.groups("")) or move
                is_play = handler is GameState.play
                self.entries.append(
                    TypedMove(move, self.rules.tile_set.write(rack), entry.announced if is_play else None)
                )
                return
        raise RulesError(Fault.UNREADABLE_MOVE)

    def apply_leniently(self, entry: TypedMove) -> None:
        """For stored entries, which a fix to an earlier one may have spoilt. A misfit uses its turn and scores 0."""
        try:
            self.apply(entry)
        except RulesError as error:
            if entry.rack:
                self.apply_leniently(entry._replace(rack=""))
            else:
                self.add(Turn(TurnKind.MISFIT, self.to_move, fault=error))
                self.entries.append(entry)
                if re.match(f"{PLAY}|exchange", entry.move):
                    self.open_play = None
                    self.advance()
            self.entries[-1] = entry

    def read_rack(self, text: str) -> Tiles:
        tile_set = self.rules.tile_set
        return tile_set.read_rack(tile_set.upper(tile_set.fold("".join(text.replace(STAR, BLANK).split()))))

    def add(self, turn: Turn) -> None:
        self.totals[turn.seat] += turn.score
        turn.total, turn.number = self.totals[turn.seat], len(self.entries) + 1
        self.turns.append(turn)

    def add_aside(self, kind: TurnKind, seat: int, text: str) -> None:
        self.asides.append(Turn(kind, seat, total=self.totals[seat], number=len(self.entries) + 1, tiles=text))

    def number_of_aside(self, kind: TurnKind, seat: int) -> int:
        """The latest such entry for the seat, or 0 if there is none."""
        return max((aside.number for aside in self.asides if (aside.kind, aside.seat) == (kind, seat)), default=0)

    def advance(self) -> None:
        while True:
            self.to_move = (self.to_move + 1) % self.seats
            if self.to_move in self.losing_turn:
                self.losing_turn.remove(self.to_move)
                self.scoreless += 1
            elif self.to_move not in self.gone:
                break
        self.check_stalemate()

    def check_stalemate(self) -> None:
        run = self.passes if self.rules.stalemate == "passes" else self.scoreless
        if not self.ending and run >= self.rules.stalemate_rounds * len(self.playing):
            self.ending = TurnKind.PASS

    def require_play(self) -> None:
        if self.ending:
            raise RulesError(Fault.GAME_OVER)

    def checked_rack(self, entry: TypedMove, used: Tiles = ()) -> Tiles | None:
        """Return the mover's rack if all of it was given."""
        rack, held = self.read_rack(entry.rack), self.table.held[self.to_move]
        if len(rack) > held:
            raise RulesError(Fault.WRONG_RACK, held=held, typed=len(rack))
        if rack and (fault := self.table.rack_shortage(rack) or missing_from(rack, used)):
            raise fault
        return rack if len(rack) == held else None

    def judge(self, where: str, word: str) -> Placement:
        """Check and score a play by the player to move, without making it."""
        self.require_play()
        tile_set, board = self.rules.tile_set, self.table.board
        placement = self.table.judge(where, tile_set.fold(word))
        self.table.check_supply(self.to_move, self.table.faces(placement))
        for number, (first, step, _score) in enumerate(placement.words):
            letters = [tile_set.letters[tile] for tile in board.run(first, step, placement).values()]
            if self.rules.whole_digraphs and len(tile_set.split("".join(letters))) < len(letters):
                raise RulesError(Fault.SPLIT_TILE, word="".join(letters))
            if not board.cells[CENTRE] and not number:
                check_first_word(self.rules.first_word, letters)
        if self.rules.bans_repeats:
            self.check_repeats(play_turn(self.to_move, board, placement))
        return placement

    def check_repeats(self, turn: Turn) -> None:
        upper = self.rules.tile_set.upper
        played = Counter(upper(word.text) for play in [*standing_plays(self.turns), turn] for word in play.words)
        if repeated := next((word for word in turn.words if played[upper(word.text)] > 1), None):
            raise RulesError(Fault.WORD_REPEATED, word=upper(repeated.text))

    def play(self, entry: TypedMove, where: str, word: str) -> str:
        seat, placement = self.to_move, self.judge(where, word)
        faces = self.table.faces(placement)
        rack = self.checked_rack(entry, faces) or self.racks.get(seat)
        turn = play_turn(seat, self.table.board, placement)
        turn.rack, turn.score = entry.rack, turn.score if entry.announced is None else entry.announced
        self.table.lay(seat, placement, faces)
        self.racks.pop(seat, None)
        if rack and not self.table.last_drawn and not missing_from(rack, faces):
            self.racks[seat] = list((Counter(rack) - Counter(faces)).elements())
        self.add(turn)
        self.open_play, self.scoreless_before = (turn, placement), self.scoreless
        self.passes, self.scoreless = 0, 0 if turn.score else self.scoreless + 1
        if not self.table.held[seat]:
            self.ending = TurnKind.OUT
        elif 0 < self.rules.target_score <= self.totals[seat]:
            self.ending = TurnKind.AGREED
        self.advance()
        return f"{turn.where} {turn.tiles}"

    def pass_turn(self, entry: TypedMove) -> str:
        self.require_play()
        if rack := self.checked_rack(entry):
            self.racks[self.to_move] = rack
        self.scoreless_turn(Turn(TurnKind.PASS, self.to_move, rack=entry.rack), self.passes + 1)
        return "pass"

    def exchange(self, entry: TypedMove, what: str) -> str:
        self.require_play()
        counted = re.fullmatch("[0-9]{1,2}", what)
        tiles = () if counted else self.read_rack(what)
        count, held = int(what) if counted else len(tiles), self.table.held[self.to_move]
        if not count:
            raise RulesError(Fault.UNREADABLE_MOVE)
        if self.table.bag < (least := max(min(count, held), self.rules.bag_to_exchange)):
            raise RulesError(Fault.BAG_TOO_LOW, least=least, bag=self.table.bag)
        if count > held:
            raise RulesError(Fault.TOO_MANY_TILES, used=count, held=held)
        self.table.check_supply(self.to_move, tiles)
        self.checked_rack(entry, tiles)
        self.racks.pop(self.to_move, None)
        what = self.rules.tile_set.write(tiles) or str(count)
        self.scoreless_turn(Turn(TurnKind.EXCHANGE, self.to_move, tiles=what, rack=entry.rack), 0)
        return f"exchange {what}"

    def exchange_uncounted(self, entry: TypedMove) -> str:
        self.exchange(entry, "1")
        self.turns[-1].tiles = ""
        return UNCOUNTED_EXCHANGE

    def scoreless_turn(self, turn: Turn, passes: int) -> None:
        self.add(turn)
        self.open_play, self.passes, self.scoreless = None, passes, self.scoreless + 1
        self.advance()

    def challenged(self) -> tuple[Turn, Placement]:
        if self.rules.challenge == "void":
            raise RulesError(Fault.NO_CHALLENGES)
        if self.open_play is None:
            raise RulesError(Fault.NOTHING_TO_CHALLENGE)
        return self.open_play

    def withdraw(self, entry: TypedMove) -> str:
        play, placement = self.challenged()
        self.table.lift(play.seat, placement)
        self.racks.pop(play.seat, None)
        if len(rack := self.read_rack(play.rack)) == self.table.held[play.seat]:
            self.racks[play.seat] = rack
        self.add(Turn(TurnKind.WITHDRAWN, play.seat, -play.score, -play.computed, rack=play.rack))
        self.open_play, self.ending, self.scoreless = None, None, self.scoreless_before + 1
        self.check_stalemate()
        return "challenge off"

    def uphold(self, entry: TypedMove, words: str, by: str) -> None:
        play, _ = self.challenged()
        challenger, rules = self.seat_named(by), self.rules
        if challenger == play.seat:
            raise RulesError(Fault.NO_SUCH_PLAYER, seat=challenger + 1)
        if int(words or 1) > len(play.words):
            raise RulesError(Fault.TOO_MANY_WORDS, words=len(play.words))
        points = CHALLENGE_POINTS.get(rules.challenge, 0) * (int(words or 1) if rules.challenge_per_word else 1)
        self.open_play = None
        if rules.challenge == "double":
            self.add(Turn(TurnKind.LOST_TURN, challenger))
            if challenger == self.to_move:
                self.scoreless += 1
                self.advance()
            else:
                self.losing_turn.add(challenger)
        elif points and rules.challenger_pays:
            self.add(Turn(TurnKind.PENALTY, challenger, -points, -points))
        else:
            self.add(Turn(TurnKind.STOOD, play.seat, points, points))

    def seat_named(self, number: str) -> int:
        seat = int(number) - 1 if number else self.to_move
        if seat not in self.playing:
            raise RulesError(Fault.NO_SUCH_PLAYER, seat=seat + 1)
        return seat

    def resign(self, entry: TypedMove, how: str, number: str) -> str:
        self.require_play()
        seat = self.seat_named(number)
        self.leave(seat, TurnKind.RESIGNED if how.lower() == "resign" else TurnKind.LATE)
        return f"{how.lower()} {seat + 1}"

    def leave(self, seat: int, how: TurnKind) -> None:
        self.add(Turn(how, seat))
        self.gone.append(seat)
        self.table.return_rack(seat)
        self.racks.pop(seat, None)
        self.open_play = None
        if len(self.playing) == 1:
            self.ending = how
        elif seat == self.to_move:
            self.advance()

    def run_over(self, entry: TypedMove, number: str, seconds: str) -> None:
        seat = self.seat_named(number)
        self.overtime[seat] = int(seconds)
        self.add_aside(TurnKind.CLOCKED, seat, f"{int(seconds) // 60}:{int(seconds) % 60:02}")
        # Once a game of three or four has ended, the racks are counted as they stand.
        can_lose = len(self.playing) == 2 or not self.ending
        if can_lose and 0 < self.rules.overtime_limit * 60 < int(seconds):
            self.leave(seat, TurnKind.LATE)

    def agree_to_end(self, entry: TypedMove) -> None:
        self.require_play()
        self.add(Turn(TurnKind.AGREED, self.to_move))
        self.open_play, self.ending = None, TurnKind.PASS

    def add_note(self, entry: TypedMove, text: str) -> None:
        self.add(Turn(TurnKind.NOTE, self.to_move, note=text))

    def leftovers(self) -> tuple[dict[int, Tiles], list[int]]:
        """The racks that count at the end, as far as they can be worked out, and the seats still to be asked."""
        if not (self.ending is TurnKind.OUT or (self.ending is TurnKind.PASS and self.rules.deduct_at_stalemate)):
            return {}, []
        rest = Counter(self.table.unseen)
        known: dict[int, Tiles] = {}
        for seat, rack in self.racks.items():
            if rack and not Counter(rack) - rest:
                known[seat] = rack
                rest -= Counter(rack)
        unknown = [seat for seat in self.playing if self.table.held[seat] and seat not in known]
        if len(unknown) == 1 and not self.table.bag:
            known[unknown.pop()] = list(rest.elements())
        return dict(sorted(known.items())), unknown

    def count_rack(self, entry: TypedMove, text: str) -> str:
        known, unknown = self.leftovers()
        if not unknown:
            raise RulesError(Fault.GAME_NOT_OVER)
        rack, held = self.read_rack(text), self.table.held[unknown[0]]
        if len(rack) != held:
            raise RulesError(Fault.WRONG_RACK, held=held, typed=len(rack))
        if fault := self.table.rack_shortage(rack, [tile for other in known.values() for tile in other]):
            raise fault
        self.racks = {**known, unknown[0]: rack}
        self.add_aside(TurnKind.COUNTED, unknown[0], self.rules.tile_set.write(rack))
        return f"left {self.rules.tile_set.write(rack)}"


def check_first_word(option: str, letters: Tiles) -> None:
    is_long, has_syllables = len(letters) >= 5, sum(letter in VOWELS for letter in letters) >= 2
    if not is_long and (option == "five" or (option == "either" and not has_syllables)):
        raise RulesError(Fault.TOO_SHORT, least=5)
    if option == "syllables" and not has_syllables:
        raise RulesError(Fault.TOO_FEW_SYLLABLES)


FORMS: dict[str, Callable[..., str | None]] = {
    PLAY: GameState.play,
    "pass": GameState.pass_turn,
    "exchange (.+)": GameState.exchange,
    UNCOUNTED_EXCHANGE: GameState.exchange_uncounted,
    "challenge off": GameState.withdraw,
    "challenge stands(?: ([1-9]))?(?: by ([0-9]))?": GameState.uphold,
    "left (.+)": GameState.count_rack,
    "time ([0-9]) ([0-9]{1,5})(?: auto)?": GameState.run_over,
    "(resign|late)(?: ([0-9]))?": GameState.resign,
    "end": GameState.agree_to_end,
    "note (.+)": GameState.add_note,
}
HANDLERS = [(re.compile(form, re.IGNORECASE | re.ASCII), handler) for form, handler in FORMS.items()]


def replay(rules: Rules, seats: int, first: int, entries: Iterable[TypedMove]) -> GameState:
    state = GameState(rules, seats, first)
    for entry in entries:
        state.apply_leniently(entry)
    return state
