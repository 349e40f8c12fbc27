"""Columns that say who won, beside the scores or in place of their order."""

import pytest

from tests.tournaments.formats.samples import played, read
from tournaments.formats.remarks import FormatError

BOTH = ["- Ben Ray 400 Ada Lee 300", "- Cleo Fox 410 Dee Poe 350"]


def table(heading, first, second):
    return f"{heading}\nAda Lee,Ben Ray,{first}\nCleo Fox,Dee Poe,{second}\n"


@pytest.mark.parametrize(
    "text",
    [
        table("Player 1,Player 2,Winner,Winning score,Losing score", "Ben Ray,400,300", "Cleo Fox,410,350"),
        table("Player 1,Player 2,Winner,Winner score,Opponent score", "ben,400,300", "Fox,410,350"),
        table("Player 1,Player 2,Winner,Losing score,Winning score", "2,300,400", "1,350,410"),
        table("Player 1,Player 2,Loser,Winning score,Losing score", "Ada Lee,400,300", "Dee Poe,410,350"),
        table("Player 1,Player 2,Winner,Winning score,Margin", "Ben Ray,400,100", "Cleo Fox,410,60"),
        table("Player,Opponent,W/L,Winning score,Losing score", "L,400,300", "W,410,350"),
        table("Player,Opponent,Result,For,Against", "Lost,300,400", "Won,410,350"),
        table("Player,Opponent,Score,Spread", "300,-100", "410,60"),
        table("Player,Opponent,Score,Spread,Result", "300,100,L", "410,60,W"),
        table("Player 1,Player 2,Score 1,Score 2,Margin", "300,400,100", "410,350,60"),
        table("Player 1,Player 2,Score 1,Score 2,Result", "300,400,0-1", "410,350,1-0"),
        table("Home,Away,Home score,Away score", "300,400", "410,350"),
        table("Home,Away,Result", "300-400", "410-350"),
        table("Home,Away,Score,Winner", "300-400,Away", "410-350,Home"),
        "Winner,Loser,Score\nBen Ray,Ada Lee,400-300\nCleo Fox,Dee Poe,410-350",
        "Ada Lee,Ben Ray,Cleo Fox,Dee Poe,Winner\n300,400,,,Ben Ray\n,,410,350,Cleo Fox\nTotal,400,410,350,",
    ],
)
def test_the_right_players_win_with_no_question(text):
    reading = read("r.csv", text)
    assert played(reading) == BOTH
    assert reading.unanswered == []


@pytest.mark.parametrize(
    "text",
    [
        table("Player 1,Player 2,Score 1,Score 2,Winner", "400,300,Ben Ray", "410,350,Cleo Fox"),
        table("Player 1,Player 2,Score,Winner", "400-300,Ben Ray", "410-350,Cleo Fox"),
        table("Player 1,Player 2,Score 1,Score 2,Loser", "400,300,Ada Lee", "410,350,Dee Poe"),
        table("Player 1,Player 2,Score 1,Score 2,Points 1,Points 2", "400,300,0,1", "410,350,1,0"),
        table("Player 1,Player 2,Score 1,Score 2,Notes", "400,300,Ben won", "410,350,"),
        table("Player 1,Player 2,Score 1,Score 2,P1 won?", "400,300,no", "410,350,yes"),
        table("Player,Opponent,Score,Opp score,W/L", "400,300,L", "410,350,W"),
        table("Player,Opponent,Score,Opp score,Spread", "400,300,-100", "410,350,60"),
        "Winner,Score,Loser,Score\nBen Ray,300,Ada Lee,400\nCleo Fox,410,Dee Poe,350",
    ],
)
def test_a_winner_who_has_the_lower_score_is_asked_about(text):
    assert read("r.csv", text).unanswered == ["winner:2"]
    assert played(read("r.csv", text, **{"winner:2": "swap"})) == BOTH


@pytest.mark.parametrize(
    ("column", "cell"),
    [("Winner", "Eli Oak"), ("Result", "Tie"), ("Spread", "110"), ("Time penalty", "10"), ("Notes", "Game abandoned")],
)
def test_another_cell_that_contradicts_the_scores_is_asked_about(column, cell):
    text = table(f"Player 1,Player 2,Score 1,Score 2,{column}", f"300,400,{cell}", "410,350,")
    assert read("r.csv", text).unanswered == ["objection:2"]
    assert played(read("r.csv", text, **{"objection:2": "leave out"})) == BOTH[1:]


def test_winners_under_an_unknown_heading_are_not_left_out_unasked():
    text = table("Player 1,Player 2,Score 1,Score 2,Voittaja", "400,300,Ben Ray", "410,350,Cleo Fox")
    assert read("r.csv", text).unanswered == ["column5", "winner:2"]


def test_winning_scores_with_no_winner_are_asked_about():
    text = table("Player 1,Player 2,Winning score,Losing score", "400,300", "410,350")
    assert read("r.csv", text).unanswered == ["column1", "column2"]


def test_a_winning_score_goes_to_nobody_if_the_winner_is_missing():
    with pytest.raises(FormatError, match="line 2: nothing says which"):
        read("r.csv", table("Player 1,Player 2,Winner,Winning score,Losing score", ",400,300", "Cleo Fox,410,350"))


def test_many_contradictions_of_one_kind_are_one_question():
    rows = "".join(f"Ada,Ben,{400 + number}-300,Ben\n" for number in range(11))
    reading = read("r.csv", f"Player 1,Player 2,Score,Winner\n{rows}", **{"winner:all": "swap"})
    assert list(reading.questions) == ["winner:all"]
    assert played(reading) == [f"- Ben {400 + number} Ada 300" for number in range(11)]


def test_a_column_says_who_went_first():
    text = table("Player 1,Player 2,Score 1,Score 2,Went first", "300,400,Ben Ray", "410,350,Cleo Fox")
    [division] = read("r.csv", text).events[0].divisions
    assert [person.name for person in division.people if person.entries[1].starts] == ["Ben Ray", "Cleo Fox"]


@pytest.mark.parametrize(
    "text",
    [
        "Player 1,Score 1,Player 2,Score 2,Player 3,Score 3\nAda,200,Ben,210,Cleo,290\nAda,400,Ben,300,,",
        "Ada,Ben,Cleo,Winner\n200,210,290,Cleo\n400,300,,Ada",
    ],
)
def test_a_game_of_three_is_not_stored_as_a_game_of_two(text):
    reading = read("r.csv", text)
    assert reading.unanswered == ["crowded:2"]
    assert played(reading) == ["- Ada 400 Ben 300"]


def test_a_column_for_each_player_with_nothing_to_bear_it_out_is_asked_about():
    reading = read("r.csv", "Date,Ada,Ben\n2026-01-03,312,288\n2026-01-10,301,355")
    assert reading.unanswered == ["kind", "heading", "column2", "column3"]
    assert played(reading) == ["2026-01-03 Ada 312 Ben 288", "2026-01-10 Ben 355 Ada 301"]
