"""Tables as people save them: splitting lines into cells, and telling data from what stands around it."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from text.translation import gettext_noop as _
from tournaments.formats.headings import TOTALS, label_in
from tournaments.formats.layouts import UNUSED, Layout, Row
from tournaments.formats.remarks import FormatError

GUARDED = ("'=", "'+", "'@", "'-")  # How a CSV keeps a name from being taken for a formula.
WIDEST = 200
END = "\uffff"  # No character, so in no text.
NO_VALUE = re.compile(r"#{3,}|#\S+[!?]|#N/A|#Н/Д|#YOK")  # What a spreadsheet shows when it cannot show a cell.
CARRIED = ("event", "date", "division", "round")


class FileTable(NamedTuple):
    layout: Layout
    heading: list[str]
    rows: Iterator[Row]

    @property
    def columns(self) -> dict[str, int]:
        """A winner is the first player too, but not thereby the one who started."""
        found = {meaning: at for at, meaning in enumerate(self.layout.meanings) if meaning != UNUSED}
        return found | ({"player1": found["winner"]} if "winner" in found else {})

    def records(self) -> Iterator[tuple[int, dict[str, str]]]:
        """Of games. A merged cell is empty but for its first row, so each of CARRIED holds until the next."""
        held, columns = dict.fromkeys(CARRIED, ""), self.columns
        for line, cells in self.rows:
            if label := label_in(cells):
                held |= label
                continue
            row = {name: cells[at] if at < len(cells) else "" for name, at in columns.items()}
            if held["event"] and row.get("event") not in ("", None, held["event"]):
                held |= {"division": "", "round": ""}
            held |= {name: row[name] for name in CARRIED if row.get(name)}
            if row["player1"] or row["player2"]:
                yield line, row | held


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
    return all(re.search(r"\d", cell) or not re.search(r"\w", cell) for cell in rest)  # Kim Sum is not.


def joined(found: list[tuple[str, FileTable]]) -> list[tuple[str, FileTable]]:
    """Sheets that are named for rounds or divisions, and have the same columns, are one table with subheadings."""
    parts: dict[str, list[tuple[str, FileTable]]] = {}
    others = []
    for title, table in found:
        label = f"Division {title}" if re.fullmatch("[A-Z]", title) else title
        if len(found) > 1 and label_in([label]):
            parts.setdefault(repr(table.layout.meanings), []).append((label, table))
        else:
            others.append((title, table))
    for (title, first), *rest in parts.values():
        rows = (chain([(1, [label])], table.rows) for label, table in ((title, first), *rest))
        others.append((title, first._replace(rows=chain.from_iterable(list(rows)))))
    return others
