"""No step destroys what the other site lacks, and whatever did not travel is listed."""

import pytest
from django.db import transaction

from clubs.invariants import all_breaches
from clubs.models import Player
from clubs.services.merging import merge_players
from clubs.services.players import add_players, choose_privacy, rename_player
from ratings.models import Period
from tests.harness.two_sites import link_to
from tests.venue.steps import assert_alike, carried, choose, claim, file_of, give_back, open_file, venue_page, walk_in
from tournaments.entries.services.accepting import Acceptance, accept_sign_ups
from tournaments.entries.services.entering import sign_up
from tournaments.repairs.attendance import record_no_show, withdraw
from tournaments.repairs.identity import reassign_entrant
from tournaments.setup.services.check_in import check_in
from tournaments.setup.services.entrants import remove_entrant
from tournaments.setup.services.settings import announce
from venue.copies.changes import own_changes
from venue.models import Loan
from venue.services.borrowing import request_sending_again
from venue.services.lending import offer_event, offer_place, recall_event
from venue.services.receiving import receive_file
from venue.services.returning import copy_as_file, hand_back, note_stored, send_again
from venue.services.unsent import still_left_behind
from web.refusals import Conflict


@pytest.fixture
def backup():
    """Calling what it returns puts the home back as it was. On SQLite its ids are then given out again."""

    def make():
        point = transaction.savepoint()
        return lambda: transaction.savepoint_rollback(point)

    return make


def assert_same_changes(home, laptop, away):
    """Each is in each log once. Only the entries about the loans differ."""

    def changes(event):
        return sorted(change[:2] for change in own_changes(event.tournament.loans.last())), event.records()

    with laptop:
        theirs = changes(away)
    assert changes(home) == theirs


def played_at_the_venue(home, laptop):
    away = laptop.borrow(home)
    with laptop:
        walk_in(away, "Zoe Late")
        check_in(actor=away.director, entrant=away.entrant("A"), paid=True)
        away.play(1)
    laptop.exchange()
    return away


def test_a_laptop_whose_home_has_forgotten_its_link_says_that_the_web_cannot_follow(event, laptop, backup, browse_as):
    home = event()
    restore = backup()
    away = played_at_the_venue(home, laptop)
    restore()
    laptop.exchange()
    with laptop:
        page = venue_page(browse_as, away)
    assert ("it will catch up" in page, "does not know this link" in page) == (False, True)


@pytest.mark.parametrize("by_file", [False, True])
def test_a_new_link_leaves_the_laptops_rounds_and_the_home_takes_them(event, laptop, backup, by_file):
    home = event(entry_fee=10, takes_sign_ups=True)
    entry = sign_up(tournament=home.tournament, name="Eve")
    accept_sign_ups(**home.by, acceptances=[Acceptance(entry.pk, None)])
    restore = backup()
    away = played_at_the_venue(home, laptop)
    restore()
    open_file(laptop, file_of(home)) if by_file else laptop.borrow(home)
    laptop.exchange()
    entry.refresh_from_db()
    assert (len(home.games(1)), home.paid_by("A"), entry.entrant, all_breaches()) == (3, 10, home.entrant("Eve"), [])
    assert_same_changes(home, laptop, away)


def test_a_home_that_was_restored_to_before_it_lent_is_sent_the_event_unasked(event, laptop, backup):
    home = event()
    link_to(offer_event(**home.by))
    restore = backup()
    away = played_at_the_venue(home, laptop)
    restore()
    laptop.exchange(5)
    assert len(home.games(1)) == 2
    assert_same_changes(home, laptop, away)


def test_a_finished_loan_is_sent_again_to_a_home_that_was_restored_to_the_middle_of_it(event, laptop, backup):
    home = event(rounds=2)
    away = played_at_the_venue(home, laptop)
    restore = backup()
    with laptop:
        away.play(2)
        away.finish()
    give_back(laptop, away)
    restore()
    for _twice in range(2):
        with laptop:
            send_again(**away.by)
        laptop.exchange()
    assert (Period.objects.count(), Loan.objects.get().state, laptop.view_of(home).tournament.whereabouts) == (
        1,
        "returned",
        "given_back",
    )
    assert_alike(home, laptop, away)


def test_an_event_that_the_home_has_lost_altogether_is_published_to_it(event, laptop, backup, director, club):
    restore = backup()
    away = played_at_the_venue(home := event(), laptop)
    restore()
    link = link_to(offer_place(actor=director, club=club))
    with laptop:
        request_sending_again(**away.by, link=link)
    laptop.exchange(5)
    assert_alike(home, laptop, away)


@pytest.fixture
def parted(event, laptop):
    """The laptop has played a round that the home lacks, and the home has an announcement."""
    home = event()
    away = laptop.borrow(home)
    with laptop:
        away.play(1)
    recall_event(**home.by, reason="No answer")
    announce(**home.by, announcement="Lunch is at one")
    return home, laptop.borrow(home)


def test_where_each_site_has_changes_nothing_is_replaced_until_a_director_chooses(parted, laptop, browse_as):
    home, away = parted
    laptop.exchange()
    with laptop:
        page, games = venue_page(browse_as, away), away.games(1)
    assert ("Which copy" in page, "announcement was changed" in page, len(games), home.games(1)) == (True, True, 2, [])


@pytest.mark.parametrize(
    ("keeps_own", "listed"),
    [
        (True, "replaced this change at the home: The announcement"),
        (False, "lacked this change from the laptop: Round 1"),
    ],
)
def test_the_copy_that_is_not_chosen_stays_listed_on_both_sites(parted, laptop, browse_as, keeps_own, listed):
    home, away = parted
    choose(laptop, away, keeps_own=keeps_own)
    with laptop:
        assert listed in venue_page(browse_as, away)
    assert (listed in venue_page(browse_as, home), len(home.games(1))) == (True, 2 * keeps_own)


@pytest.mark.parametrize("by_file", [False, True])
def test_after_a_recall_both_sites_list_every_change_that_did_not_travel(event, laptop, network, browse_as, by_file):
    home = event(6)
    home.open(1)
    away = laptop.borrow(home)
    with laptop:
        record_no_show(**away.by, entrant=away.entrant("A"), number=1)
        withdraw(**away.by, entrant=away.entrant("F"))
        walk_in(away, "Zoe Late")
        claim(away, "B", 412, 388)
        file = carried(copy_as_file(**away.by))
    recall_event(**home.by, reason="No answer")
    for _twice in range(2):
        receive_file(**home.by, message=file) if by_file else laptop.exchange()
    pages = [venue_page(browse_as, home)]
    laptop.exchange()
    with laptop:
        pages.append(venue_page(browse_as, away))
    for page in pages:
        assert page.count("lacked this change") == 4
        assert all(told in page for told in ("Forfeited round 1: A", "F withdrew", "Zoe Late", "412"))


def test_a_recalled_laptop_knows_the_results_of_a_walk_in_who_was_merged_at_the_home(event, laptop, director, club):
    [robert] = add_players(actor=director, club=club, names=["Robert Marrow"])
    away = laptop.borrow(home := event(3))
    with laptop:
        walk_in(away, "Bob Marrow")
    laptop.exchange()
    merge_players(actor=director, club=club, keep=robert, drop=home.entrant("Bob Marrow").player)
    laptop.exchange()
    with laptop:
        away.play(1)
    laptop.exchange()
    recall_event(**home.by, reason="Lost")
    laptop.exchange()
    with laptop:
        assert away.tournament.loans.get().lacking == []


def test_a_result_that_both_sites_entered_is_lacking_on_neither(event, laptop):
    (home := event()).open(1)
    away, table = laptop.borrow(home), home.pairings(1)[0]
    slip = {str(table.first): 424, str(table.second): 324}
    with laptop:
        away.report(1, **slip)
    recall_event(**home.by, reason="Lost")
    home.report(1, **slip)
    laptop.exchange()
    with laptop:
        there = still_left_behind(away.tournament)
    assert still_left_behind(home.tournament) == there == []


def test_a_replaced_result_that_is_entered_again_is_no_longer_listed(event, laptop):
    (home := event()).open(1)
    away, table = laptop.borrow(home), home.pairings(1)[0]
    slip = {str(table.first): 385, str(table.second): 375}
    with laptop:
        announce(**away.by, announcement="Lunch")
    recall_event(**home.by, reason="Lost")
    home.report(1, **slip)
    choose(laptop, away := laptop.borrow(home), keeps_own=True)
    assert len(still_left_behind(home.tournament)) == 1
    with laptop:
        away.report(1, **slip)
    laptop.exchange()
    assert still_left_behind(home.tournament) == []


def test_the_second_laptop_to_open_a_file_stops_and_lists_what_it_took(event, laptop, new_laptop, browse_as):
    home, other = event(), new_laptop()
    home.open(1)
    file = file_of(home)
    for each in (laptop, other):
        open_file(each, file)
    there = other.view_of(home)
    with other:
        there.report(1, A=455, C=300)
    laptop.exchange()
    other.exchange()
    with other:
        page = venue_page(browse_as, there)
        with pytest.raises(Conflict):
            there.report(1, B=400, D=300)
    assert ("Another laptop" in page, "455" in page) == (True, True)


def test_a_hand_back_by_file_can_be_ended_on_the_laptop(event, laptop, network, browse_as):
    home, network.is_up = event(), False
    open_file(laptop, file_of(home))
    away = laptop.view_of(home)
    with laptop:
        hand_back(**away.by)
        note_stored(**away.by)
        assert "home has it again" in venue_page(browse_as, away)
        last = carried(copy_as_file(**away.by))
    assert (receive_file(**home.by, message=last), Loan.objects.get().state) == ("stored", "returned")


def test_the_payment_of_someone_who_is_removed_at_the_venue_comes_home(event, laptop):
    away = laptop.borrow(home := event(entry_fee=10))
    with laptop:
        check_in(actor=away.director, entrant=(late := walk_in(away, "Zoe Late")), paid=True)
        remove_entrant(actor=away.director, entrant=late)
    give_back(laptop, away)
    assert home.paid_by("Zoe Late") == 10


def test_two_players_who_change_places_at_the_venue_do_so_at_the_home(event, laptop):
    away = laptop.borrow(home := event())
    with laptop:
        away.play(1)
    laptop.exchange()
    with laptop:
        reassign_entrant(**away.by, entrant=away.entrant("A"), member=away.entrant("D").player)
    laptop.exchange()
    assert_alike(home, laptop, away)


def hide(event, name):
    choose_privacy(actor=event.director, club=event.club, player=event.entrant(name).player, privacy="hidden")


def hidden_in(event):
    return set(
        Player.objects.filter(entries__division=event.division, privacy="hidden").values_list("full_name", flat=True)
    )


def test_a_restore_at_the_home_shows_no_name_again_on_either_site(event, laptop, backup):
    away = laptop.borrow(home := event())
    restore = backup()
    hide(home, "A")
    with laptop:
        hide(away, "B")
    laptop.exchange()
    restore()
    laptop.exchange(4)
    with laptop:
        there = hidden_in(away)
    assert hidden_in(home) == there == {"A", "B"}


def test_a_name_that_a_recalled_laptop_had_hidden_or_corrected_reaches_the_home(event, laptop):
    away = laptop.borrow(home := event())
    with laptop:
        hide(away, "B")
        rename_player(actor=away.director, club=away.club, player=away.entrant("C").player, name="Cato")
    recall_event(**home.by, reason="Lost")
    laptop.exchange()
    assert (hidden_in(home), [entry.about["name"] for entry in still_left_behind(home.tournament)]) == ({"B"}, ["Cato"])


def test_a_change_that_arrives_after_all_is_no_longer_listed_as_lacking(event, laptop):
    away = laptop.borrow(home := event())
    with laptop:
        away.play(1)
    recall_event(**home.by, reason="Lost")
    laptop.exchange()
    assert still_left_behind(home.tournament)
    laptop.borrow(home)
    laptop.exchange()
    with laptop:
        there = still_left_behind(away.tournament)
    assert still_left_behind(home.tournament) == there == []
