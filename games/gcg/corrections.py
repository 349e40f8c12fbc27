"""Notes that turn the lines written for other programs back into the game as Tilehall recorded it.

Each begins with "tilehall-" and a name. Events count from 1.

    check CRC            Of the lines as they were written. If another program has changed a move, no correction holds.
    swapped              Player 2 moved first, and is written as player 1.
    racks N:SHOWN:REAL   The written line N has a stand-in for its rack.
    added N              The written line N sums up a player's penalties, and is not in the record.
    omitted N SEAT LINE  The record's event N was not written.
    changed N SEAT LINE  The record's event N was written otherwise.
    notes N:COUNT        So many of the other lines of notes follow the record's event N.
    preset, lexicon, id, rack1, rack2: pragmas that other programs would refuse.
"""

import re
import zlib
from collections.abc import Iterator, Mapping, Sequence

from games.gcg.lines import read_line, write_line
from games.gcg.records import PRESET_PRAGMA, GcgEvent, GcgRecord
from games.gcg.steps import GcgStep
from games.rules.errors import Fault, RulesError
from games.rules.game import MOST_EVENTS
from games.rules.turns import TurnKind

PREFIX = "tilehall-"
PRAGMAS = {"preset": PRESET_PRAGMA, "lexicon": "#lexicon", "id": "#id"}
RACKS = {"rack1": 0, "rack2": 1}
NUMBER = r"(?<!\S)([0-9]{1,3})"
STAND_IN = re.compile(NUMBER + r":([^\s:]*):([^\s:]*)")
NOTE_COUNT = re.compile(NUMBER + r":([0-9]{1,7})")
RECORDED_LINE = re.compile(NUMBER + r" ([12]) (.*)")


def checksum(events: Sequence[GcgEvent]) -> str:
    """Racks are left out, so that someone can add the real ones in another program."""
    moves = " ".join(f"{event.where} {event.what if event.where else ''} {event.score}" for event in events)
    return f"{zlib.crc32(moves.encode(errors='replace')):08x}"


def totals_before(events: Sequence[GcgEvent]) -> Iterator[int]:
    totals = [0, 0]
    for event in events:
        yield totals[event.seat]
        totals[event.seat] = totals[event.seat] + event.score if event.total is None else event.total


def corrections_for(real: Sequence[GcgEvent], lines: Sequence[GcgStep]) -> list[str]:
    written = {line.source: (number, line.event) for number, line in enumerate(lines, 1)}
    # The other lines with no source count racks that the record left uncounted, and become part of it.
    found = [f"added {number}" for number, line in enumerate(lines, 1) if line.kind is TurnKind.TIME]
    racks = []
    for at, (event, before) in enumerate(zip(real, totals_before(real), strict=True)):
        number, shown = written.get(at, (0, None))
        if shown is None or event != shown._replace(rack=event.rack, total=before + shown.score):
            found.append(f"{'changed' if shown else 'omitted'} {at + 1} {event.seat + 1} {write_line(event)}")
        elif event.rack != shown.rack:
            racks.append(f"{number}:{shown.rack}:{event.rack}")
    return [" ".join(["racks", *racks]), *found] if racks else found


def recorded_lines(texts: Sequence[str]) -> dict[int, GcgEvent]:
    matches = filter(None, map(RECORDED_LINE.fullmatch, texts))
    return {int(match[1]) - 1: read_line(int(match[2]) - 1, match[3]) for match in matches}


def restore_events(record: GcgRecord, told: Mapping[str, list[str]]) -> None:
    for number, shown, real in STAND_IN.findall(" ".join(told.get("racks", ()))):
        if 0 <= (at := int(number) - 1) < len(record.events) and sorted(record.events[at].rack) == sorted(shown):
            record.events[at] = record.events[at]._replace(rack=real)
    added = set(told.get("added", ()))
    kept = [at for at in range(len(record.events)) if str(at + 1) not in added]
    events, lines = [record.events[at] for at in kept], [record.event_lines[at] for at in kept]
    omitted = recorded_lines(told.get("omitted", ()))
    for at, event in sorted(omitted.items()):
        events.insert(at, event)
        lines.insert(at, max(lines[:at], default=1))
    if len(events) > MOST_EVENTS:
        raise RulesError(Fault.TOO_MANY_EVENTS, most=MOST_EVENTS)
    recorded = omitted | recorded_lines(told.get("changed", ()))
    # A written total leaves out what other programs cannot count, so that much is put back. A slip in it is kept.
    written_totals = dict(zip(record.event_lines, totals_before(record.events), strict=True))
    totals = [0, 0]
    for at, event in enumerate(events):
        if at in recorded:
            event = recorded[at]
        elif event.total is not None:
            event = event._replace(total=event.total + totals[event.seat] - written_totals.get(lines[at], 0))
        totals[event.seat] = totals[event.seat] + event.score if event.total is None else event.total
        events[at] = event
    record.events, record.event_lines = events, lines


def restore_notes(record: GcgRecord, counts: str) -> None:
    lines = [line for _after, note in sorted(record.notes.items()) for line in note.split("\n")]
    places = [(min(int(after), len(record.events)), int(count)) for after, count in NOTE_COUNT.findall(counts)]
    if sum(count for _after, count in places) != len(lines):
        # Someone has written more notes, so all stay where they are, as far as the record is long.
        places = [
            (min(after, len(record.events)), note.count("\n") + 1) for after, note in sorted(record.notes.items())
        ]
    notes: dict[int, list[str]] = {}
    start = 0
    for after, count in places:
        notes.setdefault(after, []).extend(lines[start : start + count])
        start += count
    record.notes = {after: "\n".join(note) for after, note in notes.items()}


def swap_seats(record: GcgRecord) -> None:
    record.players.reverse()
    record.events = [event._replace(seat=1 - event.seat) for event in record.events]
    record.racks = {1 - seat: rack for seat, rack in record.racks.items()}


def apply_corrections(record: GcgRecord, corrections: Sequence[str]) -> None:
    """`corrections` are the notes without their prefix. Raise RulesError if one holds a line that cannot be read."""
    told: dict[str, list[str]] = {}
    for correction in corrections:
        name, _space, value = correction.partition(" ")
        told.setdefault(name, []).append(value)
    record.pragmas |= {pragma: told[name][0] for name, pragma in PRAGMAS.items() if name in told}
    if told.get("check") != [checksum(record.events)] or len(record.players) != 2:
        return
    if "swapped" in told:
        swap_seats(record)
    record.racks |= {seat: (1, told[name][0]) for name, seat in RACKS.items() if name in told}
    restore_events(record, told)
    restore_notes(record, " ".join(told.get("notes", ())))
