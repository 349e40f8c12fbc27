"""Tables as people lay them out."""

import io

import pytest
from openpyxl import Workbook

from tests.tournaments.formats.samples import T, read, tables_of, workbook, zipped
from tournaments.formats.paste import read_paste
from tournaments.formats.uploads import read_upload
from tournaments.formats.workbooks import sheets

HEADING = "Player 1,Score 1,Player 2,Score 2"
ADA_WINS = [("Ada", 1, 50), ("Ben", 0, -50)]


def games_of(reading):
    return [
        (event.name, division.name, game.round, division.people[game.first - 1].name, game.scores)
        for event in reading.events
        for division in event.divisions
        for game in sorted(division.meetings())
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Round,Loser,Score,Winner,Score\n1,Ben,350,Ada,400",
        "Round,Player 2,Score,Player 1,Score\n1,Ada,400,Ben,350",
        "Player 1,Player 2,Score,Score\nBen,Ada,350,400",
        "Player 1,Score,Points,Player 2,Score,Points\nBen,350,0,Ada,400,1",
        "Player 1,Pts 1,Score 1,Player 2,Pts 2,Score 2\nAda,1,400,Ben,0,350",
        "Round #,Player 1 #,Player 1,Score 1,Player 2 #,Player 2,Score 2\nRound 1,7,Ada,400,9,Ben,350",
        "Player #1,Score #1,Player #2,Score #2,Winner\nBen,350,Ada,400,Ada",
        "Player A,Score A,Player B,Score B\nAda,400,Ben,350",
        "First,Score,Second,Score\nAda,400,Ben,350",
        "Game,Player,Score,Opponent,Opp Score\n1,Ada,400,Ben,350\n1,Ben,350,Ada,400",
        "Тур;Игрок 2;Игрок 1;Счёт\n1 тур;Ada;Ben;400:350",
        "Submitted On,Winner,Winners Score,Opponent,Opponents Score\n########,Ada,400,Ben,350",
        f"{HEADING}\nAda,400,Ben,350\n,,,\nDirector: Sam Smith,,,",
    ],
)
def test_each_score_goes_to_its_player(text):
    assert tables_of(read("r.csv", text)) == [ADA_WINS]


def test_what_is_left_out_is_said():
    reading = read("r.csv", f"Table,{HEADING}\n1,Ada,400,Ben,350\n,Thanks to all")
    assert list(map(str, reading.notes)) == [
        "line 3: this line is left out: Thanks to all",
        "line 1: these columns are not used: Table",
    ]


def test_a_dash_is_no_score_and_no_player():
    reading = read("r.csv", f"Round,{HEADING}\n1,Ada,50,BYE,-\n1,Ben,75,-,-")
    assert tables_of(reading) == [[("Ben", 1, 75), ("Ada", 1, 50)]]


ONE, TWO, OTHER = ["Ada", 400, "Ben", 350], ["Ben", 300, "Ada", 310], ["Cleo", 420, "Dee", 330]
COLUMNS = HEADING.split(",")


@pytest.mark.parametrize(
    "sheets",
    [
        [["Division", "Round", *COLUMNS], ["B", 1, *ONE], [None, 2, *TWO], ["A", 1, *OTHER]],
        [["Division B"], COLUMNS, ["Round 1"], ONE, [], ["Round 2"], TWO, ["Division A"], COLUMNS, ["Round 1"], OTHER],
        {"B": [COLUMNS, ONE, TWO], "Division A": [COLUMNS, OTHER]},
        {"Round 1": [["Div", *COLUMNS], ["B", *ONE], ["A", *OTHER]], "R2": [["Div", *COLUMNS], ["B", *TWO]]},
    ],
    ids=["merged cells", "subheadings", "a sheet for each division", "a sheet for each round"],
)
def test_rounds_and_divisions_that_are_named_once(sheets):
    assert games_of(read("Open.xlsx", workbook(sheets))) == [
        ("Open", "B", 1, "Ada", (400, 350)),
        ("Open", "B", 2, "Ben", (300, 310)),
        ("Open", "A", 1, "Cleo", (420, 330)),
    ]


def test_a_new_event_does_not_inherit_a_division():
    reading = read("r.csv", f"Event,Division,{HEADING}\nX,B,Ada,400,Ben,350\n,,Ben,1,Ada,2\nY,,Ada,3,Ben,4")
    assert [game[:3] for game in games_of(reading)] == [("X", "B", 1), ("X", "B", 2), ("Y", "A", 1)]


@pytest.mark.parametrize(
    ("name", "again"), [("Işıl İnce", "IŞIL İNCE"), ("Пётр Ким", "Петр Ким"), ("Sam O'Neil", "Sam O’Neil")]
)
def test_a_name_typed_in_two_ways_is_one_player(name, again):
    reading = read("r.csv", f"{HEADING}\n{name},400,Ben,350\n{again},400,Ben,300")
    assert tables_of(reading) == [[(name, 2, 150), ("Ben", 0, -150)]]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Last name,First name,Rating\nTong,Wei,1524", "Wei Tong"),
        ("Last name,First name,Rating\nSum,Kim,1524\nTotal,1 player,1524", "Kim Sum"),
        ("STT,Họ,Tên,Elo\n1,Tống Văn,An,1524", "Tống Văn An"),
        ("Họ và tên đệm,Tên,Hệ số\nTrần Thị,An,1524", "Trần Thị An"),
        ("İsim;Soyisim;Reyting\nIşıl;Öztürk;1524", "Işıl Öztürk"),
        ("№;Фамилия, имя;Город;Рейтинг\n1;Иванов Иван;Тверь;1523,7", "Иванов Иван"),
        ("Timestamp,Your name,Phone,NASPA rating\n12/1/2026,Ada,5551234,1524*", "Ada"),
        ("Member,First name,Last name,Rating\nyes,Ada,Quill,1523.7", "Ada Quill"),
        ("Player #,Member,Player Name,Rating\n1,101,Ada,1524P", "Ada"),
        ("Name,Surname,Rating\nAda Quill,Quill,1524", "Ada Quill"),
        ("Division A\nName,Rating\nAda,1524\n\nDivision B\nName,Rating", "Ada"),
        ("Division A\nAda - 1523.7", "Ada"),
    ],
)
def test_a_roster_however_it_is_laid_out(text, name):
    assert [(person.name, person.rating) for person in read("p.csv", text).people] == [(name, 1524)]
    assert [(row.name, row.rating) for row in read_paste(text).people] == [(name, 1524)]


def test_lists_side_by_side_and_a_form_sent_twice():
    text = "Name,Email,Expires,,Name,Email\nAda,a@example.org,2027,,Cleo,\nAda,A@example.org,2028,,Cleo,"
    reading = read("p.csv", text)
    assert ([person.name for person in reading.people], reading.federation) == (["Ada", "Cleo", "Cleo"], "")


def test_a_list_beside_results_only_gives_their_players_ratings():
    results = "Игрок 1;Очки 1;Игрок 2;Очки 2\nСоколова Мария;401;Орлов Олег;333"
    files = {"r.csv": results, "p.csv": "Фамилия;Имя;Рейтинг\nСоколова;Мария;1700"}
    reading = read_upload([(name, text.encode()) for name, text in files.items()])
    assert [(person.name, person.rating) for person in reading.people] == [("Соколова Мария", 1700)]
    reading = read("e.zip", zipped({"a.t": T, "README.txt": "Ask the director"}))
    assert (reading.people, reading.unanswered) == ([], [])
    assert list(map(str, reading.notes)) == ["line 1: this line is left out: Ask the director"]


@pytest.mark.parametrize(
    ("saved", "encoding", "name"),
    [("Nguyê\u0303n Đư\u0301c", "cp1258", "Nguyễn Đức"), ("Paweł Wąs", "cp1250", "Paweł Wąs")],
)
def test_the_director_can_choose_another_encoding(saved, encoding, name):
    data = f"Name,Rating\n{saved},1500".encode(encoding)
    assert encoding in read("p.csv", data).questions["encoding"]
    assert read("p.csv", data, encoding=encoding).people[0].name == name


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_preview_shows_the_words_with_unusual_letters(encoding):
    reading = read("p.csv", "Name,Rating\nAda Quill,1600\nNiccolò Lefèvre,1500".encode(encoding))
    assert (reading.unusual_words, reading.unanswered) == ("Niccolò Lefèvre", [])


def test_a_styled_empty_cell_far_to_the_right_does_not_widen_a_workbooks_rows():
    book, packed = Workbook(), io.BytesIO()
    for line, name in enumerate(["Name", "Ada Quill"], 1):
        book.active.cell(line, 1, name)
        book.active.cell(line, 16_000).number_format = "0.00"
    book.save(packed)
    assert sheets(packed.getvalue()) == [("Sheet", [(1, ["Name"]), (2, ["Ada Quill"])], {}, {}, False)]
