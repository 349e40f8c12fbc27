from importlib import import_module

import pytest
from django.apps import apps

from clubs.models import Player
from clubs.search import find_players
from clubs.services.players import add_players


@pytest.mark.parametrize(("stored", "right"), [("Ada\u202e Qu\u00adill", "Ada Quill"), ("\u200f\u202e", "?")])
def test_a_name_that_was_stored_with_direction_marks_loses_them(director, club, public, stored, right):
    [player] = add_players(actor=director, club=club, names=["Someone"])
    Player.objects.update(name=stored, full_name=stored)
    import_module("clubs.migrations.0007_names_without_marks").drop_marks(apps, None)
    assert Player.objects.values_list("name", "full_name").get() == (right, right)
    assert list(find_players(public, "quill", 5)) == [player.pk] * (right != "?")
