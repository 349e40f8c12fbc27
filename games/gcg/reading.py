"""From bytes to a record."""

import codecs
import re
import unicodedata
from contextlib import suppress

from games.gcg.departures import take_departures
from games.gcg.records import LARGEST_FILE, RULES_PRAGMA, Competitor, Event, GcgError, Record
from games.rules.errors import Fault, RulesError
from games.rules.game import MOST_EVENTS

ENCODINGS = {"utf8": "utf-8", "iso88591": "latin-1", "latin1": "latin-1", "ascii": "ascii", "usascii": "ascii"}
ENCODINGS |= {f"{prefix}{page}": f"cp{page}" for prefix in ("cp", "windows") for page in (1250, 1251, 1252, 1254)}
ENCODINGS |= {f"iso8859{part}": f"iso8859-{part}" for part in (2, 5, 9, 15)}
ENCODINGS |= {"latin2": "iso8859-2", "latin5": "iso8859-9", "latin9": "iso8859-15", "koi8r": "koi8-r"}
DECLARATION = re.compile(rb"#character-encoding[ \t]+([^\r\n]+)")
RACK, POINTS = r"\s*(?:([^\s(-]\S*)\s+)?", r"\s+\+?(-?[0-9]{1,6})(?:\s+(-?[0-9]{1,6}))?"
PLAY = re.compile(RACK + r"([0-9]+[A-Za-z]|[A-Za-z][0-9]+)\s+(\S+)" + POINTS + r"(?:\s.*)?")
OTHER = re.compile(RACK + r"()(--?|-[^\s-]+|\(\S+\))" + POINTS + r"\s*")
BARE_EXCHANGE = re.compile(RACK + r"()(-[^\s-]+)()()\s*")
PLAYERS = {f"#player{seat + 1}": seat for seat in range(4)}


def encoding_named(name: bytes) -> str:
    return ENCODINGS.get(re.sub(r"[\W_]", "", name.decode("latin-1").lower()), "")


def decode(data: bytes, fallback: str) -> tuple[str, bool]:
    """By a byte order mark or the declaration, else as UTF-8, else by the fallback. Also say if it came to that."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace"), False
    encoding = "utf-8"
    if data.startswith(codecs.BOM_UTF8):
        data = data[3:]
    elif (declared := DECLARATION.match(data)) and not (encoding := encoding_named(declared[1])):
        raise GcgError(1, RulesError(Fault.UNKNOWN_ENCODING, name=declared[1].decode("latin-1").strip()[:40]))
    try:
        return data.decode(encoding), False
    except UnicodeDecodeError:
        declared = DECLARATION.search(data)  # One further down counts only now, as the file is not UTF-8.
    if declared and (late := encoding_named(declared[1])):
        with suppress(UnicodeDecodeError):
            return data.decode(late), False
    with suppress(UnicodeDecodeError):
        return data.decode(fallback), True
    return data.decode("latin-1"), True


def read(data: bytes, fallback: str = "cp1252") -> Record:
    """Read as far as possible. Replaying the record raises its `fault`, if nothing earlier is wrong."""
    if len(data) > LARGEST_FILE:
        raise GcgError(1, RulesError(Fault.FILE_TOO_LARGE))
    text, is_guessed = decode(data, fallback)
    text = unicodedata.normalize("NFC", text)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    record = Record(is_encoding_guessed=is_guessed)
    events = record.events
    players: dict[int, Competitor] = {}
    seats: dict[str, int] = {}
    notes: dict[int, list[str]] = {}
    note: list[str] | None = None
    number = 0
    try:
        for number, line in enumerate(text.split("\n"), 1):
            mark = line[:1]
            if mark in " \t" and line.lstrip().startswith(("#player", *(f">{each}:" for each in seats))):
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
                    record.racks.append((number, value))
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
    return record


def declare(seat: int, value: str, players: dict[int, Competitor], seats: dict[str, int]) -> None:
    nickname, *name = value.split() or [""]
    if not nickname or nickname in seats or seat in players:
        raise RulesError(Fault.PLAYER_TWICE)
    players[seat], seats[nickname] = Competitor(nickname, " ".join(name)), seat


def read_event(line: str, seats: dict[str, int]) -> Event:
    nickname, _, rest = line[1:].partition(":")
    if len(seats) < 2:
        raise RulesError(Fault.PLAYERS_MISSING)
    if nickname not in seats:
        # A nickname may itself hold a colon.
        whole = next((each for each in seats if line.startswith(f">{each}:")), None)
        if whole is None:
            raise RulesError(Fault.UNKNOWN_NICKNAME, name=nickname[:40])
        nickname, rest = whole, line[len(whole) + 2 :]
    match = PLAY.fullmatch(rest) or OTHER.fullmatch(rest) or BARE_EXCHANGE.fullmatch(rest)
    if match is None:
        raise RulesError(Fault.UNREADABLE_LINE)
    rack, where, what, score, total = match.groups("")
    return Event(seats[nickname], rack, where, what, int(score or 0), int(total) if total else None)
