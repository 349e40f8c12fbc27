"""Dates, subheadings and slips in a club's book of games."""

import pytest

from tests.tournaments.formats.samples import TOU, played, read, workbook
from tournaments.formats.remarks import FormatError

HEADING = "Player 1,Score 1,Player 2,Score 2"
WEEKS = ["2025-03-06 Ada 400 Ben 350", "2025-03-13 Ben 380 Ada 300"]


def book(*days):
    return f"Date,{HEADING}\n" + "".join(f"{day},Ada,{400 + at},Ben,{300 + at}\n" for at, day in enumerate(days))


def days_of(reading):
    return [str(event.played_on) for event in reading.events]


@pytest.mark.parametrize(
    ("one", "two"),
    [
        ("2025-03-06", "2025-03-13"),
        ("06/03/2025,,,", "13/03/2025,,,"),
        ("Thursday 6th March 2025", "Thursday 13th March 2025"),
        ("March 6, 2025", "March 13, 2025"),
        ("Week 1 - 6 Mar 2025", "Club night: 13 Mar 2025"),
        ("6 марта 2025 г.", "13 марта 2025 г."),
    ],
)
def test_a_date_as_a_subheading_dates_the_games_below_it(one, two):
    reading = read("r.csv", f"{HEADING}\n{one}\nAda,400,Ben,350\n\n{two}\nAda,300,Ben,380\nPrinted on 1 May 2025")
    assert played(reading) == WEEKS
    assert reading.unanswered == []


def test_a_date_above_each_repeated_heading_dates_its_games():
    text = f"6 March 2025\n{HEADING}\nAda,400,Ben,350\n13 March 2025\n{HEADING.upper()}\nAda,300,Ben,380"
    assert played(read("r.csv", text)) == WEEKS


def test_sheets_named_for_days_date_their_games():
    heading = HEADING.split(",")
    sheets = {"6 Mar": [heading, ["Ada", 400, "Ben", 350]], "13 Mar": [heading, ["Ada", 300, "Ben", 380]]}
    assert played(read("r.xlsx", workbook(sheets), year="2025")) == WEEKS


def test_other_text_between_games_is_asked_about():
    text = f"Spring Cup\n{HEADING}\nAda,400,Ben,350\nSummer Cup\nAda,300,Ben,380"
    assert read("r.csv", text).unanswered == ["subheadings:all"]
    events = read("r.csv", text, **{"subheadings:all": "event"}).events
    assert [event.name for event in events] == ["Spring Cup", "Summer Cup"]


def test_a_second_heading_in_another_order_is_refused():
    with pytest.raises(FormatError, match="line 3: another heading"):
        read("r.csv", f"{HEADING}\nAda,400,Ben,350\nPlayer 1,Score 2,Player 2,Score 1\nAda,300,Ben,380")


@pytest.mark.parametrize("day", ["6 Mar", "Mar 6", "Thu 6th March", "6-Mar", "06.03", "6-7 March", "March 6-7"])
def test_a_date_with_no_year_is_offered_one(day):
    assert read("r.csv", book(day)).unanswered == ["year"]
    assert days_of(read("r.csv", book(day), year="2024")) == ["2024-03-06"]


@pytest.mark.parametrize("step", [1, -1], ids=["oldest first", "newest first"])
def test_a_book_with_no_years_runs_on_over_new_year(step):
    reading = read("r.csv", book(*["11 Dec", "18 Dec", "8 Jan"][::step]))
    assert days_of(reading) == ["2025-12-11", "2025-12-18", "2026-01-08"][::step]


def test_a_column_of_years_completes_the_dates():
    reading = read("r.csv", f"Year,Date,{HEADING}\n2021,6 Mar,Ada,400,Ben,350")
    assert days_of(reading) == ["2021-03-06"]


@pytest.mark.parametrize("slip", ["2052-03-13", "2015-03-13"])
def test_a_mistyped_year_is_asked_about(slip):
    text = book("2025-03-06", slip, "2025-03-20")
    assert read("r.csv", text).unanswered == ["day:3"]
    assert days_of(read("r.csv", text, **{"day:3": "other year"})) == ["2025-03-06", "2025-03-13", "2025-03-20"]


def test_a_played_event_in_the_future_is_asked_about():
    assert read("r.tou", TOU.replace("2026", "2062")).unanswered == ["day:event1.1"]


def test_events_that_are_years_apart_need_no_question():
    assert read("r.csv", book("2019-03-06", "2022-03-13", "2025-03-20")).unanswered == []


def test_two_digits_of_a_year_are_not_far_in_the_future():
    [person] = read("p.csv", "Name,Joined,Paid until\nAda,15/06/68,31/12/29").people
    assert person.details == {"joined_on": "1968-06-15", "paid_until": "2029-12-31"}


@pytest.mark.parametrize(
    ("row", "question"),
    [
        ("Ada,400,Ben,350", "twice:3"),
        ("Ada,0,Cleo,0", "nil:3"),
        ("Games played,2,,", "alone:3"),
        ("Ada,1400,Cleo,350", "high:3"),
        ("Ada,,Cleo,", "unplayed:3"),
    ],
)
def test_a_row_that_may_be_no_game_is_asked_about(row, question):
    text = f"Date,{HEADING}\n2025-03-06,Ada,400,Ben,350\n2025-03-06,{row}\n2025-03-13,Ada,300,Ben,380"
    assert read("r.csv", text).unanswered == [question]
    assert played(read("r.csv", text, **{question: "leave out"})) == WEEKS


def test_players_with_the_names_of_months_are_no_date():
    reading = read("r.csv", f"Round,{HEADING}\n1,May,,Jan,")
    assert [person.name for person in reading.events[0].divisions[0].people] == ["May", "Jan"]


def test_a_last_round_with_no_scores_yet_needs_no_question():
    assert read("r.csv", f"Round,{HEADING}\n1,Ada,400,Ben,350\n2,Ben,,Ada,").unanswered == []
