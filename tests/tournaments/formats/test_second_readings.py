"""Files that fit two readings get a question, and those that only resemble them get none."""

import pytest

from tests.tournaments.formats.samples import played, read
from tests.tournaments.formats.test_slips import HEADING, book, days_of
from tournaments.formats.paste import read_paste
from tournaments.formats.remarks import FormatError

BOTH_SIDES = "Player,Opponent,For,Against\nAda,Ben,412,377\nBen,Ada,377,412\nCleo,Dee,398,401\nDee,Cleo,410,398"


def names(reading):
    return [person.name for person in reading.people]


@pytest.mark.parametrize("text", [BOTH_SIDES, BOTH_SIDES + "\nEli,Fay,300,310\nFay,Eli,310,300"])
def test_two_sides_of_a_game_that_differ_are_asked_about(text):
    assert read("r.csv", text).unanswered == ["sides:5"]


@pytest.mark.parametrize(
    ("answer", "scores"), [("earlier row", ["401"]), ("later row", ["410"]), ("twice", ["401", "410"])]
)
def test_the_director_says_which_side_of_a_game_is_right(answer, scores):
    assert played(read("r.csv", BOTH_SIDES, **{"sides:5": answer}))[1:] == [f"- Dee {own} Cleo 398" for own in scores]


def test_a_return_game_with_one_equal_score_is_no_question():
    text = f"{HEADING}\nAda,400,Ben,350\nBen,380,Ada,400\nAda,410,Cleo,300\nCleo,390,Ben,320"
    assert read("r.csv", text).unanswered == []


def test_a_tick_under_l_beside_the_higher_score_is_asked_about():
    text = "Player,Opponent,W,L,Score,Opp Score\nAda,Ben,,1,412,377\nCleo,Dee,1,,398,301"
    assert read("r.csv", text).unanswered == ["winner:2"]


@pytest.mark.parametrize(
    "text",
    [
        "Ada Quill beat Ben Marrow 412-377\nCleo Tansy lost to Dee Wren 401-398\nAda Quill beat Dee Wren 430-365",
        "Cleo Tansy,Dee Wren,398,301,Cleo\nAda Quill,Ben Marrow,412,377,Ben\nAda Quill,Dee Wren,430,365,Ada",
    ],
    ids=["a verb", "a given name"],
)
def test_a_winner_with_the_lower_score_is_noticed_without_a_heading(text):
    assert [name for name in read("r.txt", text).unanswered if name.startswith("winner")] == ["winner:2"]


@pytest.mark.parametrize(
    "written", ["Gil Hart (Chair)", "Gil Hart - Treasurer", "Mrs Gil Hart", "Gil Hart*", "Gil Hart paid", "Gil Hart 20"]
)
def test_a_name_with_something_added_is_asked_about(written):
    reading = read("m.txt", f"Ada Quill\nBen Marrow\n{written}")
    assert (reading.unanswered, names(reading)[-1]) == (["extra:3"], "Gil Hart")


def test_what_tells_namesakes_apart_is_no_question():
    assert read("m.txt", "Gil Hart - Leeds\nGil Hart - York\nAda Quill (Hull)").unanswered == []


@pytest.mark.parametrize("footer", ["* not paid", "Updated March 2026", "Lapsed"])
def test_a_footer_is_no_member(footer):
    assert read("m.txt", f"Ada Quill\nBen Marrow\nCleo Tansy\n{footer}").unanswered == ["line:4"]


@pytest.mark.parametrize("name", ["?", "Visitor", "Ben Marrow/Cleo Tansy"])
def test_a_side_that_is_not_one_player_is_asked_about(name):
    assert read("r.csv", f"{HEADING}\nAda Quill,400,{name},350").unanswered == ["nameless:2"]


def test_a_score_that_may_lack_a_digit_is_asked_about():
    assert read("r.csv", f"{HEADING}\nAda,430,Ben,36").unanswered == ["low:2"]


@pytest.mark.parametrize("heading", ["Pos  Name       W  L  Spread", "Pos Name W L Spread"])
def test_a_printed_table_of_places_gives_its_players(heading):
    text = f"Open 2024 - Standings\n\n{heading}\n1  Ada Quill  5  1  +412\n2= Ben Marrow 2  4  -75\n2= Dee Wren 2 4 -75"
    assert names(read("p.txt", text)) == ["Ada Quill", "Ben Marrow", "Dee Wren"]


def test_a_figure_after_the_wins_is_not_taken_for_a_rating():
    reading = read("p.csv", "1,Pat Ames,15,1412\n2,Rob Best,14,1130\n3,Sue Cray,12,875")
    assert "column4" in reading.unanswered
    assert not any(person.rating for person in reading.people)


@pytest.mark.parametrize(
    ("days", "line", "meant"),
    [
        (["2023-12-18", "2023-01-15", "2024-01-22"], 3, "2024-01-15"),
        (["2024-01-15", "2023-01-15", "2024-01-15"], 3, "2024-01-15"),
        (["2024-03-05", "2024-03-12", "2023-03-19", "2024-03-26", "2024-04-02"], 4, "2024-03-19"),
        (["2023-12-11", "2023-12-18", "2023-01-08"], 4, "2024-01-08"),
    ],
)
def test_a_date_that_would_fit_a_year_later_is_asked_about(days, line, meant):
    assert read("r.csv", book(*days)).unanswered == [f"day:{line}"]
    assert set(days_of(read("r.csv", book(*days), **{f"day:{line}": "other year"}))) == {*days, meant} - {
        days[line - 2]
    }


def test_an_event_that_comes_back_each_year_is_no_question():
    assert read("r.csv", book("2022-03-05", "2022-03-06", "2023-03-11", "2024-03-16")).unanswered == []


def test_two_columns_of_single_words_are_asked_about():
    reading = read("m.csv", "Pat,Ames\nRob,Best")
    assert "column1" in reading.unanswered
    assert names(reading) == ["Pat Ames", "Rob Best"]


@pytest.mark.parametrize(
    "numbers", [(1001, 1002, 1005, 1009), (2010, 1985, 1962, 1958, 1941), (2021, 2019, 2014), (2021, 2020)]
)
def test_serial_numbers_with_gaps_and_many_falling_years_are_asked_about(numbers):
    people = ["Pat Ames", "Rob Best", "Sue Cray", "Tim Dove", "Uma Vale"]
    text = "\n".join(f"{name},{number}" for name, number in zip(people, numbers, strict=False))
    assert read("m.csv", text).unanswered == ["column2"]


@pytest.mark.parametrize(
    ("heading", "between", "day"), [(f",Date,{HEADING}", ",2024-03-21,", "2024-03-21"), (HEADING, "", "2024-03-14")]
)
def test_blocks_of_games_side_by_side_are_all_read(heading, between, day):
    reading = read("r.csv", f"Date,{HEADING},{heading}\n2024-03-14,Ada,412,Ben,377,{between}Cleo,430,Dee,365")
    assert (played(reading), reading.unanswered) == (["2024-03-14 Ada 412 Ben 377", f"{day} Cleo 430 Dee 365"], [])


def test_typed_games_take_the_dates_above_them():
    text = "Tuesday 5 March 2024\nAda Quill 412 Ben Marrow 377\nCleo Tansy 398 Dee Wren 401\n\n"
    text += "Tuesday 12 March 2024\nAda Quill 430 Dee Wren 365\nBen Marrow 402 Cleo Tansy 388"
    assert days_of(read("r.txt", text)) == ["2024-03-05", "2024-03-12"]


@pytest.mark.parametrize(
    "text", ["Ada Quill\nWithdrawn:\nBen Marrow", "Name,Status\nAda Quill,Paid\nBen Marrow,Withdrawn"]
)
def test_someone_who_has_withdrawn_is_not_entered_unasked(text):
    reading = read_paste(text)
    assert (reading.unanswered, names(reading)) == (["withdrawn:3"], ["Ada Quill"])


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("Player 1,Player 2,Winner,Winning score,Losing score\nAda,Ben,Bne,400,350", "Bne"),
        ("Player 1,Player 2,Score\nAda,Ben,400350", "400350"),
    ],
)
def test_a_refusal_quotes_the_bad_cell(text, cell):
    with pytest.raises(FormatError, match=f"'{cell}'"):
        read("r.csv", text)


def test_a_peak_rating_is_not_taken_for_the_rating_unasked():
    assert read("m.csv", "Name,Peak rating,Current\nAda Quill,1700,1520\nBen Marrow,1600,1380").unanswered == [
        "column2"
    ]


def test_of_an_old_and_a_new_rating_the_new_is_proposed():
    reading = read("m.csv", "Name,Old rating,New rating\nAda Quill,1500,1520")
    assert (reading.people[0].rating, reading.unanswered) == (1520, ["column2", "column3"])


def test_a_date_beside_its_label_dates_the_games_below():
    assert played(read("r.csv", f"Date:,2026-07-05\n{HEADING}\nAda,412,Ben,377")) == ["2026-07-05 Ada 412 Ben 377"]
