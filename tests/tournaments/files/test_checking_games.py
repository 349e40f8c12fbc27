"""The preview shows each game beside its line, and a table of an unusual layout waits for the director's word."""

import pytest
from django.urls import reverse

from tests.tournaments.files.test_tables_in import answer

HEADING = "Date,Round,Table,Player 1,Score 1,Player 2,Score 2"
PLAIN = f"{HEADING}\n2024-03-14,1,1,Ada Quill,377,Ben Rook,412\n2024-03-14,1,2,Cy Tansy,50,Bye,0\n"


def test_the_preview_has_each_game_beside_its_line(importer):
    first, bye = importer.read({"r.csv": PLAIN}).preview["lines_read"]
    assert first == {
        "line": 2,
        "written": "2024-03-14 | 1 | 1 | Ada Quill | 377 | Ben Rook | 412",
        "when": "14 Mar 2024 · Round 1",
        "sides": [["Ada Quill", 377, False], ["Ben Rook", 412, True]],
    }
    assert bye["sides"] == [["Cy Tansy", 50, True], ["", 0, False]]


def test_the_listed_game_follows_an_answer(importer):
    batch = importer.read({"r.csv": "Player 1,Score 1,Player 2,Score 2,Winner\nAda Quill,377,Ben Rook,412,Ada Quill\n"})
    [read] = answer(importer, batch, **{"winner:2": "time"}).preview["lines_read"]
    assert read["sides"] == [["Ada Quill", 377, True], ["Ben Rook", 412, False]]


@pytest.mark.parametrize(
    ("text", "is_unusual"),
    [
        (PLAIN, False),
        (f"Spring Cup\n\n{PLAIN}", False),
        ("Name,Rating,Shoe\nAda Quill,1500,red\n", False),
        (PLAIN + "The rest are to follow\n", True),
        ("Player 1,Score 1,Player 2,Score 2,Vorgabe\nAda Quill,377,Ben Rook,412,x\n", True),
        ("Ada Quill,377,Ben Rook,412\nCy Tansy,301,Di Umber,350\n", True),
        ("Ada Quill 377, Ben Rook 412\nCy Tansy 301 - 350 Di Umber\n", True),
        ("Home,Away,Game 1,Game 2\nAda Quill,Ben Rook,401-350,377-390\n", True),
    ],
)
def test_only_a_plain_table_of_games_is_taken_on_trust(importer, text, is_unusual):
    assert importer.read({"r.csv": text}).preview["has_unusual_table"] is is_unusual


def test_the_page_imports_an_unusual_table_only_once_its_games_are_checked(importer, browse_as):
    batch, browser = importer.read({"r.csv": PLAIN + "The rest are to follow\n"}), browse_as(importer.director)
    path = reverse("admin:import", args=[importer.club.slug, batch.pk])
    form = {"confirm": "", "name": "Cup", "rounds": 1, "dated": "2024-03-14"}
    assert "Ben Rook | 412" in browser.post(path, form).text
    assert importer.settled(batch).stage == "preview"
    browser.post(path, form | {"is_checked": "on"})
    assert importer.settled(batch).stage == "done"
