import pytest

from clubs.models import Player
from tournaments.formats.paste import read_paste
from tournaments.models import Tournament
from web.refusals import BadInput


@pytest.mark.parametrize(
    "line",
    [
        "Ada Quill 1712",
        "Ada Quill\t1712\t",
        "Quill, Ada 1712",
        "Quill\u00a0,  Ada, 1712",
        '"Quill, Ada","1,712"',
        "Ada Quill;1712.0",
        "Ada Quill 1 712",
        "3. Ada Quill (1712)",
        "\ufeffName,Rating\r\n\r\nAda Quill,1712\r\n",
    ],
)
def test_a_name_and_rating_however_they_are_typed(line):
    assert [(row.name, row.rating) for row in read_paste(line).people] == [("Ada Quill", 1712)]


def test_names_without_ratings():
    found = read_paste("Player 12\nBen Marrow, Jr.\nCleo Tansy 0\nDee Wren unrated").people
    assert [(row.name, row.rating) for row in found] == [
        (name, None) for name in ("Player 12", "Ben Marrow, Jr.", "Cleo Tansy", "Dee Wren")
    ]


@pytest.mark.parametrize(
    ("players", "told"),
    [("Ada\nBen\n\nADA", "Line 4: ADA is also on line 1"), ("Ada\nBen 17120", "Line 2: 17120 cannot be a rating")],
)
def test_a_bad_paste_names_the_line_and_saves_nothing(event, players, told):
    with pytest.raises(BadInput, match=told):
        event(players=players)
    assert (Tournament.objects.count(), Player.objects.count()) == (0, 0)


def test_members_are_matched_and_keep_their_rating(event):
    event(2)
    again = event(players="a\nNew Face")
    assert Player.objects.count() == 3
    assert (again.entrant("A").seed_rating, again.entrant("New Face").seed_rating) == (2100, None)


def test_divisions_are_split_by_rating_into_even_numbers(event):
    divisions = event(11, divisions=3).tournament.divisions.all()
    assert ["".join(map(str, division.entrants.all())) for division in divisions] == ["ABCD", "EFGH", "IJK"]
