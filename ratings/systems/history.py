"""Reading a history of games from CSV."""

import csv
import io
import math
from datetime import datetime
from typing import NamedTuple

from ratings.systems.interface import Event, Game

COLUMNS = ("date", "player1", "score1", "player2", "score2")
HIGHEST_SCORE, LARGEST_FIELD = 100_000, 2000


class BadFile(ValueError):
    """The message names the fault, and where it is."""


class History(NamedTuple):
    events: list[Event]  # In order of play. A game's id is its row, from 0.
    rows: int


def text_of(content: bytes) -> str:
    try:
        return content.decode("utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("latin-1")


def read_history(content: bytes) -> History:
    """The columns `event`, `division` and `round` may be left out."""
    lines = list(io.StringIO(text_of(content), newline="")) or [""]
    above = next((number for number, line in enumerate(lines[:20]) if "player1" in line.lower()), 0)  # Titles.
    reader = csv.reader(lines[above:], delimiter=max(",;\t", key=lines[above].count), skipinitialspace=True)
    divisions: dict[tuple[int, str, str], list[Game]] = {}
    count = 0
    try:
        names = [name.strip().lower() for name in next(reader, [])]
        if missing := [name for name in COLUMNS if name not in names]:
            raise ValueError(f"no column is called {', '.join(missing)}")
        for cells in reader:
            if "".join(cells).strip():
                row = dict(zip(names, map(str.strip, cells), strict=False))
                key = (day_of(row.get("date", "")), row.get("event", ""), row.get("division", ""))
                divisions.setdefault(key, []).append(game_in(row, count))
                count += 1
    except (ValueError, csv.Error) as error:
        raise BadFile(f"line {above + max(reader.line_num, 1)}: {error}") from error
    events = [Event(games, key[0]) for key, games in sorted(divisions.items(), key=lambda item: item[0][0])]
    for event in events:
        check_size(event)
    return History(events, count)


def day_of(text: str) -> int:
    """Only with the year first, as 01/02/2024 could be either of two days."""
    try:
        return datetime.fromisoformat(text.replace("/", "-")).toordinal()
    except ValueError:
        raise ValueError(f"the date {text!r} is not written like 2024-12-31") from None


def whole_number(text: str, name: str) -> int:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not number.is_integer():
        raise ValueError(f"{name} is {text!r}, which is not a whole number")
    if abs(number) > HIGHEST_SCORE:
        raise ValueError(f"{name} is beyond {HIGHEST_SCORE}")
    return int(number)


def game_in(row: dict[str, str], number: int) -> Game:
    if empty := [name for name in COLUMNS if not row.get(name)]:
        raise ValueError(f"{empty[0]} is empty")
    if row["player1"] == row["player2"]:
        raise ValueError(f"{row['player1']} is on both sides")
    score1, score2, round_ = (whole_number(row.get(name) or "1", name) for name in ("score1", "score2", "round"))
    return Game.by_score(row["player1"], row["player2"], score1, score2, round_, number)


def check_size(event: Event) -> None:
    if len(event.players()) > LARGEST_FIELD:
        raise BadFile(f"a division can have at most {LARGEST_FIELD} players")
