"""Results with a row for each game: CoCo's columns, ABSP's, and a history of many events."""

import re
from datetime import date
from functools import cache

from text.translation import gettext_noop as _
from tournaments.formats import events
from tournaments.formats.dates import YEAR_OR_SEASON, read_dates, settle_strays
from tournaments.formats.earlier_games import EarlierGames
from tournaments.formats.events import FileEvent, FileHighlights, FileRound, KeptFigures, Reading
from tournaments.formats.game_rows import ResultRow, result_rows
from tournaments.formats.headings import ROUND_LABEL
from tournaments.formats.highlight_columns import kind_and_rest
from tournaments.formats.layouts import UNUSED
from tournaments.formats.line_by_line import lines_read
from tournaments.formats.mirrors import settle_mirrors, with_highlights_shared
from tournaments.formats.records import is_nobody
from tournaments.formats.remarks import FormatError
from tournaments.formats.rounds import DivisionRows
from tournaments.formats.short_names import with_opponents_in_full
from tournaments.formats.slips import settle_dittos, settle_slips
from tournaments.formats.spellings import GameRow, settle_spellings
from tournaments.formats.tables import FileTable
from tournaments.formats.text import plain, round_number


def sides_of(row: ResultRow, sheet: DivisionRows, day: date | None) -> dict[int, FileRound]:
    """`day` is None for the event's first."""
    line, one, two = row.line, row.score1, row.score2
    first, second = row.player1, row.player2
    if is_nobody(first):
        first, second, one, two = second, first, two, one
    if is_nobody(first) or (not second and two):
        raise FormatError(_("a name needs 1 to 200 printable characters"), line)
    own = sheet.number(first, line)
    if is_nobody(second):
        return {own: FileRound.bye(50 if one is None and two is None else (one or 0) - (two or 0))._replace(day=day)}
    other = sheet.number(second, line)
    if own == other:
        raise FormatError(_("%(name)s is on both sides"), line, name=first)
    if (one is None) != (two is None):
        raise FormatError(_("a score is missing"), line)
    for score in (one, two):
        events.check_score(score or 0, line)
    return {
        own: FileRound(other, one, row.starter == 1, conceded=row.conceded[0], highlights=row.highlights[0], day=day),
        other: FileRound(own, two, row.starter == 2, conceded=row.conceded[1], highlights=row.highlights[1], day=day),
    }


def add_to_cards(row: ResultRow, sheet: DivisionRows, day: date | None) -> None:
    for name, in_all in zip((row.player1, row.player2), row.in_all, strict=True):
        if in_all and not is_nobody(name):
            card = sheet.division.people[sheet.number(name, row.line) - 1].card
            card[day] = in_all.together_with(card.get(day, FileHighlights()))


def note_what_is_unread(rows: list[ResultRow], table: FileTable, reading: Reading) -> None:
    for row in rows:
        if row.unread:
            reading.note(_("this text is left out: %(text)s"), row.line, text=row.unread)
    for meaning, heading in zip(table.layout.meanings, table.heading, strict=False):
        if meaning == UNUSED and kind_and_rest(heading) in (("bingos", ""), ("word", "")):
            told = _("nothing says which player “%(name)s” is about; to keep that column, choose its meaning")
            reading.note(told, table.layout.heading, name=heading[:60])


def figures_kept_in(rows: list[ResultRow]) -> KeptFigures:
    given = [one for row in rows for one in (*row.highlights, *row.in_all) if one]
    has_words = any(one.best_word or one.best_word_score for one in given)
    return KeptFigures(any(one.bingos is not None for one in given), has_words)


def round_numbers(lines: dict[str, int]) -> dict[str, int]:
    """Of the texts that number a round. The others name one: "Ronde 2" does not, unless there is a "Finale 2" too."""
    words = {text: plain(re.sub(r"\d", "", text)) for text in lines if re.search(r"\d", text)}
    is_one_word = len(set(words.values())) == 1
    return {
        text: round_number(text, lines[text])
        for text, word in words.items()
        if "/" not in text and (not word or is_one_word or ROUND_LABEL.fullmatch(text))
    }


def settle_bare_years(rows: list[ResultRow], name: str, prefix: str, reading: Reading) -> list[ResultRow]:
    """Games of different years are not one event, though no day is written. A year's last day is in its season too."""
    years = {row.year: found for row in rows if not row.date and (found := YEAR_OR_SEASON.fullmatch(row.year))}
    if not years or len({row.year for row in rows if row.year}) == 1:
        return rows
    days = {text: str(min(date(int(found[1]), 12, 31), reading.today or date.max)) for text, found in years.items()}
    first = next(iter(days))
    if reading.ask(f"years:{prefix}all", {"each year": f"{first} = {days[first]}", "no year": ""}) == "no year":
        return rows

    def dated(row: ResultRow) -> ResultRow:
        title = row.event or name
        return row._replace(event=title if row.year in title else f"{title} {row.year}", date=days[row.year])

    return [dated(row) if row.year in days and not row.date else row for row in rows]


def days_of(rows: list[ResultRow], table: FileTable, reading: Reading) -> dict[str, date]:
    """By the text that names each."""
    dated = [row for at, row in enumerate(rows) if row.date and (not at or row.date != rows[at - 1].date)]
    days = read_dates([(row.date, row.line) for row in dated], reading, table.prefix, table.title)
    played = [(row.line, days[row.date]) for row in rows if row.date and row.score1 and row.score2]
    corrected = settle_strays(played, table.prefix, reading)
    return {text: corrected.get(day, day) for text, day in days.items()}


def read_results(table: FileTable, name: str, reading: Reading, earlier: EarlierGames) -> list[FileEvent]:
    """Without a column for the event, each date is one, unless the rounds run on from day to day."""
    rows = settle_bare_years(list(result_rows(table)), name, table.prefix, reading)
    days = days_of(rows, table, reading)
    numbers = round_numbers({row.round: row.line for row in rows})
    rows = with_opponents_in_full(settle_dittos(rows, table.prefix, reading))
    rows = settle_slips(rows, days, numbers, table.prefix, reading)
    rows = with_highlights_shared(settle_mirrors(rows, days, table.prefix, reading), days)
    rows = earlier.without_repeats(rows, days, name, table.prefix, reading)
    note_what_is_unread(rows, table, reading)
    reading.lines_read += lines_read(rows, days)
    # A title comes back year after year: a date on which round 1 is played begins another event.
    openings = {
        (row.event, days[row.date]) for row in rows if row.date and (not row.round or numbers.get(row.round) == 1)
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
            for row in rows
        ),
        reading,
    )
    keeps = figures_kept_in(rows)
    found: dict[tuple[str, object], FileEvent] = {}
    sheets: dict[tuple[str, object, str], DivisionRows] = {}
    for row in rows:
        title, start = row.event, start_of(row.event, row.date)
        if (title, start) not in found:
            found[title, start] = FileEvent(
                title or name,
                played_on=start or days.get(row.date),
                table=table.prefix,
                is_only_dated=not (title or row.division),
                has_numbered_rounds=row.round in numbers,
                keeps=keeps,
            )
        if (key := (title, start, row.division or "A")) not in sheets:
            sheets[key] = DivisionRows(key[2], reading, meant)
            found[title, start].divisions.append(sheets[key].division)
        day = days.get(row.date)
        day = None if day == found[title, start].played_on else day
        sheets[key].add(row.line, numbers.get(row.round, row.round), sides_of(row, sheets[key], day))
        add_to_cards(row, sheets[key], day)
    for sheet in sheets.values():
        sheet.settle()
    return list(found.values())
