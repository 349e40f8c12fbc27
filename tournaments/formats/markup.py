"""Tables in HTML, or in Excel 2003's XML. Many sites send one of these under the name `.xls`."""

import re
from html.parser import HTMLParser

from tournaments.formats.layouts import Row
from tournaments.formats.tables import WIDEST

MARKUP = re.compile(r"\s*<(?:[!?]|html|table|tr|head|meta|body|style|div|h\d|p\b|workbook)", re.IGNORECASE)
ROWS, CELLS = ("tr", "row"), ("td", "th", "cell")


def span(value: str | None, least: int) -> int:
    return min(int(value), WIDEST) if value and re.fullmatch("[0-9]{1,6}", value) else least


class Tables(HTMLParser):
    """Each table's rows, numbered from 1. As in a workbook, a merged cell has its text in its first place."""

    def __init__(self) -> None:
        super().__init__()
        self.sheets: list[tuple[str, list[Row]]] = []
        self.title = ""
        self.cells: list[str] = []
        self.open_cell: int | None = None
        self.taken_until: dict[int, int] = {}  # By column, the last line that a cell from above reaches down to.

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name.rpartition(":")[2]: value for name, value in attrs}
        if tag == "worksheet":
            self.title = given.get("name") or ""
        elif tag == "table":
            self.sheets.append((self.title or str(len(self.sheets) + 1), []))
            self.taken_until, self.open_cell = {}, None
        elif tag in ROWS:
            self.sheets = self.sheets or [("1", [])]
            rows = self.sheets[-1][1]
            self.cells, self.open_cell = [], None
            rows.append((len(rows) + 1, self.cells))
        elif tag in CELLS and self.sheets:
            self.start_cell(given)
        elif tag in ("br", "p", "div"):
            self.handle_data(" ")
        elif tag in ("comment", "script", "style"):
            self.open_cell = None

    def start_cell(self, given: dict[str, str | None]) -> None:
        line = len(self.sheets[-1][1])
        at = max(len(self.cells), span(given.get("index"), 1) - 1)
        while self.taken_until.get(at, 0) >= line > 0:
            at += 1
        end = min(at + max(span(given.get("colspan"), 1), 1) + span(given.get("mergeacross"), 0), WIDEST)
        self.cells += [""] * (end - len(self.cells))
        self.taken_until |= dict.fromkeys(range(at, end), line + span(given.get("rowspan"), 1) - 1)
        self.open_cell = at if at < end else None

    def handle_endtag(self, tag: str) -> None:
        if tag in (*ROWS, *CELLS, "table"):
            self.open_cell = None

    def handle_data(self, data: str) -> None:
        if self.open_cell is not None:
            self.cells[self.open_cell] += data


def markup_sheets(text: str) -> list[tuple[str, list[Row]]]:
    parser = Tables()
    parser.feed(text)
    parser.close()
    return [
        (title, [(line, [" ".join(cell.split()) for cell in cells]) for line, cells in rows])
        for title, rows in parser.sheets
    ]
