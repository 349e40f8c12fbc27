"""Every route that takes a signed link: once the link is revoked, or its event is over, it writes nothing."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from clubs.links import Signer
from games.models import Game
from games.queries.sheets import sheet_path
from games.services.games import revoke_sheet_link
from games.services.moves import record_move
from nights.links import night_path
from nights.models import Night
from nights.services.nights import close_night, revoke_night_link
from tests.tilehall.routes import every_route
from tests.tilehall.world import World, rolled_back
from tournaments.links import phone_path, tablet_path
from tournaments.models import Entrant
from tournaments.rounds.services.phones import revoke_link

pytestmark = pytest.mark.once
LINKED = {name: arguments for name, arguments, _view in every_route() if "signature" in arguments}
# Only a player's own page gives this link, and it is meant for after the event. tests/games/test_paper.py revokes it.
del LINKED["games:paper"]
# A laptop's link takes no form. tests/venue/test_lending.py revokes it.
del LINKED["venue:link"]
# A weekly sheet's link only reads. tests/nights/test_honours.py revokes it.
del LINKED["nights:shared-sheet"]
# A member's link belongs to no event. tests/clubs/test_own_page.py revokes it, and tries each of its routes.
LINKED = {name: arguments for name, arguments in LINKED.items() if "member_id" not in arguments}
# These keep what the site has answered, and nothing of the club's.
NOT_THE_CLUBS = ("django_session", "web_submission")


class Holder:
    """Someone who holds every kind of link, and sends whatever any page with a link can send."""

    def __init__(self, director, club):
        self.director, self.world = director, World(director, club)
        values = self.world.values
        self.night = Night.objects.get(pk=values["night_id"])
        self.game = Game.objects.filter(night_game__night=self.night).first()
        self.entrant = Entrant.objects.get(pk=values["entrant_id"])
        for number, move in enumerate(["8F JACK", "9E CON"], 1):
            record_move(actor=director, game=self.game, number=number, move=move)
        self.game.refresh_from_db()
        # A signature is made for one thing, so that thing's id tells which of them a route takes.
        self.ids = values | {"game_id": self.game.pk}
        paths = {
            "game_id": sheet_path(self.game),
            "night_id": night_path(self.night),
            "entrant_id": phone_path(self.entrant, Signer()),
            "tournament_id": tablet_path(self.world.event.tournament),
        }
        self.signatures = {key: path.split("/")[-2] for key, path in paths.items()}

    def url(self, name):
        [key] = self.signatures.keys() & set(LINKED[name])
        known = self.ids | {"signature": self.signatures[key]}
        return reverse(name, kwargs={argument: known[argument] for argument in LINKED[name]})

    def bodies(self):
        self.game.refresh_from_db()
        player, opponent = self.game.seats.values_list("player", flat=True)
        scores = {"score0": 411, "score1": 322, "score": 411, "against": 322, "bingos": 2}
        who = {"player": str(player), "opponent": str(opponent), "pairing": self.ids["pairing_id"]}
        yield scores | who | {"here": self.entrant.pk}
        seen = {"version": self.game.sheet_version, "move": "pass", "seat": 0, "text": "Late", "answer": "yes"}
        for action in ("move", "pass", "resign", "end", "note", "undo", "redo", "recount", "finish", "first"):
            yield seen | {"do": action, "number": 3}
        for action in ("replace", "insert", "remove"):
            yield seen | {"do": action, "number": 2}

    def writes_through(self, name):
        written, url = [], self.url(name)
        as_json = {"content_type": "application/json"} if name.startswith("api:") else {}
        for body in self.bodies():
            with rolled_back(), CaptureQueriesContext(connection) as queries:
                Client().post(url, body, **as_json)
                sent = [query["sql"] for query in queries]
            written += [sql for sql in sent if sql.startswith(("INSERT", "UPDATE", "DELETE"))]
        return [sql for sql in written if not any(table in sql for table in NOT_THE_CLUBS)]

    def routes_that_write(self):
        return {name for name in LINKED if self.writes_through(name)}


@pytest.fixture
def holder(director, club, settings):
    settings.MIDDLEWARE = [name for name in settings.MIDDLEWARE if "RateLimits" not in name]
    return Holder(director, club)


def routes_into_a_night():
    return {name for name, arguments in LINKED.items() if {"night_id", "game_id"} & set(arguments)}


def test_every_live_link_writes_so_that_the_sweep_can_fail(holder):
    assert holder.routes_that_write() == set(LINKED)


def test_a_revoked_link_writes_nothing(holder, director):
    revoke_sheet_link(actor=director, game=holder.game)
    revoke_night_link(actor=director, night=holder.night)
    for entrant in (holder.entrant, None):
        revoke_link(actor=director, tournament=holder.world.event.tournament, entrant=entrant)
    assert holder.routes_that_write() == set()


def test_revoking_a_nights_link_stops_every_link_into_it(holder, director):
    revoke_night_link(actor=director, night=holder.night)
    assert holder.routes_that_write() == set(LINKED) - routes_into_a_night()


def test_a_link_into_a_closed_night_writes_nothing(holder, director):
    close_night(actor=director, night=holder.night, drop_unfinished=True)
    assert holder.routes_that_write() == set(LINKED) - routes_into_a_night()


def test_a_finished_tournaments_scoresheet_link_writes_nothing(event, client):
    tournament = event(2, rounds=1)
    tournament.play(1)
    tournament.finish()
    game = tournament.pairings(1)[0].game
    client.post(sheet_path(game), {"move": "8F JACK", "number": 1})
    assert not game.events.exists()
