"""From bytes to a record."""

import re
from collections.abc import Iterable

from games.gcg.corrections import PREFIX, apply_corrections
from games.gcg.departures import take_departures
from games.gcg.lines import read_line
from games.gcg.older_files import take_back_stand_ins, take_top_up
from games.gcg.records import (
    EARLY_NOTE,
    EXPLANATION,
    JOINER,
    LARGEST_FILE,
    RULES_PRAGMA,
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
    text = text.replace("\u00a0", " ").replace("\0", "")  # A game copied from a web page has spaces that do not break.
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
                if name == "#description" and not players and value.startswith(EARLY_NOTE.rstrip()):
                    name, value = "#note", value[len(EARLY_NOTE) :]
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
    take_notes(record, notes)
    take_departures(record)
    take_back_stand_ins(record)
    take_top_up(record, seats)
    return record


def take_notes(record: GcgRecord, notes: dict[int, list[str]]) -> None:
    """Keep the notes that are for people, and carry out those that are Tilehall's own corrections."""
    corrections = [line.removeprefix(PREFIX) for note in notes.values() for line in note if line.startswith(PREFIX)]
    is_ours = any(re.fullmatch("check [0-9a-f]{8}", correction) for correction in corrections)
    for after, note in notes.items():
        kept = [line for line in note if not line.startswith((PREFIX, EXPLANATION))] if is_ours else note
        if whole := "\n".join(kept).replace(JOINER, "").strip():
            record.notes[after] = whole
    if is_ours and not record.fault:
        try:
            apply_corrections(record, corrections)
        except RulesError as error:
            record.fault = GcgError(min(record.event_lines, default=1), error)
    record.players = [Competitor(*(text.replace(JOINER, "") for text in player)) for player in record.players]
    record.pragmas = {name: value.replace(JOINER, "") for name, value in record.pragmas.items()}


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
    return read_line(seats[nickname], rest)
