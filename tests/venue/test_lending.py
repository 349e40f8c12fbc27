"""An event's way to the venue and back."""

import pytest

from clubs.audit.undo import is_offered, undo_entry
from clubs.services.players import add_players
from games.models import WordList
from games.services.moves import record_move
from games.services.words import upload_list
from jobs.polling import run_queued
from ratings.models import Period
from tests.events import Event
from tests.harness.two_sites import link_to
from tests.venue.steps import assert_alike, give_back, walk_in
from tournaments.models import Tournament
from tournaments.planning.queries.pairing_input import is_out_of_date
from tournaments.planning.services.pair_rules import add_pair_rule
from tournaments.planning.services.plan import add_round, drop_round
from tournaments.repairs.scores import add_penalty
from venue.services.borrowing import request_publishing
from venue.services.lending import offer_event, offer_place, revoke_offer
from web.refusals import Conflict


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
    with laptop, pytest.raises(Conflict, match="no longer runs this event"):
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
