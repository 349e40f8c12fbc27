"""A release's leagues, entries and loans, after the upgrade. mid_season.py tells what they were."""

import json
import shutil
from pathlib import Path

import pytest

from clubs.audit.undo import undo_entry
from clubs.invariants import all_breaches
from clubs.models import AuditEntry, User
from tests.compatibility.test_stored_data import as_it_was
from tests.harness.site import Site
from tests.harness.two_sites import Laptop
from tests.venue.conftest import laptop, network, new_laptop  # noqa: F401
from tournaments.entries.queries.ledger import ledger_of
from tournaments.models import Pairing, SignUp, Tournament, Unplayed
from tournaments.rounds.services.finishing import reopen_tournament
from tournaments.setup.services.settings import change_settings
from venue.copies.envelope import unseal
from venue.services.borrowing import borrow_from_file
from venue.services.receiving import receive_file
from venue.services.returning import hand_back

pytestmark = pytest.mark.once
RELEASES = sorted(kept.parent for kept in Path(__file__).parent.glob("*/mid-season.json"))


class Upgraded:
    def __init__(self, release, folder):
        self.release, self.folder = release, folder
        self.then = json.loads((release / "mid-season.json").read_text())
        for name in ("home", "laptop"):
            shutil.unpack_archive(release / f"mid-season-{name}.zip", folder / name / "data")
            Site(folder / name).run("migrate").check_returncode()

    def message(self, name):
        with (self.release / f"{name}.tilehall").open("rb") as file:
            return unseal(file)


@pytest.fixture(scope="module", params=RELEASES, ids=lambda release: release.name)
def upgraded(request, tmp_path_factory):
    return Upgraded(request.param, tmp_path_factory.mktemp("upgraded"))


@pytest.fixture
def opened(upgraded, network, tmp_path):  # noqa: F811
    sites = {
        name: Laptop(shutil.copy(upgraded.folder / name / "data/tilehall.sqlite3", tmp_path / f"{name}.sqlite3"))
        for name in ("home", "laptop")
    }
    network.home = sites["home"].database
    yield sites
    for site in sites.values():
        with site:
            assert all_breaches() == []
        site.database.close()


def as_director(event):
    return {"actor": User.objects.get(username="director"), "tournament": Tournament.objects.get(pk=event["id"])}


def scores_in(event):
    games = Pairing.objects.filter(round__division=event["division"])
    return [[seat.score for seat in pairing.game.seats.all()] for pairing in games]


def test_leagues_keep_their_tables_and_get_their_true_outcomes(upgraded, opened, client):
    kinds = {"drawn": {"drawn"}, "void": {"void"}, "both_lose": {"forfeit_win", "forfeit_loss"}}
    with opened["home"]:
        for rule, league in upgraded.then["leagues"].items():
            now = client.get(f"/api/v1/divisions/{league['division']}/standings/").json()
            assert as_it_was(now, league["standings"]) == league["standings"]
            assert {outcome.kind for outcome in Unplayed.objects.filter(round__division=league["division"])} == kinds[
                rule
            ]


@pytest.mark.parametrize("rule", ["drawn", "void"])
def test_closing_a_season_can_still_be_undone(upgraded, opened, rule):
    league = upgraded.then["leagues"][rule]
    with opened["home"]:
        by = as_director(league)
        reopen_tournament(**by, reason="Too soon")
        undo_entry(
            actor=by["actor"], entry=AuditEntry.objects.get(subject=by["tournament"].subject, action="league.unplayed")
        )
        assert Pairing.objects.open().filter(round__division=league["division"]).count() == 5


def test_entries_keep_their_links_places_and_payments(upgraded, opened, client):
    with opened["home"]:
        for key, then in upgraded.then["entries"].items():
            assert as_it_was(client.get(f"/api/v1/sign-ups/{key}/").json(), then) == then
        assert [entry.state for entry in SignUp.objects.all()] == ["accepted", "removed", "placed", "waiting"]


def test_what_was_paid_becomes_lines_which_an_undo_finds(opened):
    with opened["home"]:
        event = Tournament.objects.get(name="Entries Open")
        assert [(row.state, row.account.paid) for row in ledger_of(event) if row.account.lines] == [
            ("placed", 10),
            ("withdrawn", 10),
        ]
        director = User.objects.get(username="director")
        change_settings(actor=director, tournament=event, places=None)
        undo_entry(actor=director, entry=event.club.log.get(action="repair.removed"))
        assert [row.state for row in ledger_of(event) if row.account.has_paid] == ["placed", "placed"]


def test_a_payment_in_a_file_of_the_release_becomes_a_line(upgraded, laptop):  # noqa: F811
    file = upgraded.message("to-the-venue")
    file["copy"]["rows"]["tournaments.entrant"][0]["fee_paid"] = "7.50"
    with laptop:
        event = borrow_from_file(actor=laptop.owner, message=file)
        assert [(row.account.fee, row.account.paid) for row in ledger_of(event) if row.account.has_paid] == [(7.5, 7.5)]


def test_an_event_on_loan_goes_on_and_comes_home(upgraded, opened):
    lent = upgraded.then["lent"]
    with opened["laptop"]:
        hand_back(**as_director(lent))
    opened["laptop"].exchange()
    with opened["home"]:
        assert (scores_in(lent), as_director(lent)["tournament"].whereabouts) == ([[412, 388]] * 2, "")


def test_a_copy_that_the_release_saved_is_taken_by_its_home(upgraded, opened):
    lent = upgraded.then["lent"]
    with opened["home"]:
        assert scores_in(lent) == [[412, 388], [None, None]]
        assert receive_file(**as_director(lent), message=upgraded.message("from-the-venue")) == "stored"
        assert scores_in(lent) == [[412, 388]] * 2


def test_a_file_that_the_release_sent_out_opens_on_a_laptop(upgraded, laptop):  # noqa: F811
    with laptop:
        event = borrow_from_file(actor=laptop.owner, message=upgraded.message("to-the-venue"))
        assert (event.name, event.divisions.get().entrants.count(), all_breaches()) == ("Stick Open", 4, [])
