"""Tables as people save them: splitting lines into cells, and telling data from what stands around it."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from text.translation import gettext_noop as _
from tournaments.formats.dates import is_only_a_date
from tournaments.formats.headings import TOTALS, label_in
from tournaments.formats.layouts import OWN_SCORES, SCORES_AGAINST, UNUSED, Label, Layout, Lines, Row
from tournaments.formats.remarks import FormatError

GUARDED = ("'=", "'+", "'@", "'-")  # How a CSV keeps a name from being taken for a formula.
WIDEST = 200
END = "\uffff"  # No character, so in no text.
NO_VALUE = re.compile(r"#{3,}|#\S+[!?]|#N/A|#Н/Д|#YOK")  # What a spreadsheet shows when it cannot show a cell.
NOT_WORKED_OUT = "#FORMULA?"  # Stands for a formula whose value the workbook does not store.
YES, NO = {"y", "yes", "true", "x", "✓", "✔", "√"}, {"n", "no", "false"}
USUALLY_SO = re.compile("rated|played|active|current|(?:active |current )?member", re.IGNORECASE)
DITTO = {"", '"', "''", "”", "〃", "ditto"}
CARRIED = ("event", "date", "division", "round")


class FileTable(NamedTuple):
    layout: Layout
    heading: list[str]
    rows: Lines
    prefix: str = ""  # Of its questions.
    title: str = ""  # Of its sheet.

    @property
    def columns(self) -> dict[str, int]:
        return {meaning: at for at, meaning in enumerate(self.layout.meanings) if meaning != UNUSED}

    def remark_in(self, cells: list[str], at: int) -> str:
        """A cell that only says yes or no stands for its heading: N under "Rated?" is "not Rated"."""
        mark, heading = cells[at].lower(), "".join(self.heading[at : at + 1]).rstrip("?")
        if mark in NO and USUALLY_SO.fullmatch(heading):
            return f"not {heading}"
        return heading if heading and mark in YES else cells[at]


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
            tidied = [" ".join(cell.split()) for cell in cells[:WIDEST]]
            yield line, [cell[1:] if cell.startswith(GUARDED) else cell for cell in tidied]
            line = reader.line_num + 1
    raise FormatError(_("a quotation mark is never closed"), line)


def is_aside(cells: list[str]) -> bool:
    """An empty row, a comment, a rule or a total. "#12345" is how a player who hides their name is shown."""
    first, *rest = [cell for cell in cells if cell] or [""]
    if rest and NO_VALUE.fullmatch(first):
        return False
    if not first or re.match(r"#(?!\d)|sep=|```|[-=_]{3}", first):
        return True
    if len(first) > 30 or not TOTALS.fullmatch(unicodedata.normalize("NFC", first).strip(" :")):
        return False
    if first == "Sum" and len(rest) <= 1 and re.fullmatch(r"[1-2]?\d{3}|", "".join(rest)):  # A name, and a rating.
        return False
    rest = [cell for cell in rest if cell != first]  # "Total" may stand under each column of players.
    return all(re.search(r"\d|^#", cell) or not re.search(r"\w", cell) for cell in rest)  # Kim Sum is not.


def sheet_label(title: str) -> Label:
    if re.fullmatch("[A-Z]", title):
        return {"division": title}
    return label_in([title]) or ({"date": title} if is_only_a_date(title) else {})


def under_label(label: Label, table: FileTable) -> Lines:
    yield 1, label
    yield from table.rows


def joined(found: list[tuple[str, FileTable]]) -> list[tuple[str, FileTable]]:
    """Sheets that are named for rounds, divisions or days, with the same columns, are one table with subheadings."""
    parts: dict[str, list[tuple[str, FileTable]]] = {}
    others = []
    for title, table in found:
        label = sheet_label(title)
        if len(found) > 1 and label and not ("date" in label and "date" in table.columns):
            named = table.heading if {OWN_SCORES, SCORES_AGAINST} & table.columns.keys() else []
            parts.setdefault(repr((table.layout.meanings, named)), []).append((title, table))
        else:
            others.append((title, table))
    for sheets in parts.values():
        title, first = sheets[0]
        rows = [under_label(sheet_label(title), table) for title, table in sheets]
        others.append((title, first._replace(rows=chain.from_iterable(rows))))
    return others
