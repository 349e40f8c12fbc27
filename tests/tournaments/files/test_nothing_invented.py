"""An import stores the winners and the days of joining that its file gives, and makes up none."""

from datetime import date

import pytest

from clubs.models import Player
from clubs.services.members import change_membership
from clubs.services.merging import merge_players
from clubs.services.players import add_players
from games.models import Result, Seat
from ratings.models import Rating
from tests.tournaments.files.test_importing import stored, undo
from tests.tournaments.formats.samples import CSV
from tournaments.setup.services.pasting import entries_from_paste


@pytest.mark.parametrize("ending", ["time", "resigned"])
@pytest.mark.parametrize("starter", ["Ada", "Ben"])
def test_a_win_with_the_lower_score_is_stored(importer, ending, starter):
    text = f"Player 1,Score 1,Player 2,Score 2,Winner,Went first\nAda,412,Ben,377,Ben,{starter}"
    tournament = importer.event({"r.csv": text}, {"winner:2": ending})
    assert set(Seat.objects.values_list("player__name", "score", "place")) == {("Ben", 377, 1), ("Ada", 412, 2)}
    assert Result.objects.get().ending == ending
    assert stored(tournament) == [[("Ben", 1, -35), ("Ada", 0, 35)]]
    assert Rating.objects.latest("rating").player.name == "Ben"


def test_a_files_players_have_no_day_of_joining(importer, club):
    importer.event({"results.csv": CSV})
    assert set(club.memberships.values_list("joined_on", flat=True)) == {None}


def test_a_pasted_list_gives_its_own_days_of_joining(director, club, event):
    entries_from_paste(
        actor=director, tournament=event(0).tournament, text="Name,Joined\nAda Quill,2019-04-03\nBen Marrow,"
    )
    assert list(club.memberships.order_by("pk").values_list("joined_on", flat=True)) == [date(2019, 4, 3), None]


def test_a_member_with_no_day_of_joining_can_leave(importer, director, club):
    importer.confirm(importer.read({"m.csv": "Name\nAda Quill"}))
    change_membership(actor=director, club=club, player=Player.objects.get(), left_on=date(2020, 1, 14))
    assert club.memberships.values_list("joined_on", "left_on").get() == (None, date(2020, 1, 14))


def test_a_merge_fills_in_the_day_of_joining(importer, director, club):
    importer.confirm(importer.read({"m.csv": "Name,Joined\nAda Quill,\nRia Holt,2019-04-03"}))
    keep, drop = Player.objects.order_by("name")
    merge_players(actor=director, club=club, keep=keep, drop=drop)
    assert club.memberships.get().joined_on == date(2019, 4, 3)


def test_leaving_before_the_clubs_day_of_joining_clears_that_day_until_an_undo(importer, director, club):
    add_players(actor=director, club=club, names=["Ada Quill"])
    batch = importer.read({"m.csv": "Name,Left on\nAda Quill,2020-01-14"})
    assert {change["field"]: change["after"] for change in batch.preview["changes"]} == {
        "left_on": "2020-01-14",
        "joined_on": "",
    }
    undo(importer, importer.confirm(batch))
    assert club.memberships.values_list("joined_on", "left_on").get() == (club.today(), None)
