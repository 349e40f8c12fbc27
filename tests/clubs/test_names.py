import pytest

from clubs import names
from clubs.models import Player
from clubs.services.players import add_players
from web.refusals import BadInput
from web.sorting import by_name

PEOPLE = ["Çağrı Işık", "Дмитрий Ёлкин", "Nguyễn Thị Đào", "Seán O'Brien", "İpek Weiß"]


@pytest.mark.parametrize(
    ("typed", "found"),
    [("CAGRI", 0), ("isik çağ", 0), ("дмит", 1), ("елкин", 1), ("thi dao", 2), ("obrien", 3), ("ipek weiss", 4)],
)
def test_search_ignores_case_accents_and_order(director, club, typed, found):
    add_players(actor=director, club=club, names=PEOPLE)
    assert [player.name for player in Player.objects.named_like(typed)] == [PEOPLE[found]]


@pytest.mark.parametrize(
    "name", ["", " \u200b ", "\u202e\u200f", "\u0301\u200d", "\u3164", "A\x00da", "\ud800", "x" * 201]
)
def test_a_name_that_cannot_be_stored_is_refused(name):
    with pytest.raises(BadInput):
        names.tidy(name)


def test_names_sort_by_surname():
    assert sorted(["Ada Quill", "Zed Ash", "Marrow, Ben"], key=by_name) == [
        "Zed Ash",
        "Marrow, Ben",
        "Ada Quill",
    ]


def test_a_name_loses_its_direction_marks():
    assert names.tidy("\u202eAda \u2067Quill\u200f") == "Ada Quill"


def test_a_name_keeps_the_joiners_that_its_script_needs():
    assert names.tidy("علی\u200cرضا") == "علی\u200cرضا"
