import pytest

from clubs.models import Player
from clubs.search import find_players
from clubs.services.players import add_players, rename_player

PEOPLE = ["Çağrı Işık", "Дмитрий Ёлкин", "Seán O'Brien", "Ada Quill", "Adam Marrow-Smith", "Ada Quilt", "王小明"]


@pytest.fixture
def find(director, club, public):
    add_players(actor=director, club=club, names=PEOPLE)
    return lambda text, viewer=public: [Player.objects.get(pk=pk).name for pk in find_players(viewer, text, 10)]


def test_search_forgives_case_accents_order_and_a_slip(find):
    for typed, found in [
        ("ISIK cagri", 0),
        ("елкин дми", 1),
        ("brien", 2),
        ("quill, ada", 3),
        ("smith", 4),
        ("小明", 6),
    ]:
        assert find(typed) == [PEOPLE[found]]
    assert find("zebra") == find("%") == find("\x00") == []


def test_any_one_slip_is_forgiven(find):
    word = "marrow"
    for at in range(len(word)):
        head, letter, tail = word[:at], word[at], word[at + 1 :]
        for slip in (head + tail, head + "x" + tail, head + "x" + letter + tail, head + tail[:1] + letter + tail[1:]):
            assert find(f"{slip} adam") == [PEOPLE[4]], slip


def test_a_renamed_player_is_found_by_the_new_name_only(find, director, club):
    rename_player(actor=director, club=club, player=Player.objects.get(name=PEOPLE[2]), name="Sean Wren")
    assert (find("wren"), find("obrien")) == (["Sean Wren"], [])


def test_a_private_club_is_searched_by_its_staff_only(find, director, club):
    club.is_public = False
    club.save()
    assert (find("quilt"), find("quilt", director)) == ([], ["Ada Quilt"])


def test_a_slip_in_a_short_first_name_is_forgiven_beside_the_surname(find, director, club):
    add_players(actor=director, club=club, names=["Ben Marrow", "Ben Tansy"])
    assert (find("Bem Marrow"), find("Bem"), find("Zoe Marrow")) == (["Ben Marrow"], [], [])
