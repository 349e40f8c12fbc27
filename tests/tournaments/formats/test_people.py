"""What is taken for a list of people, and what for their ratings."""

import pytest

from tests.tournaments.formats.samples import played, read
from tournaments.formats.paste import read_paste
from tournaments.formats.remarks import FormatError

NAMES = ["Ada Quill", "Ben Marrow", "Cleo Tansy"]


def people_of(reading):
    return [(person.name, person.rating) for person in reading.people]


@pytest.fixture(params=["file", "paste"])
def reader(request):
    if request.param == "file":
        return lambda text, answers=None: read("p.csv", text, **answers or {})
    return read_paste


@pytest.mark.parametrize("separator", [",", "\t", " "])
@pytest.mark.parametrize(
    "numbers",
    [
        ("0042", "0007", "0113"),
        ("1", "2", "3"),
        ("142", "107", "213"),
        ("1001", "1002", "1004"),
        ("1985", "1962", "2004"),
        ("48211", "30077", "51902"),
        ("07700 900123", "07700 900456", "07700 900789"),
        ("555-0142", "555-0107", "555-0113"),
        ("AA0042", "AA0007", "AA0113"),
    ],
    ids=lambda numbers: numbers[0],
)
def test_other_numbers_become_neither_ratings_nor_parts_of_names(reader, separator, numbers):
    reading = reader("\n".join(map(separator.join, zip(NAMES, numbers, strict=True))))
    assert people_of(reading) == [(name, None) for name in NAMES]
    assert reading.unanswered or reading.notes


def test_numbers_in_doubt_are_ratings_if_the_director_says_so(reader):
    text = "Ada Quill,1962\nBen Marrow,1985"
    assert reader(text).unanswered == ["column2"]
    assert people_of(reader(text, {"column2": "rating"})) == [("Ada Quill", 1962), ("Ben Marrow", 1985)]


@pytest.mark.parametrize(
    "text",
    [
        "Ada Quill 1712\nBen Marrow 640\nCleo Tansy",
        "Ada Quill 2000\nBen Marrow 1980\nCleo Tansy 1950",
        "1. Ada Quill\n2. Ben\n3. Cleo Tansy",
        "Ada Quill\n\nBen\n\nCleo Tansy",
        "Name,Rating\nAda Quill,1985\nMay Page,1962\nJunior de la Cruz,",
        "Name Rating\nAda Quill 1985\nBen Marrow 1962\nCleo Tansy 2001",
    ],
)
def test_a_clean_list_asks_nothing(reader, text):
    reading = reader(text)
    assert len(reading.people) == 3
    assert reading.unanswered == []


@pytest.mark.parametrize(
    "text",
    [
        "Last Name,First Name,Rating\nQuill,Ada,1712\nMarrow,Ben,1540\nOrchid,,\nTansy,Cleo,",
        "Name,Rating\nAda Quill,1712\nBen Marrow,1540\nCSW,\nCleo Tansy,",
        "Name,Rating\nAda Quill,1712\nBen Marrow,1540\nNew members,\nCleo Tansy,",
        "Name,Rating\nAda Quill,1712\nBen Marrow,1540\nOrchid,\nCleo Tansy,900",
        "Lantern Bowl\n\nAda Quill\nBen Marrow\nCleo Tansy",
        "Ada Quill\nBen Marrow\n\nOrchid\nCleo Tansy",
        "Ada Quill 1712\nBen Marrow 1540\nCleo Tansy\nLast updated 6 March",
        "Ada Quill\nBen Marrow\nCleo Tansy\nBring your own board and clock",
        "Name,Rating\nAda Quill,1712\nBen Marrow,1540\nCleo Tansy,\nNumber of players,3",
        "Name,Rating\nAda Quill,1712\nBen Marrow,1540\nCleo Tansy,\nPage 1 of 1,",
    ],
)
def test_a_label_or_a_footer_among_people_is_asked_about(reader, text):
    reading = reader(text)
    assert [question.partition(":")[0] for question in reading.unanswered] == ["line"]
    assert [person.name for person in reading.people] == NAMES


def test_a_label_gives_a_division_if_the_director_says_so(reader):
    reading = reader("Ada Quill 1712\nBen Marrow 1540\nCSW\nCleo Tansy", {"line:3": "division"})
    assert [person.division for person in reading.people] == ["", "", "CSW"]


def test_a_printed_table_of_places_gives_its_players_after_a_question():
    rows = ["1   3  +212 NZL Ada Quill    1712  +14 1726", "2   2   -12 KEN Ben Marrow   1540   -2 1538"]
    reading = read("p.txt", "\n".join(["Lantern Open, 14.03.2026", "", "   3 games", "  W  M    Old Chg New", *rows]))
    assert "kind" in reading.unanswered
    assert people_of(reading) == [("Ada Quill", None), ("Ben Marrow", None)]


@pytest.mark.parametrize("line", ["{} 412 {} 377", "{} 412 - 377 {}", "{} beat {} 412-377", "{} (412) v {} (377)"])
def test_typed_games_are_not_taken_for_people(line):
    reading = read("r.txt", f"{line.format(*NAMES[:2])}\n{line.format(*NAMES[1:])}")
    assert "kind" in reading.unanswered
    assert played(reading) == ["- Ada Quill 412 Ben Marrow 377", "- Ben Marrow 412 Cleo Tansy 377"]


@pytest.mark.parametrize("tally", ["5 +412", "5 wins", "5-1 +41"])
def test_wins_and_spreads_are_no_part_of_a_name(reader, tally):
    reading = reader("\n".join(f"{place} {name} {tally}" for place, name in enumerate(NAMES, 1)))
    assert people_of(reading) == [(name, None) for name in NAMES]


def test_places_and_remarks_are_no_part_of_a_name(reader):
    reading = reader("1st Ada Quill\n2nd Ben Marrow - owes 5\n3rd Cleo Tansy (maybe)")
    assert people_of(reading) == [(name, None) for name in NAMES]


def test_two_columns_of_ratings_are_asked_about(reader):
    assert reader("Name,Old rating,New rating\nAda Quill,1712,1726").unanswered == ["column2", "column3"]


def test_a_person_who_is_listed_twice_is_asked_about():
    text = "Name,Rating\nAda Quill,1712\nAda Quill,1712"
    assert read("p.csv", text).unanswered == ["again:3"]
    assert people_of(read("p.csv", text, **{"again:3": "leave out"})) == [("Ada Quill", 1712)]


def test_scores_beside_names_are_not_dropped_unasked():
    assert read("r.csv", "Name,Game 1,Game 2\nAda Quill,412,388\nBen Marrow,377,401").unanswered == ["kind"]


@pytest.mark.parametrize(
    "text",
    [
        "Dear all,\nThe hall will be closed during the next three weeks.\nWe shall meet again after the holidays!",
        '{\n"players": [\n{"name": "Ada"}\n]\n}',
        "\n".join(first + second for first in "ABCDE" for second in "AEIOU"),
        "12,14,15\n18,11,10\n",
    ],
    ids=["a letter", "JSON", "a word list", "figures"],
)
def test_what_is_not_understood_is_no_list_of_members(text):
    reading = read("notes.txt", text)
    assert reading.people == []
    assert "neither a list of players nor a table of games" in str(reading.problem)


def test_a_phone_number_that_a_spreadsheet_shortened_is_left_out_and_told():
    reading = read("p.csv", "Name,Phone\nAda Quill,7.70090E+09")
    assert reading.people[0].details == {}
    assert "has shortened 7.70090E+09" in str(reading.notes[0])


def test_a_rating_that_a_spreadsheet_shortened_is_refused():
    with pytest.raises(FormatError, match="lost its last digits"):
        read("p.csv", "Name,Rating\nAda Quill,1.71E+03")


@pytest.mark.parametrize("separator", ["\t", ",", ";"])
def test_naspas_list_with_no_ranks_or_expiries(separator):
    text = "OAK ELI\t 702\t\t***\t11\nQUILL ADA\t1712\t9\t2027-01-31\t80\nYEW FAY\t1100\t\t\t3\n"
    reading = read("current.txt", text.replace("\t", separator))
    assert reading.federation == "NASPA"
    assert people_of(reading) == [("OAK ELI", 702), ("QUILL ADA", 1712), ("YEW FAY", 1100)]


def test_wespas_list_with_deviations_and_a_name_that_pushes_the_columns():
    lines = [
        "NICK     Name                Games Rat  LastplayedNew Dev",
        "         Ada Quill            1204 1712 20260314   80.0 ",
        "         Eli Oak                 4  702 20240101  300.0 ",
        "         Wilhelmina Featherstone   12 1350 20250505  210.5 ",
    ]
    reading = read("list.RT2", "\n".join(lines))
    assert reading.federation == "WESPA"
    assert people_of(reading) == [("Ada Quill", 1712), ("Eli Oak", 702), ("Wilhelmina Featherstone", 1350)]


def test_one_damaged_name_does_not_cost_a_federations_whole_list():
    reading = read("current.txt", "OAK ELI\t702\t\t***\t11\nD\x92ARCY FAY\t1100\t\t\t3\n")
    assert people_of(reading) == [("OAK ELI", 702)]
    assert [note.line for note in reading.notes] == [2]
