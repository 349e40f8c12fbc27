"""CSV and XLSX as people save them: finding the separator, the heading and the rows that hold data."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from itertools import chain, islice
from typing import Any, NamedTuple

from tournaments.formats.headings import TOTALS, columns_in, names_people
from tournaments.formats.remarks import FormatError
from tournaments.formats.remarks import gettext_noop as _
from tournaments.formats.text import plain

SEPARATORS, ROWS_ABOVE, WIDEST, LONGEST_SHEET = ",;\t|", 30, 200, 2**20
GUARDED = re.compile(r"^'(?=[=+@-])")  # How a CSV keeps a name from being taken for a formula.
END = "\uffff"  # No character, so in no text.
Row = tuple[int, list[str]]  # With its line.


class Table(NamedTuple):
    columns: dict[str, int]
    width: int
    line: int  # Of the heading.
    rows: Iterator[Row]

    def records(self) -> Iterator[tuple[int, dict[str, str]]]:
        for line, cells in self.rows:
            yield line, {name: cells[at] if at < len(cells) else "" for name, at in self.columns.items()}


def split_rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    # An open quotation mark swallows every line after it, and so this last one too.
    reader = csv.reader((f"{line}\n" for line in chain(lines, [END])), delimiter=separator, skipinitialspace=True)
    line = 1
    with suppress(csv.Error):
        for cells in reader:
            if cells == [END]:
                return
            if cells and END in cells[-1]:
                break
            yield line, [GUARDED.sub("", " ".join(cell.split())) for cell in cells]
            line = reader.line_num + 1
    raise FormatError(_("a quotation mark is never closed"), line)


def is_aside(cells: list[str]) -> bool:
    """An empty row, a comment, a rule or a total. "#12345" is how a player who hides their name is shown."""
    first = next(filter(None, cells), "")
    if not first or re.match(r"#(?!\d)|sep=|```|[-=_]{3}", first):
        return True
    return len(first) < 20 and plain(first) in TOTALS


def table_in(rows: Iterator[Row]) -> Table | None:
    top = list(islice((row for row in rows if any(row[1])), ROWS_ABOVE))
    headings = [(columns, at) for at, row in enumerate(top) if names_people(columns := columns_in(row[1]))]
    if not headings:
        return None
    columns, at = max(headings, key=lambda found: len(found[0]))
    line, heading = top[at]
    body = (row for row in chain(top[at + 1 :], rows) if row[1] != heading and not is_aside(row[1]))
    return Table(columns, len(heading), line, body)


def text_table(lines: list[str]) -> Table | None:
    tables, faults = [], []
    for separator in SEPARATORS:
        try:
            tables.append(table_in(split_rows(lines, separator)))
        except FormatError as fault:
            faults.append(fault)
    if faults and not any(tables):
        raise faults[0]
    return max(filter(None, tables), key=lambda table: len(table.columns), default=None)


def cell_text(value: Any) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    return "" if value is None else " ".join(str(value).split())


def sheets(data: bytes) -> list[tuple[str, list[Row]]]:
    from openpyxl import load_workbook  # Slow to import, and seldom needed.

    found = []
    try:
        with warnings.catch_warnings(action="ignore"):
            for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # Some programs state them wrongly.
                    rows = enumerate(islice(sheet.iter_rows(values_only=True), LONGEST_SHEET), 1)
                    found.append((sheet.title, [(at, list(map(cell_text, row[:WIDEST]))) for at, row in rows if row]))
    except Exception:  # openpyxl lets through whatever its parsers raise.
        raise FormatError(_("the file is damaged or locked")) from None
    return found
