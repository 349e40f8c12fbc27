"""Results with a row for each game: CoCo's columns, ABSP's, and a history of many events."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import date
from functools import lru_cache

from text.names import name_key, speaking_order
from text.translation import gettext_noop as _
from tournaments.formats import events
from tournaments.formats.events import FileDivision, FileEvent, FilePlayer, FileRound, Reading
from tournaments.formats.remarks import FormatError, Remark
from tournaments.formats.tables import ALONE, CARRIED, FileTable
from tournaments.formats.text import plain, read_dates, round_number, whole_number

NEEDED, DASHES = ("player1", "score1", "player2", "score2"), "-–—"
BOTH_SCORES = re.compile(r"(-?\d+) ?[-–—:/] ?(-?\d+)")
NOBODY = {plain(word) for word in ("bye", "forfeit", "бай", "пропуск", "bay", "miễn đấu")}


@lru_cache(maxsize=4096)
def is_nobody(name: str) -> bool:
    return not name.strip(DASHES) or plain(name) in NOBODY


class DivisionRows:
    """A division, as its rows arrive."""

    def __init__(self, name: str, reading: Reading) -> None:
        self.division, self.reading = FileDivision(name), reading
        self.numbers: dict[str, int] = {}
        self.unmirrored: Counter[tuple[tuple[int, int | None], ...]] = Counter()
        self.clashes: list[tuple[int, int, dict[int, FileRound]]] = []

    def number(self, name: str, line: int) -> int:
        key = name_key(speaking_order(name))
        if key not in self.numbers:
            self.division.people.append(FilePlayer(name, line))
            self.numbers[key] = len(self.numbers) + 1
            events.check_size(len(self.numbers), line)
        return self.numbers[key]

    def entries(self, number: int) -> dict[int, FileRound]:
        return self.division.people[number - 1].entries

    def add(self, line: int, round_: int | None, sides: dict[int, FileRound]) -> None:
        """With no round, a game follows both players' last."""
        if round_ is None:
            if self.is_other_side(sides):
                self.reading.note(_("a game that is listed twice counts once"), line)
                return
            round_ = 1 + max(max(self.entries(number), default=0) for number in sides)
        events.check_round(round_, line)
        if any(round_ in self.entries(number) for number in sides):
            self.clashes.append((line, round_, sides))
        else:
            for number, entry in sides.items():
                self.entries(number)[round_] = entry

    def is_other_side(self, sides: dict[int, FileRound]) -> bool:
        """Some lists give each game twice, once as each player saw it."""
        game = tuple((number, entry.score) for number, entry in sides.items())
        if len(game) == 2 and game[0][1] is not None and self.unmirrored[game[::-1]]:
            self.unmirrored[game[::-1]] -= 1
            return True
        self.unmirrored[game] += 1
        return False

    def settle_clashes(self) -> None:
        for line, round_, sides in self.clashes:
            busy = next(number for number in sides if round_ in self.entries(number))
            facts = {"name": self.division.people[busy - 1].name, "round": round_}
            if all(self.entries(number).get(round_, ())[:2] == entry[:2] for number, entry in sides.items()):
                self.reading.note(_("a game that is listed twice counts once"), line)
                continue
            self.reading.faults.append(Remark(_("%(name)s plays twice in round %(round)d"), facts, line))
            taken = {entry for number in sides for entry in self.entries(number)}
            free = min(set(range(1, len(taken) + 2)) - taken)
            self.add(line, free, sides)
            self.reading.repairs.append(Remark(_("move this game to round %(round)d"), {"round": free}, line))


def sides_of(row: dict[str, str], line: int, sheet: DivisionRows, starts: bool) -> dict[int, FileRound]:
    one, two = (whole_number(row[key], line) if row[key].strip(DASHES) else None for key in ("score1", "score2"))
    first, second = row["player1"], row["player2"]
    if is_nobody(first):
        first, second, one, two = second, first, two, one
    if is_nobody(first) or (not second and two):
        raise FormatError(_("a name needs 1 to 200 printable characters"), line)
    own = sheet.number(first, line)
    if is_nobody(second):
        return {own: FileRound.bye(50 if one is None and two is None else (one or 0) - (two or 0))}
    other = sheet.number(second, line)
    if own == other:
        raise FormatError(_("%(name)s is on both sides"), line, name=first)
    if (one is None) != (two is None):
        raise FormatError(_("a score is missing"), line)
    for score in (one, two):
        events.check_score(score or 0, line)
    return {own: FileRound(other, one, starts), other: FileRound(own, two)}


def games_in(table: FileTable, reading: Reading) -> Iterator[tuple[int, dict[str, str]]]:
    """The rows that are games or byes. A lone cell is a remark, and never a player with a bye."""
    needed = NEEDED[::2] if "both scores" in table.columns else NEEDED
    if missing := [column for column in needed if column not in table.columns]:
        raise FormatError(_("no column is called %(name)s"), table.line, name=missing[0])
    sides = sorted("12", key=lambda side: table.columns[f"player{side}"])
    for line, row in table.records():
        if "both scores" in row:
            found = BOTH_SCORES.fullmatch(row["both scores"])
            scores = found.groups() if found else (row["both scores"], "")
            row |= {f"score{side}": score for side, score in zip(sides, scores, strict=True)}
        if row[ALONE] and row[ALONE] not in (row[column] for column in CARRIED):
            reading.note(_("this line is no game, and is left out"), line)
        elif row["player1"] or row["player2"]:
            yield line, row


def read_results(table: FileTable, name: str, reading: Reading) -> list[FileEvent]:
    """Without a column for the event, each date is one, unless the rounds run on from day to day."""
    kept = (*NEEDED, *CARRIED)  # In tuples, since a history has very many rows.
    rows = [(line, tuple(row[column] for column in kept)) for line, row in games_in(table, reading)]

    def records() -> Iterator[tuple[int, dict[str, str]]]:
        return ((line, dict(zip(kept, cells, strict=True))) for line, cells in rows)

    days = read_dates({row["date"]: (row["date"], line) for line, row in records() if row["date"]}.values(), reading)
    # A title comes back year after year: a date on which round 1 is played begins another event.
    openings = {(row["event"], days[row["date"]]) for line, row in records() if opens(row, line)}
    starts: dict[str, list[date]] = {}
    for title, opening in sorted(openings):
        starts.setdefault(title, []).append(opening)
    found: dict[tuple[str, object], FileEvent] = {}
    sheets: dict[tuple[str, object, str], DivisionRows] = {}
    for line, row in records():
        title, day = row["event"], days.get(row["date"])
        start = max((start for start in starts.get(title, ()) if day and start <= day), default=None)
        if (title, start) not in found:
            found[title, start] = FileEvent(title or name, played_on=start or day)
        if (key := (title, start, row["division"] or "A")) not in sheets:
            sheets[key] = DivisionRows(key[2], reading)
            found[title, start].divisions.append(sheets[key].division)
        round_ = round_number(row["round"], line) if row["round"] else None
        sheets[key].add(line, round_, sides_of(row, line, sheets[key], "winner" not in table.columns))
    for sheet in sheets.values():
        sheet.settle_clashes()
    return list(found.values())


def opens(row: dict[str, str], line: int) -> bool:
    return bool(row["date"]) and round_number(row["round"] or "1", line) == 1
