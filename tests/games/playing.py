"""Games for tests: by hand, and at random."""

from collections import Counter
from dataclasses import replace

from games.rules.board import ACROSS, CENTRE, DOWN, NAMES, write_start
from games.rules.errors import RulesError
from games.rules.game import GameState, TypedMove
from games.rules.presets import PRESETS
from games.rules.tiles import TileSet


def played(*moves, preset="classic", seats=2, **options):
    state = GameState(replace(PRESETS[preset], **options), seats)
    for move in moves:
        state.apply(TypedMove(move) if isinstance(move, str) else TypedMove(*move))
    return state


def only(tiles):
    """A set of just these English tiles, so that a game ends soon."""
    points = PRESETS["classic"].tile_set.points
    return TileSet("english", tuple((face, count, points[face]) for face, count in Counter(tiles).items()))


class Dealer:
    """Holds the real bag and racks, which the referee never sees in full, and makes random legal moves."""

    def __init__(self, rules, seats, lots):
        self.state, self.lots, self.tile_set = GameState(rules, seats), lots, rules.tile_set
        self.bag = list(Counter(rules.tile_set.counts).elements())
        lots.shuffle(self.bag)
        self.racks = [[self.bag.pop() for _ in range(rules.rack_size)] for _ in range(seats)]

    def enter(self, move, rack=()):
        self.state.apply(TypedMove(move, self.tile_set.write(rack) if self.lots.random() < 0.5 else ""))

    def refill(self, rack):
        while self.bag and len(rack) < self.state.rules.rack_size:
            rack.append(self.bag.pop())

    def step(self):
        """Return False when nothing is left to enter."""
        state, lots = self.state, self.lots
        if state.ending:
            asked = state.leftovers()[1]
            if asked:
                self.enter(f"left {self.tile_set.write(self.racks[asked[0]])}")
            return bool(asked)
        rack, chance = self.racks[state.to_move], lots.random()
        if chance < 0.01:
            self.bag += rack
            rack.clear()
            self.enter("resign")
        elif chance < 0.1 and len(self.bag) >= 7:
            given = lots.sample(rack, lots.randint(1, len(rack)))
            self.enter(f"exchange {lots.choice([len(given), self.tile_set.write(given)])}", rack)
            for tile in given:
                rack.remove(tile)
                rack.append(self.bag.pop())
            self.bag[:0] = given
        elif chance < 0.2 or not self.play(rack):
            self.enter("pass", rack)
        return True

    def play(self, rack):
        state, lots = self.state, self.lots
        board = state.table.board
        for _ in range(40):
            faces = lots.sample(rack, lots.randint(1, len(rack)))
            waiting = [self.tile_set.lower(lots.choice(self.tile_set.alphabet)) if f == "?" else f for f in faces]
            at = start = lots.choice(list(NAMES)) if board.cells[CENTRE] else CENTRE
            step, word = lots.choice([ACROSS, DOWN]), []
            while waiting and at in NAMES:
                word.append("." if board.cells[at] else waiting.pop())
                at += step
            if waiting:
                continue
            try:
                self.enter(f"{write_start(start, step)} {self.tile_set.write(word)}", rack)
            except RulesError as error:
                if error.code not in ("not_connected", "too_short", "split_tile"):
                    raise
                continue
            if state.rules.challenge != "void" and lots.random() < 0.2:
                self.enter(lots.choice(["challenge off", "challenge stands"]))
            if state.entries[-1].move != "challenge off":
                for face in faces:
                    rack.remove(face)
                self.refill(rack)
            return True
        return False
