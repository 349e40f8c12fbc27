"""Games of a table that were never played."""

import pytest

from tests.tournaments.formats.samples import played, read, tables_of

HEADING = "Round,Player 1,Score 1,Player 2,Score 2,Notes\n1,Ada,412,Ben,377,\n"


@pytest.mark.parametrize("row", ["Cleo,75,Dee,0,", "Dee,0,Cleo,75,no show", "Cleo,+75,Dee,-75,"])
def test_a_forfeit_gives_a_win_and_a_spread_but_no_game(row):
    assert read("r.csv", f"{HEADING}1,{row}").unanswered == ["forfeit:3"]
    reading = read("r.csv", f"{HEADING}1,{row}", **{"forfeit:3": "forfeit"})
    assert played(reading) == ["- Ada 412 Ben 377"]
    assert tables_of(reading) == [[("Cleo", 1, 75), ("Ada", 1, 35), ("Ben", 0, -35), ("Dee", 0, -75)]]


def test_a_game_with_a_score_of_nothing_can_stand():
    assert "- Cleo 75 Dee 0" in played(read("r.csv", f"{HEADING}1,Cleo,75,Dee,0,", **{"forfeit:3": "scores"}))


def test_a_forfeit_that_is_listed_from_both_sides_counts_once():
    reading = read("r.csv", "Player,Opponent,For,Against\nAda,Ben,50,0\nBen,Ada,0,50")
    assert (played(reading), tables_of(reading)) == ([], [[("Ada", 1, 50), ("Ben", 0, -50)]])


@pytest.mark.parametrize(("answer", "winner"), [("forfeit", "Dee"), ("other forfeit", "Cleo")])
def test_the_director_says_who_won_a_walkover(answer, winner):
    text = f"{HEADING}1,Cleo,W/O,Dee,,"
    assert read("r.csv", text).questions["walkover:3"] == {"forfeit": "Cleo", "other forfeit": "Dee", "leave out": ""}
    assert tables_of(read("r.csv", text, **{"walkover:3": answer}))[0][0] == (winner, 1, 50)


@pytest.mark.parametrize("row", ["Cleo,BYE,,", "Cleo,,,bye", ",,Cleo,Bye", "Cleo,w/o,Bye,"])
def test_a_bye_may_be_written_in_a_scores_place(row):
    reading = read("r.csv", f"{HEADING}1,{row},")
    assert (tables_of(reading)[0][0], reading.unanswered) == (("Cleo", 1, 50), [])
