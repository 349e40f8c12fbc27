"""Closing the sheet. It is derived and never stored, since a challenge to the last play can reopen the game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil

from games.rules.game import GameState
from games.rules.options import Rules
from games.rules.turns import Turn, TurnKind


@dataclass(frozen=True, slots=True)
class Tally:
    turns: list[Turn]
    totals: list[int]
    places: list[int] | None  # Once the game is over and every rack is counted.


def overtime_penalty(rules: Rules, seconds: int) -> int:
    minutes = ceil(seconds / 60)
    return rules.overtime_penalty * min(minutes, rules.overtime_limit or minutes)


def tally(state: GameState) -> Tally:
    rules, tile_set = state.rules, state.rules.tile_set
    turns, totals = state.turns.copy(), state.totals.copy()
    racks, uncounted = state.leftovers()
    if not state.ending or uncounted:
        return Tally(turns, totals, None)

    def add(turn: Turn) -> None:
        totals[turn.seat] += turn.score
        turns.append(replace(turn, computed=turn.score, total=totals[turn.seat]))

    doubles = state.ending is TurnKind.OUT and rules.going_out == "double"
    if state.ending is TurnKind.OUT:
        left = [tile for rack in racks.values() for tile in rack]
        finisher = next(seat for seat in state.playing if not state.table.held[seat])
        add(Turn(TurnKind.OUT, finisher, tile_set.value(left) * (1 + doubles), tiles=tile_set.write(left)))
    for seat, rack in () if doubles else racks.items():
        tiles, number = tile_set.write(rack), state.number_of_aside(TurnKind.COUNTED, seat)
        add(Turn(TurnKind.RACK, seat, -tile_set.value(rack), number=number, tiles=tiles, rack=tiles))
    for seat, seconds in sorted(state.overtime.items()):
        if penalty := overtime_penalty(rules, seconds):
            add(Turn(TurnKind.TIME, seat, -penalty, number=state.number_of_aside(TurnKind.CLOCKED, seat)))
    if state.ending is TurnKind.LATE and state.gone[-1] in state.overtime:
        [winner] = state.playing
        if (short := totals[state.gone[-1]] + rules.time_loss_margin - totals[winner]) > 0:
            add(Turn(TurnKind.TIME, winner, short))

    return Tally(turns, totals, places_of(totals, state.gone, state.totals if rules.ties == "before_racks" else ()))


def places_of(totals: Sequence[int], gone: Sequence[int], tie_breaks: Sequence[int] = ()) -> list[int]:
    """Those who left rank last, whatever they scored; the first to leave lowest."""

    def merit(seat: int) -> tuple[int, int, int]:
        if seat in gone:
            return 0, gone.index(seat), 0
        return 1, totals[seat], tie_breaks[seat] if tie_breaks else 0

    merits = [merit(seat) for seat in range(len(totals))]
    return [1 + sum(other > own for other in merits) for own in merits]
