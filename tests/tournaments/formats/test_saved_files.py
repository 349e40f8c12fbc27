"""Workbooks and text, as other programs save them."""

import io
import zipfile

import pytest

from tests.tournaments.formats.samples import read, workbook, zipped
from tournaments.formats.remarks import FormatError

ROWS = [["Name", "Rating"], ["Ada Quill", 1712]]


def people_of(reading):
    return [(person.name, person.rating) for person in reading.people]


def rewritten(book, replacements):
    with zipfile.ZipFile(io.BytesIO(book)) as archive:
        files = {name: archive.read(name).decode() for name in archive.namelist()}
    for old, new in replacements.items():
        files = {name: text.replace(old, new) for name, text in files.items()}
    return zipped(files)


def test_strict_open_xml():
    spaces = {
        "schemas.openxmlformats.org/spreadsheetml/2006/main": "purl.oclc.org/ooxml/spreadsheetml/main",
        "schemas.openxmlformats.org/officeDocument/2006/": "purl.oclc.org/ooxml/officeDocument/",
    }
    assert people_of(read("p.xlsx", rewritten(workbook(ROWS), spaces))) == [("Ada Quill", 1712)]


@pytest.mark.parametrize(
    "text",
    [
        "<html><table><tr><th>No<th>Name<th>Rating<tr><td rowspan=2>1<td><b>Ada</b><br>O&#39;Neil<td>1712"
        "<tr><td>Ben<td>900</table></html>",
        '<?xml version="1.0"?><Workbook><Worksheet ss:Name="A"><Table><Row><Cell ss:Index="2"><Data>Name</Data></Cell>'
        "<Cell><Data>Rating</Data></Cell></Row><Row><Cell/><Cell><Data>Ada O'Neil</Data></Cell><Cell><Data>1712</Data>"
        '</Cell></Row><Row><Cell ss:Index="2"><Data>Ben</Data></Cell><Cell><Data>900</Data></Cell></Row></Table>'
        "</Worksheet></Workbook>",
    ],
    ids=["HTML", "Excel 2003"],
)
def test_markup_that_is_named_xls(text):
    assert people_of(read("p.xls", text)) == [("Ada O'Neil", 1712), ("Ben", 900)]


def test_an_escaped_line_end_is_no_part_of_a_name():
    book = rewritten(workbook(ROWS), {"Ada Quill": "Ada Quill_x000D_"})
    assert people_of(read("p.xlsx", book)) == [("Ada Quill", 1712)]


def test_a_formula_with_no_stored_value_is_refused():
    with pytest.raises(FormatError, match="line 2: a formula has no value"):
        read("p.xlsx", workbook([ROWS[0], ["Ada Quill", "=1700+12"]]))


def test_a_formula_gives_its_stored_value():
    book = rewritten(workbook(ROWS), {"<v>1712</v>": "<f>1700+12</f><v>1712</v>"})
    assert people_of(read("p.xlsx", book)) == [("Ada Quill", 1712)]


def test_a_formula_with_no_value_does_no_harm_in_a_total_or_an_unused_column():
    rows = [[*ROWS[0], "Fee"], [*ROWS[1], "=2*5"], ["Total", "=SUM(B2:B2)"]]
    assert people_of(read("p.xlsx", workbook(rows))) == [("Ada Quill", 1712)]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("José Müller", "mac-roman"), ("José Müller", "cp850"), ("Иван Петров", "cp866"), ("Işıl Öztürk", "cp857")],
)
def test_text_from_a_macintosh_or_ms_dos_is_asked_about(name, encoding):
    data = f"Name,Rating\r{name},1500".encode(encoding)
    assert read("p.csv", data).unanswered == ["encoding"]
    assert people_of(read("p.csv", data, encoding=encoding)) == [(name, 1500)]


def test_direction_marks_are_no_part_of_a_name():
    assert people_of(read("p.csv", "Name,Rating\n\u202eAda Quill\u200f,\u200e1712")) == [("Ada Quill", 1712)]
