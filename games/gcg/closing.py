"""Files that stop before their racks are counted, and the lines that they lack."""

from collections import Counter
from collections.abc import Sequence

from games.gcg.records import GcgEvent
from games.rules.options import Rules
from games.rules.position import Position
from games.rules.tiles import Tiles
from games.rules.turns import TurnKind

SCORELESS_AT_THE_END = 6


def is_stalemate(kinds: Sequence[TurnKind]) -> bool:
    """Under every set of rules, six turns in a row without a play that stood end a game."""
    scoreless = 0
    for kind, before in zip(kinds, [None, *kinds], strict=False):
        if before is TurnKind.PLAY and kind is not TurnKind.WITHDRAWN:
            scoreless = 0
        scoreless += kind in (TurnKind.PASS, TurnKind.EXCHANGE, TurnKind.WITHDRAWN)
    return scoreless >= SCORELESS_AT_THE_END and kinds[-1] is not TurnKind.PLAY


def last_racks(table: Position, kept: dict[int, Counter[str]]) -> dict[int, Tiles] | None:
    """What both players hold, if the board and the tiles that each is known to have `kept` settle it."""
    unseen = +Counter(table.unseen)
    racks = {seat: kept.get(seat, Counter()) if held else Counter() for seat, held in enumerate(table.held)}
    if racks[0] + racks[1] - unseen:
        return None
    unknown = [seat for seat, rack in racks.items() if rack.total() != table.held[seat]]
    if len(unknown) == 1 and not table.bag:
        racks[unknown.pop()] += unseen - racks[0] - racks[1]
    return None if unknown else {seat: sorted(rack.elements()) for seat, rack in racks.items()}


def closing_lines(rules: Rules, racks: dict[int, Tiles], counted: set[int]) -> list[GcgEvent]:
    """For the players who have no line yet. If one rack was deducted, the other player gains its value once."""
    tile_set, lines = rules.tile_set, []
    doubles = rules.going_out == "double" and not counted and not all(racks.values())
    for seat in sorted(racks.keys() - counted, key=lambda seat: len(racks[seat])):
        own, other = racks[seat], racks[1 - seat]
        if not own:
            gain = tile_set.value(other) * (1 + doubles)
            lines.append(GcgEvent(seat, "", "", f"({tile_set.write(other)})", gain, None))
        elif not doubles:
            lines.append(
                GcgEvent(seat, tile_set.write(own), "", f"({tile_set.write(own)})", -tile_set.value(own), None)
            )
    return lines
