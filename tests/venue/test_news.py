"""What the home tells the desk: who a walk-in is, and who has entered or withdrawn."""

from contextlib import nullcontext

import pytest
from django.test import Client
from django.urls import reverse

from clubs.invariants import all_breaches
from clubs.models import Player
from clubs.services.merging import merge_players
from clubs.services.players import add_players, choose_privacy, rename_player
from nights.services.nights import start_night
from nights.services.people import arrive
from ratings.queries.current import current_ratings
from ratings.services.seeds import add_seeded_player
from tests.venue.steps import (
    called_cleo,
    carried,
    everything_on,
    file_of,
    give_back,
    news,
    open_file,
    ratings_of,
    tansys,
    venue_page,
    walk_in,
)
from tournaments.entries.queries.ledger import ledger_of
from tournaments.entries.services.entering import sign_up
from tournaments.entries.services.own_entries import withdraw_sign_up
from tournaments.entries.services.payments import mark_paid
from tournaments.fees import account_of
from tournaments.links import sign_up_path
from tournaments.places import holders
from tournaments.setup.services.check_in import check_in
from tournaments.setup.services.entrants import Entry, enter_players
from venue.models import Loan
from venue.services.desk_news import add_late_entry, match_late_entry, name_walk_in, news_on
from venue.services.naming import say_who, walk_ins_of
from venue.services.receiving import receive_file
from venue.services.returning import copy_as_file, hand_back
from web.refusals import Conflict


def test_a_member_who_walks_in_gets_their_rating_at_the_next_call(home, laptop):
    away = laptop.borrow(home)
    with laptop:
        walk_in(away, "cleo tansy")
    assert ratings_of("Cleo Tansy", home, laptop, away) == (1820, 1820)


def test_a_member_who_walks_in_with_no_network_has_their_rating_once_the_event_is_home(home, laptop, network):
    network.is_up = False
    open_file(laptop, file_of(home))
    away = laptop.view_of(home)
    with laptop:
        walk_in(away, "Cleo Tansy")
        hand_back(**away.by)
        last = carried(copy_as_file(**away.by))
    receive_file(**home.by, message=last)
    assert home.entrant("Cleo Tansy").seed_rating == 1820


def test_the_desk_is_asked_about_a_near_name_and_its_answer_moves_the_games(home, cleo, laptop, club):
    away = laptop.borrow(home)
    with laptop:
        walk_in(away, "C. Tansy")
        walk_in(away, "Zoe Late")
        away.play(1)
    [question] = news(laptop).questions
    assert [(member["name"], member["rating"]) for member in question["offered"]] == [("Cleo Tansy", 1820)]
    with laptop:
        name_walk_in(**away.by, key=question["id"], answer=str(cleo.pk))
    assert ratings_of("Cleo Tansy", home, laptop, away) == (1820, 1820)
    assert (cleo.seats.count(), called_cleo(club), news(laptop).waiting, all_breaches()) == (1, [cleo], 0, [])


def test_the_desk_can_say_that_a_stranger_only_has_a_members_name(home, cleo, laptop):
    away = laptop.borrow(home)
    with laptop:
        walk_in(away, "Cleo Tansy")
    [taken] = news(laptop).members
    with laptop:
        name_walk_in(**away.by, key=taken["id"], answer="new")
    assert ratings_of("Cleo Tansy", home, laptop, away) == (None, None)
    give_back(laptop, away)
    assert (home.entrant("Cleo Tansy").player != cleo, home.entrant("Cleo Tansy").seed_rating) == (True, None)


def test_a_walk_in_whose_typo_is_corrected_comes_home_as_the_member(home, cleo, laptop, club):
    away = laptop.borrow(home)
    with laptop:
        misspelt = walk_in(away, "Cloe Tnasy").player
    laptop.exchange()
    with laptop:
        rename_player(actor=away.director, club=away.club, player=misspelt, name="Cleo Tansy")
    give_back(laptop, away)
    assert (home.entrant("Cleo Tansy").player, called_cleo(club)) == (cleo, [cleo])


def test_a_question_that_the_desk_left_is_put_to_the_homes_director(home, cleo, laptop, browse_as):
    away = laptop.borrow(home)
    with laptop:
        walk_in(away, "Cleo Tansey")
    give_back(laptop, away)
    assert "needs your word" in browse_as(home.director).get("/admin/clubs/lantern/").text
    [question] = walk_ins_of(loan := Loan.objects.get())
    say_who(actor=home.director, loan=loan, key=question.key, answer=str(cleo.pk))
    assert (home.entrant("Cleo Tansy").seed_rating, walk_ins_of(loan)[0].offered) == (1820, [])


def test_a_hidden_member_is_not_offered_to_the_desk(home, cleo, laptop, director, club):
    choose_privacy(actor=director, club=club, player=cleo, privacy="hidden")
    away = laptop.borrow(home)
    with laptop:
        walk_in(away, "Cleo T")
    assert (news(laptop).questions, "Tansy" in everything_on(laptop)) == ([], False)


def test_a_name_that_is_corrected_at_the_venue_stays_and_the_home_is_asked(home, laptop, director, club, browse_as):
    away = laptop.borrow(home)
    with laptop:
        rename_player(actor=away.director, club=away.club, player=away.entrant("A").player, name="Ada Quill")
    rename_player(actor=director, club=club, player=home.entrant("B").player, name="Ben Marrow")
    laptop.exchange()
    with laptop:
        assert sorted(map(str, away.division.entrants.all())) == ["Ada Quill", "Ben Marrow", "C", "D"]
    page = venue_page(browse_as, home)
    assert (page.count("was corrected to"), "A was corrected to Ada Quill" in page) == (1, True)


def test_a_merge_at_the_home_reaches_the_laptop(home, laptop, director, club):
    [ada] = add_players(actor=director, club=club, names=["Ada Quill"])
    away = laptop.borrow(home)
    merge_players(actor=director, club=club, keep=ada, drop=home.entrant("A").player)
    assert ratings_of("Ada Quill", home, laptop, away) == (2100, 2100)


def test_someone_who_withdraws_on_the_web_is_not_paired(home, eve, laptop):
    away = laptop.borrow(home)
    for _twice in range(2):
        withdraw_sign_up(sign_up=eve)
    assert "on its way to the desk" in Client().get(sign_up_path(eve)).text
    laptop.exchange()
    with laptop:
        assert away.division.entrants.count() == 4
    assert "has been withdrawn" in Client().get(sign_up_path(eve)).text


def test_the_desk_is_asked_about_a_withdrawal_that_comes_after_the_pairing(home, eve, laptop):
    away = laptop.borrow(home)
    withdraw_sign_up(sign_up=eve)
    with laptop:
        away.open(1)
    assert [str(leaver["entrant"]) for leaver in news(laptop).leavers] == ["Eve Sorrel"]


def test_a_withdrawal_that_the_laptop_never_heard_of_holds_at_home(home, eve, laptop):
    away = laptop.borrow(home)
    withdraw_sign_up(sign_up=eve)
    give_back(laptop, away)
    eve.refresh_from_db()
    assert (eve.state, home.division.entrants.count()) == ("withdrawn", 4)


@pytest.mark.parametrize("paid_before", [False, True])
def test_a_late_entry_reaches_the_desk_and_comes_home_accepted(home, laptop, paid_before):
    def enter():
        return sign_up(tournament=home.tournament, name="Finn Gorse", email="finn@example.org")

    if paid_before:
        mark_paid(**home.by, sign_ups=[(entry := enter()).pk], is_paid=True)
    away = laptop.borrow(home)
    entry = entry if paid_before else enter()
    [told] = news(laptop).entries
    with laptop:
        for _twice in range(2):
            add_late_entry(**away.by, key=told["id"])
        check_in(actor=away.director, entrant=away.entrant("Finn Gorse"), paid=True)
    assert (news(laptop).waiting, "example.org" in everything_on(laptop)) == (0, False)
    give_back(laptop, away)
    entry.refresh_from_db()
    account = account_of(home.tournament, entry.entrant)
    assert (entry.player.memberships.get().email, account.fee, account.paid) == ("finn@example.org", 10, 10)


def test_the_home_offers_no_change_to_the_players_that_it_would_refuse(home, laptop, browse_as):
    laptop.borrow(home)
    page = browse_as(home.director).get(reverse("admin:entrants", args=[home.tournament.pk])).text
    assert ("Add players" in page, "/remove/" in page) == (False, False)


def returning_to(event, laptop, player):
    """A later event on the same laptop, at which the desk enters someone whom it knows from an earlier one."""
    earlier, later = event(name="Earlier"), event(name="Later")
    enter_players(actor=earlier.director, division=earlier.division, entries=[Entry(player)])
    give_back(laptop, laptop.borrow(earlier))
    away = laptop.borrow(later)
    with laptop:
        enter_players(actor=away.director, division=away.division, entries=[Entry(Player.objects.get(pk=player.pk))])
    return later, away


def test_someone_from_the_laptops_earlier_event_gets_their_rating_too(event, laptop, cleo):
    later, away = returning_to(event, laptop, cleo)
    assert ratings_of("Cleo Tansy", later, laptop, away) == (1820, 1820)


def test_someone_from_the_laptops_earlier_event_is_asked_about_if_they_have_a_namesake(
    event, laptop, cleo, director, club
):
    add_seeded_player(actor=director, club=club, name="Cleo Tansy", rating=900)
    _later, away = returning_to(event, laptop, cleo)
    laptop.exchange(5)
    with laptop:
        [question] = news_on(away.tournament.loans.get()).questions
    assert {member["rating"] for member in question["offered"]} == {900, 1820}


def test_unrated_namesakes_are_told_apart_by_their_last_visit(home, laptop, director, club):
    regular, _other = add_players(actor=director, club=club, names=["Nora Vale", "Nora Vale"])
    arrive(actor=director, night=start_night(actor=director, club=club), player=regular)
    away = laptop.borrow(home)
    with laptop:
        walk_in(away, "Nora Vale")
    [question] = news(laptop).questions
    assert {member["last_seen"] for member in question["offered"]} == {club.today(), None}


def test_both_sites_show_what_a_late_entrant_paid_beforehand(home, laptop):
    entry = sign_up(tournament=home.tournament, name="Nora Late", email="nora@example.org")
    mark_paid(**home.by, sign_ups=[entry.pk], is_paid=True)
    away = laptop.borrow(home)
    [told] = news(laptop).entries
    with laptop:
        add_late_entry(**away.by, key=told["id"])
    laptop.exchange()
    for site, event in ((laptop, away), (nullcontext(), home)):
        with site:
            hers = [row.account for row in ledger_of(event.tournament) if "Nora" in row.name]
        assert [(account.fee, account.paid) for account in hers] == [(10, 10)]


def test_the_desk_can_match_an_entry_to_a_walk_in_of_any_name_who_then_has_its_rating(home, laptop):
    sign_up(tournament=home.tournament, name="Oliver Reed", email="oliver@example.org", rating=1100)
    away = laptop.borrow(home)
    with laptop:
        walk_in(away, "Spike Reed")
    [told] = news(laptop).entries
    with laptop:
        match_late_entry(**away.by, key=told["id"], entrant_id=told["others"][0].pk)
    give_back(laptop, away)
    assert (holders(home.tournament), home.tournament.sign_ups.get().entrant.seed_rating) == (5, 1100)


@pytest.mark.parametrize("calls", [0, 2])
def test_one_member_is_not_two_walk_ins(home, laptop, cleo, calls):
    away = laptop.borrow(home)
    with laptop:
        first, second = (str(walk_in(away, name).player_id) for name in ("C. Tansy", "Cleo T"))
    laptop.exchange()
    with laptop:
        name_walk_in(**away.by, key=first, answer=str(cleo.pk))
    for _call in range(calls):
        laptop.exchange()
    with laptop, pytest.raises(Conflict, match="has changed"):
        name_walk_in(**away.by, key=second, answer=str(cleo.pk))
    assert news(laptop).questions == []


def test_not_this_person_gives_a_walk_in_their_typed_name_again(home, laptop, cleo):
    away = laptop.borrow(home)
    with laptop:
        key = str(walk_in(away, "C. Tansy").player_id)
    for answer in (str(cleo.pk), "new"):
        laptop.exchange(4)
        with laptop:
            name_walk_in(**away.by, key=key, answer=answer)
    assert (ratings_of("C. Tansy", home, laptop, away), tansys(home.club)) == ((None, None), ["C. Tansy", "Cleo Tansy"])


@pytest.mark.parametrize("is_known_there", [False, True])
def test_a_stranger_loses_the_members_rating_at_once(event, laptop, cleo, is_known_there):
    if is_known_there:
        home, away = returning_to(event, laptop, cleo)
    else:
        away = laptop.borrow(home := event())
        with laptop:
            walk_in(away, "Cleo Tansy")
    laptop.exchange(4)
    with laptop:
        [taken] = news_on(away.tournament.loans.get()).members
        away.open(1)
        name_walk_in(**away.by, key=taken["id"], answer="new")
        assert away.entrant("Cleo Tansy").seed_rating is None
    assert ratings_of("Cleo Tansy", home, laptop, away) == (None, None)


def test_a_laptop_does_not_have_a_member_twice_once_the_desk_has_named_them(event, laptop, cleo):
    earlier, home = event(name="Earlier"), event(name="Later")
    enter_players(actor=earlier.director, division=earlier.division, entries=[Entry(cleo)])
    give_back(laptop, laptop.borrow(earlier))
    away = laptop.borrow(home)
    with laptop:
        [typed] = add_players(actor=away.director, club=away.club, names=["C. Tansy"])
        enter_players(actor=away.director, division=away.division, entries=[Entry(typed)])
    laptop.exchange(4)
    with laptop:
        name_walk_in(**away.by, key=str(typed.pk), answer=str(cleo.pk))
    laptop.exchange(6)
    with laptop:
        assert tansys(away.club) == ["Cleo Tansy"]
    assert (home.entrant("Cleo Tansy").player, ratings_of("Cleo Tansy", home, laptop, away)) == (cleo, (1820, 1820))


def test_a_stale_page_does_not_overturn_who_a_walk_in_is(home, laptop, cleo):
    away = laptop.borrow(home)
    with laptop:
        key = str(walk_in(away, "C. Tansy").player_id)
    laptop.exchange()
    with laptop:
        name_walk_in(**away.by, key=key, answer=str(cleo.pk), was="")
        with pytest.raises(Conflict, match="has changed"):
            name_walk_in(**away.by, key=key, answer="new", was="")


def test_an_entry_that_the_desk_has_added_counts_once_at_the_home(home, laptop):
    away = laptop.borrow(home)
    sign_up(tournament=home.tournament, name="Nora Late", email="nora@example.org")
    before = holders(home.tournament), sum(row.owed for row in ledger_of(home.tournament))
    [entry] = news(laptop).entries
    with laptop:
        add_late_entry(**away.by, key=entry["id"])
    laptop.exchange()
    assert home.entrant("Nora Late")
    assert (holders(home.tournament), sum(row.owed for row in ledger_of(home.tournament))) == before


@pytest.mark.parametrize("typed", ["Cleo Tansy", "C. Tansy"])
def test_an_entry_of_someone_whom_the_desk_has_typed_in_is_one_player_who_pays_once(home, laptop, cleo, typed):
    entry = sign_up(tournament=home.tournament, name="Cleo Tansy", email="cleo@example.org")
    mark_paid(**home.by, sign_ups=[entry.pk], is_paid=True)
    away = laptop.borrow(home)
    with laptop:
        walked_in = walk_in(away, typed)
    laptop.exchange()
    with laptop:
        name_walk_in(**away.by, key=str(walked_in.player_id), answer=str(cleo.pk))
    [told] = news(laptop).entries
    with laptop:
        for _twice in range(2):
            match_late_entry(**away.by, key=told["id"], entrant_id=told["alike"][0].pk)
    give_back(laptop, away)
    account = account_of(home.tournament, home.entrant("Cleo Tansy"))
    assert (called_cleo(home.club), account.fee, account.paid, holders(home.tournament)) == ([cleo], 10, 10, 5)


def test_hiding_a_namesake_from_the_laptops_earlier_event_does_not_hide_the_walk_in(
    event, laptop, cleo, director, club
):
    other = add_seeded_player(actor=director, club=club, name="Cleo Tansy", rating=900)
    later, away = returning_to(event, laptop, cleo)
    laptop.exchange(5)
    with laptop:
        [question] = news_on(away.tournament.loans.get()).questions
        name_walk_in(**away.by, key=question["id"], answer=str(other.pk))
        choose_privacy(actor=away.director, club=away.club, player=Player.objects.get(pk=cleo.pk), privacy="hidden")
    laptop.exchange()
    assert later.entrant("Cleo Tansy").player == other


def test_a_rating_that_the_desk_types_for_an_unrated_member_starts_theirs(home, laptop, director, club):
    [lee] = add_players(actor=director, club=club, names=["Lee Elder"])
    away = laptop.borrow(home)
    with laptop:
        walk_in(away, "Lee Elder", 1220)
    give_back(laptop, away)
    assert current_ratings(club, [lee.pk]) == {lee.pk: 1220}
