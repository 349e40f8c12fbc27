"""The looks of an XLS or ODS workbook, as calamine gives its values alone."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, iterparse

import xlrd

from tournaments.formats.looks import HIDDEN, STRUCK, with_leading_zeros
from tournaments.formats.tables import WIDEST

TABLE, STYLE, TEXT, OFFICE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}" for part in ("table", "style", "text", "office")
)
ZEROS_FIRST = re.compile(r"0[0-9 -]+")


class SheetLooks(NamedTuple):
    marks: dict[int, str]  # STRUCK or HIDDEN, by line.
    shown: dict[tuple[int, int], str]  # Numbers that are shown with a zero first, by line and column.
    notes: list[tuple[int, str]]  # Each with its cell's line.


def xls_looks(data: bytes) -> dict[str, SheetLooks]:
    book, found = xlrd.open_workbook(file_contents=data, formatting_info=True, logfile=io.StringIO()), {}
    for sheet in book.sheets():
        hidden = {row + 1: HIDDEN for row, facts in sheet.rowinfo_map.items() if facts.hidden}
        notes = [(row + 1, note.text) for (row, _column), note in sheet.cell_note_map.items()]
        looks = found[sheet.name] = SheetLooks(hidden, {}, notes)
        for line, row in enumerate(sheet.get_rows(), 1):
            for at, cell in enumerate(row):
                style = book.xf_list[cell.xf_index]
                if cell.value != "" and book.font_list[style.font_index].struck_out:
                    looks.marks[line] = STRUCK
                if cell.ctype == xlrd.XL_CELL_NUMBER and cell.value.is_integer():
                    text = with_leading_zeros(int(cell.value), book.format_map[style.format_key].format_str)
                    if ZEROS_FIRST.fullmatch(text):
                        looks.shown[line, at] = text
    return found


def repeats(element: Element, what: str) -> int:
    return int(element.get(f"{TABLE}number-{what}-repeated", 1))


def filled_cells(row: Element) -> Iterator[tuple[int, Element, str]]:
    """Each with its column and its text."""
    start = 0
    for cell in row:
        end = start + repeats(cell, "columns")
        if text := "".join(part for line in cell.findall(f"{TEXT}p") for part in line.itertext()):
            yield from ((at, cell, text) for at in range(start, min(end, WIDEST)))
        start = end


def looks_of_table(table: Element, struck: set[str | None]) -> SheetLooks:
    """A cell with no style of its own has its column's."""
    looks, start = SheetLooks({}, {}, []), 1
    defaults = [
        column.get(f"{TABLE}default-cell-style-name")
        for column in table.iter(f"{TABLE}table-column")
        for _at in range(min(repeats(column, "columns"), WIDEST))
    ]
    for row in table.iter(f"{TABLE}table-row"):
        lines = range(start, start := start + repeats(row, "rows"))
        for note in row.iter(f"{OFFICE}annotation"):
            looks.notes.append((lines[0], " ".join("".join(part.itertext()) for part in note.iter(f"{TEXT}p"))))
        for at, cell, text in filled_cells(row):
            styles = {cell.get(f"{TABLE}style-name") or next(iter(defaults[at : at + 1]), None)}
            if struck & (styles | {span.get(f"{TEXT}style-name") for span in cell.iter(f"{TEXT}span")}):
                looks.marks.update(dict.fromkeys(lines, STRUCK))
            elif row.get(f"{TABLE}visibility", "visible") != "visible" and lines[0] not in looks.marks:
                looks.marks.update(dict.fromkeys(lines, HIDDEN))
            if cell.get(f"{OFFICE}value-type") == "float" and ZEROS_FIRST.fullmatch(text):
                looks.shown.update({(line, at): text for line in lines})
    return looks


def ods_looks(data: bytes) -> dict[str, SheetLooks]:
    found, struck = {}, set[str | None]()
    for _event, element in iterparse(io.BytesIO(zipfile.ZipFile(io.BytesIO(data)).read("content.xml"))):
        if element.tag == f"{STYLE}style":
            if any(part.get(f"{STYLE}text-line-through-style", "none") != "none" for part in element):
                struck.add(element.get(f"{STYLE}name"))
        elif element.tag == f"{TABLE}table":
            found[element.get(f"{TABLE}name", "")] = looks_of_table(element, struck)
            element.clear()
    return found
