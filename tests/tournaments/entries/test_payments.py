"""An entry keeps its price, and its payments add up whatever happens to it."""

from decimal import Decimal

import pytest
from django.urls import reverse

from clubs.audit.undo import undo_entry
from clubs.privacy.services import erase_person, mentions_of
from clubs.services.merging import merge_players
from tests.tournaments.entries.conftest import number_of, route
from tournaments.entries.services.own_entries import withdraw_sign_up
from tournaments.links import sign_up_by_key
from tournaments.setup.services.check_in import check_in
from tournaments.setup.services.entrants import remove_entrant
from tournaments.setup.services.settings import change_settings
from web.refusals import Conflict


@pytest.fixture
def accounts(open_, api_as, director):
    """By name: the fee, and what has been paid."""

    def read():
        rows = api_as(director).get(f"/api/v1/tournaments/{open_.tournament.pk}/accounts/").json()["results"]
        return {row["name"]: (Decimal(row["fee"]), Decimal(row["paid"])) for row in rows}

    return read


@pytest.fixture
def pay(open_):
    return lambda name, paid=True: check_in(actor=open_.director, entrant=open_.entrant(name), paid=paid)


def test_a_new_fee_is_only_for_those_who_enter_after_it(enter, send, visitor, accounts):
    send("sign-ups/answers", paid=[number_of(cleo := enter("Cleo"))])
    send("settings", entry_fee=30)
    enter("Dev")
    assert visitor.get(route(cleo)).json()["fee_due"] == "20.00"
    assert accounts() == {"A": (20, 0), "B": (20, 0), "Cleo": (20, 20), "Dev": (30, 0)}


def test_players_who_were_listed_before_there_was_a_fee_owe_it(event, director):
    free = event(2)
    change_settings(**free.by, entry_fee=12)
    check_in(actor=director, entrant=free.entrant("A"), paid=True)
    assert free.paid_by("A") == 12


def test_a_player_can_be_ticked_off_as_paid_where_there_is_no_fee(event, api_as, director):
    address = f"/api/v1/entrants/{event(2).entrant('A').pk}/check-in/"
    answers = [api_as(director).post(address, {"paid": paid}).json()["fee_paid"] for paid in (True, True, False, True)]
    assert answers == ["0.00", "0.00", None, "0.00"]


def test_payments_and_refunds_are_lines_that_add_up(open_, send, accounts, pay):
    payers = [str(open_.entrant("A").player_id)]
    send("accounts", payers=payers, what="payment", amount="7.50")
    pay("A")
    send("accounts", payers=payers, what="fee", amount="15")
    send("accounts", payers=payers, what="refund")
    assert sorted(line.signed for line in open_.tournament.payments.all()) == [-5, Decimal("7.5"), Decimal("12.5")]
    assert accounts()["A"] == (15, 15)


def test_no_more_is_given_back_than_was_paid(open_, send, pay):
    pay("A")
    refund = {"payers": [str(open_.entrant("A").player_id)], "what": "refund", "amount": "20.01"}
    assert send("accounts", 400, **refund)["code"] == "refund_too_large"


def test_a_payment_survives_a_removal_and_its_undoing(open_, accounts, pay):
    pay("A")
    remove_entrant(actor=open_.director, entrant=open_.entrant("A"))
    assert accounts()["A"] == (0, 20)
    undo_entry(actor=open_.director, entry=open_.club.log.get(action="repair.removed"))
    assert accounts()["A"] == (20, 20)


def test_a_payment_follows_its_entry_when_that_is_accepted(enter, accept, send, member, accounts):
    send("sign-ups/answers", paid=[number_of(entry := enter("Clio Tansy"))])
    accept(entry, member("Cleo Tansy"))
    assert accounts() == {"A": (20, 0), "B": (20, 0), "Cleo Tansy": (20, 20)}


def test_a_merge_adds_two_payments_and_its_undoing_parts_them(open_, accounts, pay):
    pay("A")
    pay("B")
    merge = merge_players(
        actor=open_.director, club=open_.club, keep=open_.entrant("A").player, drop=open_.entrant("B").player
    )
    assert accounts() == {"A": (20, 40)}
    undo_entry(actor=open_.director, entry=merge)
    assert accounts() == {"A": (20, 20), "B": (20, 20)}


def test_a_payment_made_after_a_merge_goes_back_with_its_entry(open_, accounts, pay, member):
    merge = merge_players(actor=open_.director, club=open_.club, keep=member("Cleo"), drop=open_.entrant("A").player)
    pay("Cleo")
    undo_entry(actor=open_.director, entry=merge)
    assert accounts() == {"A": (20, 20), "B": (20, 0)}


def test_an_entry_that_holds_money_is_not_deleted(enter, send):
    send("sign-ups/answers", paid=[cleo := number_of(enter("Cleo"))])
    assert send("sign-ups/answers", 409, clear=[cleo])["code"] == "has_paid"
    assert send("sign-ups/answers", unpaid=[cleo], clear=[cleo])["cleared"] == 1


def test_erasing_an_entry_leaves_its_money_in_the_accounts_without_the_name(open_, enter, send, member, accounts):
    who = {"actor": open_.director, "club": open_.club, "player": member("Cleo Tansy")}
    send("sign-ups/answers", paid=[number_of(enter("Cleo Tansy"))])
    erase_person(**who, ticked=[mention.key for mention in mentions_of(**who)])
    assert accounts() == {"A": (20, 0), "B": (20, 0), "Entries that were deleted": (0, 20)}


def test_check_in_counts_the_money_of_someone_who_has_left(open_, pay, browse_as):
    pay("A")
    remove_entrant(actor=open_.director, entrant=open_.entrant("A"))
    assert browse_as(open_.director).get(reverse("admin:check-in", args=[open_.tournament.pk])).context["fees"] == 20


def test_a_stale_page_of_fees_takes_nothing_twice(open_, pay, browse_as):
    pay("A")
    sent = {"do": "payment", "ticked": [open_.entrant(name).player_id for name in "AB"]}
    browse_as(open_.director).post(reverse("admin:fees", args=[open_.tournament.pk]), sent)
    assert [open_.paid_by(name) for name in "AB"] == [20, 20]


def test_taking_back_a_tick_leaves_the_earlier_part_payments(open_, send, pay):
    send("accounts", payers=[str(open_.entrant("A").player_id)], what="payment", amount="12")
    for paid in (True, False, False):
        pay("A", paid)
    assert open_.paid_by("A") == 12


def test_a_stale_page_notes_no_typed_amount_twice(open_, browse_as):
    key = open_.entrant("A").player_id
    for _twice in range(2):
        sent = {"do": "payment", "amount": "5", "ticked": key, f"lines-{key}": 0}
        browse_as(open_.director).post(reverse("admin:fees", args=[open_.tournament.pk]), sent)
    assert open_.paid_by("A") == 5


def test_one_tap_takes_back_nothing_from_someone_who_has_paid_twice(open_, send):
    for _twice in range(2):
        send("accounts", payers=[str(open_.entrant("A").player_id)], what="payment", amount="20")
    with pytest.raises(Conflict, match="more than the fee"):
        check_in(actor=open_.director, entrant=open_.entrant("A"), paid=False)
    assert open_.paid_by("A") == 40


def test_someone_who_enters_again_is_told_that_their_fee_is_paid(open_, enter, accept, send, visitor, letters):
    accept(first := enter("Cleo"))
    cleo = open_.entrant("Cleo").player
    send("sign-ups/answers", paid=[number_of(first)])
    withdraw_sign_up(sign_up=sign_up_by_key(first["key"]))
    accept(enter("Cleo"), cleo)
    assert sum("The fee of 20 is paid" in letter for letter in letters("cleo@example.org")) == 1
