"""A program that prints the sheets of a workbook that openpyxl cannot read, as JSON. `workbooks.py` runs it."""

import io
import json
import sys
from datetime import date

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from tournaments.formats.old_looks import SheetLooks, ods_looks, xls_looks
from tournaments.formats.tables import WIDEST
from tournaments.formats.workbooks import XLS, is_xlsx

MOST_MEMORY = 2**30


def text_of(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, float) and value.is_integer():  # Every number comes as a float.
        return str(int(value))
    return str(value).strip()


def looks_in(data: bytes) -> dict[str, SheetLooks]:
    """By sheet. Strict Open XML gives none."""
    if is_xlsx(data):
        return {}
    return xls_looks(data) if data.startswith(XLS) else ods_looks(data)


def main() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    data = sys.stdin.buffer.read()
    book, looks, found = CalamineWorkbook.from_filelike(io.BytesIO(data)), looks_in(data), []
    for sheet in book.sheets_metadata:
        if sheet.typ == SheetTypeEnum.WorkSheet:
            rows = enumerate(book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False), 1)
            marks, shown, notes = looks.get(sheet.name, SheetLooks({}, {}, []))
            cells = (
                (line, [shown.get((line, at)) or text_of(value) for at, value in enumerate(row[:WIDEST])])
                for line, row in rows
            )
            is_hidden = sheet.visible != SheetVisibleEnum.Visible
            found.append((sheet.name, [row for row in cells if any(row[1])], list(marks.items()), notes, is_hidden))
    json.dump(found, sys.stdout)


if __name__ == "__main__":
    main()
