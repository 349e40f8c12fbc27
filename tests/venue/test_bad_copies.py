"""A copy is untrusted, and a link makes one site call another."""

import copy
import gzip
import socket

import pytest
from django.apps import apps

from clubs.models import Player
from clubs.services.players import add_players
from games.models import Game
from tests.events import Event
from tests.harness.forms import forms_on
from tests.harness.two_sites import link_to
from tests.tilehall.routes import every_route
from tests.tilehall.world import World, rolled_back
from tournaments.models import Tournament
from venue.calling import connect, link_in
from venue.copies import envelope
from venue.copies.envelope import seal
from venue.copies.packing import Packer
from venue.copies.tables import TABLES
from venue.models import Loan
from venue.services.lending import offer_event
from venue.services.receiving import send_as_file
from web.refusals import BadInput

# What points at an event's rows and is not in its copy, with the reason.
STAYS = {
    "tournaments.signup": "It holds contact details.",
    "tournaments.importedevent": "It is part of the club's import.",
    "tournaments.forwardedclaim": "It travels in the home's answer.",
    "games.review": "Each site works it out.",
    "ratings.periodgame": "Only the home rates.",
    "ratings.report": "It is for the home's ratings officer.",
    "nights.nightgame": "A night's game is no tournament's.",
    "books.importedgame": "It is of a night's game too.",
    "books.movedgame": "Likewise.",
    "series.league": "A league is never lent.",
    "series.seriesevent": "The home adds its series up.",
    "tournaments.entrygroup": "Entries stay at the home.",
    "venue.loan": "Each site has its own.",
}


def test_every_model_that_belongs_to_an_event_is_in_the_copy_or_is_known_to_stay():
    copied = {table.model for table in TABLES}
    pointing = {
        model._meta.label_lower
        for model in apps.get_models(include_auto_created=True)
        if model not in copied and any(column.related_model in copied for column in model._meta.concrete_fields)
    }
    assert pointing == STAYS.keys()


def test_every_key_that_travels_can_be_found_on_the_other_side():
    findable = {table.model._meta.label_lower for table in TABLES} | {"clubs.player", "clubs.user", "games.frozenrules"}
    assert {model._meta.label_lower for table in TABLES for model in table.references.values()} <= findable


def whole_database():
    return {model: list(model._base_manager.order_by("pk").values()) for model in apps.get_models()}


@pytest.fixture
def unsent(event, laptop, network):
    """The message with which a laptop would send round 1, as a whole copy."""
    away = laptop.borrow(event())
    with laptop:
        away.play(1)
    laptop.contacts.clear()
    with rolled_back():
        laptop.exchange(1)
    return network.copies[-1]


def send(network, message):
    return network.post(link_to(Loan.objects.get()), seal(message) if isinstance(message, dict) else message)


def first(table, **values):
    return lambda message, _other: message["copy"]["rows"][table][0].update(values)


def last(table, **values):
    return lambda message, _other: message["copy"]["rows"][table][-1].update(values)


def test_a_bad_copy_is_refused_whole_with_its_reason(unsent, network, other_director):
    other = Event(other_director, other_director.roles.get().club, 2)
    other.open(1)
    theirs = other.pairings(1)[0]
    spoilings = [
        ("newer_copy", lambda message, _other: message.update(format=2)),
        ("newer_copy", last("games.seat", colour="red")),
        ("newer_copy", last("clubs.auditentry", action="result.sung")),
        ("another_laptop", lambda message, _other: message.update(holder="someone else")),
        ("another_event", lambda message, other: message["copy"].update(event=str(other.tournament.pk))),
        ("damaged_copy", lambda message, _other: message["copy"].pop("rows")),
        ("damaged_copy", lambda message, _other: message["copy"]["rows"].pop("tournaments.tournament")),
        ("damaged_copy", lambda message, _other: message["copy"]["rows"]["games.seat"].pop()),
        ("damaged_copy", lambda message, _other: message["copy"]["rows"]["tournaments.pairing"].pop()),
        ("damaged_copy", last("games.seat", score=9000)),
        ("damaged_copy", last("games.result", scores=["many", 3])),
        ("damaged_copy", first("tournaments.round", state="juggled")),
        ("damaged_copy", first("tournaments.entrant", card="1/2/3")),
        ("damaged_copy", last("clubs.auditentry", about={})),
        # These reach for what is not the event's.
        ("damaged_copy", first("tournaments.tournament", id=str(other.tournament.pk))),
        ("damaged_copy", first("tournaments.division", id=str(other.division.pk))),
        ("damaged_copy", last("games.result", game_id=theirs.game_id)),
        ("damaged_copy", last("games.seat", player_id=str(theirs.first.player_id))),
        ("damaged_copy", last("tournaments.pairing", first_id=theirs.first_id)),
        ("damaged_copy", last("clubs.auditentry", subject=other.tournament.subject)),
        ("damaged_copy", last("clubs.auditentry", action="player.renamed")),
        ("newer_copy", first("tournaments.tournament", club_id=str(other.club.pk))),
    ]
    before = whole_database()
    for number, (code, spoil) in enumerate(spoilings):
        spoil(message := copy.deepcopy(unsent), other)
        refused = send(network, message)
        assert (refused.status_code in (400, 409) and refused.json()["code"]) == code, number
    assert whole_database() == before
    assert send(network, unsent).status_code == 200
    assert Game.objects.filter(revision=1).count() == 2


def test_bytes_that_are_no_copy_are_refused(unsent, network, monkeypatch):
    good = seal(unsent)
    for body in (
        b"",
        b"Round 1",
        good[:-20],
        good[:99] + b"?" + good[100:],
        gzip.compress(b"[]"),
        gzip.compress(b"[" * 10**5),
    ):
        assert send(network, body).json()["code"] == "damaged_copy"
    monkeypatch.setattr(envelope, "LARGEST_UNPACKED", 1000)
    assert send(network, good).status_code == 413


def test_a_copy_that_comes_twice_or_late_changes_nothing(unsent, network):
    later = copy.deepcopy(unsent)
    later["copy"]["number"] += 1
    later["copy"]["rows"]["tournaments.tournament"][0]["announcement"] = "Lunch"
    send(network, later)
    before = Packer(Loan.objects.get()).pack()
    assert [send(network, message).status_code for message in (unsent, later)] == [200, 200]
    assert Packer(Loan.objects.get()).pack() == before


def test_a_copy_cannot_enter_another_clubs_player_or_rewrite_the_homes_log(unsent, network, other_director, club):
    [stranger] = add_players(actor=other_director, club=other_director.roles.get().club, names=["Ada Elsewhere"])
    rows, entry = unsent["copy"]["rows"], club.log.filter(action="tournament.created").values().get()
    rows["people"].append({"id": str(stranger.pk), "name": "Renamed", "privacy": "hidden"})
    rows["clubs.auditentry"][0]["about"] = {"name": "Forged"}
    assert send(network, unsent).status_code == 200
    assert list(Player.objects.filter(pk=stranger.pk).values_list("name", "memberships__club__slug")) == [
        ("Ada Elsewhere", "harbour")
    ]
    assert club.log.filter(action="tournament.created").values().get() == entry


@pytest.mark.slow
def test_no_form_changes_an_event_that_is_at_the_venue(director, club, browse_as):
    world = World(director, club)
    loan = offer_event(**world.event.by)
    send_as_file(actor=director, loan=loan)
    browser, before, pressed = browse_as(director), Packer(loan).pack(), 0
    for name, arguments, _view in every_route():
        if {"tournament_id", "pairing_id", "entrant_id", "division_id"} & set(arguments) and name != "admin:venue":
            for form in forms_on(browser.get(world.url(name, arguments))):
                for address, values in form.presses():
                    with rolled_back():
                        assert browser.post(address, values).status_code < 500
                        assert Packer(Loan.objects.get(pk=loan.pk)).pack() == before, address
                    pressed += 1
    assert pressed > 20


def test_only_the_sites_owner_can_make_it_call_another(event, other_director, api_as):
    theirs = Event(other_director, other_director.roles.get().club, 2)
    body = {"link": link_to(offer_event(**event().by))}
    for route in ("borrowed-events/", f"tournaments/{theirs.tournament.pk}/publish-to/"):
        assert api_as(other_director).post(f"/api/v1/{route}", body).status_code == 403
    assert Tournament.objects.filter(whereabouts="").count() == 2


PATH = "/lent/7b0c6f0e-0d5e-4c58-9f5e-2f6a8d1c9b11/abcdefghij_-ABCDEFGH/"


@pytest.mark.parametrize(
    ("addresses", "is_allowed"),
    [
        (["192.168.1.4"], True),
        (["::1", "127.0.0.1"], True),
        (["192.0.2.1"], False),
        (["10.0.0.1", "192.0.2.1"], False),
        (["169.254.0.9"], False),
    ],
)
def test_plain_http_is_only_for_private_networks(monkeypatch, addresses, is_allowed):
    """Nothing is connected: the name's addresses are made up, and the connection is never opened."""
    monkeypatch.setattr(socket, "getaddrinfo", lambda *asked: [(0, 0, 0, "", (address, 0)) for address in addresses])
    if is_allowed:
        assert connect(f"http://home.example{PATH}").host == addresses[-1]
    else:
        with pytest.raises(BadInput, match="must begin with https"):
            connect(f"http://home.example{PATH}")


def test_a_link_is_found_in_what_is_pasted():
    assert link_in(f" Here it is: https://home.example{PATH[:-1]} (Ada)\n") == f"https://home.example{PATH}"
    for text in ("", "https://home.example/", f"ftp://home.example{PATH}", f"https://home.example{PATH[:-5]}"):
        with pytest.raises(BadInput):
            link_in(text)
