"""What files written by Tilehall 0.2.0 say in ways that later ones do not."""

import re

from games.gcg.records import GcgEvent, GcgRecord

STAND_INS_PRAGMA = "#tilehall-stand-ins"  # NUMBER:RACK, or NUMBER:RACK:EXCHANGE, as each such event really was.
STAND_IN = re.compile(r"(?<!\S)([0-9]{1,3}):([^\s:]*)(?::(-[^\s:-]+))?")
TOPPED_UP = re.compile(r"(\S+) is given ([0-9]{1,4}) points, as the winner on time\.")


def take_back_stand_ins(record: GcgRecord) -> None:
    for number, rack, exchange in STAND_IN.findall(record.pragmas.get(STAND_INS_PRAGMA, "")):
        if 0 <= (at := int(number) - 1) < len(record.events):
            event = record.events[at]
            record.events[at] = event._replace(rack=rack, what=exchange if exchange and not event.where else event.what)


def take_top_up(record: GcgRecord, seats: dict[str, int]) -> None:
    """A last note may give points to the winner on time, as a `(time)` line can only take them away."""
    last = len(record.events)
    note, _break, final = record.notes.get(last, "").rpartition("\n")
    if (found := TOPPED_UP.fullmatch(final)) and found[1] in seats:
        seat, points = seats[found[1]], int(found[2])
        total = next((event.total for event in reversed(record.events) if event.seat == seat), 0)
        record.events.append(GcgEvent(seat, "", "", "(time)", points, None if total is None else total + points))
        record.event_lines.append(max(record.event_lines, default=0) + 1)
        record.notes[last] = note
        if not note:
            del record.notes[last]
