"""A program that prints the visible sheets of a workbook that openpyxl cannot read, as JSON. `workbooks.py` runs it."""

import io
import json
import sys
from datetime import date

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MOST_MEMORY, WIDEST = 2**30, 200


def text_of(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, float) and value.is_integer():  # Every number comes as a float.
        return str(int(value))
    return str(value).strip()


def main() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    book, found = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read())), []
    for sheet in book.sheets_metadata:
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet:
            rows = enumerate(book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False), 1)
            cells = ((line, list(map(text_of, row[:WIDEST]))) for line, row in rows)
            found.append((sheet.name, [row for row in cells if any(row[1])]))
    json.dump(found, sys.stdout)


if __name__ == "__main__":
    main()
