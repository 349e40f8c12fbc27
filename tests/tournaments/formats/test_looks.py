"""What a sheet says without words: by a number's format, a line through a row, a tick or an empty cell."""

import io
from pathlib import Path

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from tests.tournaments.formats.samples import read, tables_of
from tournaments.formats.paste import read_paste

GAMES = [
    ["Round", "Player 1", "Score 1", "Player 2", "Score 2"],
    [1, "Ada Quill", 400, "Ben Marrow", 300],
    [2, "Ada Quill", 350, "Dee Wren", 450],
    [None, "Ben Marrow", 410, "Cleo Tansy", 310],
]
PEOPLE = [["Name", "Phone"], ["Ada Quill", 7700900123], ["Ben Marrow", 42]]


def book_of(rows, *, struck="", hidden=(), formats=()):
    book, saved = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    if struck:
        book.active[struck].font = Font(strike=True)
    for line in hidden:
        book.active.row_dimensions[line].hidden = True
    for cell, number_format in dict(formats).items():
        book.active[cell].number_format = number_format
    book.save(saved)
    return saved.getvalue()


def names_in(reading):
    return [person.name for person in reading.people]


@pytest.mark.parametrize(
    ("number_format", "shown"),
    [
        ("00000\\ 000000", "07700 900123"),
        ("0##########", "07700900123"),
        ('"0"##########', "07700900123"),
        ("\\0#", "07700900123"),
        ("0000", "7700900123"),
        ("#,##0.00", "7700900123"),
    ],
)
def test_a_number_keeps_the_zeros_that_its_format_shows(number_format, shown):
    reading = read("m.xlsx", book_of(PEOPLE, formats={"B2": number_format, "B3": "0000"}))
    assert [person.details["phone"] for person in reading.people] == [shown, "0042"]


def test_a_score_with_a_leading_zero_is_the_same_score():
    formats = dict.fromkeys(("A2", "A3", "C2", "E2"), "0000")
    assert tables_of(read("g.xlsx", book_of(GAMES, formats=formats))) == tables_of(read("g.xlsx", book_of(GAMES)))


@pytest.mark.parametrize(("looks", "question"), [({"struck": "A3"}, "struck:3"), ({"hidden": [3]}, "hidden:3")])
def test_a_person_who_is_struck_through_or_hidden_is_asked_about(looks, question):
    book = book_of(PEOPLE, **looks)
    assert read("m.xlsx", book).unanswered == [question]
    assert names_in(read("m.xlsx", book, **{question: "leave out"})) == ["Ada Quill"]
    assert names_in(read("m.xlsx", book, **{question: "count"})) == ["Ada Quill", "Ben Marrow"]


def test_a_game_that_is_struck_out_still_gives_its_round_to_the_next():
    [event] = read("g.xlsx", book_of(GAMES, struck="B3"), **{"struck:3": "leave out"}).events
    rounds = {one.name: [at for at, game in one.entries.items() if game.opponent] for one in event.divisions[0].people}
    assert rounds == {"Ada Quill": [1], "Ben Marrow": [1, 2], "Cleo Tansy": [2]}


def test_a_filter_that_was_left_on_is_one_question():
    rows = [["Name"], *([f"Ada Quill{letter}"] for letter in "abcdefghijkl")]
    assert read("m.xlsx", book_of(rows, hidden=range(2, 14))).unanswered == ["hidden:all"]


@pytest.mark.parametrize(
    ("heading", "cell", "is_asked"),
    [("Adj 1", "-10", True), ("Rated?", "N", True), ("Void", "x", True), ("Rated?", "Y", False), ("Void", "N", False)],
)
def test_a_further_column_that_speaks_against_a_game_is_asked_about(heading, cell, is_asked):
    reading = read("g.csv", f"Player 1,Score 1,Player 2,Score 2,{heading}\nAda Quill,400,Ben Marrow,395,{cell}")
    assert reading.unanswered == ["objection:2"] * is_asked


@pytest.mark.parametrize(
    ("heading", "cell", "is_asked"),
    [("Active", "N", True), ("Deceased", "yes", True), ("Active", "Y", False), ("Newsletter", "N", False)],
)
def test_a_tick_that_says_someone_has_gone_is_asked_about(heading, cell, is_asked):
    reading = read("m.csv", f"Name,Rating,{heading}\nAda Quill,1712,{cell}\nBen Marrow,1540,")
    assert reading.unanswered == ["gone:2"] * is_asked


@pytest.mark.parametrize("cell", ["", "ditto"])
def test_a_surname_that_is_written_once_for_a_family_is_asked_about(cell):
    text = f"Surname,Forename,Rating\nAmes,Al,1500\n{cell},Sue,1400\nBest,Bo,1300"
    assert read("m.csv", text).unanswered == ["surname:3"]
    assert names_in(read("m.csv", text, **{"surname:3": "surname above"})) == ["Al Ames", "Sue Ames", "Bo Best"]


@pytest.mark.parametrize("between", ["; ", ", "])
def test_the_recipients_of_a_mail_are_each_a_person(between):
    line = between.join(["To: Ada Quill <ada@example.org>", '"Marrow, Ben" <ben@example.org>'])
    reading = read_paste(f"{line}\nDee Wren <dee@example.org>")
    assert reading.unanswered == []
    assert {person.name: person.details["email"] for person in reading.people} == {
        "Ada Quill": "ada@example.org",
        "Ben Marrow": "ben@example.org",
        "Dee Wren": "dee@example.org",
    }


@pytest.mark.parametrize("name", ["members.xls", "members.ods"])
def test_an_older_kind_of_workbook_has_looks_too(name):
    """LibreOffice 7.4 saved these two, of invented people."""
    reading = read(name, Path(__file__).with_name(name).read_bytes())
    assert reading.unanswered == ["struck:4", "hidden:5"]
    assert [person.details["phone"] for person in reading.people] == ["07700 900123", "0042", "7700900125"]


@pytest.mark.parametrize("name", ["noted.xls", "noted.ods"])
def test_an_older_kind_of_workbook_has_notes_and_hidden_sheets_too(name):
    """LibreOffice 7.4 saved these two, of invented games."""
    reading = read(name, Path(__file__).with_name(name).read_bytes())
    assert reading.unanswered == ["hidden sheet:table2.all", "noted:3"]
    assert reading.questions["noted:3"]["count"].endswith("(Should be 450)")
