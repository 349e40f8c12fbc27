"""A club's own book of games and list of members, and the emails that bring its entries."""

from datetime import datetime

import pytest

from tests.tournaments.formats.samples import TODAY, played, read, tables_of, workbook
from tests.tournaments.formats.test_slips import HEADING, book, days_of
from tournaments.formats.paste import read_paste

ON_TIME = "*M14.03.2024 Spring\n*A\n 0\nAda Quill            412  +2\nBen Marrow          2377   1\n*** END OF FILE ***"


def names(reading):
    return [person.name for person in reading.people]


@pytest.mark.parametrize(
    ("column", "row", "question", "spread"),
    [
        ("Winner", "Ada,412,Ben,377,Ben", "winner:2", -35),
        ("Notes", "Ada,412,Ben,377,Ada lost on time", "conceded:2", -35),
        ("Notes", "Ben,377,Ada,412,Ada resigned", "conceded:2", -35),
        ("Winner", "Ada,400,Ben,400,Ben", "conceded:2", 0),
    ],
)
def test_a_game_can_be_won_without_the_higher_score(column, row, question, spread):
    reading = read("r.csv", f"{HEADING},{column}\n{row}", **{question: "time"})
    assert (reading.unanswered, reading.questions[question]["time"]) == ([], "Ada")
    assert tables_of(reading) == [[("Ben", 1, spread), ("Ada", 0, -spread)]]


def test_a_resignation_by_the_player_who_was_behind_is_no_question():
    assert read("r.csv", f"{HEADING},Notes\nAda,412,Ben,377,Ben resigned").unanswered == []


def test_a_game_that_is_marked_as_a_friendly_is_asked_about():
    assert read("r.csv", f"{HEADING},Notes\nAda,412,Ben,377,friendly").unanswered == ["objection:2"]


def test_a_tou_that_gives_a_game_to_the_lower_score_is_asked_about():
    [question] = read("a.tou", ON_TIME).unanswered
    assert tables_of(read("a.tou", ON_TIME, **{question: "resigned"}))[0][0] == ("Ben Marrow", 1, -35)


def test_a_remark_that_the_scores_are_reversed_is_asked_about():
    assert read("r.csv", f"{HEADING},Notes\nAda,412,Ben,377,scores wrong way round").unanswered == ["winner:2"]


@pytest.mark.parametrize("text", ["Player 1,Player 2,Result\nAda,Ben,0-1", f"{HEADING}\nAda,2,Ben,1"])
def test_wins_in_the_place_of_scores_are_asked_about(text):
    assert read("r.csv", text).unanswered == ["tally:2"]


@pytest.mark.parametrize("mark", ["", "ditto", '""""'])
def test_a_name_that_is_written_once_can_stand_for_the_games_below_it(mark):
    text = f"Player,Opponent,For,Against\nAda,Ben,412,377\n{mark},Dee,398,301\n{mark},Cleo,365,430"
    reading = read("r.csv", text)
    assert reading.unanswered == ["ditto:3", "ditto:4"]
    assert played(reading) == ["- Ada 412 Ben 377", "- Ada 398 Dee 301", "- Cleo 430 Ada 365"]


def test_days_that_a_spreadsheet_took_for_months_are_asked_about():
    days = [datetime.fromisoformat("2023-02-03"), datetime.fromisoformat("2023-09-03"), "16/03/2023"]
    rows = [["Date", *HEADING.split(",")], *([day, "Ada", 400 + at, "Ben", 300] for at, day in enumerate(days))]
    assert read("r.xlsx", workbook(rows)).unanswered == ["turned:all"]
    turned = read("r.xlsx", workbook(rows), **{"turned:all": "turned"})
    assert days_of(turned) == ["2023-03-02", "2023-03-09", "2023-03-16"]


@pytest.mark.parametrize(
    "days", [("2023-02-03", "2023-02-17", "16/03/2023"), ("2023-02-03", "02/03/2023", "16/03/2023")]
)
def test_dates_that_are_only_written_in_two_ways_are_no_question(days):
    assert read("r.csv", book(*days)).unanswered == []


@pytest.mark.parametrize(("column", "cell"), [("Status", "Deceased"), ("Notes", "left 2019"), ("Left", "yes")])
def test_someone_who_is_no_longer_a_member_is_asked_about(column, cell):
    reading = read("m.csv", f"Name,{column}\nAda Quill,\nBen Marrow,{cell}")
    assert (reading.unanswered, names(reading)) == (["gone:3"], ["Ada Quill"])


def test_a_date_under_left_is_the_day_of_leaving():
    reading = read("m.csv", "Name,Left,Status\nAda Quill,14/01/2020,Left")
    assert (reading.unanswered, reading.people[0].details) == ([], {"left_on": "2020-01-14"})


def test_a_day_of_joining_that_is_still_to_come_is_asked_about():
    text = f"Name,Member since\nAda Quill,15/06/{TODAY.year + 5}"
    assert read("m.csv", text).unanswered == ["day:2"]
    assert read("m.csv", text, **{"day:2": "no date"}).people[0].details == {}


def test_a_short_word_list_is_not_taken_for_members():
    assert read("words.txt", "AA\nAB\nAD\nAE\nAG\nAH\nCAT\nDOG\nQUIZ\nZEBRA").unanswered == ["kind"]


@pytest.mark.parametrize(
    "text",
    [
        "Hi Sam\nAda Quill\nBen Marrow",
        "Ada Quill\nBen Marrow\nBest wishes\nMary Jones",
        "Ada Quill\nBen Marrow\n\nSent from my iPhone",
        "Ada Quill\nBen Marrow\n\nReserves:\nDee Wren",
        "Name,Rating\nAda Quill,1712\nBen Marrow,1540\nWaiting list,\nDee Wren,",
        "Ada Quill\nBen Marrow\nNot coming:\nDee Wren",
        "Ada Quill\nBen Marrow\nDee Wren cannot come",
    ],
)
def test_the_rest_of_an_email_is_not_entered_unasked(text):
    reading = read_paste(text)
    assert (bool(reading.unanswered), names(reading)) == (True, ["Ada Quill", "Ben Marrow"])


@pytest.mark.parametrize("written", ["**Ann Lee**", "†Ann Lee"])
def test_marks_before_a_name_can_be_dropped(written):
    reading = read("m.csv", f"Name,Rating\n{written},1712")
    assert (reading.unanswered, names(reading)) == (["extra:2"], ["Ann Lee"])


def test_the_marks_of_a_quoted_email_are_no_part_of_a_name():
    assert names(read_paste("> 1. Ada Quill\n>> Ben Marrow 1540")) == ["Ada Quill", "Ben Marrow"]


@pytest.mark.parametrize("remark", ["paid cash", "(needs a lift)", "£10"])
def test_a_remark_after_a_name_can_be_dropped(remark):
    reading = read_paste(f"Ada Quill\nAnn Lee {remark}")
    assert (reading.unanswered, names(reading)) == (["extra:2"], ["Ada Quill", "Ann Lee"])
