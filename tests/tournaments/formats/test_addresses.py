"""An Email cell that holds more than one bare address."""

import pytest

from tests.tournaments.formats.samples import read


def address_and_notes(cell):
    reading = read("m.csv", f'Name,Email\nAda Quill,"{cell}"\nBen Marrow,ben@example.org')
    return reading.people[0].details["email"], [note.facts["text"] for note in reading.notes]


@pytest.mark.parametrize(
    ("cell", "left_out"),
    [
        ("ada@example.org; work@example.org", ["work@example.org"]),
        ("ada@example.org/work@example.org", ["work@example.org"]),
        ("ada@example.org or work@example.org", ["work@example.org"]),
        ("ada@example.org (daughter)", ["(daughter)"]),
        ("ada@example.org - home", ["- home"]),
        ("ada@example.org;", []),
        ("Ada Quill <ada@example.org>", []),
        ("mailto:ada@example.org", []),
    ],
)
def test_the_first_address_in_a_cell_is_kept_and_the_rest_is_listed(cell, left_out):
    assert address_and_notes(cell) == ("ada@example.org", left_out)


@pytest.mark.parametrize("cell", ["ada quill@example.org", "ada,quill@example.org", "ada@example.co,uk", "a@b.co m"])
def test_a_mistyped_address_is_not_cut_down_to_a_strangers(cell):
    assert address_and_notes(cell) == (cell, [])
