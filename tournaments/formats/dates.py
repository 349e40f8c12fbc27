"""Dates as people write them: in either order, with two digits of the year or none, and now and then mistyped."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from datetime import date, timedelta
from itertools import groupby, pairwise

from text.names import fold
from text.translation import gettext_noop as _
from tournaments.formats.events import Reading, Slip
from tournaments.formats.remarks import FormatError
from tournaments.formats.text import plain
from tournaments.formats.wrong_years import a_year_off

MONTHS = (
    "jan янв oca|feb фев sub|mar мар|apr апр nis|may маи мая|jun июн haz|jul июл tem"
    "|aug авг agu|sep сен eyl|oct окт eki|nov ноя kas|dec дек ara"
)
MONTH_OF = {stem: number for number, stems in enumerate(MONTHS.split("|"), 1) for stem in stems.split()}
# What may stand in a subheading that is a date, once it is folded: a month, a weekday, or a word such as "night".
DATE_WORD = re.compile(
    rf"(?:{'|'.join(MONTH_OF)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember|[а-я]*|[kt]|at|an|is|iran|muz|stos|ul|im|m|lik)?"
    r"|(?:mon|tue|tues|wed|wednes|thu|thur|thurs|fri|sat|satur|sun)(?:day)?|st|nd|rd|th|of|on|the|for"
    r"|club|night|evening|session|meeting|date|games|results|played|г|года|дата|tarih|ngay|thang|nam"
)
WEEK = re.compile(r"\b(?:week|wk|night|session|day) ?#?\d{1,3}\b(?=\s*[-–—:,(]\s*\w)", re.IGNORECASE)
TIME = re.compile(r"[T ,]+\d{1,2}:\d\d.*")
RANGE_OF_DAYS = re.compile(r"(?<![-–\d])(\d\d?) ?[-–&] ?\d\d?(?![-–\d])")
STORED_DATE = re.compile(r"\d{4}-\d\d-\d\d")  # As a workbook's reader gives a cell that holds a date.
YEAR_OR_SEASON = re.compile(r"(?<!\d)((?:19|20)\d\d)( ?[-–/_] ?\d\d(?:\d\d)?)?(?!\d)")
SPREADSHEET_EPOCH = date(1899, 12, 30)
NO_YEAR = 4  # Stands for a year that is not written. It was a leap year, so 29 February has a place in it.
ORDERS = ("dmy", "mdy")
YEARS_AHEAD, YEARS_OFFERED, HALF_A_YEAR = 20, 40, timedelta(183)


def whole_year(year: str, today: date | None) -> int:
    """Two digits are of this century only if that is not far ahead: dues may be paid until 29, but 68 is 1968."""
    if len(year) > 2:
        return int(year)
    latest = today.year + YEARS_AHEAD if today else 2049
    return latest - (latest - int(year)) % 100


def parts_of(text: str) -> dict[str, tuple[str, str, str]]:
    """The year, month and day as they are written, for each order. The year may be empty."""
    months = [MONTH_OF[stem] for word in re.findall(r"[^\W\d]+", text) if (stem := plain(word)[:3]) in MONTH_OF]
    text = RANGE_OF_DAYS.sub(r"\1", text) if months else re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text)
    figures = re.findall(r"[0-9]+", text)
    if months and len(figures) >= 2:  # Of a range of days, the first.
        year, day = (figures[0], figures[1]) if len(figures[0]) == 4 else (figures[-1], figures[0])
        return dict.fromkeys(ORDERS, (year, str(months[0]), day))
    if months and figures:
        return dict.fromkeys(ORDERS, ("", str(months[0]), figures[0]))
    if len(figures) not in (2, 3):
        return {}
    one, two, three = (*figures, "")[:3]
    if len(one) == 4:
        return dict.fromkeys(ORDERS, (one, two, three))
    if "." in text or "thang" in plain(text):  # Nobody puts the month first in these.
        return dict.fromkeys(ORDERS, (three, two, one))
    return {"dmy": (three, two, one), "mdy": (three, one, two)}


def days_in(text: str, today: date | None = None) -> dict[str, date]:
    """The day that a text means if days come first, and if months do. One with no year is in NO_YEAR."""
    text = TIME.sub("", WEEK.sub("", text[:60]).strip())
    if re.fullmatch(r"[2-6]\d{4}(\.\d+)?", text):
        return dict.fromkeys(ORDERS, SPREADSHEET_EPOCH + timedelta(int(float(text))))
    found = {}
    for order, (year, month, day) in parts_of(text).items():
        with suppress(ValueError, OverflowError):
            if not year or whole_year(year, today) >= 1900:
                found[order] = date(whole_year(year, today) if year else NO_YEAR, int(month), int(day))
    return found


def days_meant(text: str, today: date | None = None) -> dict[str, date]:
    """As `days_in`, but empty for a date with no year."""
    return {order: day for order, day in days_in(text, today).items() if day.year != NO_YEAR}


def is_only_a_date(text: str) -> bool:
    """True of "Club night, Thursday 6 March", but not of "Printed on 6 March" or "Mary 12"."""
    words = re.findall(r"[^\W\d]+", fold(WEEK.sub("", text[:60])))
    return not text.isdigit() and all(map(DATE_WORD.fullmatch, words)) and bool(days_in(text))


def in_year(day: date, year: int) -> date | None:
    with suppress(ValueError):
        return day.replace(year=year)
    return None


def years_passed(days: Sequence[date]) -> list[int]:
    """For each day of a book, how many years it is after the first. A book runs forwards, or else backwards."""
    days = [day.replace(year=NO_YEAR) for day in days]
    steps = [later - earlier for earlier, later in pairwise(days)]
    forwards = sum(1 if timedelta() < step % timedelta(366) <= HALF_A_YEAR else -1 for step in steps if step)
    direction = 1 if forwards >= 0 else -1
    passed = [0]
    for step in steps:  # A step back of a few weeks is a game that was written in late.
        passed.append(passed[-1] + direction * (direction * step < -timedelta(60)))
    return passed


def with_years(days: Sequence[tuple[str, int, date]], reading: Reading, prefix: str, title: str) -> dict[str, date]:
    """Find the year of the first date that has none, and count on from it. `days` are in the file's order.

    A sheet's `title` settles it if it names one year and the dates fit into that. Otherwise the director is asked.
    """
    titled = YEAR_OR_SEASON.findall(title)
    is_of_one_year = len(titled) == 1 and not titled[0][1]
    source = f"{title[:40]}: " if title else ""
    in_order = [day for _text, _line, day in days]
    passed = years_passed(in_order)
    if any(passed) and in_order == sorted(in_order) and in_order[-1].year == NO_YEAR:  # Such as 3 Feb, then 1 Dec.
        options = {"one year": f"{source}{days[0][0]} … {days[-1][0]}", "newest first": ""}
        if is_of_one_year or reading.ask(f"order:{prefix}all", options) == "one year":
            passed = [0] * len(days)
    bare = [(*row, years) for row, years in zip(days, passed, strict=True) if row[2].year == NO_YEAR]
    first_text, _line, first_day, start = bare[0]
    today = reading.today or date(2049, 12, 31)
    written = [
        day.year - years + start for (_t, _l, day), years in zip(days, passed, strict=True) if day.year != NO_YEAR
    ]
    last_years, last_day = max((years - start, day) for _text, _line, day, years in bare)
    latest = today.year - last_years - (last_day > today.replace(year=NO_YEAR))
    said = [*written[:1], *(int(year) for year, _season in titled[:1])]
    if is_of_one_year and not any(passed) and len(set(said)) == 1:
        year = said[0]
    else:
        offered = [*said, *range(latest, latest - YEARS_OFFERED, -1), latest + 1]
        options = {str(year): f"{source}{first_text} = {year}-{first_day:%m-%d}" for year in offered}
        year = int(reading.ask(f"year:{prefix}all" if prefix else "year", options))
    found: dict[str, date] = {}
    for text, line, day, years in bare:
        if not (dated := in_year(day, year + years - start)) or found.setdefault(text, dated) != dated:
            raise FormatError(_("%(text)r needs its year"), line, text=text[:40])
    return found


def maybe_turned(meant: Mapping[str, Mapping[str, date]]) -> dict[str, date]:
    """A spreadsheet that expects the month first stores 02/03 as 3 February, and leaves 16/03 as text.

    If the dates bear those marks, return each stored one with its day and month changed round.
    """
    stored = {text: days["dmy"] for text, days in meant.items() if STORED_DATE.fullmatch(text)}
    typed = [days for text, days in meant.items() if text not in stored]
    if not typed or any(len(days) > 1 for days in typed) or any(day.day > 12 for day in stored.values()):
        return {}
    return {text: date(day.year, day.day, day.month) for text, day in stored.items() if day.day != day.month}


def read_dates(
    texts: Collection[tuple[str, int]], reading: Reading, prefix: str = "", title: str = ""
) -> dict[str, date]:
    """A file puts the day first throughout, or the month. `texts` are with their lines, in the file's order."""
    meant = {text: days_in(text, reading.today) for text in dict(texts)}
    orders = list(ORDERS)
    for text, line in texts:
        if not (orders := [order for order in orders if order in meant[text]]):
            raise FormatError(_("%(text)r is not a date like the others, or like 2024-12-31"), line, text=text[:40])
    order = orders[0]
    if len(orders) > 1 and (torn := next((text for text, days in meant.items() if days["dmy"] != days["mdy"]), "")):
        shown = {order: str(meant[torn][order]).removeprefix(f"{NO_YEAR:04}-") for order in orders}
        order = reading.ask("dates", {order: f"{torn} = {day}" for order, day in shown.items()})
    found = {text: days[order] for text, days in meant.items()}
    if turned := maybe_turned(meant):
        text, day = next(iter(turned.items()))
        if reading.ask("turned:all", {"as written": text, "turned": f"{text} = {day}"}) == "turned":
            found |= turned
    if any(day.year == NO_YEAR for day in found.values()):
        found |= with_years([(text, line, found[text]) for text, line in texts], reading, prefix, title)
    return found


def is_ahead(day: date, today: date | None) -> bool:
    """A day's grace is for a club whose time zone is not set."""
    return today is not None and day > today + timedelta(1)


def likelier_day(day: date, neighbours: Sequence[date], today: date | None) -> date | None:
    """The same day in the year that puts it nearest to its neighbours in the file, or else in the last year."""
    beside = [other for other in neighbours if not is_ahead(other, today)][:1] or [today or day]
    near = (in_year(day, beside[0].year + step) for step in (0, -1, 1))
    possible = [other for other in near if other and not is_ahead(other, today)]
    return min(possible, key=lambda other: abs(other - beside[0]), default=None)


def settle_strays(played: Sequence[tuple[int, date]], prefix: str, reading: Reading) -> dict[date, date]:
    """Ask about each day of play that is yet to come, or that is out of place but fits between its neighbours in
    another year. `played` has each game's line and day, in the file's order. Return the days that are corrected."""
    out_of_order = a_year_off([day for day, _games in groupby(day for _line, day in played)])
    first_lines: dict[date, int] = {}
    for line, day in played:
        first_lines.setdefault(day, line)
    days = list(first_lines)
    in_order = sorted(days)
    gaps = [later - earlier > 2 * HALF_A_YEAR for earlier, later in pairwise(in_order)]
    apart = {
        day for day, before, after in zip(in_order, [True, *gaps], [*gaps, True], strict=False) if before and after
    }
    slips, strays = [], []
    for at, (day, line) in enumerate(first_lines.items()):
        fitting = out_of_order.get(day)
        if fitting and is_ahead(fitting, reading.today):
            fitting = None
        if not (is_ahead(day, reading.today) or day in apart or fitting):
            continue
        neighbours = days[max(at - 1, 0) : at] + days[at + 1 : at + 2]
        likelier = fitting or likelier_day(day, neighbours, reading.today)
        is_stray = len(apart) == 1 < len(days) - 1 and likelier and abs(likelier - neighbours[0]) <= timedelta(45)
        if (
            fitting
            or is_ahead(day, reading.today)
            or (is_stray and (len(neighbours) == 2 or abs(day.year - neighbours[0].year) > 4))
        ):
            strays.append((day, likelier or day))
            slips.append(Slip(line, {"as written": str(day), "other year": str(likelier or day)}))
    answers = reading.ask_about("day", prefix, slips)
    return dict(stray for stray, answer in zip(strays, answers, strict=True) if answer == "other year")
