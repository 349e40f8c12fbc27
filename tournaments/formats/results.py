"""Results with a row for each game: CoCo's columns, ABSP's, and a history of many events."""

from collections.abc import Iterator
from datetime import date
from functools import lru_cache

from tournaments.formats import events
from tournaments.formats.events import Division, Entry, Event, Person, Reading
from tournaments.formats.remarks import FormatError, Remark
from tournaments.formats.remarks import gettext_noop as _
from tournaments.formats.tables import Table
from tournaments.formats.text import plain, read_dates, speaking_order, whole_number

NEEDED = ("player1", "score1", "player2", "score2")
NOBODY = {plain(word) for word in ("bye", "forfeit", "бай", "пропуск", "bay", "miễn đấu")}


@lru_cache(maxsize=4096)
def is_nobody(name: str) -> bool:
    return not name or plain(name) in NOBODY


class Sheet:
    """A division, as its rows arrive."""

    def __init__(self, name: str, reading: Reading) -> None:
        self.division, self.reading = Division(name), reading
        self.numbers: dict[str, int] = {}
        self.clashes: list[tuple[int, int, dict[int, Entry]]] = []

    def number(self, name: str, line: int) -> int:
        key = speaking_order(name).casefold()
        if key not in self.numbers:
            self.division.people.append(Person(name, line))
            self.numbers[key] = len(self.numbers) + 1
            events.check_size(len(self.numbers), line)
        return self.numbers[key]

    def entries(self, number: int) -> dict[int, Entry]:
        return self.division.people[number - 1].entries

    def add(self, line: int, round_: int | None, sides: dict[int, Entry]) -> None:
        """With no round, a game follows both players' last."""
        if round_ is None:
            round_ = 1 + max(max(self.entries(number), default=0) for number in sides)
        events.check_round(round_, line)
        if any(round_ in self.entries(number) for number in sides):
            self.clashes.append((line, round_, sides))
        else:
            for number, entry in sides.items():
                self.entries(number)[round_] = entry

    def settle_clashes(self) -> None:
        for line, round_, sides in self.clashes:
            busy = next(number for number in sides if round_ in self.entries(number))
            facts = {"name": self.division.people[busy - 1].name, "round": round_}
            if all(self.entries(number).get(round_, ())[:2] == entry[:2] for number, entry in sides.items()):
                self.reading.note(_("a game that is listed twice counts once"), line)
                continue
            self.reading.faults.append(Remark(_("%(name)s plays twice in round %(round)d"), facts, line))
            taken = {each for number in sides for each in self.entries(number)}
            free = min(set(range(1, len(taken) + 2)) - taken)
            self.add(line, free, sides)
            self.reading.repairs.append(Remark(_("move this game to round %(round)d"), {"round": free}, line))


def sides_of(row: dict[str, str], line: int, sheet: Sheet, starts: bool) -> dict[int, Entry]:
    one, two = (whole_number(row[key], line) if row[key] else None for key in ("score1", "score2"))
    first, second = row["player1"], row["player2"]
    if is_nobody(first):
        first, second, one, two = second, first, two, one
    if is_nobody(first) or (not second and two):
        raise FormatError(_("a name needs 1 to 200 printable characters"), line)
    own = sheet.number(first, line)
    if is_nobody(second):
        return {own: Entry.bye(50 if one is None and two is None else (one or 0) - (two or 0))}
    other = sheet.number(second, line)
    if own == other:
        raise FormatError(_("%(name)s is on both sides"), line, name=first)
    if (one is None) != (two is None):
        raise FormatError(_("a score is missing"), line)
    for score in (one, two):
        events.check_score(score or 0, line)
    return {own: Entry(other, one, starts), other: Entry(own, two)}


def read_results(table: Table, name: str, reading: Reading) -> list[Event]:
    """Without a column for the event, each date is one, unless the rounds run on from day to day."""
    if missing := [column for column in NEEDED if column not in table.columns]:
        raise FormatError(_("no column is called %(name)s"), table.line, name=missing[0])
    rows = [(line, tuple(row.values())) for line, row in table.records() if row["player1"] or row["player2"]]

    def records() -> Iterator[tuple[int, dict[str, str]]]:
        return ((line, dict(zip(table.columns, cells, strict=True))) for line, cells in rows)

    days = read_dates(
        {row["date"]: (row["date"], line) for line, row in records() if row.get("date")}.values(), reading
    )
    # A title comes back year after year: a date on which round 1 is played begins another event.
    openings = {(row.get("event", ""), days[row["date"]]) for _line, row in records() if opens(row)}
    starts: dict[str, list[date]] = {}
    for title, opening in sorted(openings):
        starts.setdefault(title, []).append(opening)
    found: dict[tuple[str, object], Event] = {}
    sheets: dict[tuple[str, object, str], Sheet] = {}
    day: date | None = None
    for line, row in records():
        title, day = row.get("event", ""), days.get(row.get("date", ""), day)
        start = max((each for each in starts.get(title, ()) if day and each <= day), default=None)
        if (title, start) not in found:
            found[title, start] = Event(title or name, played_on=start or day)
        if (key := (title, start, row.get("division") or "A")) not in sheets:
            sheets[key] = Sheet(key[2], reading)
            found[title, start].divisions.append(sheets[key].division)
        round_ = whole_number(row["round"].lstrip("Rr"), line) if "round" in row else None
        sheets[key].add(line, round_, sides_of(row, line, sheets[key], "winner" not in row))
    for sheet in sheets.values():
        sheet.settle_clashes()
    return list(found.values())


def opens(row: dict[str, str]) -> bool:
    return bool(row.get("date")) and row.get("round", "1").lstrip("Rr0") in ("1", "1.0")
