"""Who gets a place that has come free."""

import pytest

from clubs.audit.undo import undo_entry
from clubs.privacy.services import erase_person
from tournaments.entries.services.answering import remove_sign_ups
from tournaments.entries.services.entering import sign_up
from tournaments.places import places_on_offer
from tournaments.setup.services.check_in import check_in, leave_out_absent
from web.refusals import Conflict


@pytest.fixture
def full(event):
    """A, B, C and Milo hold the four places. Nora waits."""
    open_ = event(3, takes_sign_ups=True, places=4, entry_fee=10)
    for name in ("Milo", "Nora"):
        sign_up(tournament=open_.tournament, name=name)
    return open_


def states(open_):
    return dict(open_.tournament.sign_ups.values_list("name", "state"))


def remove_milo(open_):
    remove_sign_ups(**open_.by, sign_ups=[open_.tournament.sign_ups.get(name="Milo").pk])
    return open_.club.log.get(action="sign_ups.removed")


def test_a_strangers_entry_gives_away_no_place_that_check_in_holds(full):
    for name in "AB":
        check_in(actor=full.director, entrant=full.entrant(name), here=True)
    leave_out_absent(**full.by)
    assert places_on_offer(full.tournament) == 0
    sign_up(tournament=full.tournament, name="Otto")
    assert states(full) == {"Milo": "placed", "Nora": "waiting", "Otto": "waiting"}


@pytest.mark.parametrize("has_paid", [False, True])
def test_an_erased_members_place_goes_to_whoever_waits(full, has_paid):
    check_in(actor=full.director, entrant=(leaver := full.entrant("A")), paid=has_paid)
    erase_person(actor=full.director, club=full.club, player=leaver.player)
    assert states(full)["Nora"] == "placed"
    assert not leaver.player.entries.exists()
    assert [line.amount for line in full.tournament.payments.all()] == ([10] if has_paid else [])


def test_an_entry_that_was_removed_by_mistake_has_its_turn_again(full):
    sign_up(tournament=full.tournament, name="Otto")
    undo_entry(actor=full.director, entry=remove_milo(full))
    assert states(full) == {"Milo": "waiting", "Nora": "placed", "Otto": "waiting"}
    remove_sign_ups(**full.by, sign_ups=[full.tournament.sign_ups.get(name="Nora").pk])
    assert states(full)["Milo"] == "placed"


def test_a_removed_entry_does_not_come_back_beside_a_new_one(full):
    removal = remove_milo(full)
    sign_up(tournament=full.tournament, name="milo")
    with pytest.raises(Conflict, match="made again"):
        undo_entry(actor=full.director, entry=removal)
