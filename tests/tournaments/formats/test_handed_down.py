"""What a club's secretary is handed: workbooks of several years, lists of past members, and emails with results."""

import pytest

from tests.tournaments.formats.samples import TODAY, played, read, workbook
from tests.tournaments.formats.test_club_books import names
from tests.tournaments.formats.test_slips import HEADING, book, days_of
from tournaments.formats.uploads import read_upload


def sheet(*days):
    return [["Date", *HEADING.split(",")], *([day, "Ada", 400 + at, "Ben", 350] for at, day in enumerate(days))]


def test_a_sheets_title_gives_its_dates_their_year():
    reading = read("r.xlsx", workbook({"2019": sheet("4 Nov", "2 Dec"), "Games 2022": sheet("3 Feb", "1 Dec")}))
    assert (reading.unanswered, days_of(reading)) == ([], ["2019-11-04", "2019-12-02", "2022-02-03", "2022-12-01"])


@pytest.mark.parametrize(("title", "last"), [("2021-22", "2 Dec"), ("2021", "6 Jan")])
def test_a_sheet_that_may_span_two_years_is_asked_about(title, last):
    reading = read("r.xlsx", workbook({title: sheet("4 Nov", last)}))
    assert (reading.unanswered, days_of(reading)[0]) == (["year"], "2021-11-04")


def test_each_table_is_asked_for_its_own_year():
    data = workbook({"Old": sheet("4 Nov"), "New": sheet("3 Nov")})
    assert read("r.xlsx", data).unanswered == ["year", "year:table2.all"]
    assert days_of(read("r.xlsx", data, year="2019", **{"year:table2.all": "2022"})) == ["2019-11-04", "2022-11-03"]


@pytest.mark.parametrize(("answer", "last"), [("one year", "2019-12-01"), ("newest first", "2018-12-01")])
def test_dates_that_could_run_either_way_are_asked_about(answer, last):
    assert "order:all" in read("r.csv", book("3 Feb", "1 Dec")).unanswered
    assert days_of(read("r.csv", book("3 Feb", "1 Dec"), year="2019", **{"order:all": answer})) == ["2019-02-03", last]


def test_a_season_in_the_column_of_years_is_not_taken_for_its_second_year():
    reading = read("r.csv", f"Year,Date,{HEADING}\n2021/22,4 Nov,Ada,400,Ben,350")
    assert reading.unanswered == ["year"]


def test_games_with_only_a_year_are_an_event_for_each_year():
    text = f"Year,{HEADING}\n2015,Ada,420,Ben,390\n,Ada,300,Ben,395\n2016,Ada,388,Ben,401"
    reading = read("Final.csv", text)
    assert reading.unanswered == ["years:all"]
    assert [event.name for event in reading.events] == ["Final 2015", "Final 2016"]
    assert days_of(reading) == ["2015-12-31", "2016-12-31"]
    assert len(read("Final.csv", text, **{"years:all": "no year"}).events) == 1


def test_each_of_a_workbooks_lists_of_people_is_asked_about():
    data = workbook({"Members": [["Name", "Rating"], ["Ada Quill", 1500]], "Old": [["Name", "Rating"], ["Ben Marrow"]]})
    assert read("m.xlsx", data).unanswered == ["sheet:all", "sheet:table2.all"]
    assert names(read("m.xlsx", data, **{"sheet:table2.all": "leave out"})) == ["Ada Quill"]


@pytest.mark.parametrize("label", ["Past members", "LAPSED", "Former members (do not mail):"])
def test_people_under_a_label_for_past_members_are_asked_about(label):
    text = f"Name,Rating\nAda Quill,1500\n{label}\nBen Marrow,1400\nJunior members:\nDee Wren,900"
    reading = read("m.csv", text, **{"line:3": "leave out"})
    assert (reading.unanswered, names(reading)) == (["gone:4"], ["Ada Quill", "Dee Wren"])


def test_a_second_phone_serves_whoever_lacks_the_first():
    reading = read("m.csv", "Name,Tel,Mobile\nAda Quill,0111,0777\nBen Marrow,,0888")
    assert [person.details["phone"] for person in reading.people] == ["0111", "0888"]


EMAIL = """From: Ada Quill <ada@example.org>
Sent: 14 March 2023 22:10

Hi all, here are the results for 9 March 2023.

Ada Quill 412, Ben Marrow 377
Cleo Tansy 350 - 398 Dee van Wren
> Dee van Wren beat Ben Marrow 401-322
Cleo Tansy (301) v Ada Quill (455)
{}
Next meeting 16 March
Ada
"""


def test_an_emails_games_can_each_be_written_in_their_own_way():
    reading = read("mail.txt", EMAIL.format(""), kind="games")
    assert reading.unanswered == []
    assert played(reading) == [
        "- Ada Quill 412 Ben Marrow 377",
        "- Dee van Wren 398 Cleo Tansy 350",
        "- Ada Quill 455 Cleo Tansy 301",
        "- Dee van Wren 401 Ben Marrow 322",
    ]


@pytest.mark.parametrize(
    ("line", "question"),
    [
        ("Ben Marrow 401 Cleo Tansy 399 (after a recount 397-399)", "remark:10"),
        ("Correction: Cleo Tansy v Dee van Wren 398-350", "remark:10"),
        ("Ben Marrow, Cleo Tansy 399", "unread:10"),
        ("The best game was 512 and the worst 201", "unread:10"),
        ("Ben Marrow 401, Cleo Tansy 399, Ada Quill 380, Dee van Wren 370", "unread:10"),
    ],
)
def test_a_line_that_says_more_than_a_game_is_asked_about(line, question):
    assert read("mail.txt", EMAIL.format(line), kind="games").unanswered == [question]


@pytest.mark.parametrize("written", ["Alexandra Feathersto", "Alex Featherstonehaugh", "Alexandra"])
def test_a_name_in_results_is_compared_with_the_list_beside_them(written):
    whole = "Alexandra Featherstonehaugh-Smythe"
    files = [
        ("m.csv", f"Name,Rating\n{whole},1600\nBen Marrow,1400".encode()),
        ("r.csv", f"{HEADING}\n{written},400,Ben Marrow,350".encode()),
    ]
    assert read_upload(files, today=TODAY).unanswered == [f"listed:{written}"]
    assert played(read_upload(files, {f"listed:{written}": whole})) == [f"- {whole} 400 Ben Marrow 350"]
