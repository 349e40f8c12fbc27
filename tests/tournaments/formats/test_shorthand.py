"""What people write to save ink: given names for opponents, ditto marks, and two addresses in one cell."""

import pytest

from tests.tournaments.formats.samples import played, read, workbook
from tournaments.formats.remarks import FormatError

CHART = """Name,R1 Opp,R1 For,R1 Against,R2 Opp,R2 For,R2 Against
Ada Quill,Ben,410,390,Cleo,380,400
Ben Marrow,Ada,390,410,Dee W.,420,360
Cleo Tansy,Dee,370,350,Ada,400,380
Dee Wren,Cleo Tansy,350,370,B. Marrow,360,420
"""
HEADING = ["Date", "Player 1", "Score 1", "Player 2", "Score 2", "Notes"]
GAME = ["2023-03-14", "Ada Quill", 412, "Ben Marrow", 377]


def games_in(reading):
    return sum(1 for event in reading.events for division in event.divisions for _game in division.meetings())


def names_in(reading):
    return sorted(person.name for person in reading.events[0].divisions[0].people)


def test_a_wall_chart_may_name_opponents_in_short():
    reading = read("chart.csv", CHART)
    assert names_in(reading) == ["Ada Quill", "Ben Marrow", "Cleo Tansy", "Dee Wren"]
    assert (reading.unanswered, games_in(reading)) == ([], 4)


def test_two_with_one_given_name_are_told_apart_by_their_own_rows():
    chart = CHART.replace("Dee W.", "Dee").replace("Dee", "Ada")
    assert played(read("chart.csv", chart)) == [game.replace("Dee", "Ada") for game in played(read("chart.csv", CHART))]


def test_rows_of_such_a_chart_that_disagree_are_asked_about():
    reading = read("chart.csv", CHART.replace("Ben,410", "Ben,401").replace("B. Marrow", "Ben"))
    assert reading.unanswered == ["sides:3"]
    assert games_in(reading) == 4


def test_a_short_name_beside_its_full_form_in_one_event_is_asked_about():
    table = (
        "Player 1,Score 1,Player 2,Score 2\nAda,400,Ben Marrow,300\nAda,410,Dee Wren,310\nCleo Tansy,320,Ada Quill,420"
    )
    assert read("g.csv", table).unanswered == [question := "spelling:Ada=Ada Quill"]
    assert names_in(read("g.csv", table, **{question: "one"})) == ["Ada Quill", "Ben Marrow", "Cleo Tansy", "Dee Wren"]


def test_two_who_tied_with_each_other_are_two_players():
    reading = read("g.csv", "Player 1,Score 1,Player 2,Score 2\nAda Quill,350,Ada,350")
    assert (reading.unanswered, names_in(reading)) == ([], ["Ada", "Ada Quill"])


@pytest.mark.parametrize("mark", ['"', "Ditto"])
def test_a_ditto_mark_repeats_the_event_date_division_or_round(mark):
    def book(cell):
        heading = ["Event", "Division", "Round", *HEADING[:5]]
        return workbook([heading, ["Cup", "B", 1, *GAME], [*[cell] * 4, "Cleo Tansy", 398, "Dee Wren", 401]])

    assert read("g.xlsx", book(mark)).events == read("g.xlsx", book(None)).events


def test_a_game_with_one_score_and_a_remark_can_only_be_left_out():
    reading = read("g.xlsx", workbook([HEADING, GAME, ["", "Cleo Tansy", 333, "Dee Wren", None, "not finished"]]))
    assert reading.questions["remark:3"] == {"leave out": "Cleo Tansy 333–? Dee Wren (Notes: not finished)"}
    assert reading.unanswered == ["remark:3"]


def test_a_fault_in_a_workbook_names_its_sheet():
    book = workbook({"Spring": [HEADING, GAME], "Autumn": [HEADING, ["2023-10-03", "Cleo Tansy", 333, "Dee Wren"]]})
    with pytest.raises(FormatError, match="line 2: a score is missing") as refusal:
        read("g.xlsx", book)
    assert refusal.value.file == "g.xlsx, Autumn"


@pytest.mark.parametrize("between", ["; ", ",", " / ", " or "])
def test_of_two_addresses_in_a_cell_the_first_is_kept(between):
    reading = read("m.xlsx", workbook([["Name", "Email"], ["Ada Quill", f"ada@example.org{between}aq@example.org"]]))
    assert reading.people[0].details == {"email": "ada@example.org"}
    assert list(map(str, reading.notes)) == ["line 2: this text is left out: aq@example.org"]


def test_a_remark_beside_a_players_name_in_results_is_asked_about():
    text = "Player 1,Score 1,Player 2,Score 2\nAda Quill,412,Bob Visitor (guest),388\n"
    assert read("r.csv", text).unanswered == ["added:Bob Visitor (guest)"]
    assert played(read("r.csv", text, **{"added:Bob Visitor (guest)": "name alone"})) == [
        "- Ada Quill 412 Bob Visitor 388"
    ]


def test_what_tells_two_players_apart_stays_in_their_names():
    reading = read("r.csv", "Player 1,Score 1,Player 2,Score 2\nJo Smith (north),412,Jo Smith (south),388\n")
    assert (reading.unanswered, played(reading)) == ([], ["- Jo Smith (north) 412 Jo Smith (south) 388"])
