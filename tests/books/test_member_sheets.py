"""A book that has a sheet of members beside its games."""

import pytest

from clubs.privacy.services import erase_person
from tests.books.conftest import HEADING, WEEKS

pytestmark = pytest.mark.once
ADA, BEN = "Ada Quill,ada@example.org", "Ben Marrow,ben@example.org"
LATER = "2024-03-26,Ada Quill,500,Cleo Tansy,300,,"


def look(secretary, members, *later):
    files = {"games.csv": [HEADING, *WEEKS, *later], "members.csv": ["Name,Email", *members]}
    return secretary.read({name: "\n".join(lines) for name, lines in files.items()})


def addresses(club):
    return sorted(club.memberships.exclude(email="").values_list("email", flat=True))


def test_an_unchanged_row_leaves_what_the_member_has_set(secretary, club):
    secretary.store(look(secretary, [ADA, BEN]))
    club.memberships.filter(email="ada@example.org").update(email="own@example.org")
    secretary.store(look(secretary, [ADA, BEN], LATER))
    assert addresses(club) == ["ben@example.org", "own@example.org"]


def test_a_changed_row_is_stored_with_no_new_game_and_can_be_changed_back(secretary, club):
    for address in ("ada@example.org", "new@example.org", "ada@example.org"):
        secretary.store(look(secretary, [f"Ada Quill,{address}", BEN]))
        assert addresses(club) == sorted([address, "ben@example.org"])


def test_someone_who_is_only_on_that_sheet_is_counted_and_added(secretary, club):
    secretary.store(look(secretary, [ADA, BEN]))
    batch = look(secretary, [ADA, BEN, "Nora Vance,nora@example.org"])
    assert batch.preview["book"]["new_members"] == 1
    secretary.store(batch)
    assert "nora@example.org" in addresses(club)


def test_an_erased_members_row_brings_nothing_back(secretary, director, club):
    secretary.store(look(secretary, [ADA, BEN]))
    erase_person(actor=director, club=club, player=secretary.member("Ada Quill"))
    secretary.store(look(secretary, [ADA, BEN], LATER))
    assert addresses(club) == ["ben@example.org"]
    assert not club.memberships.filter(player__full_name="Ada Quill").exists()
