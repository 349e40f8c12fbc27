"""A list of players, pasted or from a file: a table, or a name on each line and perhaps a rating."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from text.names import speaking_order
from tournaments.formats.headings import label_in
from tournaments.formats.tables import FileTable, Row, is_aside, text_table
from tournaments.formats.text import WHOLE, lines_of, whole_number

NUMBER = r"\d{1,2}[,. \u00a0\u202f]\d{3}|\d{1,9}(?:[.,]0+)?|\d{3,4}(?:[.,]\d+|[*?])"
# After a mere space a small number is part of the name, as in "Player 12".
RATED = re.compile(
    rf"(?P<name>.*?\D) *(?:[\t,;][\s,;]*|\(|\s(?=0$|\d{{3}}|\d[,. \u00a0\u202f]\d{{3}}))(?P<rating>{NUMBER})\)?"
)
LIST_MARK = re.compile(r"^(?:\d{1,4}[.)\t]|[-*•])\s*(?=\D)")
UNRATED = re.compile(r"[\s,;]+\(?(?:unrated|unr|new|n/a|-)\)?$")
NO_RATING = re.compile(r"[\D]*")
RATING = re.compile(rf"(?:(?P<decimal>\d{{2,4}}[.,]\d+)|(?P<whole>{WHOLE.pattern})) ?(?:[*?Pp]|\([Pp]\))?", re.ASCII)
HEADING = re.compile(r"(?:name|player|names|players)\W+rating", re.IGNORECASE)
LONGEST_LINE = 400


class Pasted(NamedTuple):
    line: int
    name: str
    rating: int | None


def read_paste(text: str) -> list[Pasted]:
    lines = lines_of(text)
    table = text_table(lines)
    if table and len(table.heading) > 1:
        return [pasted for pasted, _email in listed_in(table)]
    above = next((number for number, line in enumerate(lines[:30], 1) if HEADING.fullmatch(line.strip())), 0)
    found = (
        read_line(number, line) for number, line in enumerate(lines, 1) if number > (table.line if table else above)
    )
    return [pasted for pasted in found if pasted and not is_aside([pasted.name])]


def listed_in(table: FileTable) -> list[tuple[Pasted, str]]:
    """Each row's player, and their e-mail address."""
    found, at = [], table.columns.get("name", 0)
    for line, cells in one_list(table):
        if len(cells) == len(table.heading) + 1 and cells[-1] and not RATING.fullmatch(cells[at + 1]):
            cells[at : at + 2] = [", ".join(cells[at : at + 2])]  # "Quill, Ada", without quotation marks.
        row = {name: cells[column] for name, column in table.columns.items() if column < len(cells)}
        if name := name_in(row).strip():
            found.append(
                (Pasted(line, speaking_order(name), rating_in(row.get("rating", ""), line)), row.get("email", ""))
            )
    return found


def one_list(table: FileTable) -> Iterator[Row]:
    """The rows, less subheadings. Lists that stand side by side under the same headings follow one another."""
    at, rows = table.columns.get("name", 0), [row for row in table.rows if not label_in(row[1])]
    shifts = [other - at for other, cell in enumerate(table.heading) if other > at and cell == table.heading[at]]
    if "name" not in table.columns or not shifts:
        return iter(rows)
    return ((line, cells[shift : shift + shifts[0]]) for shift in (0, *shifts) for line, cells in rows)


def name_in(row: dict[str, str]) -> str:
    surname, leading = row.get("surname", ""), row.get("leading surname", "")
    name = ((surname or leading) and row.get("given")) or row.get("name") or row.get("given", "")
    if f" {surname or leading} " in f" {name} " and name != (surname or leading):  # The name is whole already.
        return name
    return f"{leading} {name} {surname}"


def rating_in(text: str, line: int) -> int | None:
    """Decimals are rounded, and the mark of a provisional rating is dropped."""
    if NO_RATING.fullmatch(text):
        return None
    found = RATING.fullmatch(text)
    if found and found["decimal"]:
        return round(float(found["decimal"].replace(",", "."))) or None
    return whole_number(found["whole"] if found else text, line) or None


def read_line(number: int, raw: str) -> Pasted | None:
    raw = raw[:LONGEST_LINE]
    if is_aside(cells := [raw.strip(' \t"')]) or label_in(cells):
        return None
    line = LIST_MARK.sub("", without_extras(raw).replace('"', "").strip().strip(",; \t"))
    rated = RATED.fullmatch(line)
    rating = rating_in(rated["rating"], number) if rated else None
    name = rated["name"] if rated else UNRATED.sub("", line)
    return Pasted(number, speaking_order(name.strip(",;: \t").removesuffix(" -")), rating)


def without_extras(raw: str) -> str:
    """Of a row with no heading, the name is the text before the first number, and that number is the rating."""
    separator = next((separator for separator in "\t;," if separator in raw), None)
    if separator is None or (separator == "," and re.search(r"\d,\d{3}\W*$", raw)):
        return raw
    row = next(csv.reader([raw], delimiter=separator, skipinitialspace=True))
    cells = [cell for cell in map(str.strip, row) if cell and "@" not in cell[1:]]
    cells = cells[1:] if len(cells) > 1 and cells[0].isdigit() else cells
    end = next((at for at, cell in enumerate(cells) if at and RATING.fullmatch(cell)), len(cells))
    return "\t".join([(", " if separator == "," else " ").join(cells[:end]), *cells[end : end + 1]])
