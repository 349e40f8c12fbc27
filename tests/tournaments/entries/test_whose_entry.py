"""An entry's details are its sender's, whichever member it is taken for."""

import pytest
from django.test import Client

from clubs.audit.undo import undo_entry
from clubs.invariants import all_breaches
from clubs.privacy.services import export_person
from clubs.services.member_links import member_path
from clubs.services.merging import merge_players
from jobs.models import Job
from jobs.polling import run_queued
from ratings.queries.current import current_ratings
from ratings.services.seeds import add_seeded_player
from tests.tournaments.entries.conftest import number_of, route
from tournaments.entries.queries.recipients import Readers
from tournaments.entries.queries.review import reviews_of
from tournaments.entries.queries.statuses import statuses_of
from tournaments.entries.services.accepting import Acceptance, accept_sign_ups
from tournaments.entries.services.entering import sign_up_member
from tournaments.repairs.identity import reassign_entrant
from tournaments.setup.services.entrants import Entry, enter_players, remove_entrant
from web.refusals import BadInput, Conflict


def run_jobs_that_wait_for_others():
    run_queued()
    Job.objects.filter(state="queued").update(due_at=None)
    run_queued()


@pytest.fixture
def all_seen_by(open_, client):
    def own_page_and_file(player):
        data = export_person(actor=open_.director, club=open_.club, player=player)
        return client.get(member_path(player.memberships.get())).text + str(data)

    return own_page_and_file


@pytest.mark.parametrize(("address", "is_seen"), [("cleo@example.org", True), ("stranger@example.org", False)])
def test_a_member_sees_an_entry_only_if_it_gave_their_address(enter, accept, member, all_seen_by, address, is_seen):
    cleo = member("Cleo Tansy", email="cleo@example.org")
    accept(entry := enter("Cleo Tansy", email=address, phone="0123 456"), cleo)
    assert [part in all_seen_by(cleo) for part in (entry["key"], "0123 456")] == [is_seen] * 2


def test_a_members_own_entry_and_money_stay_hers_when_another_played(
    open_, enter, accept, member, send, visitor, all_seen_by
):
    hester, dana = member("Hester Vane", email="hester@example.org"), member("Dana Frost")
    accept(entry := enter("Hester Vane"), hester)
    send("sign-ups/answers", paid=[number_of(entry)])
    logged = send("not-this-person", entrant=open_.entrant("Hester Vane").pk, member=dana.pk)["entry"]
    assert (visitor.get(route(entry)).json()["state"], open_.paid_by("Hester Vane")) == ("withdrawn", 20)
    assert "hester" not in all_seen_by(dana).lower()
    undo_entry(actor=open_.director, entry=open_.club.log.get(pk=logged))
    assert visitor.get(route(entry)).json()["state"] == "placed"


def test_two_who_change_places_keep_their_own_entries_and_payments(open_, enter, accept, send, visitor):
    entries = [enter(name) for name in ("Cleo", "Dev")]
    for entry in entries:
        accept(entry)
    send("sign-ups/answers", paid=[number_of(entries[0])])
    reassign_entrant(**open_.by, entrant=open_.entrant("Cleo"), member=open_.entrant("Dev").player, with_entry=False)
    assert [visitor.get(route(entry)).json()["has_paid"] for entry in entries] == [True, False]
    assert [open_.entrant(name).sign_ups.get().name for name in ("Cleo", "Dev")] == ["Cleo", "Dev"]


def test_two_namesakes_whose_entries_were_mixed_up_take_their_own_payments(open_, enter, accept, member, send):
    john = member("John Smith", email="john@example.org")
    accept(strangers := enter("John Smith", email="other@example.org", rating=900), john)
    accept(enter("John Smith", email="john@example.org", rating=1650))
    send("sign-ups/answers", paid=[number_of(strangers)])
    wrong = open_.division.entrants.get(sign_ups__email="john@example.org")
    link = member_path(wrong.player.memberships.get())
    with pytest.raises(BadInput, match="Say who sent"):
        reassign_entrant(**open_.by, entrant=wrong, member=john)
    send("not-this-person", entrant=wrong.pk, member=str(john.pk), with_entry=True)
    payers = open_.tournament.payments.values_list("player", "player__memberships__email")
    assert list(payers) == [(wrong.player_id, "other@example.org")]
    assert (john.sign_ups.get().email, all_breaches()) == ("john@example.org", [])
    assert (Client().get(link).status_code, wrong.player.entries.get().seed_rating) == (404, 900)
    assert wrong.player.seeds.get().rating == 900


def test_a_namesake_who_becomes_a_new_member_keeps_what_he_typed(open_, enter, accept, member, send):
    accept(
        enter("John Smith", email="other@example.org", rating=900),
        john := member("John Smith", email="john@example.org"),
    )
    send("not-this-person", entrant=open_.entrant("John Smith").pk, name="John Smith")
    entrant = open_.entrant("John Smith")
    assert (entrant.player != john, entrant.player.memberships.get().email, entrant.seed_rating) == (
        True,
        "other@example.org",
        900,
    )


def test_an_entrant_who_is_merged_into_a_rated_member_takes_that_rating(open_, enter, accept):
    by = {"actor": open_.director, "club": open_.club}
    benjamin = add_seeded_player(**by, name="Benjamin Marrow", rating=1540)
    accept(enter("Ben Marrow"))
    merge = merge_players(**by, keep=benjamin, drop=open_.entrant("Ben Marrow").player)
    run_jobs_that_wait_for_others()
    assert open_.entrant("Benjamin Marrow").seed_rating == 1540
    undo_entry(actor=open_.director, entry=merge)
    run_jobs_that_wait_for_others()
    assert open_.entrant("Ben Marrow").seed_rating is None


def test_accepting_a_namesake_as_someone_who_is_playing_ends_no_entry(open_, enter, accept, member, visitor):
    john = member("John Smith", email="john@example.org")
    stranger, real = enter("John Smith", email="other@example.org"), enter("John Smith", email="john@example.org")
    accept(stranger, john)
    with pytest.raises(Conflict, match="playing already"):
        accept_sign_ups(**open_.by, acceptances=[Acceptance(number_of(real), john)])
    assert visitor.get(route(real)).json()["state"] == "placed"


@pytest.mark.parametrize("typed", ["Liz Stone", "E. Stone"])
def test_another_form_of_a_name_from_that_members_address_is_left_to_the_director(open_, enter, member, typed):
    member("Elizabeth Stone", email="liz@example.org")
    enter(typed, email="liz@example.org")
    assert [review.proposed for review in reviews_of(open_.tournament, statuses_of(open_.tournament))] == [""]


def test_an_entry_that_gave_the_right_persons_address_goes_with_them(open_, enter, accept, member, send):
    elizabeth = member("Elizabeth Stone", email="liz@example.org")
    accept(entry := enter("Liz Stone", email="liz@example.org"))
    send("sign-ups/answers", paid=[number_of(entry)])
    reassign_entrant(**open_.by, entrant=open_.entrant("Liz Stone"), member=elizabeth)
    assert open_.paid_by("Elizabeth Stone") == 20


@pytest.mark.parametrize("by_own_link", [True, False])
@pytest.mark.parametrize("withdrew", [True, False])
def test_a_gone_strangers_payment_is_not_the_members(
    open_, enter, accept, member, send, visitor, by_own_link, withdrew
):
    cleo = member("Cleo Tansy", email="cleo@example.org")
    accept(strangers := enter("C. Tansy", email="carl@example.org"), cleo)
    send("sign-ups/answers", paid=[number_of(strangers)])
    if withdrew:
        visitor.delete(route(strangers))
    else:
        remove_entrant(actor=open_.director, entrant=open_.entrant("Cleo Tansy"))
    if by_own_link:
        sign_up_member(tournament=open_.tournament, member=cleo.memberships.get())
    else:
        accept(enter("Cleo Tansy"), cleo)
    assert (cleo.payments.count(), visitor.get(route(strangers)).json()["paid"], all_breaches()) == (0, "20.00", [])


def test_a_member_with_no_rating_starts_from_the_one_that_they_typed_until_it_proves_anothers(
    open_, enter, accept, member, send
):
    def ratings():
        run_queued()
        return current_ratings(open_.club, [john.pk, dana.pk])

    john, dana = member("John Marsh"), member("Dana Frost")
    accept(enter("John Marsh", rating=1500), john)
    assert (open_.entrant("John Marsh").seed_rating, ratings()) == (1500, {john.pk: 1500})
    logged = send("not-this-person", entrant=open_.entrant("John Marsh").pk, member=dana.pk)["entry"]
    assert (open_.entrant("Dana Frost").seed_rating, ratings()) == (1500, {dana.pk: 1500})
    undo_entry(actor=open_.director, entry=open_.club.log.get(pk=logged))
    assert (open_.entrant("John Marsh").seed_rating, ratings()) == (1500, {john.pk: 1500})


@pytest.mark.parametrize(("answer", "paid"), [("same", 20), ("another", 0)])
def test_a_director_is_asked_whose_a_payment_from_another_address_is(
    open_, enter, accept, member, send, visitor, desk, browse_as, answer, paid
):
    cleo = member("Cleo Tansy", email="cleo@example.org")
    accept(first := enter("C. Tansy", email="work@example.org"), cleo)
    send("sign-ups/answers", paid=[number_of(first)])
    visitor.delete(route(first))
    second, browser = number_of(enter("Cleo Tansy")), browse_as(open_.director)
    sent = {"do": "accept", "ticked": second, f"member{second}": cleo.pk, f"division{second}": "rating"}
    assert "Was that the same person?" in browser.post(desk, sent).text
    browser.post(desk, sent | {"answer": answer})
    assert (open_.paid_by("Cleo Tansy") or 0, all_breaches()) == (paid, [])


def test_an_entry_that_was_withdrawn_stands_again_when_a_director_puts_its_player_back(open_, enter, accept, visitor):
    accept(entry := enter("Cleo Tansy"))
    cleo = open_.entrant("Cleo Tansy").player
    visitor.delete(route(entry))
    enter_players(actor=open_.director, division=open_.division, entries=[Entry(cleo)])
    assert visitor.get(route(entry)).json()["state"] == "placed"


def test_an_entrys_letters_stay_at_its_address_when_its_player_is_merged(open_, enter, accept, member):
    margaret = member("Margaret Holt", email="margaret@example.org")
    accept(enter("Peggy Holt"))
    merge_players(actor=open_.director, club=open_.club, keep=margaret, drop=open_.entrant("Peggy Holt").player)
    assert Readers(open_.tournament).of(open_.tournament.sign_ups.get()).address == "peggy@example.org"


def test_a_newcomer_who_changes_places_with_a_namesake_starts_from_the_rating_on_his_own_form(
    open_, enter, accept, send
):
    member = add_seeded_player(actor=open_.director, club=open_.club, name="John Smith", rating=1300)
    accept(enter("John Smith", email="stranger@example.org", rating=1600), member)
    accept(enter("John Smith"))
    place = open_.division.entrants.get(player=member)
    newcomer = open_.division.entrants.exclude(pk=place.pk).get(player__name="John Smith").player
    send("not-this-person", entrant=place.pk, member=newcomer.pk, with_entry=True)
    run_queued()
    assert current_ratings(open_.club, [member.pk, newcomer.pk]) == {member.pk: 1300, newcomer.pk: 1600}


@pytest.mark.parametrize("address", ["first", "later"])
@pytest.mark.parametrize("is_accepted", [False, True])
def test_undo_parts_two_people_whose_entries_were_made_one(open_, enter, accept, send, visitor, address, is_accepted):
    def rows():
        run_queued()
        entries = open_.tournament.sign_ups.values_list("state", "email", "phone", "rating", "entrant__seed_rating")
        members = open_.club.memberships.order_by("pk").values_list("email", "phone", "player__seeds__rating")
        return list(entries), list(members), list(open_.tournament.payments.values_list("sign_up", "player"))

    first = enter("Mia Holt", email="one@example.org", phone="0111")
    second = enter("Mia Holt", email="two@example.org", phone="0222", rating=1200)
    if is_accepted:
        accept(first)
    send("sign-ups/answers", paid=[number_of(second)])
    before = rows()
    send("sign-ups/answers", fold=[{"later": number_of(second), "first": number_of(first), "address": address}])
    undo_entry(actor=open_.director, entry=open_.club.log.get(action="sign_up.made_one"))
    assert (rows(), visitor.get(route(second)).json()["phone"], all_breaches()) == (before, "0222", [])
