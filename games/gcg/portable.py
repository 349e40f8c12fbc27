"""The lines of a two-player game as other programs accept them.

MAGPIE is the strictest, and knows only tournament rules. It works out every score itself. It ends a game when a player
goes out, for twice the leftover tiles, or after six scoreless turns. It takes one loss of points for each player, and
only after such an ending. Whatever else happened is left out here, and travels in notes.
"""

from collections import Counter
from dataclasses import replace

from games.gcg.closing import SCORELESS_AT_THE_END
from games.gcg.records import GcgEvent
from games.gcg.stand_ins import ImpossibleLine, with_possible_racks
from games.gcg.steps import GcgStep
from games.rules.options import Rules
from games.rules.turns import TurnKind

MOST_LINES = 200
LINES_OF_AN_ENDING = 4
Move = list[GcgStep]  # A play, a pass or an exchange, and then any withdrawal or bonus.


def moves_in(steps: list[GcgStep]) -> list[Move]:
    """A pass after the last play is left out, and several bonuses for one play become one."""
    moves: list[Move] = []
    for step in steps:
        if step.kind in (TurnKind.PLAY, TurnKind.PASS, TurnKind.EXCHANGE) and not step.is_anyone_out:
            moves.append([step])
        elif step.kind is TurnKind.WITHDRAWN or (step.kind is TurnKind.STOOD and step.event.score >= 0):
            if len(moves[-1]) > 1:
                earlier = moves[-1].pop().event
                step = replace(step, event=step.event._replace(score=earlier.score + step.event.score))
            moves[-1].append(step)
    return moves


def is_scoreless(move: Move) -> bool:
    return move[0].kind is not TurnKind.PLAY or move[-1].kind is TurnKind.WITHDRAWN


def without_early_stalemates(moves: list[Move]) -> list[Move]:
    """Where play went on after six scoreless turns, two of them are left out, so that the players still alternate."""
    kept: list[Move] = []
    for move in moves:
        if is_stalemate(kept):
            del kept[-2:]
        kept.append(move)
    return kept


def is_stalemate(moves: list[Move]) -> bool:
    last = moves[-SCORELESS_AT_THE_END:]
    return len(last) == SCORELESS_AT_THE_END and all(map(is_scoreless, last))


def ending_of(steps: list[GcgStep], moves: list[Move], rules: Rules) -> list[GcgStep]:
    """The lines that count the leftover tiles, if tournament rules would have counted the same."""
    tile_set = rules.tile_set
    gains = [step for step in steps if step.kind is TurnKind.OUT]
    deductions = [step for step in steps if step.kind is TurnKind.RACK]
    if len(gains) == 1 and not gains[0].held and not any(step.event.score for step in deductions):
        left = sorted(gains[0].unseen.elements())
        if gains[0].event.score != 2 * tile_set.value(left):
            return []
        return [replace(gains[0], event=gains[0].event._replace(rack="", what=f"({tile_set.write(left)})"))]
    is_counted_right = all(step.event.score == -tile_set.value(list(step.used.elements())) for step in deductions)
    is_once_each = len({step.event.seat for step in deductions}) == len(deductions)
    # MAGPIE does not notice that the game is over if the sixth scoreless turn is a withdrawn play.
    is_over = is_stalemate(moves) and moves[-1][-1].kind is not TurnKind.WITHDRAWN
    return deductions if is_over and is_counted_right and is_once_each and not gains else []


def penalties_in(steps: list[GcgStep], ending: GcgStep) -> list[GcgStep]:
    """One line for each player, with all the points that they lost on time or by challenging."""
    lines = []
    for seat in (0, 1):
        own = [step for step in steps if step.kind is TurnKind.TIME and step.event.seat == seat]
        if (lost := sum(step.event.score for step in own)) < 0:
            event = GcgEvent(seat, "", "", "(time)", lost, None)
            lines.append(replace(ending, source=None, event=event, kind=TurnKind.TIME, used=Counter(), rack=Counter()))
    return lines


def as_pass(step: GcgStep) -> GcgStep:
    event = step.event._replace(where="", what="-", score=0)
    return replace(step, event=event, kind=TurnKind.PASS, used=Counter())


def with_totals(lines: list[GcgStep]) -> list[GcgStep]:
    totals, added_up = [0, 0], []
    for line in lines:
        totals[line.event.seat] += line.event.score
        added_up.append(replace(line, event=line.event._replace(total=totals[line.event.seat])))
    return added_up


def portable_lines(steps: list[GcgStep], rules: Rules) -> list[GcgStep]:
    moves = without_early_stalemates(moves_in(steps))
    can_end = True
    while sum(map(len, moves)) > MOST_LINES - LINES_OF_AN_ENDING:
        moves.pop()
        can_end = False
    while True:
        lines = [step for move in moves for step in move]
        if can_end and (ending := ending_of(steps, moves, rules)):
            lines += [*ending, *penalties_in(steps, ending[-1])]
        try:
            return with_totals(with_possible_racks(lines, rules))
        except ImpossibleLine as fault:
            # An exchange or a withdrawn play leaves the board as a pass would.
            can_end &= fault.step.kind is not TurnKind.RACK
            moves = [[as_pass(fault.step)] if move[0] is fault.step else move for move in moves]
