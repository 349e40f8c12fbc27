"""Workbooks, as rows of text."""

import io
import json
import subprocess
import sys
import unicodedata
import warnings
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import islice
from pathlib import Path
from typing import Any

from text.translation import gettext_noop as _
from tournaments.formats.layouts import Row
from tournaments.formats.remarks import FormatError
from tournaments.formats.tables import WIDEST

LONGEST_SHEET, MOST_SECONDS = 2**20, 120
ZIP, XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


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
    return "" if value is None else unicodedata.normalize("NFC", " ".join(str(value).split()))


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
    if not is_xlsx(data):
        return old_sheets(data)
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
