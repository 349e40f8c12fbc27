"""What lies on the table: the board, the tiles not yet seen, and how many each player holds."""

from games.rules.board import Board, Placement, read_start
from games.rules.errors import Fault, RulesError
from games.rules.options import Rules
from games.rules.several_words import judge_several
from games.rules.tiles import BLANK, Tiles


class Position:
    def __init__(self, rules: Rules, seats: int) -> None:
        self.tile_set, self.rack_size = rules.tile_set, rules.rack_size
        self.board = Board(rules.layout, rules.tile_set, (rules.rack_size, rules.bingo_bonus), rules.square_bonus)
        if rules.blank_scores_letter:
            points = rules.tile_set.points
            self.board.points = points | {tile: points[letter] for tile, letter in rules.tile_set.letters.items()}
        self.rules = rules
        self.unseen = rules.tile_set.counts.copy()  # The bag and every rack.
        self.held = [rules.rack_size] * seats
        self.bag = sum(self.unseen.values()) - sum(self.held)
        self.last_drawn = 0

    def unseen_tiles(self) -> list[str]:
        return [face for face, count in self.unseen.items() for _ in range(count)]

    def faces(self, placement: Placement) -> list[str]:
        """The tiles that leave the rack. A blank that is taken and played again never rests on it."""
        faces = list(map(self.tile_set.faces.__getitem__, placement.new.values()))
        for _blank in placement.taken:
            faces.remove(BLANK)
        return faces

    def judge(self, where: str, word: str) -> Placement:
        if "+" in word:
            return judge_several(self.board, self.rules, where, word)
        return self.board.judge(*read_start(where), self.tile_set.read_word(word))

    def shortage(self, faces: Tiles) -> RulesError | None:
        """The fault, if these tiles cannot all be off the board."""
        unseen = self.unseen
        for face in faces:
            if faces.count(face) > unseen.get(face, 0):
                count = self.tile_set.counts.get(face, 0)
                return RulesError(
                    Fault.NO_BLANK_LEFT if face == BLANK else Fault.TILE_USED_UP, letter=face, count=count
                )
        return None

    def rack_shortage(self, rack: Tiles, on_other_racks: Tiles = ()) -> RulesError | None:
        """The same, with a fault that names the rack."""
        if not (shortage := self.shortage([*rack, *on_other_racks])):
            return None
        fault = Fault.RACK_BLANK_USED_UP if shortage.fault is Fault.NO_BLANK_LEFT else Fault.RACK_TILE_USED_UP
        return RulesError(fault, rack=self.tile_set.write(rack), **shortage.facts)

    def check_supply(self, seat: int, faces: Tiles) -> None:
        if len(faces) > self.held[seat]:
            raise RulesError(Fault.TOO_MANY_TILES, used=len(faces), held=self.held[seat])
        if shortage := self.shortage(faces):
            raise shortage

    def lay(self, seat: int, placement: Placement, faces: Tiles) -> None:
        """Put a checked play on the board, and refill the rack."""
        cells, unseen = self.board.cells, self.unseen
        for square, tile in placement.new.items():
            cells[square] = tile
        for face in faces:
            unseen[face] -= 1
        kept = self.held[seat] - len(faces)
        self.last_drawn = min(self.rack_size - kept, self.bag)
        self.held[seat] = kept + self.last_drawn
        self.bag -= self.last_drawn

    def lift(self, seat: int, placement: Placement) -> None:
        """Take back the last play."""
        for square in placement.new:
            self.board.cells[square] = placement.taken.get(square, "")
        for face in (faces := self.faces(placement)):
            self.unseen[face] += 1
        self.held[seat] += len(faces) - self.last_drawn
        self.bag += self.last_drawn

    def return_rack(self, seat: int) -> None:
        self.bag += self.held[seat]
        self.held[seat] = 0


def missing_from(rack: Tiles, faces: Tiles) -> RulesError | None:
    for face in faces:
        if faces.count(face) > rack.count(face):
            return RulesError(Fault.NOT_ON_RACK, letter=face)
    return None
