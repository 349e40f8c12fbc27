"""A choice to hide a name survives merging, and holds in free text."""

import pytest

from clubs.audit.undo import undo_entry
from clubs.privacy.masking import mask_for
from clubs.services.merging import merge_players
from clubs.services.players import choose_privacy, rename_player


@pytest.fixture
def by(director, club):
    return {"actor": director, "club": club}


@pytest.mark.parametrize(
    ("kept", "dropped", "merged"),
    [("full", "hidden", "hidden"), ("full", "short", "short"), ("hidden", "short", "hidden")],
)
def test_a_merge_keeps_the_stricter_choice_until_it_is_undone(add, by, club, kept, dropped, merged):
    keep, drop = add("Ada Quill", "Ada Quil")
    choose_privacy(**by, player=keep, privacy=kept)
    choose_privacy(**by, player=drop, privacy=dropped)
    entry = merge_players(**by, keep=keep, drop=drop)
    keep.refresh_from_db()
    assert keep.privacy == merged
    undo_entry(actor=by["actor"], entry=club.log.get(pk=entry.pk))
    keep.refresh_from_db()
    assert keep.privacy == kept


def test_a_text_about_a_hidden_player_loses_every_form_of_the_name(add, by, club):
    ada, _other = add("Ada Wren", "Ada Lovelace")
    rename_player(**by, player=ada, name="Ada Quill")
    choose_privacy(**by, player=ada, privacy="hidden")
    text = "ada_quill; Quill, Ada; Ada Wren; Quill; Ada Lovelace"
    assert mask_for(club.pk, [ada.pk])(text) == f"{ada.stand_in}; " * 4 + "Ada Lovelace"


def test_a_shortened_name_stands_in_for_the_full_one(add, by, club):
    [ada] = add("Ada Quill")
    choose_privacy(**by, player=ada, privacy="short")
    assert mask_for(club.pk, [ada.pk])("Ada Quill overdrew") == "Ada Q. overdrew"


def test_a_public_namesake_keeps_their_name(add, by, club):
    hidden, _shown = add("John Smith", "John Smith")
    choose_privacy(**by, player=hidden, privacy="hidden")
    assert mask_for(club.pk)("John Smith to the desk") == "John Smith to the desk"
