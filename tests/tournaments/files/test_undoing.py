"""Undoing an import takes back the import, and nothing that was done since."""

from datetime import date

import pytest

from clubs.models import Player
from clubs.services.members import change_membership
from clubs.services.merging import merge_players
from clubs.services.players import add_players
from games.models import Game
from games.services.games import freeze_rules
from games.services.results import Outcome, record_result
from ratings.models import NationalList
from ratings.services.seeds import add_seeded_player
from tests.tournaments.files.test_importing import undo
from tests.tournaments.formats.samples import CSV, WESPA
from tournaments.files.services.importing import discard_import
from tournaments.models import Tournament
from tournaments.setup.services.entrants import Entry, enter_players
from web.refusals import Conflict


@pytest.fixture
def batch(importer):
    return importer.event({"results.csv": CSV}).source.batch


def test_a_member_whose_details_were_typed_in_since_stays(importer, batch, director, club):
    change_membership(actor=director, club=club, player=Player.objects.get(name="Ada Quill"), access_needs="A ramp")
    undo(importer, batch)
    assert list(club.memberships.values_list("player__name", "access_needs")) == [("Ada Quill", "A ramp")]


def test_an_import_can_be_undone_after_one_of_its_players_is_merged(importer, batch, director, club):
    [keep] = add_players(actor=director, club=club, names=["Adelaide Quill"])
    merge_players(actor=director, club=club, keep=keep, drop=Player.objects.get(name="Ada Quill"))
    undo(importer, batch)
    assert (Tournament.objects.count(), list(Player.objects.all())) == (0, [keep])


def test_an_import_with_a_corrected_result_is_not_undone(importer, batch, director):
    outcome = Outcome.by_score([300, 500])
    record_result(actor=director, game=Game.objects.first(), outcome=outcome, seen_revision=1, reason="Swapped")
    with pytest.raises(Conflict, match="changed since"):
        undo(importer, batch)


def test_undo_first_says_what_will_go(batch, director, browse_as):
    for path in (f"/admin/clubs/lantern/import/{batch.pk}/", "/admin/clubs/lantern/log/"):
        assert "To be deleted: tournaments, 1; new members, 3." in browse_as(director).get(path).text


def test_undo_does_not_count_the_members_who_will_stay(importer, batch, director, club, browse_as):
    change_membership(actor=director, club=club, player=Player.objects.get(name="Ada Quill"), access_needs="A ramp")
    importer.event({"later.csv": "Date,Player 1,Score 1,Player 2,Score 2\n2026-04-20,Ben Marrow,400,Ria Holt,300"})
    assert "new members, 1." in browse_as(director).get(f"/admin/clubs/lantern/import/{batch.pk}/").text
    undo(importer, batch)
    assert {player.name for player in Player.objects.all()} == {"Ada Quill", "Ben Marrow", "Ria Holt"}


def test_undo_counts_a_member_whose_only_dues_are_the_imports(importer, director, browse_as):
    roster = importer.confirm(importer.read({"m.csv": "Name,Paid until\nRia Holt,2026-06-30\nSam Ince,"}))
    assert "new members, 2." in browse_as(director).get(f"/admin/clubs/lantern/import/{roster.pk}/").text


def test_an_undone_import_is_listed_as_undone_and_a_discarded_one_is_gone(importer, batch, director, browse_as):
    undo(importer, batch)
    discard_import(actor=director, batch=importer.read({"mistake.csv": CSV}))
    page = browse_as(director).get("/admin/clubs/lantern/import/").text
    assert "results.csv" in page
    assert ">undone<" in page
    assert "not imported" not in page
    assert "mistake.csv" not in page


def test_a_new_member_who_stays_keeps_their_details_and_dues(importer, club):
    rows = "".join(f"{name},0123,2019-04-03,2026-06-30\n" for name in ("Ada Quill", "Ria Holt"))
    roster = importer.confirm(importer.read({"m.csv": f"Name,Phone,Joined,Paid until\n{rows}"}))
    importer.event({"results.csv": CSV})
    undo(importer, roster)
    listed = club.memberships.filter(player__name__in=("Ada Quill", "Ria Holt"))
    assert list(listed.values_list("player__name", "phone", "joined_on")) == [("Ada Quill", "0123", date(2019, 4, 3))]
    assert list(club.dues.values_list("player__name", "until")) == [("Ada Quill", date(2026, 6, 30))]


def entered(director, club, players, typed=None, **settings):
    event = Tournament.objects.create(
        club=club, name="Next", starts_on=club.today(), seed=1, rules=freeze_rules("classic"), **settings
    )
    division = event.divisions.create(name="A", position=0)
    entries = [Entry(player, (typed or {}).get(player.name)) for player in players]
    enter_players(actor=director, division=division, entries=entries)
    return lambda: dict(division.entrants.values_list("player__name", "seed_rating"))


def test_an_entry_loses_the_rating_that_the_imports_games_gave(importer, director, club):
    players = [
        add_seeded_player(actor=director, club=club, name=name, rating=1500) for name in ("Ada Quill", "Ben Marrow")
    ]
    batch = importer.event({"results.csv": CSV}).source.batch
    seeds = entered(director, club, players, {"Ben Marrow": 999})
    assert seeds()["Ada Quill"] != 1500
    undo(importer, batch)
    assert seeds() == {"Ada Quill": 1500, "Ben Marrow": 999}


def test_an_entry_loses_the_rating_that_the_imports_national_list_gave(importer, director, club):
    ada = add_seeded_player(actor=director, club=club, name="Ada Quill", rating=1500)
    batch = importer.confirm(importer.read({"list.dat": WESPA}), label="WESPA")
    seeds = entered(director, club, [ada], seed_list=NationalList.objects.get())
    assert seeds() == {"Ada Quill": 1712}
    undo(importer, batch)
    assert seeds() == {"Ada Quill": 1500}
