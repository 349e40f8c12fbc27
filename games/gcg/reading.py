"""From bytes to a record."""

import re
from collections.abc import Iterable

from games.gcg.departures import take_departures
from games.gcg.records import (
    LARGEST_FILE,
    RULES_PRAGMA,
    STAND_INS_PRAGMA,
    TOP_UP,
    Competitor,
    GcgError,
    GcgEvent,
    GcgRecord,
)
from games.rules.errors import Fault, RulesError
from games.rules.game import MOST_EVENTS
from text.decoding import WINDOWS, codec_named, decode

# The encodings of the languages that have a tile set.
DECLARABLE = {"ascii", "utf-8", "koi8-r", *WINDOWS, *(f"iso8859-{part}" for part in (1, 2, 5, 9, 15))}
DECLARATION = re.compile(rb"^#character-encoding[ \t]+([^\r\n]+)", re.MULTILINE)
RACK, POINTS = r"\s*(?:([^\s(-]\S*)\s+)?", r"\s+\+?(-?[0-9]{1,6})(?:\s+(-?[0-9]{1,6}))?"
PLAY = re.compile(RACK + r"([0-9]+[A-Za-z]|[A-Za-z][0-9]+)\s+(\S+)" + POINTS + r"(?:\s.*)?")
OTHER = re.compile(RACK + r"()(--?|-[^\s-]+|\(\S+\))" + POINTS + r"\s*")
BARE_EXCHANGE = re.compile(RACK + r"()(-[^\s-]+)()()\s*")
BARRED_TILE, PLAYED_THROUGH = re.compile(r"\|([^|\s]{2,3})\|"), re.compile(r"\(([^()]+)\)")
STAND_IN = re.compile(r"(?<!\S)([0-9]{1,3}):([^\s:]*)(?::(-[^\s:-]+))?")
TOPPED_UP = re.compile(re.escape(TOP_UP).replace("%s", r"(\S+)").replace("%d", "([0-9]{1,4})"))
PLAYERS = {f"#player{seat + 1}": seat for seat in range(4)}


def declared_encoding(data: bytes) -> str:
    declared = DECLARATION.search(data)
    name = declared[1].decode("latin-1").strip()[:40] if declared else ""
    if name and codec_named(name) not in DECLARABLE:
        raise GcgError(1, RulesError(Fault.UNKNOWN_ENCODING, name=name))
    return name


def read(data: bytes, encoding: str = "", likely: Iterable[str] = WINDOWS) -> GcgRecord:
    """Read as far as possible. Replaying the record raises its `fault`, if nothing earlier is wrong."""
    if len(data) > LARGEST_FILE:
        raise GcgError(1, RulesError(Fault.FILE_TOO_LARGE))
    text, _encoding = decode(data, encoding or declared_encoding(data), likely=likely)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    record = GcgRecord()
    events = record.events
    players: dict[int, Competitor] = {}
    seats: dict[str, int] = {}
    notes: dict[int, list[str]] = {}
    note: list[str] | None = None
    number = 0
    try:
        for number, line in enumerate(text.split("\n"), 1):
            mark = line[:1]
            if mark in " \t" and line.lstrip().startswith(("#player", *(f">{seat}:" for seat in seats))):
                line = line.lstrip()
                mark = line[0]
            if mark == ">":
                events.append(read_event(line, seats))
                record.event_lines.append(number)
                note = None
                if len(events) > MOST_EVENTS:
                    raise RulesError(Fault.TOO_MANY_EVENTS, most=MOST_EVENTS)
            elif mark == "#":
                name, *rest = line.split(None, 1)
                value = rest[0].rstrip() if rest else ""
                if name in ("#note", "#-"):
                    note = notes.setdefault(len(events), [])
                    note.append(value)
                    continue
                note = None
                if name in PLAYERS and (PLAYERS[name] < 2 or RULES_PRAGMA in record.pragmas):
                    declare(PLAYERS[name], value, players, seats)
                elif name in ("#rack1", "#rack2"):
                    record.racks[int(name[-1]) - 1] = number, value
                else:
                    record.pragmas[name], record.pragma_lines[name] = value, number
            elif note is not None:
                note.append(line.strip())
        if len(players) < 2 or max(players) >= len(players):
            raise RulesError(Fault.PLAYERS_MISSING)
    except RulesError as error:
        record.fault = GcgError(number, error)
    record.players = [players.get(seat, Competitor("", "")) for seat in range(max([1, *players]) + 1)]
    record.notes = {after: whole for after, lines in notes.items() if (whole := "\n".join(lines).strip())}
    take_departures(record)
    take_back_stand_ins(record)
    take_top_up(record, seats)
    return record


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


def declare(seat: int, value: str, players: dict[int, Competitor], seats: dict[str, int]) -> None:
    nickname, *name = value.split() or [""]
    if not nickname or nickname in seats or seat in players:
        raise RulesError(Fault.PLAYER_TWICE)
    players[seat], seats[nickname] = Competitor(nickname, " ".join(name)), seat


def read_event(line: str, seats: dict[str, int]) -> GcgEvent:
    nickname, _, rest = line[1:].partition(":")
    if len(seats) < 2:
        raise RulesError(Fault.PLAYERS_MISSING)
    if nickname not in seats:
        # A nickname may itself hold a colon.
        whole = next((seat for seat in seats if line.startswith(f">{seat}:")), None)
        if whole is None:
            raise RulesError(Fault.UNKNOWN_NICKNAME, name=nickname[:40])
        nickname, rest = whole, line[len(whole) + 2 :]
    if "|" in rest:
        rest = BARRED_TILE.sub(r"[\1]", rest)
    match = PLAY.fullmatch(rest) or OTHER.fullmatch(rest) or BARE_EXCHANGE.fullmatch(rest)
    if match is None:
        raise RulesError(Fault.UNREADABLE_LINE)
    rack, where, what, score, total = match.groups("")
    if where and "(" in what:
        what = PLAYED_THROUGH.sub(r"\1", what)
    elif what in ("(Challenge)", "(CHALLENGE)", "(Time)"):  # (TIME) is four tiles.
        what = what.lower()
    return GcgEvent(seats[nickname], rack, where, what, int(score or 0), int(total) if total else None)
