"""From the ways in which people write things to values."""

import re
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from datetime import date, timedelta

from text.names import fold
from text.translation import gettext_noop as _
from tournaments.formats.events import Reading
from tournaments.formats.remarks import FormatError

WHOLE = re.compile(r"([+-]?)(\d{1,3}(?:[,.' ]\d{3}){1,2}|\d{1,9})(?:[.,]0+)?", re.ASCII)
RATING = re.compile(rf"(?:(?P<decimal>\d{{2,4}}[.,]\d+)|(?P<whole>{WHOLE.pattern})) ?(?:[*?Pp]|\([Pp]\))?", re.ASCII)
BOTH_SCORES = re.compile(r"(-?\d+) ?[-–—:/] ?(-?\d+)")
MONTHS = (
    "jan янв oca|feb фев sub|mar мар|apr апр nis|may маи мая|jun июн haz|jul июл tem"
    "|aug авг agu|sep сен eyl|oct окт eki|nov ноя kas|dec дек ara"
)
MONTH_OF = {stem: number for number, stems in enumerate(MONTHS.split("|"), 1) for stem in stems.split()}
TIME = re.compile(r"[T ,]+\d{1,2}:\d\d.*")
SPREADSHEET_EPOCH = date(1899, 12, 30)


def lines_of(text: str) -> list[str]:
    return re.split(r"\r\n|\r|\n", text.replace("\u00a0", " ").replace("\ufeff", "").rstrip("\x1a"))


def plain(text: str) -> str:
    """Folded, and without spaces."""
    return fold(text).replace(" ", "")


def whole_number(text: str, line: int) -> int:
    if text.isascii() and text.isdigit() and len(text) <= 9:  # As nearly all are.
        return int(text)
    if re.fullmatch(r"-?[0-9](\.[0-9]+)?[Ee]\+?0?[0-8]", text):  # A spreadsheet's scientific format.
        text = f"{float(text):.6f}"
    found = WHOLE.fullmatch(unicodedata.normalize("NFKC", text).replace("\u2212", "-").replace("\u2019", "'"))
    if found is None:
        raise FormatError(_("%(text)r is not a whole number"), line, text=text[:20])
    return int(found[1] + re.sub(r"\D", "", found[2]))


def round_number(text: str, line: int) -> int:
    """Of "3", "R3", "Round 3" or "3 тур"."""
    found = re.fullmatch(r"[^\d/-]*(\d{1,9})(?:\.0+)?\D*", text)
    return int(found[1]) if found else whole_number(text, line)


def days_meant(text: str) -> dict[str, date]:
    """The day that a text means if days come first, and if months do. It is empty for what is no date."""
    text = TIME.sub("", text.strip()[:60])
    if re.fullmatch(r"[2-6]\d{4}(\.\d+)?", text):
        return dict.fromkeys(("dmy", "mdy"), SPREADSHEET_EPOCH + timedelta(int(float(text))))
    figures = re.findall(r"[0-9]+", re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text))
    months = [MONTH_OF[stem] for word in re.findall(r"[^\W\d]+", text) if (stem := plain(word)[:3]) in MONTH_OF]
    orders: dict[str, tuple[str, str, str]] = {}
    if months and len(figures) >= 2:  # Of a range of days, the first.
        year, day = (figures[0], figures[1]) if len(figures[0]) == 4 else (figures[-1], figures[0])
        orders = dict.fromkeys(("dmy", "mdy"), (year, str(months[0]), day))
    elif len(figures) == 3:
        one, two, three = figures
        orders = {"dmy": (three, two, one), "mdy": (three, one, two)}
        if len(one) == 4 or "." in text or "thang" in plain(text):  # Nobody puts the month first in these.
            orders = dict.fromkeys(orders, (one, two, three) if len(one) == 4 else orders["dmy"])
    found = {}
    for order, (year, month, day) in orders.items():
        with suppress(ValueError, OverflowError):
            century = 0 if len(year) > 2 else 2000 if int(year) < 69 else 1900
            if int(year) + century >= 1900:
                found[order] = date(int(year) + century, int(month), int(day))
    return found


def read_dates(texts: Collection[tuple[str, int]], reading: Reading) -> dict[str, date]:
    """A file puts the day first throughout, or the month. `texts` are with their lines."""
    meant, orders = {text: days_meant(text) for text, _line in texts}, ["dmy", "mdy"]
    for text, line in texts:
        if not (orders := [order for order in orders if order in meant[text]]):
            raise FormatError(_("%(text)r is not a date like the others, or like 2024-12-31"), line, text=text[:40])
    order = orders[0]
    if len(orders) > 1 and (torn := next((text for text, days in meant.items() if days["dmy"] != days["mdy"]), "")):
        order = reading.ask("dates", {order: f"{torn} = {meant[torn][order]}" for order in orders})
    return {text: days[order] for text, days in meant.items()}
