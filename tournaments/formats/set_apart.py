"""Rows that an unused column sets apart, as a remark or a mark does.

No list of words covers all that people write beside a game or a member. So whatever makes a row differ from the rest
is asked about, unless its heading is known to only describe.
"""

import re
from collections import Counter
from collections.abc import Sequence

from tournaments.formats.events import Reading, Slip
from tournaments.formats.headings import only_describes
from tournaments.formats.layouts import UNUSED, Label
from tournaments.formats.tables import FileTable

NO_CHANGE, EACH = "no change", "each"
FEW, MOST_SHOWN, MOST_APART = 3, 12, 60
OF_REMARKS = re.compile(
    r"\b(?:notes?|comments?|remarks?|status|примечани\w+|комментари\w+|статус|notlar|açıklama|durum|ghi chú)\b",
    re.IGNORECASE,
)
ALL_IS_WELL = re.compile("ok|paid|active|current|member|full|confirmed|played|rated|checked|n/a|none", re.IGNORECASE)


def mark_of(cell: str) -> str:
    """It is empty for a cell that says nothing, or that all is well."""
    return "" if ALL_IS_WELL.fullmatch(cell) else cell.lower().strip("0.-–— ")


def is_numbering(column: list[str]) -> bool:
    """Whether most rows have a number of their own, and the others, such as a label's, have nothing."""
    filled = list(filter(None, column))
    return all(map(str.isdigit, filled)) and len(filled) == len(set(filled)) > len(column) / 2


def usual_marks(table: FileTable, lines: Sequence[tuple[int, list[str] | Label]]) -> dict[int, str]:
    """By unused column, what most rows have there. A column with no such value describes rows, and marks none."""
    usual, rows = {}, [cells for _line, cells in lines if isinstance(cells, list)]
    for at, meaning in enumerate(table.layout.meanings if table.heading else ()):
        heading = "".join(table.heading[at : at + 1])
        if meaning != UNUSED or only_describes(heading):
            continue
        column = [table.remark_in(cells, at) if at < len(cells) else "" for cells in rows]
        if is_numbering(column):
            continue
        marks = Counter(map(mark_of, column))
        common = [mark for mark, count in marks.most_common(1) if 2 * count > marks.total()]
        if common or "" in marks or OF_REMARKS.search(heading) or len(marks) == 2 < len(rows):
            usual[at] = "".join(common)
    return usual


def what_sets_apart(table: FileTable, cells: list[str], usual: dict[int, str]) -> str:
    """It is empty for an ordinary row."""
    filled = [at for at in usual if at < len(cells)]
    differing = [at for at in filled if mark_of(table.remark_in(cells, at)) not in ("", usual[at])]
    return "; ".join(": ".join(filter(None, [*table.heading[at : at + 1], cells[at]]))[:80] for at in differing)


def ask_about_those_apart(slips: Sequence[Slip], prefix: str, reading: Reading) -> list[str]:
    """Return an answer for each slip. More than a few are shown together first, as most remarks change nothing."""
    if len(slips) > FEW:
        shown = [f"{slip.line}. {next(iter(slip.options.values()))}" for slip in slips[:MOST_SHOWN]]
        sample = " · ".join(shown) + (f" (+{len(slips) - MOST_SHOWN})" if len(slips) > MOST_SHOWN else "")
        if reading.ask(f"remarks:{prefix}all", {NO_CHANGE: sample, EACH: ""}) == NO_CHANGE:
            return [next(iter(slip.options)) for slip in slips]
    return reading.ask_about("remark", prefix, slips, most_apart=MOST_APART)
