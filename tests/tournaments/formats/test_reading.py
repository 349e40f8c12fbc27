import json
import random
from datetime import date

import pytest

from tests.tournaments.formats.samples import (
    ARCHIVE,
    CONFIG,
    CSV,
    DAY,
    JS,
    NASPA,
    STANDINGS,
    TOU,
    WESPA,
    T,
    read,
    tables_of,
    workbook,
    zipped,
)
from tilehall.cli import standings as command
from tournaments.formats.dates import days_meant
from tournaments.formats.paste import read_paste
from tournaments.formats.remarks import FormatError

ROWS = [line.split(",") for line in CSV.splitlines()]
BODY = CSV.partition("\n")[2]
SAVED_AS = {
    "semicolons": CSV.replace(",", ";"),
    "utf-16 with tabs": CSV.replace(",", "\t").encode("utf-16"),
    "bom and cr": "\ufeff" + CSV.replace("\n", "\r"),
    "title and blanks": "sep=,\nResults of the club\n\n" + CSV.replace("\n", "\n,,,\n") + "Total,,,,,1781,,1217\n",
    "reversed": "\n".join(",".join(reversed(row)) for row in ROWS),
    "russian": "Дата,Турнир,Группа,Тур,Игрок 1,Очки 1,Игрок 2,Очки 2\n" + BODY,
    "turkish": "TARİH,TURNUVA,GRUP,TUR,1. OYUNCU,PUAN,2. OYUNCU,PUAN\n" + BODY,
    "surname first": CSV.replace("Ada Quill,4", '"Quill, Ada",4').replace("412", "412.0"),
    "spelt dates": CSV.replace("2026-03-14", '"March 14, 2026"'),
    "workbook": workbook([["Results"], [], ROWS[0], *([DAY, *row[1:]] for row in ROWS[1:])]),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_results_however_they_are_saved(way):
    reading = read("results.csv", SAVED_AS[way])
    assert (tables_of(reading), reading.events[0].played_on, reading.questions) == ([STANDINGS], DAY, {})


@pytest.mark.parametrize(
    "text", ["14/3/26", "3/14/2026 10:15", "14.03.2026", "20260314", "46095.4", "14 марта 2026", "14-Mar-26"]
)
def test_spellings_of_a_date(text):
    assert set(days_meant(text).values()) == {DAY}


def test_a_date_that_could_be_two_days_is_asked_about():
    text = CSV.replace("2026-03-14", "01/02/2026")
    assert read("r.csv", text).unanswered == ["dates"]
    assert read("r.csv", text, dates="mdy").events[0].played_on == date(2026, 1, 2)


@pytest.mark.parametrize(("name", "encoding"), [("Иван Петров", "cp1251"), ("Çağrı Işık", "cp1254")])
def test_an_encoding_that_could_be_another_is_asked_about(name, encoding):
    data = f"Name,Rating\n{name},1500\n".encode(encoding)
    assert set(read("p.csv", data).questions["encoding"][encoding].split()) == set(name.split())
    assert read("p.csv", data, encoding=encoding).people[0].name == name


def test_a_tsh_folder_is_one_event_and_its_config_is_never_run():
    config = CONFIG + "config bye_spread = `touch x`\nperl unlink 'a.t'\nconfig gibson = 1\n"
    reading = read("e.zip", zipped({"e/config.tsh": config, "e/a.t": T, "e/old/a.t": T, "e/html/tourney.js": JS}))
    assert tables_of(reading) == [[("Cleo Tansy", 2.5, 110), ("Ada Quill", 2, 25), ("Ben Marrow", 0.5, -85)]]
    assert [note.facts["names"] for note in reading.notes] == ["bye_spread, gibson, perl"]


@pytest.mark.parametrize(
    ("row", "repair"),
    [
        ("Ben Marrow 377 3 1402 +3 0000 2", "line 5: Ben Marrow met Ada Quill in round 1"),
        ("Cleo Tansy 1402 2 2455 +1", "line 6: Cleo Tansy did not play round 1; later games move on"),
    ],
)
def test_a_tou_that_disagrees_with_itself_is_offered_a_repair(row, repair):
    reading = read("e.tou", "\n".join(row if line[:10] == row[:10] else line for line in TOU.splitlines()))
    assert (reading.unanswered, list(map(str, reading.repairs))) == (["repair"], [repair])
    assert {name: spread for name, _wins, spread in tables_of(reading)[0]} == {
        "Cleo Tansy": 67,
        "Ada Quill": -32,
        "Ben Marrow": -35,
    }


@pytest.mark.parametrize(("written", "spread"), [("2-10", 20), ("1990", 20), ("2 85", 115)])
def test_a_tou_winner_with_a_low_score(written, spread):
    text = f"*M14.03.2026 E\n*A\nAda {written} 2\nBen -30 1\n*** END OF FILE ***"
    assert tables_of(read("e.tou", text)) == [[("Ada", 1, spread), ("Ben", 0, -spread)]]


def test_a_dummy_becomes_byes_only_if_the_director_says_so():
    text = "Round,Player1,Score1,Player2,Score2\n1,Z Bye,0,Ada Quill,75\n1,Ben Bye,400,Cleo Tansy,300\n"
    assert len(tables_of(read("r.csv", text, dummies="keep"))[0]) == 4
    assert tables_of(read("r.csv", text, dummies="byes")) == [
        [("Ben Bye", 1, 100), ("Ada Quill", 1, 75), ("Cleo Tansy", 0, -100)]
    ]


def test_a_player_twice_in_a_round_is_offered_a_free_round():
    reading = read("r.csv", CSV.replace("A,3,Cleo", "A,2,Cleo"))
    assert (tables_of(reading), list(map(str, reading.repairs))) == ([STANDINGS], ["line 6: move this game to round 3"])


@pytest.mark.parametrize(
    "text",
    [
        "Rating,Name\n1712,Ada Quill",
        "Spring entries\nsep=;\nName;Club;Rating;Paid\n# early\nQuill, Ada;Lantern;1 712;20\nTotal;;;20",
        "First name\tLast name\tRating\nAda\tQuill\t1712",
        "Name,Rating\nQuill, Ada,1712",
        "Ada Quill\t1712\tada@example.org\t20",
        "Spring entries\nPlayers\nAda Quill 1712",
    ],
)
def test_a_paste_with_a_heading_or_more_columns(text):
    assert [(row.name, row.rating) for row in read_paste(text).people] == [("Ada Quill", 1712)]


def test_an_archive_is_held_to_the_limits():
    with pytest.raises(FormatError, match="10,000 files"):
        read("e.zip", zipped({f"{number}.t": "" for number in range(10_001)}))


FUZZED = {"a.t": T, "all.tsh": ARCHIVE, "e.tou": TOU, "tourney.js": JS, "r.csv": CSV, "w.dat": WESPA, "n.txt": NASPA}
FUZZED |= {
    "p.csv": "Name,Rating\nAda,1500\n",
    "unknown.csv": "Kevät\nKierros;Pelaaja;Pisteet;Vastustaja;Pisteet\n1;Ada;400;Ben;350\nFinal;Ben;410;Adda;390\n",
    "typed.txt": '1. Quill, Ada 1712 (paid)\n"Marrow, Ben",1500\n900 Cleo c@example.org\nTotal 3\n',
    "r.xlsx": workbook(ROWS),
    "e.zip": zipped({"config.tsh": CONFIG, "a.t": T}),
}
PIECES = [
    b"",
    *b'0 00 -1 2 3 99999999999 ; , " \\ [ { } null # * + \0 \xff \xc2\xb2 1e9 Bye'.split(b" "),
    b" ",
    b"\n",
    b"\t",
]


def fuzz(name, data, runs, seed=0):
    dice, refused = random.Random(seed), []
    for _ in range(runs):
        changed = bytearray(data)
        for _ in range(dice.randint(1, 4)):
            at = dice.randrange(len(changed) + 1)
            changed[at : at + dice.choice([0, 1, 1, 3, 20])] = dice.choice([*PIECES, data[at // 2 : at]])
        try:
            tables_of(read(name, bytes(changed), dummies="byes"))
        except FormatError as error:
            refused.append(error.line)
    return refused


@pytest.mark.parametrize("name", FUZZED)
def test_damaged_files_raise_only_format_errors_with_a_line(name):
    data = FUZZED[name]
    assert min(fuzz(name, data if isinstance(data, bytes) else data.encode(), 300)) >= 1


def test_the_command_gives_every_sample_its_answer(corpus, capsys):
    expected = json.loads((corpus / "tournaments/expected.json").read_text())
    assert command.main(["--json", *(str(corpus / "tournaments" / name) for name in expected)]) == 1
    answers = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    for answer, wanted in zip(answers, expected.values(), strict=True):
        assert (answer["status"], answer["divisions"]) == (wanted["status"], wanted["divisions"]), answer["file"]


def test_an_open_quotation_mark_does_not_swallow_the_rest():
    with pytest.raises(FormatError, match="line 3: a quotation mark"):
        read("p.csv", 'Name,Rating\nAda,1.712E+03\n"Ben,1500\nCleo,900\n')


@pytest.mark.parametrize(
    ("encoding", "results", "roster", "names"),
    [
        ("cp1251", "Тур;Игрок 1;Очки 1;Игрок 2;Очки 2", "Имя;Рейтинг", ["Аня", "Боря"]),
        ("cp1254", "Tur;Oyuncu 1;Sayı 1;Oyuncu 2;Sayı 2", "Adı;Derece", ["Işıl", "Gül"]),
    ],
)
def test_a_table_in_a_windows_encoding_is_read_without_a_question(encoding, results, roster, names):
    one, other = names
    reading = read("r.csv", f"2026\r\n{results}\r\n1;{one};400;{other};350\r\n".encode(encoding))
    assert (tables_of(reading), reading.unanswered) == ([[(one, 1, 50), (other, 0, -50)]], [])
    reading = read("p.csv", f"{roster}\r\n{one};1500\r\n".encode(encoding))
    assert ([(person.name, person.rating) for person in reading.people], reading.unanswered) == ([(one, 1500)], [])
