"""The tests load an earlier backup over the same tables, in place of a whole restore."""

import pytest

from clubs.models import Player
from clubs.privacy.services import erase_person
from clubs.services.players import add_players, choose_privacy
from tests.year.backups import go_back_to, read_as_later, take_backup
from tilehall.backups.names_since import keep_names_hidden

pytestmark = pytest.mark.once
HOME = "/admin/clubs/lantern/"


@pytest.fixture
def go_back(director, club):
    """To before Ada's name was shortened and Ben was erased. It returns those whom the restore names."""
    by = {"actor": director, "club": club}
    ada, ben, _cleo = add_players(**by, names=["Ada Quill", "Ben Marrow", "Cleo Tansy"])
    earlier = take_backup()
    choose_privacy(**by, player=ada, privacy="short")
    erase_person(**by, player=ben)

    def restore():
        later = read_as_later()
        go_back_to(earlier)
        return keep_names_hidden(later)

    return restore


def ben():
    return Player.objects.get(full_name="Ben Marrow")


def test_going_back_publishes_no_name_that_was_hidden_or_erased_since(go_back):
    go_back()
    assert {player.name for player in Player.objects.all()} == {"Ada Q.", ben().stand_in, "Cleo Tansy"}


def test_each_restore_names_whoever_is_still_to_be_erased_again(go_back):
    assert [go_back(), go_back()] == [["Ben Marrow"], ["Ben Marrow"]]


@pytest.mark.parametrize("choice", ["erase", "keep"])
def test_the_home_page_reminds_the_director_until_they_decide(go_back, browse_as, director, choice):
    go_back()
    browser = browse_as(director)
    assert "Erase these people again" in browser.get(HOME).text
    browser.post(f"{HOME}players/{ben().pk}/{choice}/")
    assert "Erase these people again" not in browser.get(HOME).text
