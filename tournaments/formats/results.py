"""Results with a row for each game: CoCo's columns, ABSP's, and a history of many events."""

import re
from collections.abc import Iterator
from datetime import date
from functools import cache, lru_cache
from operator import itemgetter
from typing import NamedTuple

from text.translation import gettext_noop as _
from tournaments.formats import events
from tournaments.formats.events import FileEvent, FileRound, Reading
from tournaments.formats.headings import ROUND_LABEL
from tournaments.formats.remarks import FormatError
from tournaments.formats.rounds import DivisionRows
from tournaments.formats.spellings import GameRow, settle_spellings
from tournaments.formats.tables import FileTable
from tournaments.formats.text import BOTH_SCORES, plain, read_dates, round_number, whole_number

DASHES = "-–—"
NOBODY = {plain(word) for word in ("bye", "forfeit", "бай", "пропуск", "bay", "miễn đấu")}


class ResultRow(NamedTuple):
    """A game's cells. A history has too many rows to keep each in a dictionary."""

    player1: str
    score1: str
    player2: str
    score2: str
    event: str
    date: str
    division: str
    round: str


@lru_cache(maxsize=4096)
def is_nobody(name: str) -> bool:
    return not name.strip(DASHES) or plain(name) in NOBODY


def sides_of(row: ResultRow, line: int, sheet: DivisionRows, starts: bool) -> dict[int, FileRound]:
    one, two = (whole_number(score, line) if score.strip(DASHES) else None for score in (row.score1, row.score2))
    first, second = row.player1, row.player2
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


def is_outscored(sides: dict[int, FileRound]) -> bool:
    """Whether the player who is listed first has fewer points."""
    scores = [side.score or 0 for side in sides.values()]
    return scores[0] < scores[-1]


def games_in(table: FileTable) -> Iterator[tuple[int, dict[str, str]]]:
    sides = sorted("12", key=lambda side: table.columns[f"player{side}"])
    for line, row in table.records():
        if "both scores" in row:
            found = BOTH_SCORES.fullmatch(row["both scores"])
            scores = found.groups() if found else (row["both scores"], "")
            row |= {f"score{side}": score for side, score in zip(sides, scores, strict=True)}
        yield line, row


def round_numbers(lines: dict[str, int]) -> dict[str, int]:
    """Of the texts that number a round. The others name one: "Ronde 2" does not, unless there is a "Finale 2" too."""
    words = {text: plain(re.sub(r"\d", "", text)) for text in lines if re.search(r"\d", text)}
    is_one_word = len(set(words.values())) == 1
    return {
        text: round_number(text, lines[text])
        for text, word in words.items()
        if "/" not in text and (not word or is_one_word or ROUND_LABEL.fullmatch(text))
    }


def read_results(table: FileTable, name: str, reading: Reading) -> list[FileEvent]:
    """Without a column for the event, each date is one, unless the rounds run on from day to day."""
    cells_of = itemgetter(*ResultRow._fields)
    rows = [(line, ResultRow(*cells_of(row))) for line, row in games_in(table)]
    days = read_dates({row.date: (row.date, line) for line, row in rows if row.date}.values(), reading)
    numbers = round_numbers({row.round: line for line, row in rows})
    # A title comes back year after year: a date on which round 1 is played begins another event.
    openings = {
        (row.event, days[row.date])
        for _line, row in rows
        if row.date and (not row.round or numbers.get(row.round) == 1)
    }
    starts: dict[str, list[date]] = {}
    for title, opening in sorted(openings):
        starts.setdefault(title, []).append(opening)

    @cache
    def start_of(title: str, dated: str) -> date | None:
        day = days.get(dated)
        return max((start for start in starts.get(title, ()) if day and start <= day), default=None)

    meant = settle_spellings(
        (
            GameRow(
                (row.event, start_of(row.event, row.date)),
                numbers.get(row.round),
                [name for name in (row.player1, row.player2) if not is_nobody(name)],
            )
            for _line, row in rows
        ),
        reading,
    )
    has_starts = "winner" not in table.columns
    found: dict[tuple[str, object], FileEvent] = {}
    sheets: dict[tuple[str, object, str], DivisionRows] = {}
    for line, row in rows:
        title, start = row.event, start_of(row.event, row.date)
        if (title, start) not in found:
            found[title, start] = FileEvent(title or name, played_on=start or days.get(row.date))
        if (key := (title, start, row.division or "A")) not in sheets:
            sheets[key] = DivisionRows(key[2], reading, meant)
            found[title, start].divisions.append(sheets[key].division)
        sides = sides_of(row, line, sheets[key], has_starts)
        if not has_starts and is_outscored(sides):
            reading.note(_("the winner has the lower score, and the scores decide"), line)
        sheets[key].add(line, numbers.get(row.round, row.round), sides)
    for sheet in sheets.values():
        sheet.settle()
    return list(found.values())
