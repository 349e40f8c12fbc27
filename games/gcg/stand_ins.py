"""Racks for the lines that have none, or an impossible one: other programs refuse such a file."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from games.gcg.steps import GcgStep
from games.rules.options import Rules
from games.rules.tiles import BLANK
from games.rules.turns import TurnKind

Tiles = Counter[str]


class ImpossibleLine(Exception):
    """No rack makes this exchange, withdrawn play or deduction fit the rest of the game."""

    def __init__(self, step: GcgStep) -> None:
        super().__init__(step)
        self.step = step


def likely_tiles(lines: list[GcgStep], at: int, free: Tiles) -> list[str]:
    """The free tiles: first those that the player shows next, and last those that the opponent goes on to show."""
    seat, later = lines[at].event.seat, lines[at + 1 :]
    own = next((shown for line in later if line.event.seat == seat and (shown := line.rack | line.used)), Counter())
    theirs = sum((line.used for line in later if line.event.seat != seat), Counter[str]())
    spare = free - theirs
    return [*(own & spare).elements(), *(spare - own).elements(), *(free - spare).elements()]


class Racks:
    """Gives each line a rack in turn. A withdrawn play shows its tiles, so the opponent's racks cannot hold them."""

    def __init__(self, lines: list[GcgStep], rules: Rules) -> None:
        self.lines, self.rules = lines, rules
        self.shown: list[Tiles] = [Counter(), Counter()]  # By seat: the withdrawn tiles that are still on the rack.
        self.withdrawn: dict[int, GcgStep] = {}  # By seat: the latest such play.
        self.last_rack: Tiles = Counter()
        self.last_text = ""  # That rack, as it was written.

    def exchanged(self, at: int, free: Tiles) -> Tiles:
        line = self.lines[at]
        count = min(line.used.total() or int(line.event.what[1:4]), line.held)
        in_the_bag = line.unseen.total() - line.held - self.rules.rack_size
        if not 0 < count <= in_the_bag:
            raise ImpossibleLine(line)
        if line.used <= free and line.used.total() == count:
            return line.used
        rack = line.rack & free
        # Which tiles went back is not known, and a blank is the last that anyone throws.
        sources = (rack.elements(), likely_tiles(self.lines, at, free - rack))
        return Counter([tile for tiles in sources for tile in sorted(tiles, key=lambda tile: tile == BLANK)][:count])

    def rack_for(self, at: int, used: Tiles, free: Tiles) -> Tiles:
        line = self.lines[at]
        is_possible = used <= line.rack <= free and line.rack.total() <= line.held
        rack = line.rack if is_possible and line.kind is not TurnKind.RACK else used
        # Once the bag is empty, playing the whole rack means going out.
        seems_out = line.kind is TurnKind.PLAY and line.is_bag_empty and rack == used and used.total() < line.held
        if not rack or seems_out:
            if not (further := likely_tiles(self.lines, at, free - rack)[:1]):
                raise ImpossibleLine(self.withdrawn[1 - line.event.seat])
            rack = rack + Counter(further)
        return rack

    def withdraw(self, play: GcgStep) -> None:
        seat = play.event.seat
        self.shown[seat] = self.last_rack if play.is_bag_empty else self.shown[seat] | play.used
        self.withdrawn[seat] = play

    def filled(self, at: int) -> GcgStep:
        line, write = self.lines[at], self.rules.tile_set.write
        event, seat = line.event, line.event.seat
        if line.kind is TurnKind.OUT:
            return line
        if line.kind is TurnKind.WITHDRAWN:
            self.withdraw(self.lines[at - 1])
            return replace(line, event=event._replace(rack=self.last_text))
        if line.kind in (TurnKind.STOOD, TurnKind.TIME) and line.is_anyone_out:
            return replace(line, event=event._replace(rack=write(sorted(line.unseen.elements())[:1])))
        free = line.unseen - self.shown[1 - seat]
        used = self.exchanged(at, free) if line.kind is TurnKind.EXCHANGE else line.used
        if line.kind is TurnKind.RACK and not (used <= free and 0 < used.total() <= line.held):
            raise ImpossibleLine(line)
        if used - free:
            raise ImpossibleLine(self.withdrawn[1 - seat])
        self.last_rack = self.rack_for(at, used, free)
        if line.kind is TurnKind.EXCHANGE:
            self.shown[seat] = Counter()
        elif line.kind is TurnKind.PLAY:
            self.shown[seat] = self.shown[seat] - used
        is_as_given = self.last_rack == line.rack and event.rack == self.rules.tile_set.upper(event.rack)
        rack = self.last_text = event.rack if is_as_given else write(sorted(self.last_rack.elements()))
        if line.kind is TurnKind.RACK:
            event = event._replace(what=f"({rack})")
        elif line.kind is TurnKind.EXCHANGE and (used != line.used or not event.what.isupper()):
            event = event._replace(what=f"-{write(list(used.elements()))}")
        return replace(line, event=event._replace(rack=rack), used=used, rack=self.last_rack)


def with_possible_racks(lines: list[GcgStep], rules: Rules) -> list[GcgStep]:
    racks = Racks(lines, rules)
    return [racks.filled(at) for at in range(len(lines))]


def shown_tiles(lines: Sequence[GcgStep], rules: Rules) -> list[Tiles]:
    """By seat, the tiles of withdrawn plays that are still on the rack after the last line."""
    racks = Racks(list(lines), rules)
    for at in range(len(lines)):
        racks.filled(at)
    return racks.shown
