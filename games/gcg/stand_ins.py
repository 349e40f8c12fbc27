"""Racks for the lines that have none, or an impossible one: other programs refuse such a file."""

from collections import Counter
from typing import NamedTuple

from games.gcg.checking import Replay, kind_of
from games.gcg.records import GcgError, GcgEvent, GcgRecord
from games.rules.options import Rules
from games.rules.turns import TurnKind


class TilesAtLine(NamedTuple):
    """What is known of the tiles as a line begins."""

    unseen: Counter[str]
    held: int
    used: Counter[str]  # Played, exchanged or counted in this line.
    rack: Counter[str]  # As the line gives it, if that is possible.


class TileWatch(Replay):
    """A replay that notes the tiles at each line."""

    def __init__(self, record: GcgRecord, rules: Rules) -> None:
        self.watched: list[TilesAtLine] = []
        super().__init__(record, rules)

    def apply(self, event: GcgEvent, with_turns: bool) -> None:
        unseen, held, kind = +Counter(self.table.unseen), self.table.held[event.seat], kind_of(event)
        super().apply(event, with_turns)
        used = unseen - Counter(self.table.unseen)
        if kind is TurnKind.RACK or (kind is TurnKind.EXCHANGE and not event.what[1:].isdigit()):
            used = Counter(self.read_rack(event.what.strip("-()")))
        rack = Counter(() if event.rack == "UNKNOWN" else self.read_rack(event.rack))
        is_possible = rack.total() <= held and used <= rack <= unseen
        self.watched.append(TilesAtLine(unseen, held, used, rack if is_possible else Counter()))


def likely_tiles(at: int, record: GcgRecord, watched: list[TilesAtLine]) -> list[str]:
    """The unseen tiles: first those that the player shows later, and last those that the opponent may be holding."""
    seat, unseen = record.events[at].seat, watched[at].unseen
    shown = [(line.rack | line.used, event.seat) for line, event in zip(watched, record.events, strict=True)]
    own = next((tiles for tiles, whose in shown[at:] if tiles and whose == seat), Counter()) & unseen
    theirs: Counter[str] = Counter()
    for lines in (shown[at:], shown[at::-1]):
        theirs |= next((tiles for tiles, whose in lines if tiles and whose != seat), Counter())
    spare = unseen - own - theirs
    return [*own.elements(), *spare.elements(), *(unseen - own - spare).elements()]


def with_stand_ins(record: GcgRecord, rules: Rules) -> list[GcgEvent]:
    """The events, each turn with a possible rack and each exchange with its tiles."""
    try:
        watched = TileWatch(record, rules).watched
    except GcgError:  # A sheet with a move that no longer fits is written as it stands.
        return record.events
    events: list[GcgEvent] = []
    write = rules.tile_set.write
    for at, (event, line) in enumerate(zip(record.events, watched, strict=True)):
        kind, rack, used = kind_of(event), line.rack, line.used
        if kind is TurnKind.WITHDRAWN:
            event = event._replace(rack=events[-1].rack)
        elif kind in (TurnKind.PLAY, TurnKind.PASS, TurnKind.EXCHANGE):
            if kind is TurnKind.EXCHANGE and not (used and used <= line.unseen):
                count = min(used.total() or int(event.what[1:3]), line.held)
                others = Counter(likely_tiles(at, record, watched)) - rack
                used = Counter([*rack.elements(), *others.elements()][:count])
                event = event._replace(what=f"-{write(list(used.elements()))}")
            if not rack or used - rack:
                tiles = list((rack | used).elements()) or likely_tiles(at, record, watched)[:1]
                event = event._replace(rack=write(sorted(tiles)))
        events.append(event)
    return events
