"""What stands in the columns that are not used, in words that Tilehall has never heard of."""

import pytest

from tests.tournaments.formats.samples import played, read
from tournaments.formats.paste import read_paste

GAMES = [
    "Ada Quill,412,Ben Marrow,377",
    "Cleo Tansy,430,Dee Wren,365",
    "Ada Quill,401,Cleo Tansy,388",
    "Ben Marrow,420,Dee Wren,333",
    "Ada Quill,390,Dee Wren,380",
]
PEOPLE = ["Ada Quill,1712", "Ben Marrow,1540", "Cleo Tansy,1490"]


def table(heading, rows, column, cells):
    return "\n".join([f"{heading},{column}", *(f"{row},{cell}" for row, cell in zip(rows, cells, strict=True))])


def games(column, *cells, **answers):
    return read("g.csv", table("Player 1,Score 1,Player 2,Score 2", GAMES, column, cells), **answers)


@pytest.mark.parametrize(
    ("column", "cells"),
    [
        ("Notes", ["", "replayed next week", "", "", ""]),
        ("", ["", "?", "", "", ""]),
        ("Type", ["league", "practice", "league", "league", "league"]),
        ("Counts", ["Y", "N", "Y", "Y", "Y"]),
        ("Clock", ["0", "-10", "0", "0", "0"]),
        ("Clock", ["", "10", "", "", ""]),
    ],
)
def test_a_game_that_a_further_column_sets_apart_is_asked_about(column, cells):
    assert games(column, *cells).unanswered == ["remark:3"]
    assert len(played(games(column, *cells, **{"remark:3": "leave out"}))) == 4


def test_a_remark_may_mean_that_the_other_player_won():
    cells = ("", "Cleo's flag fell", "", "", "")
    assert "- Dee Wren 430 Cleo Tansy 365" in played(games("Notes", *cells, **{"remark:3": "swap"}))
    [event] = games("Notes", *cells, **{"remark:3": "time"}).events
    assert [person.name for person in event.divisions[0].people if person.entries[1].conceded] == ["Cleo Tansy"]


@pytest.mark.parametrize(
    ("column", "cells"),
    [
        ("Table", "11121"),
        ("Game ID", "12345"),
        ("Slip", ["1", "10", "", "7", "12"]),
        ("Best word", ["", "QUIXOTIC", "", "", ""]),
        ("Status", ["played", "ok", "", "played", ""]),
        ("Entered by", ["Pat"] * 5),
    ],
)
def test_a_column_that_only_describes_gets_no_question(column, cells):
    assert games(column, *cells).unanswered == []


def test_many_remarks_are_one_question_until_one_of_them_matters():
    cells = ("close", "a fine game", "practice", "late start", "")
    reading = games("Comment", *cells)
    assert reading.unanswered == ["remarks:all"]
    assert all(cell in reading.questions["remarks:all"]["no change"] for cell in cells)
    assert games("Comment", *cells, **{"remarks:all": "no change"}).unanswered == []
    assert games("Comment", *cells, **{"remarks:all": "each"}).unanswered == [f"remark:{line}" for line in (2, 3, 4, 5)]


@pytest.mark.parametrize("reader", [lambda text, **answers: read("m.csv", text, **answers), read_paste])
def test_a_person_whom_a_further_column_sets_apart_is_asked_about(reader):
    assert reader(table("Name,Rating", PEOPLE, "Status", ["Active", "Lapsed", "Active"])).unanswered == ["remark:3"]


def test_a_person_who_is_set_apart_can_be_left_out():
    reading = read("m.csv", table("Name,Rating", PEOPLE, "Notes", ["", "RIP", ""]), **{"remark:3": "leave out"})
    assert [person.name for person in reading.people] == ["Ada Quill", "Cleo Tansy"]


@pytest.mark.parametrize(
    ("column", "cells"),
    [
        ("After recount", ["402", "430", "401", "420", "390"]),
        ("Played instead", ["Cleo Tansy", "Ada Quill", "Dee Wren", "Ada Quill", "Ben Marrow"]),
    ],
)
def test_a_further_column_of_scores_or_players_is_asked_about(column, cells):
    assert games(column, *cells).unanswered == ["column5"]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Contact\nAda Quill,ada@example.org\nBen Marrow,ben@example.org",
        "Name,Grade\nAda Quill,1712\nBen Marrow,1540",
        "Name,Nachname\nAda,Quill\nBen,Marrow",
    ],
)
def test_a_further_column_with_what_a_list_lacks_is_asked_about(text):
    assert read("m.csv", text).unanswered == ["column2"]
