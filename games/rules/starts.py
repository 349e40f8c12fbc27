"""Who moves first."""

from collections.abc import Sequence
from random import Random

from games.rules.options import Rules
from games.rules.tiles import BLANK


def draw_for_first(rules: Rules, records: Sequence[tuple[int, int]], lots: Random) -> tuple[int, list[tuple[int, str]]]:
    """Given each seat's starts and seconds so far, return who starts and every tile drawn on the way."""
    seats = list(range(len(records)))
    if rules.who_starts == "lots":
        return lots.choice(seats), []
    if rules.who_starts == "balanced":
        owed = [(starts, -seconds) for starts, seconds in records]
        seats = [seat for seat in seats if owed[seat] == min(owed)]
    order = [BLANK, *rules.tile_set.alphabet]
    bag = [face for face, count in rules.tile_set.counts.items() for _ in range(count)]
    drawn: list[tuple[int, str]] = []
    while len(seats) > 1 and len(set(bag)) > 1:  # Those who tie draw again.
        tiles = dict(zip(seats, lots.sample(bag, len(seats)), strict=True))
        drawn += tiles.items()
        best = min(tiles.values(), key=order.index)
        seats = [seat for seat in seats if tiles[seat] == best]
    return seats[0], drawn
