"""CSV and XLSX as people save them: finding the separator, the heading and the rows that hold data."""

import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from itertools import chain, islice
from typing import Any, NamedTuple

from text.translation import gettext_noop as _
from tournaments.formats.headings import TOTALS, columns_in, label_in, names_people
from tournaments.formats.remarks import FormatError

SEPARATORS, ROWS_ABOVE, WIDEST, LONGEST_SHEET = ",;\t|", 30, 200, 2**20
GUARDED = re.compile(r"^'(?=[=+@-])")  # How a CSV keeps a name from being taken for a formula.
END = "\uffff"  # No character, so in no text.
NO_VALUE = re.compile(r"#{3,}|#\S+[!?]|#N/A|#Н/Д|#YOK")  # What a spreadsheet shows when it cannot show a cell.
CARRIED = ("event", "date", "division", "round")
ALONE = "alone"  # In a record, the row's only cell.
Row = tuple[int, list[str]]  # With its line.


class FileTable(NamedTuple):
    columns: dict[str, int]
    heading: list[str]
    line: int  # Of the heading.
    rows: Iterator[Row]

    @property
    def unused(self) -> list[str]:
        used = {self.heading[at] for at in self.columns.values()}
        return [cell[:60] for cell in self.heading if cell and cell not in used]

    def records(self) -> Iterator[tuple[int, dict[str, str]]]:
        """A merged cell is empty but for its first row, so an event, date, division or round holds until the next."""
        held = dict.fromkeys(CARRIED, "")
        for line, cells in self.rows:
            if label := label_in(cells):
                held |= label
                continue
            row = {name: cells[at] if at < len(cells) else "" for name, at in self.columns.items()}
            if held["event"] and row.get("event") not in ("", None, held["event"]):
                held |= {"division": "", "round": ""}
            held |= {name: row[name] for name in CARRIED if row.get(name)}
            filled = [cell for cell in cells if cell]
            yield line, row | held | {ALONE: filled[0] if len(filled) == 1 else ""}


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
    first, *rest = [cell for cell in cells if cell] or [""]
    if rest and NO_VALUE.fullmatch(first):
        return False
    if not first or re.match(r"#(?!\d)|sep=|```|[-=_]{3}", first):
        return True
    is_total = len(first) < 20 and unicodedata.normalize("NFC", first).lower().strip(" :") in TOTALS
    return is_total and all(re.search(r"\d", cell) or not re.search(r"\w", cell) for cell in rest)  # Kim Sum is not.


def table_in(rows: Iterator[Row]) -> FileTable | None:
    top = list(islice((row for row in rows if any(row[1])), ROWS_ABOVE))
    headings = [(columns, at) for at, row in enumerate(top) if names_people(columns := columns_in(row[1]))]
    if not headings:
        return None
    columns, at = max(headings, key=lambda found: len(found[0]))
    line, heading = top[at]
    labels = (row for row in top[:at] if label_in(row[1]))
    body = (row for row in chain(labels, top[at + 1 :], rows) if row[1] != heading and not is_aside(row[1]))
    return FileTable(columns, heading, line, body)


def text_table(lines: list[str]) -> FileTable | None:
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


def filled_rows(rows: Iterable[tuple[Any, ...]]) -> Iterator[Row]:
    """Each row up to its last value. A formatted cell with nothing in it can make a row thousands of cells wide."""
    for line, row in enumerate(rows, 1):
        if values := len(row) - row.count(None):
            cells: list[str] = []
            for value in row:
                cells.append(cell_text(value))
                values -= value is not None
                if not values:
                    break
            yield line, cells


def sheets(data: bytes) -> list[tuple[str, list[Row]]]:
    from openpyxl import load_workbook  # Slow to import, and seldom needed.

    found = []
    try:
        with warnings.catch_warnings(action="ignore"):
            for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # Some programs state them wrongly.
                    rows = sheet.iter_rows(max_col=WIDEST, values_only=True)
                    found.append((sheet.title, list(filled_rows(islice(rows, LONGEST_SHEET)))))
    except Exception:  # openpyxl lets through whatever its parsers raise.
        raise FormatError(_("the file is damaged or locked")) from None
    return found


def joined(found: list[tuple[str, FileTable | None]]) -> list[tuple[str, FileTable | None]]:
    """Sheets that are named for rounds or divisions, and have the same columns, are one table with subheadings."""
    parts: dict[str, list[tuple[str, FileTable]]] = {}
    others = []
    for title, table in found:
        label = f"Division {title}" if re.fullmatch("[A-Z]", title) else title
        if table and len(found) > 1 and label_in([label]):
            parts.setdefault(repr(table.columns), []).append((label, table))
        else:
            others.append((title, table))
    for (title, first), *rest in parts.values():
        rows = (chain([(table.line, [label])], table.rows) for label, table in ((title, first), *rest))
        others.append((title, first._replace(rows=chain.from_iterable(list(rows)))))
    return others
