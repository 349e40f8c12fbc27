"""What years of use leave in a club's books: notes, hidden sheets, copies, corrections and stand-ins."""

import io
import zipfile

import pytest
from openpyxl import load_workbook
from openpyxl.comments import Comment

from tests.tournaments.formats.samples import TODAY, ods, played, read, workbook, zipped
from tournaments.formats.uploads import read_upload

HEADING = ["Date", "Player 1", "Score 1", "Player 2", "Score 2"]
ADA, CLEO = ["2023-03-14", "Ada Quill", 412, "Ben Marrow", 377], ["2023-03-14", "Cleo Tansy", 398, "Dee Wren", 401]
ADA_WON, DEE_WON = "2023-03-14 Ada Quill 412 Ben Marrow 377", "2023-03-14 Dee Wren 401 Cleo Tansy 398"
PEOPLE = [["Name", "Email"], ["Gil Hart", "gil@example.org"], ["Hal Ives", "hal@example.org"]]
THREADED = "[Threaded comment]\n\nLearn more: https://go.microsoft.com/fwlink/?linkid=870924\n\nComment:\n    "


def book_of(sheets, *, notes=(), hidden=()):
    book, saved = load_workbook(io.BytesIO(workbook(sheets))), io.BytesIO()
    for cell, text in dict(notes).items():
        book.active[cell].comment = Comment(text, "Pat")
    for title in hidden:
        book[title].sheet_state = "hidden"
    book.save(saved)
    return saved.getvalue()


def csv_of(*rows):
    return "\n".join(",".join(map(str, row)) for row in rows)


def names_in(reading):
    return [person.name for person in reading.people]


@pytest.mark.parametrize("lead", ["", THREADED])
def test_a_note_on_a_score_is_shown_and_asked_about(lead):
    book = book_of([HEADING, ADA, CLEO], notes={"C2": f"{lead}Should be 312"})
    reading = read("g.xlsx", book)
    assert reading.unanswered == ["noted:2"]
    assert reading.questions["noted:2"]["count"].endswith("(Should be 312)")
    assert played(read("g.xlsx", book, **{"noted:2": "leave out"})) == [DEE_WON]


def test_a_note_on_a_heading_is_told():
    reading = read("m.xlsx", book_of(PEOPLE, notes={"A1": "As of 2019"}))
    assert (reading.unanswered, list(map(str, reading.notes))) == ([], ["line 1: this text is left out: As of 2019"])


def test_a_note_in_an_ods_is_asked_about_and_is_no_part_of_the_name():
    with zipfile.ZipFile(io.BytesIO(ods(PEOPLE))) as plain:
        parts = {name: plain.read(name).decode() for name in plain.namelist()}
    note = "<office:annotation><text:p>Died in 2022</text:p></office:annotation>"
    parts["content.xml"] = parts["content.xml"].replace("<text:p>Hal Ives", f"{note}<text:p>Hal Ives")
    reading = read("m.ods", zipped(parts))
    assert reading.questions["noted:3"]["count"] == "Hal Ives, hal@example.org (Died in 2022)"
    assert names_in(reading) == ["Gil Hart", "Hal Ives"]


def test_a_row_that_is_only_an_example_is_asked_about():
    text = csv_of(HEADING, ["e.g. 2023-01-01", "Joe Bloggs", 400, "Jane Doe", 350], ADA)
    assert read("g.csv", text).unanswered == ["noted:2"]
    assert played(read("g.csv", text, **{"noted:2": "leave out"})) == [ADA_WON]


def test_a_hidden_sheet_is_asked_about():
    book = book_of({"New": [HEADING, ADA], "Old": [HEADING, CLEO]}, hidden=["Old"])
    assert read("g.xlsx", book).unanswered == ["hidden sheet:table2.all"]
    assert played(read("g.xlsx", book, **{"hidden sheet:table2.all": "leave out"})) == [ADA_WON]
    assert played(read("g.xlsx", book, **{"hidden sheet:table2.all": "count"})) == [ADA_WON, DEE_WON]


def test_a_hidden_sheet_of_other_things_is_only_told():
    reading = read("m.xlsx", book_of({"Members": PEOPLE, "Lists": [["Yes"], ["No"]]}, hidden=["Lists"]))
    assert (reading.unanswered, list(map(str, reading.notes))) == ([], ["m.xlsx, Lists is left out"])


def test_a_game_on_two_sheets_is_asked_about_from_either_side():
    book = workbook({"All": [HEADING, ADA, CLEO], "Bens": [HEADING, [ADA[0], *ADA[3:], *ADA[1:3]]]})
    assert read("g.xlsx", book).unanswered == ["elsewhere:table2.2"]
    assert played(read("g.xlsx", book, **{"elsewhere:table2.2": "leave out"})) == [ADA_WON, DEE_WON]
    assert len(played(read("g.xlsx", book, **{"elsewhere:table2.2": "twice"}))) == 3


def test_a_game_that_another_file_has_with_another_score_is_asked_about():
    corrected = [*ADA[:2], 312, *ADA[3:]]
    files = [("old.csv", csv_of(HEADING, ADA).encode()), ("new.csv", csv_of(HEADING, corrected, CLEO).encode())]
    reading = read_upload(files, today=TODAY)
    assert reading.unanswered == ["corrected:table2.2"]
    assert reading.questions["corrected:table2.2"]["earlier row"] == "Ada Quill 412–377 Ben Marrow (old, 2)"


def test_the_same_scores_on_another_day_are_another_game():
    book = workbook({"Spring": [HEADING, ADA], "Autumn": [HEADING, ["2023-10-17", *ADA[1:]]]})
    assert read("g.xlsx", book).unanswered == []


@pytest.mark.parametrize("again", [["Ada Quill", 312, "Ben Marrow", 377], ["Ben Marrow", 377, "Ada Quill", 312]])
def test_a_game_that_comes_again_with_one_score_changed_is_asked_about(again):
    text = csv_of(HEADING, ADA, CLEO, ["2023-03-14", "Eli Frost", 300, "Fay Moss", 310], [ADA[0], *again])
    assert read("g.csv", text).unanswered == ["sides:5"]
    games = played(read("g.csv", text, **{"sides:5": "later row"}))
    assert [game for game in games if "Ada" in game] == ["2023-03-14 Ben Marrow 377 Ada Quill 312"]


def test_a_correction_above_a_quoted_email_is_asked_about():
    text = "Cleo Tansy 408 Dee Wren 401\n> Ada Quill 412 Ben Marrow 377\n> Cleo Tansy 398 Dee Wren 401"
    assert "sides:3" in read("mail.txt", text).unanswered


def test_two_who_meet_twice_each_day_may_repeat_a_score():
    games = [(day, score) for day in range(1, 29) for score in (300, 299 + day)]
    rows = [[f"2023-03-{day:02}", ADA[1], 400 + at, ADA[3], score] for at, (day, score) in enumerate(games)]
    assert read("g.csv", csv_of(HEADING, *rows)).unanswered == []


@pytest.mark.parametrize("name", ["Me", "Spare", "Guest 1", "Ben's friend", "New lady", "A N Other", "Computer"])
def test_words_that_stand_for_a_player_are_asked_about(name):
    assert read("g.csv", csv_of(HEADING, ADA, [*CLEO[:3], name, 401])).unanswered == ["nameless:3"]


@pytest.mark.parametrize("name", ["Jan van der Berg", "Ada quill", "dee wren", "Tom Guest", "Dee", "Will Self"])
def test_a_name_is_not_taken_for_a_description(name):
    assert read("g.csv", csv_of(HEADING, ADA, [*CLEO[:3], name, 401])).unanswered == []


def test_me_in_a_chat_is_the_sender():
    chat = (
        "14/03/2023, 21:02 - Ada Quill: Me 412 Ben Marrow 377\n14/03/2023, 21:04 - Dee Wren: I beat Cleo Tansy 401-398"
    )
    assert played(read("chat.txt", chat)) == [ADA_WON, DEE_WON]


def test_a_lone_cell_after_an_empty_row_may_head_those_who_are_no_members():
    text = csv_of(*PEOPLE, [], ["Useful contacts", ""], ["Village Hall", "hall@example.org"])
    assert read("m.csv", text).unanswered == ["line:5"]
    assert names_in(read("m.csv", text, **{"line:5": "others"})) == ["Gil Hart", "Hal Ives"]


def test_an_unrated_player_may_be_first_in_a_division():
    text = "Name,Rating\nGil Hart,1500\nHal Ives,1400\nDivision B,\nIda Jay,\nJo King,900"
    assert read("m.csv", text).unanswered == []


def test_a_name_alone_has_lost_all_its_titles_and_a_couple_is_no_name():
    reading = read("m.csv", csv_of(*PEOPLE, ["Rev Dr Paul Dean", ""], ["Mr and Mrs Patel", ""]))
    assert reading.unanswered == ["extra:4", "line:5"]
    assert reading.questions["extra:4"]["name alone"] == "Paul Dean"


def test_a_second_column_of_addresses_is_asked_about():
    assert read("m.csv", "Name,Email,New email\nGil Hart,old@example.org,gil@example.org").unanswered == ["column3"]
