"""Tables that have a row for each player, or only one score in a row."""

import pytest

from tests.tournaments.formats.samples import played, read, tables_of, workbook
from tournaments.formats.remarks import FormatError

GAMES = ["- Ada Quill 399 Cleo Tansy 300", "- Ada Quill 412 Ben Marrow 377", "- Ben Marrow 402 Cleo Tansy 388"]
GRID = "Ada Quill,{0},412,399\nBen Marrow,377,{0},402\nCleo Tansy,300,388,{0}"
BY_ROUND = """Ada Quill,Ben Marrow,412,377,Cleo Tansy,399,300,,,,2,134
Ben Marrow,Ada Quill,377,412,-,-,-,Cleo Tansy,402,388,1,-21
Cleo Tansy,,,,Ada Quill,300,399,Ben Marrow,388,402,0,-113"""
LAYOUTS = {
    "a grid": ",Ada Quill,Ben Marrow,Cleo Tansy\n" + GRID.format(""),
    "a grid with crosses and given names": "Name,Ada,Ben,Cleo\n" + GRID.format("x"),
    "a grid with both scores": "#,Player,Ada,Ben,Cleo,Wins\n1,Ada Quill,,412-377,399-300,2\n"
    "2,Ben Marrow,377-412,,402-388,1\n3,Cleo Tansy,300-399,388-402,,0",
    "half a grid": ",Ada Quill,Ben Marrow,Cleo Tansy\nAda Quill,,412-377,399-300\nBen Marrow,,,402-388\nCleo Tansy,,,",
    "the same headings for each round": f"Name,{'Opponent,For,Against,' * 3}Wins,Spread\n{BY_ROUND}",
    "numbered headings": f"Name,{''.join(f'R{n} Opp,R{n} For,R{n} Agst,' for n in '123')}Wins,Spread\n{BY_ROUND}",
    "one score for each round": "Name,Score 1,Opponent 1,Score 2,Opponent 2\nAda Quill,412,Ben Marrow,399,Cleo Tansy\n"
    "Ben Marrow,377,Ada Quill,402,Cleo Tansy\nCleo Tansy,300,Ada Quill,388,Ben Marrow",
    "opponents by number": "Pos,No,Name,R1 Opp,R1 Score,R2 Opp,R2 Score,R3 Opp,R3 Score\n"
    "1,3.,Ada Quill,1.0,412,2,399,,\n2,1,Ben Marrow,3,377,,,2,402\n3,2,Cleo Tansy,,,3,300,1,388",
    "opponents by their row": f"Name,{'Opp,For,Against,' * 3}\nAda Quill,2,412,377,3,399,300\n"
    "Ben Marrow,1,377,412,,,,3,402,388\nCleo Tansy,,,,1,300,399,2,388,402",
    "a row for each player at a table": "Round,Table,Player,Score\n1,1,Ada Quill,412\n2,1,Ada Quill,399\n"
    "1,1,Ben Marrow,377\n3,1,Ben Marrow,402\n2,1,Cleo Tansy,300\n3,1,Cleo Tansy,388",
    "one score in a row": "Player,Opponent,Score\nAda Quill,Ben Marrow,412\nAda Quill,Cleo Tansy,399\n"
    "Ben Marrow,Ada Quill,377\nBen Marrow,Cleo Tansy,402\nCleo Tansy,Ada Quill,300\nCleo Tansy,Ben Marrow,388",
}


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_every_game_is_read_with_no_question(text):
    reading = read("r.csv", text)
    assert (sorted(played(reading)), reading.unanswered) == (GAMES, [])
    assert tables_of(reading) == [[("Ada Quill", 2, 134), ("Ben Marrow", 1, -21), ("Cleo Tansy", 0, -113)]]


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_nobody_is_said_to_have_started(text):
    [division] = read("r.csv", text).events[0].divisions
    assert not any(entry.starts for person in division.people for entry in person.entries.values())


def test_a_score_whose_other_side_is_in_no_row_is_refused():
    with pytest.raises(FormatError, match="line 2: no row has the score of Ben Marrow against Ada Quill"):
        read("r.csv", LAYOUTS["a grid"].replace("377", ""))


def test_a_grid_that_gives_both_players_the_win_is_refused():
    with pytest.raises(FormatError, match="line 3: both players' rows say 412-377"):
        read("r.csv", LAYOUTS["a grid with both scores"].replace("377-412", "412-377"))


def test_an_opponents_number_is_not_taken_for_a_name_unasked():
    assert read("r.csv", "Name,Opp,For,Against\nAda Quill,2,412,377").unanswered == ["nameless:2"]


def test_a_further_column_of_opponents_is_not_left_out_unasked():
    text = "Opponent,For,Against,Opponent,For,Against,Name\nBen Marrow,412,377,Cleo Tansy,399,300,Ada Quill"
    assert read("r.csv", text).unanswered == ["column4", "column5", "column6"]


def test_a_column_of_winners_does_not_make_a_grid():
    reading = read("r.csv", "Winner,Ada,Ben,Cleo\nAda,412,377,\nBen,,402,388\nCleo,300,,399")
    assert played(reading) == ["- Ada 412 Ben 377", "- Ben 402 Cleo 388", "- Cleo 399 Ada 300"]


def test_a_grid_on_each_sheet_is_a_division():
    rows = [line.split(",") for line in LAYOUTS["a grid"].splitlines()]
    others = [[cell.replace(" ", "ra Mac") for cell in row] for row in rows]
    reading = read("r.xlsx", workbook({"Division A": rows, "Division B": others}))
    assert [len(table) for table in tables_of(reading)] == [3, 3]


@pytest.mark.parametrize(
    "text",
    [
        "Winner,Loser,Loser score,Spread\nAda,Ben,377,35",
        "Player,Opponent,Opp score,Spread\nBen,Ada,412,-35",
        "Player,Opponent,Their score,My score\nAda,Ben,377,412",
        "Player,Opponent,Conceded,Scored\nAda,Ben,377,412",
        "Player,Opponent,Opp score,Own score\nAda,Ben,377,412",
        "Player A,Player B,B score,A score\nAda,Ben,377,412",
    ],
)
def test_the_headings_say_whose_score_is_whose(text):
    reading = read("r.csv", text)
    assert (played(reading), reading.unanswered) == (["- Ada 412 Ben 377"], [])


def test_opponents_numbers_start_again_in_each_division():
    rows = "{0},2,412,377,2,399,300\n{1},1,377,412,1,300,399"
    first, second = rows.format("Ada", "Ben"), rows.format("Cleo", "Dee")
    text = f"Name,{'Opp,For,Against,' * 2}\nDivision A\n{first}\nDivision B\n{second}"
    assert tables_of(read("r.csv", text)) == [[("Ada", 2, 134), ("Ben", 0, -134)], [("Cleo", 2, 134), ("Dee", 0, -134)]]


def test_numbers_that_do_not_pair_the_rows_off_are_not_taken_for_their_players():
    text = f"Name,{'Opp,For,Against,' * 2}\nAda,2,412,377,,,\nBen,3,402,388,,,\nCleo,1,300,399,,,"
    assert read("r.csv", text).unanswered == ["nameless:2", "nameless:3", "nameless:4"]


def test_three_players_at_a_table_are_asked_about():
    rows = "1,Ada,412\n1,Ben,377\n2,Cleo,400\n2,Dee,300\n3,Eve,250\n3,Fay,240\n3,Gus,230"
    reading = read("r.csv", f"Table,Player,Score\n{rows}")
    assert (reading.unanswered, len(played(reading))) == (["crowded:6"], 2)


@pytest.mark.parametrize(
    "text",
    [
        "Home,Away,Game 1,Game 2\nAda,Ben,401-350,377-390\nCleo,Dee,388-301,",
        "Home,Score 1,Score 2,Away,Score 1,Score 2\nAda,401,377,Ben,350,390\nCleo,388,,Dee,301,",
        "Home,G1,G2,Away,G1,G2\nAda,401,377,Ben,350,390\nCleo,388,-,Dee,301,-",
    ],
)
def test_a_row_can_hold_each_game_of_a_match(text):
    reading = read("r.csv", text)
    assert sorted(played(reading)) == ["- Ada 401 Ben 350", "- Ben 390 Ada 377", "- Cleo 388 Dee 301"]
    assert reading.unanswered
    assert all(question.startswith("column") for question in reading.unanswered)


def test_a_further_column_of_scores_is_not_left_out_unasked():
    assert read("r.csv", "Home,Away,Score,Score,Score\nAda,Ben,412,377,399").unanswered == ["column5"]
