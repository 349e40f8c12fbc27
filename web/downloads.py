"""Any table as a CSV or XLSX download, in which users' text stays text."""

import csv
import re
from collections.abc import Iterable, Sequence
from datetime import date

from django.http import HttpResponse
from django.utils.http import content_disposition_header

Cell = str | int | float | date | None
FORMULA_MARKS = ("=", "+", "-", "@", "\t", "\r")
PHONE = re.compile(r"\+[0-9 ().-]{6,}")
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def download(filename: str, content_type: str, content: bytes = b"") -> HttpResponse:
    disposition = content_disposition_header(True, " ".join(filename.replace("/", "-").split())) or "attachment"
    return HttpResponse(content, content_type=content_type, headers={"Content-Disposition": disposition})


def table_download(name: str, rows: Iterable[Sequence[Cell]], kind: str | None = "csv") -> HttpResponse:
    """The first row is the heading. `kind` is "xlsx", or anything else for CSV."""
    return as_workbook(name, rows) if kind == "xlsx" else as_csv(name, rows)


def guarded(cell: Cell) -> Cell:
    """A spreadsheet shows the guard, so a phone number gets one that cannot be seen."""
    if not (isinstance(cell, str) and cell.startswith(FORMULA_MARKS)):
        return cell
    return f"\N{NO-BREAK SPACE}{cell}" if PHONE.fullmatch(cell) else f"'{cell}"


def as_csv(name: str, rows: Iterable[Sequence[Cell]]) -> HttpResponse:
    response = download(f"{name}.csv", "text/csv; charset=utf-8", "\ufeff".encode())  # Excel needs the mark.
    csv.writer(response).writerows(list(map(guarded, row)) for row in rows)
    return response


def as_workbook(name: str, rows: Iterable[Sequence[Cell]]) -> HttpResponse:
    from openpyxl import Workbook  # Slow to import, and seldom needed.
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet()

    def text(value: str) -> object:
        cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("", value))
        cell.data_type = "s"
        return cell

    for row in rows:
        sheet.append([text(cell) if isinstance(cell, str) else cell for cell in row])
    response = download(f"{name}.xlsx", XLSX)
    workbook.save(response)
    return response
