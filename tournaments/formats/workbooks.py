"""Workbooks, as rows of text."""

import io
import json
import re
import subprocess
import sys
import unicodedata
import warnings
from collections.abc import Iterable, Iterator
from datetime import date, time, timedelta
from itertools import islice
from pathlib import Path
from typing import Any

from text.names import without_unseen
from text.translation import gettext_noop as _
from tournaments.formats.layouts import Row
from tournaments.formats.remarks import FormatError
from tournaments.formats.tables import NOT_WORKED_OUT, WIDEST

LONGEST_SHEET, MOST_SECONDS = 2**20, 120
ZIP, XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")  # How Excel stores a control character, such as a line's end.


def is_xlsx(data: bytes) -> bool:
    return data.startswith(ZIP) and b"xl/workbook" in data and b"[Content_Types].xml" in data


def is_workbook(data: bytes) -> bool:
    is_ods = data.startswith(ZIP) and b"mimetype" in data and b"content.xml" in data
    return is_xlsx(data) or is_ods or data.startswith(XLS)


def old_sheets(data: bytes) -> list[tuple[str, list[Row]]]:
    """calamine holds a sheet as one block, and ends the whole process if a damaged file asks for too large a one."""
    command = [sys.executable, "-P", str(Path(__file__).with_name("old_workbooks.py"))]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=MOST_SECONDS, check=True)
    except subprocess.SubprocessError:
        raise FormatError(_("the file is damaged or locked")) from None
    return [
        (title, [(line, list(map(cell_text, cells))) for line, cells in rows])
        for title, rows in json.loads(done.stdout)
    ]


def cell_text(value: Any) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    if value is None:
        return ""
    if not isinstance(value, str | int | float | time | timedelta):  # openpyxl gives an array formula as an object.
        return "="
    text = ESCAPE.sub(lambda found: "_" if found[1].upper() == "005F" else " ", without_unseen(str(value)))
    return unicodedata.normalize("NFC", " ".join(text.split()))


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


def with_stored_values(
    written: Iterable[tuple[Any, ...]], stored: Iterable[tuple[Any, ...]]
) -> Iterator[tuple[Any, ...]]:
    """Rows of values. A formula has none stored if the program that wrote it does not work formulas out."""
    for formulas, cells in zip(written, stored, strict=False):
        yield tuple(
            NOT_WORKED_OUT if formula is not None and cell.value is None and cell.data_type == "n" else cell.value
            for formula, cell in zip(formulas, cells, strict=False)
        )


def sheet_rows(sheet: Any, *, values_only: bool = True) -> Iterator[tuple[Any, ...]]:
    sheet.reset_dimensions()  # Some programs state them wrongly.
    return islice(sheet.iter_rows(max_col=WIDEST, values_only=values_only), LONGEST_SHEET)


def xlsx_sheets(data: bytes) -> list[tuple[str, list[Row]]]:
    from openpyxl import load_workbook  # Slow to import, and seldom needed.

    found, stored = [], None
    for sheet in load_workbook(io.BytesIO(data), read_only=True).worksheets:
        if sheet.sheet_state == "visible":
            rows = list(filled_rows(sheet_rows(sheet)))
            if any(cell.startswith("=") for _line, cells in rows for cell in cells):
                stored = stored or load_workbook(io.BytesIO(data), read_only=True, data_only=True)
                cells = sheet_rows(stored[sheet.title], values_only=False)
                rows = list(filled_rows(with_stored_values(sheet_rows(sheet), cells)))
            found.append((sheet.title, rows))
    return found


def sheets(data: bytes) -> list[tuple[str, list[Row]]]:
    """openpyxl finds no sheet in Strict Open XML, which calamine reads."""
    if not is_xlsx(data):
        return old_sheets(data)
    try:
        with warnings.catch_warnings(action="ignore"):
            found = xlsx_sheets(data)
    except Exception:  # openpyxl lets through whatever its parsers raise.
        raise FormatError(_("the file is damaged or locked")) from None
    return found or old_sheets(data)
