"""The tests load an earlier backup over the same tables, in place of a whole restore."""

import pytest

from clubs.models import Player
from clubs.privacy.services import erase_person
from clubs.services.players import add_players, choose_privacy
from tests.year.backups import go_back_to, take_backup
from tilehall.backups.later import later_backups
from tilehall.backups.names_since import keep_names_hidden
from tilehall.backups.writing import back_up_to


@pytest.mark.once
def test_going_back_publishes_no_name_that_was_hidden_or_erased_since(director, club, tmp_path):
    by = {"actor": director, "club": club}
    ada, ben, _cleo = add_players(**by, names=["Ada Quill", "Ben Marrow", "Cleo Tansy"])
    earlier = take_backup()
    choose_privacy(**by, player=ada, privacy="short")
    erase_person(**by, player=ben)
    back_up_to(tmp_path / "later.zip")
    go_back_to(earlier)
    [later] = later_backups([tmp_path / "later.zip"], made_at="2020-01-01T00:00:00+00:00")
    assert keep_names_hidden(later) == ["Ben Marrow"]
    assert {player.name for player in Player.objects.all()} == {"Ada Q.", ben.stand_in, "Cleo Tansy"}
