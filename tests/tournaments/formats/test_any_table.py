"""Tables that Tilehall cannot read by their headings alone."""

import json
from pathlib import Path

import pytest

from tests.tournaments.formats.samples import DAY, ods, read, tables_of, workbook
from tests.tournaments.formats.test_tables import ADA_WINS, HEADING, games_of
from tilehall.cli import standings as command
from tournaments.formats.paste import read_paste
from tournaments.formats.remarks import FormatError
from tournaments.formats.uploads import read_upload

FINNISH = "Kierros;Pelaaja;Pisteet;Vastustaja;Pisteet\n1;Ada;400;Ben;350\n1;Cleo;380;Dee;300\n2;Ben;410;Cleo;390\n"
RANKING = "Sija;Nimi;Kerho;Pisteet\n1;Ada Quill;Lyhty;612\n2;Ben Marrow;Lyhty;587\n3;Cleo Tansy;Lyhty;540\n"
XLS = Path(__file__).with_name("results.xls").read_bytes()


def people_of(reading):
    return [(person.name, person.rating) for person in reading.people]


def notes_of(reading):
    return list(map(str, reading.notes))


def test_games_under_an_unknown_heading_are_guessed_and_asked_about():
    reading = read("r.csv", f"Kevät\n\n{FINNISH}")
    assert reading.tables[0].layout == ("games", 3, ["round", "player1", "score1", "player2", "score2"])
    assert reading.unanswered == ["kind", "heading", *(f"column{number}" for number in range(1, 6))]
    guesses = {question: next(iter(options)) for question, options in reading.questions.items()}
    assert read("r.csv", f"Kevät\n\n{FINNISH}", **guesses).unanswered == []


def test_a_figure_under_an_unknown_heading_is_no_rating_unless_the_director_says_so():
    assert people_of(read("p.csv", RANKING)) == [("Ada Quill", None), ("Ben Marrow", None), ("Cleo Tansy", None)]
    assert people_of(read("p.csv", RANKING, column4="rating", skip="3-4")) == [("Ada Quill", 612)]


def test_one_choice_holds_for_every_sheet_with_that_heading():
    rows = [line.split(";")[1:] for line in FINNISH.splitlines()]
    answers = {"kind": "games", "heading": "1", "column1": "player1", "column2": "score1"}
    book = workbook({"Round 1": rows[:3], "Round 2": [rows[0], rows[3]]})
    reading = read("r.xlsx", book, **answers, column3="player2", column4="score2")
    assert (reading.unanswered, [game[2] for game in games_of(reading)]) == ([], [1, 1, 2])


def test_a_winner_with_the_lower_score_is_pointed_out():
    table = "Winner,Winner score,Loser,Loser score\nAda,400,Ben,400\nCleo,350,Dee,380\nEli,-50,Bye,0\n"
    assert notes_of(read("r.csv", table)) == ["line 3: the winner has the lower score, and the scores decide"]


def test_two_columns_cannot_mean_the_same():
    with pytest.raises(FormatError, match="columns 2 and 4 cannot mean the same"):
        read("r.csv", f"{HEADING},Table\nAda,400,Ben,350,1", column4="score1", column5="score2")


def test_a_garbled_heading_still_offers_the_other_encodings():
    data = "Тур;Игрок 1;Очки 1;Игрок 2;Очки 2\n1;Аня;400;Боря;350\n".encode("cp1251")
    reading = read_upload([("r.csv", data)], {"encoding": "cp1252"}, for_preview=True)
    assert (reading.is_layout_in_doubt, "Игрок" in reading.questions["encoding"]["cp1251"]) == (True, True)


@pytest.mark.parametrize("second", ["NZL", "Kenya"])
def test_a_second_column_is_not_joined_to_a_whole_name(second):
    reading = read("p.csv", f"Ada Quill,{second}\nCora de Finch,{second}\n")
    assert (people_of(reading), "column2" in reading.unanswered) == (
        [("Ada Quill", None), ("Cora de Finch", None)],
        True,
    )


def test_surnames_before_commas_need_no_question():
    reading = read("p.csv", "Quill, Ada\nde Finch, Cora\nGarcia Marrow, Ben\n")
    assert [person.name for person in reading.people] == ["Ada Quill", "Cora de Finch", "Ben Garcia Marrow"]
    assert reading.unanswered == []


@pytest.mark.parametrize(
    ("line", "person", "left_out"),
    [
        ("Mary Jones 1500 (paid)", ("Mary Jones", 1500), "(paid)"),
        ("Tom Ray 1450 NYC", ("Tom Ray", 1450), "NYC"),
        ("Tom Ray, NZL", ("Tom Ray", None), "NZL"),
        ("1388 Paul Front", ("Paul Front", 1388), ""),
        ("Sum 1200", ("Sum", 1200), ""),
        ("Total 3200", None, "Total, 3200"),
        ('Robert "Bob" Smith', ('Robert "Bob" Smith', None), ""),
        ("Player 12 1500", ("Player 12", 1500), ""),
        ("Dee Wren <dee@example.org> 900", ("Dee Wren", 900), ""),
    ],
)
def test_a_typed_line_gives_a_name_and_a_rating_and_the_rest_is_told(line, person, left_out):
    reading = read_paste(f"Ada Quill 1712\n{line}\nBen Marrow")
    assert people_of(reading) == list(filter(None, [("Ada Quill", 1712), person, ("Ben Marrow", None)]))
    assert [note.partition(": ")[2].rpartition(": ")[2] for note in notes_of(reading)] == [left_out] * bool(left_out)


def test_sums_under_a_list_are_left_out_and_told():
    reading = read(
        "p.xlsx", workbook([["Surname", "First name", "Rating"], ["Quill", "Ada", 1712], [], [60], [90, "to pay"]])
    )
    assert (people_of(reading), reading.tables[0].left_out) == ([("Ada Quill", 1712)], {4, 5})
    assert notes_of(reading) == ["line 4: this line is left out: 60", "line 5: this line is left out: 90, to pay"]


def test_winner_and_loser_columns_run_together():
    text = "winnerid,winnername,winnerscore,loserid,losername,loserscore\n7,Ada,400,8,Ben,350"
    assert tables_of(read("r.csv", text)) == [ADA_WINS]


def rounds_of(*games, **answers):
    text = "\n".join(f"{round_},{pair[0]},{400 + at},{pair[1]},300" for at, (round_, pair) in enumerate(games))
    reading = read("r.csv", f"Round,{HEADING}\n{text}", **answers)
    return reading, [game[2] for game in sorted(games_of(reading), key=lambda game: game[4])]


def test_named_rounds_follow_the_numbered_ones_in_the_files_order():
    reading, rounds = rounds_of(("Semi", "AB"), ("Semi", "CD"), ("Semi", "AB"), ("Final 1", "AC"), ("1", "AD"))
    assert (rounds, reading.unanswered) == ([2, 2, 3, 4, 1], [])
    assert reading.events[0].divisions[0].round_names == {2: "Semi", 3: "Semi", 4: "Final 1"}


ALL_PLAY_ALL = [(1, "AB"), (1, "CD"), (2, "AC"), (2, "BD"), (3, "AD"), (3, "BC")]


@pytest.mark.parametrize(
    ("at", "typed"), [(at, typed) for at in range(6) for typed in (1, 2, 3) if typed != at // 2 + 1]
)
def test_a_game_with_a_mistyped_round_goes_to_the_one_that_both_lack(at, typed):
    reading, rounds = rounds_of(*ALL_PLAY_ALL[:at], (typed, ALL_PLAY_ALL[at][1]), *ALL_PLAY_ALL[at + 1 :])
    assert (rounds, [repair.line for repair in reading.repairs]) == ([1, 1, 2, 2, 3, 3], [at + 2])


def test_a_game_alone_in_a_late_round_is_asked_about():
    games = [*ALL_PLAY_ALL[:3], (22, "BD"), *ALL_PLAY_ALL[4:]]
    assert rounds_of(*games)[0].unanswered == ["round:5"]
    assert rounds_of(*games, **{"round:5": "move"})[1] == [1, 1, 2, 2, 3, 3]


def test_close_spellings_are_asked_about_unless_both_played_in_one_round():
    games = [(1, ("Hana Okafor", "B")), (2, ("Hanna Okafor", "B")), (3, ("Hana Okafor", "B"))]
    [question] = rounds_of(*games)[0].unanswered
    assert tables_of(rounds_of(*games, **{question: "one"})[0]) == [[("Hana Okafor", 3, 303), ("B", 0, -303)]]
    assert rounds_of(*games, (1, ("Hanna Okafor", "C")))[0].unanswered == []


@pytest.mark.parametrize(
    ("name", "data"),
    [("r.xls", XLS), ("r.ods", ods([["Date", *HEADING.split(",")], ["2026-03-14", "Ada", 400, "Ben", 350]]))],
    ids=["xls", "ods"],
)
def test_an_old_workbook(name, data):
    reading = read(name, data)
    assert (tables_of(reading), reading.events[0].played_on) == ([ADA_WINS], DAY)
    with pytest.raises(FormatError, match="damaged"):
        read(name, data[:300] + data[320:])


def test_the_command_takes_the_columns_as_an_option(tmp_path, capsys):
    (file := tmp_path / "r.csv").write_text(FINNISH)
    assert command.main(["--json", str(file)]) == 1
    assert "--columns=round,player1,score1,player2,score2" in json.loads(capsys.readouterr().out)["reason"]
    assert command.main(["--json", "--columns=-,player1,score1,player2,score2", str(file)]) == 0
    assert json.loads(capsys.readouterr().out)["divisions"][0]["standings"][0] == {
        "name": "Cleo",
        "wins": 1,
        "spread": 60,
    }


def test_a_naspa_list_that_went_through_a_spreadsheet():
    reading = read("n.txt", "Ratings\nQUILL ADA\t1,712\t1\t01/01/2027\t212\nTotal\t1712\t\t\t212\n")
    assert (reading.federation, people_of(reading)) == ("NASPA", [("QUILL ADA", 1712)])


def test_what_only_a_late_line_of_a_list_has_is_read_or_told():
    reading = read_paste("".join(f"Player {number}\n" for number in range(1, 40)) + "Ada Quill 1712 (paid)")
    assert (people_of(reading)[-1], notes_of(reading)) == (("Ada Quill", 1712), ["these columns are not used: (paid)"])


def test_a_remark_in_the_column_of_rounds_is_no_round():
    assert notes_of(read("r.csv", f"Round,{HEADING}\n1,Ada,400,Ben,350\nThanks")) == [
        "line 3: this line is left out: Thanks"
    ]
