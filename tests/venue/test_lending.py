"""An event's way to the venue and back."""

import io

import pytest
from django.test import Client
from django.urls import reverse

from clubs.audit.undo import is_offered, undo_entry
from clubs.links import Signer
from clubs.models import Membership, Player
from clubs.privacy.services import erase_person
from clubs.services.players import add_players, choose_privacy
from games.models import Claim, WordList
from games.services.moves import record_move
from games.services.words import upload_list
from jobs.polling import run_queued
from ratings.models import Period
from ratings.services.associations import invite_to_association, join_association
from tests.events import Event
from tests.venue.conftest import link_to
from tests.venue.views import as_shown
from tournaments.links import phone_path
from tournaments.models import Tournament
from tournaments.planning.queries.pairing_input import is_out_of_date
from tournaments.planning.services.pair_rules import add_pair_rule
from tournaments.planning.services.plan import add_round, drop_round
from tournaments.repairs.scores import add_penalty
from tournaments.rounds.services.phones import claim_result, revoke_link
from tournaments.setup.services.entrants import Entry, enter_players
from tournaments.setup.services.settings import announce
from venue.copies.envelope import seal, unseal
from venue.models import Loan
from venue.services.borrowing import borrow_from_file, request_publishing
from venue.services.lending import offer_event, offer_place, recall_event, revoke_offer
from venue.services.receiving import receive_file, send_as_file
from venue.services.returning import copy_as_file, hand_back, keep_here, remove_given_back
from web.refusals import Conflict


def carried(message):
    return unseal(io.BytesIO(seal(message)))


def assert_alike(home, laptop, away):
    with laptop:
        theirs = as_shown(away.tournament)
    assert as_shown(home.tournament) == theirs


def walk_in(away, name, rating=None):
    [player] = add_players(actor=away.director, club=away.club, names=[name])
    return enter_players(actor=away.director, division=away.division, entries=[Entry(player, rating)])[0]


def give_back(laptop, away):
    with laptop:
        job = hand_back(**away.by)
    laptop.exchange()
    with laptop:
        job.refresh_from_db()
    assert job.state == "done", job.error


def own_game(event, name, number=1):
    return next(pairing for pairing in event.pairings(number) if name in (str(pairing.first), str(pairing.second)))


def claim(event, name, score, against, number=1):
    pairing = own_game(event, name, number)
    return claim_result(entrant=event.entrant(name), pairing_id=pairing.pk, score=score, against=against)


@pytest.mark.parametrize("pairing", ["swiss", "round_robin", "elimination"])
def test_an_event_is_begun_at_home_goes_on_at_the_venue_and_ends_at_home(event, laptop, pairing):
    home = event(7, pairing=pairing)
    twin = event(7, pairing=pairing)
    twin.play(1, 2, 3)
    home.play(1)
    away = laptop.borrow(home)
    with laptop:
        away.play(2)
    give_back(laptop, away)
    assert_alike(home, laptop, away)
    home.play(3)
    if pairing != "swiss":  # Its lots go by ids.
        assert home.records() == twin.records()
    assert [len(home.games(number)) for number in (1, 2, 3)] == [len(twin.games(number)) for number in (1, 2, 3)]


def test_every_kind_of_change_reaches_the_home_as_a_small_copy(event, laptop, network):
    home = event(5)
    away = laptop.borrow(home)
    steps = [
        lambda: away.open(1),
        lambda: record_move(actor=away.director, game=away.pairings(1)[0].game, number=1, move="8F JACK"),
        lambda: away.report(1, **dict(zip(away.games(1)[0], (400, 300), strict=True))),
        lambda: away.report(1, "Misread", **dict(zip(away.games(1)[0], (300, 400), strict=True))),
        lambda: undo_entry(actor=away.director, entry=away.club.log.first()),
        lambda: walk_in(away, "Zoe Late"),
        lambda: add_penalty(**away.by, entrant=away.entrant("A"), number=1, spread=-50, reason="Late"),
        lambda: undo_entry(actor=away.director, entry=away.club.log.first()),
        lambda: [
            drop_round(actor=away.director, division=away.division),
            add_round(actor=away.director, division=away.division),
        ],
    ]
    for step in steps:
        with laptop:
            step()
        laptop.exchange(1)
        assert_alike(home, laptop, away)
    assert [message["copy"]["base"] for message in network.copies] == [None, *range(1, len(network.copies))]


def test_a_draft_is_as_fresh_on_the_laptop_as_it_was_at_home(event, laptop):
    home = event(6)
    add_pair_rule(
        actor=home.director, division=home.division, kind="forbidden", one=home.entrant("A"), other=home.entrant("B")
    )
    home.play(1)
    home.pair(2)
    away = laptop.borrow(home)
    with laptop:
        assert not is_out_of_date(away.round(2))
        games = away.games(2)
    assert games == home.games(2)


def test_only_the_home_rates_it_and_only_once_it_is_back(event, laptop):
    home = event(4, rounds=1)
    away = laptop.borrow(home)
    with laptop:
        away.play(1)
        away.finish()
        assert not Period.objects.exists()
    laptop.exchange()
    assert not Period.objects.exists()
    give_back(laptop, away)
    give_back(laptop, away)
    run_queued()
    assert [period.games.count() for period in Period.objects.all()] == [2]


def test_each_site_refuses_changes_while_the_other_has_the_event(event, laptop, api_as):
    home = event()
    home.open(1)
    away = laptop.borrow(home)
    pairing = home.pairings(1)[0]
    body = {"scores": {str(pairing.first.player_id): 400, str(pairing.second.player_id): 300}, "revision": 0}
    refused = api_as(home.director).put(f"/api/v1/pairings/{pairing.pk}/result/", body)
    assert (refused.status_code, refused.json()["code"]) == (409, "at_the_venue")
    give_back(laptop, away)
    with laptop, pytest.raises(Conflict, match="gone back to its home"):
        away.report(1, A=400, C=300)
    assert api_as(home.director).put(f"/api/v1/pairings/{pairing.pk}/result/", body).status_code == 200


def test_what_was_done_on_the_other_site_cannot_be_undone_here(event, laptop):
    home = event()
    away = laptop.borrow(home)
    with laptop:
        away.play(1)
    give_back(laptop, away)
    entry = home.club.log.filter(action="result.recorded").first()
    assert (entry.author_name, is_offered(entry)) == ("owner", False)
    with pytest.raises(Conflict):
        undo_entry(actor=home.director, entry=entry)


def test_the_word_list_comes_along(event, laptop, director, club):
    words = upload_list(actor=director, club=club, name="Few", tile_set="english", data=b"JACK\nQI\n")[0]
    laptop.borrow(event())
    with laptop:
        assert list(WordList.objects.values_list("name", "digest")) == [("Few", words.digest)]


def test_a_card_works_on_both_sites_wherever_it_was_printed(event, laptop):
    home = event()
    printed = phone_path(home.entrant("A"), Signer())
    away = laptop.borrow(home)
    with laptop:
        assert "<h1>A</h1>" in Client().get(printed).text
        late = phone_path(walk_in(away, "Zoe Late"), Signer())
        revoke_link(**away.by, entrant=away.entrant("A"))
        replaced = phone_path(away.entrant("A"), Signer())
        assert Client().get(printed).status_code == 404
    laptop.exchange()
    assert [Client().get(path).status_code for path in (printed, late, replaced)] == [404, 200, 200]


def test_claims_go_through_the_home_and_the_phone_says_how_far_they_have_got(event, laptop, network):
    home = event()
    home.open(1)
    away, phone = laptop.borrow(home), phone_path(home.entrant("A"), Signer())
    network.is_up = False
    assert [claim(home, "A", 412, 388) for _press in range(2)] == ["forwarded"] * 2
    laptop.exchange()
    assert "have not reached the desk" in Client().get(phone).text
    network.is_up = True
    laptop.exchange()
    assert "Your opponent or the desk will confirm it" in Client().get(phone).text
    claim(home, "C", 388, 412)
    laptop.exchange()
    assert "The result is in" in Client().get(phone).text
    assert Claim.objects.count() == 2
    assert_alike(home, laptop, away)


def test_a_claim_is_taken_once_although_answers_are_lost(event, laptop, network):
    home = event()
    home.open(1)
    laptop.borrow(home)
    for scores in ((412, 388), (421, 388), (412, 388)):
        claim(home, "A", *scores)
    for network.loses_answers in (True, False, True, False, False):
        laptop.exchange(1)
    assert [max(sent.scores) for sent in Claim.objects.all()] == [412, 421, 412]


def test_a_claim_that_waited_does_not_replace_a_later_one(event, laptop):
    home = event()
    home.open(1)
    away = laptop.borrow(home)
    claim(home, "A", 412, 388)
    with laptop:
        claim(away, "A", 421, 388)
    laptop.exchange()
    assert [max(sent.scores) for sent in Claim.objects.all()] == [421]


def test_a_phone_is_told_when_the_laptop_refuses_its_claim(event, laptop):
    home = event(rounds=1)
    home.open(1)
    away = laptop.borrow(home)
    claim(home, "A", 500, 100)
    with laptop:
        away.report(1, A=400, C=300)
        away.report(1, B=400, D=300)
        away.finish()
    laptop.exchange()
    assert "did not take these scores" in Client().get(phone_path(home.entrant("A"), Signer())).text


@pytest.mark.parametrize("how", ["recalled", "handed back"])
def test_claims_that_never_reached_the_laptop_count_at_home(event, laptop, how):
    home = event()
    home.open(1)
    away = laptop.borrow(home)
    claim(home, "A", 412, 388)
    claim(home, "C", 388, 412)
    recall_event(**home.by, reason="Dropped") if how == "recalled" else give_back(laptop, away)
    assert home.records()["A"] == (1, 24)


def test_walk_ins_are_matched_to_members_or_added(event, laptop, director, club):
    home = event()
    [member, *_namesakes] = add_players(actor=director, club=club, names=["Zoë Late", "Sam Twin", "Sam Twin"])
    away = laptop.borrow(home)
    with laptop:
        for name in ("zoë late", "Sam Twin", "A"):
            walk_in(away, name)
        misspelt = walk_in(away, "Nel Nwe", 1500).player
    laptop.exchange()
    with laptop:
        misspelt.set_name("Nel New").save()
    give_back(laptop, away)
    names = sorted(Player.objects.members_of(club).values_list("name", flat=True))
    assert names == ["A", "A", "B", "C", "D", "Nel New", "Sam Twin", "Sam Twin", "Sam Twin", "Zoë Late"]
    assert home.entrant("Zoë Late").player == member
    assert list(home.entrant("Nel New").player.seeds.values_list("rating", flat=True)) == [1500]


def everything_on(laptop):
    with laptop:
        laptop.database.ensure_connection()
        return "\n".join(laptop.database.connection.iterdump())


def test_neither_a_hidden_name_nor_contact_details_leave_the_home(event, laptop, director, club):
    home = event(players="Hedda Secret\nBen Marrow")
    hedda = home.entrant("Hedda Secret").player
    Membership.objects.update(email="someone@example.org")
    announce(**home.by, announcement="Hedda Secret has a parcel")
    choose_privacy(actor=director, club=club, player=hedda, privacy="hidden")
    away = laptop.borrow(home)
    stored = everything_on(laptop)
    assert hedda.stand_in in stored
    assert [word for word in ("Hedda", "Secret", "example.org", Signer().key) if word in stored] == []
    give_back(laptop, away)
    hedda.refresh_from_db()
    home.tournament.refresh_from_db()
    assert (hedda.full_name, home.tournament.announcement) == ("Hedda Secret", "Hedda Secret has a parcel")


def test_hiding_a_name_on_either_site_hides_it_on_both(event, laptop, director, club):
    home = event(players="Ada Quill\nBen Marrow")
    [hedda] = add_players(actor=director, club=club, names=["Hédda Secret"])
    choose_privacy(actor=director, club=club, player=hedda, privacy="hidden")
    away = laptop.borrow(home)
    choose_privacy(actor=director, club=club, player=home.entrant("Ada Quill").player, privacy="hidden")
    with laptop:
        walk_in(away, "Hedda Secret")
        choose_privacy(actor=away.director, club=away.club, player=away.entrant("Ben Marrow").player, privacy="short")
    laptop.exchange()
    page = reverse("tournaments:standings", args=[home.tournament.pk])
    with laptop:
        shown = Client().get(page).text
    shown += Client().get(page).text
    assert (shown.count("Ben M.") > 1, [name for name in ("Quill", "Marrow", "Hedda") if name in shown]) == (True, [])


def test_erasing_a_person_reaches_the_laptop(event, laptop, director, club):
    home = event(players="Ada Quill\nBen Marrow")
    away = laptop.borrow(home)
    with laptop:
        away.play(1)
    erase_person(actor=director, club=club, player=home.entrant("Ada Quill").player)
    laptop.exchange()
    assert "Quill" not in everything_on(laptop)
    assert "Quill" not in str(list(club.log.values()))


def test_a_laptop_that_comes_back_after_a_recall_overwrites_nothing_and_lists_what_is_lacking(event, laptop, browse_as):
    home = event()
    home.open(1)
    away = laptop.borrow(home)
    with laptop:
        away.report(1, A=400, C=300)
    laptop.exchange()
    with laptop:
        away.report(1, B=455, D=322)
    recall_event(**home.by, reason="The laptop died")
    before = as_shown(home.tournament)
    laptop.exchange()
    assert as_shown(home.tournament) == before
    assert (home.records()["A"], home.records()["B"]) == ((1, 100), (0, 0))
    with laptop:
        page = browse_as(laptop.owner).get(reverse("admin:venue", args=[away.tournament.pk])).text
    assert ("was recalled" in page, "B 455" in page, "A 400" in page) == (True, True, False)


def test_after_a_recall_it_goes_on_on_another_laptop_or_the_same(event, laptop, new_laptop):
    home = event()
    away = laptop.borrow(home)
    with laptop:
        away.play(1)
    laptop.exchange()
    with laptop:
        away.play(2)
    recall_event(**home.by, reason="The laptop died")
    other = new_laptop()
    there = other.borrow(home)
    with other:
        there.open(2)
    give_back(other, there)
    assert_alike(home, other, there)
    away = laptop.borrow(home)
    assert_alike(home, laptop, away)
    with laptop:
        assert [row["round"] for row in Loan.objects.get().lacking] == [2, 2]


def test_a_laptop_restored_from_an_older_backup_takes_nothing_from_the_home(event, laptop):
    home = event()
    away = laptop.borrow(home)
    with laptop:
        away.play(1)
    laptop.exchange()
    Loan.objects.update(number=50)
    laptop.contacts.clear()
    laptop.exchange()
    with laptop:
        assert Loan.objects.get().state == "recalled"


def test_a_link_is_borrowed_once_and_can_be_revoked(event, laptop, new_laptop, network):
    home = event()
    revoked = offer_event(**home.by)
    dead = link_to(revoked)
    revoke_offer(actor=home.director, loan=revoked)
    assert laptop.join(dead).state == "failed"
    link = link_to(offer_event(**home.by))
    assert link_to(offer_event(**home.by)) == link
    network.loses_answers = True
    assert laptop.join(link).state == "failed"
    network.loses_answers = False
    assert "Another laptop" in new_laptop().join(link).error
    assert [laptop.join(link).state for _paste in range(2)] == ["done", "done"]


def test_with_no_network_it_all_goes_by_file(event, laptop, network):
    home, network.is_up = event(rounds=2), False
    loan = offer_event(**home.by)
    outward = carried(send_as_file(actor=home.director, loan=loan) | {"link": link_to(loan)})
    with laptop:
        for _opening in range(2):
            borrow_from_file(actor=laptop.owner, message=outward)
    away = laptop.view_of(home)
    with laptop:
        away.play(1)
        early = carried(copy_as_file(**away.by))
        away.play(2)
        later = carried(copy_as_file(**away.by))
        away.finish()
        hand_back(**away.by)
        last = carried(copy_as_file(**away.by))
    stored = [receive_file(**home.by, message=message) for message in (later, early, later, last, last)]
    assert stored == [True, False, False, True, False]
    assert_alike(home, laptop, away)
    assert Period.objects.count() == 1


def test_an_event_begun_on_a_laptop_is_published_and_is_then_a_borrowed_one(laptop, director, club):
    [member] = add_players(actor=director, club=club, names=["Ada Quill"])
    link = link_to(offer_place(actor=director, club=club))
    with laptop:
        away = Event(laptop.owner, laptop.club, 2, rounds=1, players="Ada Quill\nBen Marrow")
        away.play(1)
        away.finish()
        request_publishing(**away.by, link=link)
    laptop.exchange()
    published = Tournament.objects.get()
    assert (published.pk, published.club, published.whereabouts) == (away.tournament.pk, club, "lent")
    give_back(laptop, away)
    assert (member.entries.count(), Period.objects.count()) == (1, 1)
    with laptop:
        assert not Period.objects.filter(is_withdrawn=False).exists()


def test_an_event_whose_home_is_gone_can_be_kept(event, laptop, network):
    away = laptop.borrow(event(rounds=1))
    with laptop, pytest.raises(Conflict, match="hand it back instead"):
        keep_here(**away.by)
    network.is_up = False
    laptop.exchange()
    with laptop:
        keep_here(**away.by)
        away.play(1)
        away.finish()
        assert Period.objects.count() == 1


def test_removing_an_event_that_has_gone_home_leaves_none_of_its_names(event, laptop):
    away = laptop.borrow(event(players="Ada Quill\nBen Marrow"))
    with laptop:
        away.play(1)
        with pytest.raises(Conflict):
            remove_given_back(**away.by)
    give_back(laptop, away)
    with laptop:
        remove_given_back(**away.by)
    assert "Quill" not in everything_on(laptop)


def test_a_walk_in_from_another_club_of_the_association_is_that_player(event, laptop, director, club, other_director):
    harbour = other_director.roles.get().club
    invite_to_association(actor=director, association=club, slug=harbour.slug)
    join_association(actor=other_director, club=harbour, association=club)
    [visitor] = add_players(actor=other_director, club=harbour, names=["Wren Calloway"])
    home = event()
    away = laptop.borrow(home)
    with laptop:
        walk_in(away, "wren calloway")
    give_back(laptop, away)
    assert home.entrant("Wren Calloway").player == visitor
