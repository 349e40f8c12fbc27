"""From a scoresheet's turns to a record."""

import re
from collections.abc import Iterable, Sequence

from games.gcg.departures import ENDINGS
from games.gcg.records import UNCOUNTED_END, Competitor, Departure, GcgEvent, GcgRecord
from games.rules.turns import Turn, TurnKind

MARKS = {TurnKind.PASS: "-", TurnKind.LOST_TURN: "-", TurnKind.WITHDRAWN: "--", TurnKind.STOOD: "(challenge)"}
MARKS |= {TurnKind.TIME: "(time)", TurnKind.PENALTY: "(time)"}
MOVES = (TurnKind.PLAY, TurnKind.PASS, TurnKind.EXCHANGE)
NO_LONGER_FITS = "This pass stands for a move that no longer fits the board."
# What GCG has no line for.
REMARKS = {
    TurnKind.LOST_TURN: "%s lost a turn by challenging.",
    TurnKind.PENALTY: "%s lost points by challenging.",
    TurnKind.AGREED: "The game was ended by agreement on the turn of %s.",
}


def competitors(names: Sequence[str]) -> list[Competitor]:
    """Namesakes are numbered, since MAGPIE refuses two players with one name."""
    players = [Competitor(re.sub(r"[\s:]+", "_", name), name) for name in names]
    if len({player.nickname for player in players}) == len(players):
        return players
    return [
        Competitor(f"{nickname}_{seat}", name if names.count(name) == 1 else f"{name} ({seat})")
        for seat, (nickname, name) in enumerate(players, 1)
    ]


def add_note(record: GcgRecord, note: str) -> None:
    after = len(record.events)
    record.notes[after] = f"{record.notes.get(after, '')}\n{note}".strip()


def record_of(names: Sequence[str], turns: Iterable[Turn], *, has_ended: bool = False) -> GcgRecord:
    record = GcgRecord(competitors(names))
    is_end_shown = False
    misfit: Turn | None = None
    for turn in turns:
        if misfit and turn.kind in (*MOVES, TurnKind.MISFIT) and turn.seat != misfit.seat:
            # A move that no longer fits has used its turn and scored nothing, as a pass does.
            record.events.append(GcgEvent(misfit.seat, "", "", "-", 0, misfit.total))
            add_note(record, NO_LONGER_FITS)
        if turn.kind in (*MOVES, TurnKind.MISFIT):
            misfit = turn if turn.kind is TurnKind.MISFIT else None
        is_end_shown |= turn.kind in (TurnKind.OUT, TurnKind.RACK)
        what = MARKS.get(turn.kind) or {
            TurnKind.PLAY: turn.tiles,
            TurnKind.EXCHANGE: f"-{turn.tiles or 1}",  # GCG needs a number, which a paper sheet may lack.
            TurnKind.OUT: f"({turn.tiles})",
            TurnKind.RACK: f"({turn.tiles})",
        }.get(turn.kind)
        if what:
            record.events.append(GcgEvent(turn.seat, turn.rack, turn.where, what, turn.score, turn.total))
        if turn.kind in ENDINGS:
            record.departures.append(Departure(len(record.events), turn.seat, turn.kind))
        if note := REMARKS[turn.kind] % names[turn.seat] if turn.kind in REMARKS else turn.note:
            add_note(record, note)
    record.event_lines = list(range(1, len(record.events) + 1))
    if has_ended and not is_end_shown and len(record.departures) < len(names) - 1:
        add_note(record, UNCOUNTED_END)
    return record
