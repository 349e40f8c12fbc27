"""A record's events, each with what the replay knew when it came to it."""

from collections import Counter
from dataclasses import dataclass, replace

from games.gcg.checking import Replay, kind_of
from games.gcg.records import GcgEvent, GcgRecord
from games.rules.options import Rules
from games.rules.turns import TurnKind


@dataclass(frozen=True, slots=True)
class GcgStep:
    source: int | None  # The index of the record's event. None for a line that the record lacks.
    event: GcgEvent  # A play is spelt with dots, and has the score that the board gives it.
    kind: TurnKind
    unseen: Counter[str]  # Not on the board as the line begins.
    held: int  # By the player, likewise.
    used: Counter[str]  # Played, exchanged or counted in this line.
    rack: Counter[str]  # As the line gives it.
    is_bag_empty: bool
    is_anyone_out: bool


class SteppedReplay(Replay):
    """Its `steps` end with the lines for any racks that the file left uncounted."""

    def __init__(self, record: GcgRecord, rules: Rules) -> None:
        self.steps: list[GcgStep] = []
        super().__init__(record, rules, with_turns=True)
        self.steps += [self.step_before(None, event) for event in self.closing]

    def step_before(self, source: int | None, event: GcgEvent) -> GcgStep:
        table, kind = self.table, kind_of(event)
        names_tiles = kind is TurnKind.RACK or (kind is TurnKind.EXCHANGE and not event.what[1:].isdecimal())
        return GcgStep(
            source=source,
            event=event,
            kind=kind,
            unseen=+Counter(table.unseen),
            held=table.held[event.seat],
            used=Counter(self.read_rack(event.what.strip("-()")) if names_tiles else ()),
            rack=Counter(() if event.rack == "UNKNOWN" or kind is TurnKind.TIME else self.read_rack(event.rack)),
            is_bag_empty=not table.bag,
            is_anyone_out=0 in table.held,
        )

    def apply(self, event: GcgEvent, with_turns: bool) -> None:
        step = self.step_before(len(self.steps), event)
        super().apply(event, with_turns)
        turn = self.turns[-1]
        if step.kind is TurnKind.PLAY:
            spelt = event._replace(where=turn.where, what=turn.tiles, score=turn.computed)
            step = replace(step, event=spelt, used=step.unseen - Counter(self.table.unseen))
        elif step.kind in (TurnKind.WITHDRAWN, TurnKind.PASS, TurnKind.EXCHANGE):
            step = replace(step, event=event._replace(score=turn.computed))
        self.steps.append(step)
