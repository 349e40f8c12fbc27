"""Workbooks, as rows of text."""

import io
import json
import re
import subprocess
import sys
import unicodedata
import warnings
from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import date, time, timedelta
from itertools import islice, repeat
from operator import is_not
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from text.names import without_unseen
from text.translation import gettext_noop as _
from tournaments.formats.layouts import Row
from tournaments.formats.looks import HIDDEN, STRUCK, notes_of, rows_hidden, with_leading_zeros
from tournaments.formats.remarks import FormatError
from tournaments.formats.tables import NOT_WORKED_OUT, WIDEST

LONGEST_SHEET, LONGEST_NOTE, MOST_SECONDS = 2**20, 200, 120
ZIP, XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")  # How Excel stores a control character, such as a line's end.


class BookSheet(NamedTuple):
    title: str
    rows: list[Row]
    marks: dict[int, str]  # STRUCK or HIDDEN, by line.
    notes: Mapping[int, str] = MappingProxyType({})  # Those on a row's cells, by line.
    is_hidden: bool = False


def is_xlsx(data: bytes) -> bool:
    return data.startswith(ZIP) and b"xl/workbook" in data and b"[Content_Types].xml" in data


def is_workbook(data: bytes) -> bool:
    is_ods = data.startswith(ZIP) and b"mimetype" in data and b"content.xml" in data
    return is_xlsx(data) or is_ods or data.startswith(XLS)


def old_sheets(data: bytes) -> list[BookSheet]:
    """calamine holds a sheet as one block, and ends the whole process if a damaged file asks for too large a one."""
    command, packages = [sys.executable, "-m", "tournaments.formats.old_workbooks"], Path(__file__).parents[2]
    try:
        done = subprocess.run(command, input=data, cwd=packages, capture_output=True, timeout=MOST_SECONDS, check=True)
    except subprocess.SubprocessError:
        raise FormatError(_("the file is damaged or locked")) from None
    return [
        BookSheet(
            title, [(line, list(map(cell_text, cells))) for line, cells in rows], dict(marks), by_line(notes), is_hidden
        )
        for title, rows, marks, notes, is_hidden in json.loads(done.stdout)
    ]


def by_line(notes: Iterable[tuple[int, str]]) -> dict[int, str]:
    found: dict[int, str] = {}
    for line, note in notes:
        if text := cell_text(note):
            found[line] = (f"{found[line]}; {text}" if line in found else text)[:LONGEST_NOTE]
    return found


def cell_text(value: Any) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    if value is None:
        return ""
    if not isinstance(value, str | int | float | time | timedelta):  # openpyxl gives an array formula as an object.
        return "="
    text = ESCAPE.sub(lambda found: "_" if found[1].upper() == "005F" else " ", without_unseen(str(value)))
    return unicodedata.normalize("NFC", " ".join(text.split()))


def filled_cells(sheet: Any) -> Iterator[tuple[int, dict[int, Any]]]:
    """Each row's cells, by column. A formatted cell with nothing in it can make a row thousands of cells wide."""
    from openpyxl.cell.read_only import EMPTY_CELL

    sheet.reset_dimensions()  # Some programs state them wrongly.
    for line, row in enumerate(islice(sheet.iter_rows(max_col=WIDEST), LONGEST_SHEET), 1):
        if any(map(is_not, row, repeat(EMPTY_CELL))):  # A quick test, as a sheet may have a million empty rows.
            yield line, {at: cell for at, cell in enumerate(row) if cell is not EMPTY_CELL}


def shown_text(cell: Any) -> str:
    if type(cell.value) is int and cell.has_style:
        return cell_text(with_leading_zeros(cell.value, cell.number_format))
    return cell_text(cell.value)


def sheet_of(sheet: Any, formulas: Collection[tuple[int, int]] = ()) -> BookSheet:
    """`formulas` are lines and columns. One has no value stored if the program that wrote it works none out."""
    rows, marks = [], {}
    for line, cells in filled_cells(sheet):
        texts = {}
        for at, cell in cells.items():
            if cell.value is not None:
                texts[at] = shown_text(cell)
                if texts[at] and cell.has_style and cell.font.strike:
                    marks[line] = STRUCK
            elif (line, at) in formulas and cell.data_type == "n":
                texts[at] = NOT_WORKED_OUT
        if texts:
            rows.append((line, [texts.get(at, "") for at in range(max(texts) + 1)]))
    return BookSheet(sheet.title, rows, marks)


def xlsx_sheets(data: bytes) -> list[BookSheet]:
    from openpyxl import load_workbook  # Slow to import, and seldom needed.

    found, stored = [], None
    for sheet in load_workbook(io.BytesIO(data), read_only=True).worksheets:
        read = sheet_of(sheet)
        if formulas := {(line, at) for line, row in read.rows for at, cell in enumerate(row) if cell[:1] == "="}:
            stored = stored or load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            read = sheet_of(stored[sheet.title], formulas)
        hidden = {line: HIDDEN for line, is_hidden in islice(rows_hidden(sheet), LONGEST_SHEET) if is_hidden}
        notes, is_hidden = by_line(notes_of(sheet)), sheet.sheet_state != "visible"
        found.append(read._replace(marks=hidden | read.marks, notes=notes, is_hidden=is_hidden))
    return found


def sheets(data: bytes) -> list[BookSheet]:
    """openpyxl finds no sheet in Strict Open XML, which calamine reads."""
    if not is_xlsx(data):
        return old_sheets(data)
    try:
        with warnings.catch_warnings(action="ignore"):
            found = xlsx_sheets(data)
    except Exception:  # openpyxl lets through whatever its parsers raise.
        raise FormatError(_("the file is damaged or locked")) from None
    return found or old_sheets(data)
