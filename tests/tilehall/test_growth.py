"""The database's work for every page, as an event or the site grows."""

from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from clubs.services.accounts import appoint_director
from jobs.polling import run_queued
from tests.events import Event
from tests.tilehall.routes import ACCESS, every_route
from tests.tilehall.world import World, rolled_back
from tournaments.reports.printouts import PRINTOUTS
from tournaments.reports.spreadsheets import SPREADSHEETS

pytestmark = pytest.mark.once
SITE_WIDE = {"api:players", "search", "api search"}  # These list every club's players.


def queries_in(fetch, url):
    with CaptureQueriesContext(connection) as queries:
        assert (url, fetch(url, follow=True).status_code) == (url, 200)
    return len(queries)


def steps_in(fetch, url):
    """SQLite's own count of its instructions, which is the same on any machine."""
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(None), 1)
    try:
        assert (url, fetch(url, follow=True).status_code) == (url, 200)
    finally:
        connection.connection.set_progress_handler(None, 1)
    return len(steps)


def for_every_page(measure, world, page, api):
    urls = {
        name: world.url(name, arguments)
        for name, arguments, _ in every_route()
        if ACCESS[name][0] and name != "welcome"
    }
    urls |= {slug: urls["admin:printouts"] + f"{slug}/" for slug in PRINTOUTS}
    urls |= {f"{slug}.csv": urls["admin:control"] + f"tables/{slug}/" for slug in SPREADSHEETS}
    urls |= {"search": urls["ratings:search"] + "?search=p", "api search": urls["api:players"] + "?search=p"}
    del urls["admin:printout"], urls["api:schema"]
    return {name: measure((api if name.startswith("api") else page).get, url) for name, url in urls.items()}


def test_the_desks_work_takes_a_known_number_of_queries(event, director, browse_as, api_as, client):
    """Django's work on each costs more than the database's, and a column that was left out is fetched unnoticed."""
    open_ = event(4)
    open_.open(1)
    pairing, page = open_.pairings(1)[0], browse_as(director)
    result = {"scores": {str(pairing.first.player_id): 412, str(pairing.second.player_id): 388}, "revision": 0}
    send = partial(api_as(director).put, data=result)
    assert {
        "result": queries_in(send, f"/api/v1/pairings/{pairing.pk}/result/"),
        "control": queries_in(page.get, f"/admin/tournaments/{open_.tournament.pk}/"),
        "standings": queries_in(client.get, f"/tournaments/{open_.tournament.pk}/standings/"),
    } == {"result": 22, "control": 12, "standings": 8}


def test_no_page_makes_more_queries_for_1000_players_than_for_10(director, club, browse_as, api_as):
    page, api, counts = browse_as(director), api_as(director), []
    for size in (10, 1000):
        with rolled_back():
            counts.append(for_every_page(queries_in, World(director, club, size), page, api))
    assert {name: (few, counts[1][name]) for name, few in counts[0].items() if counts[1][name] > few} == {}


@pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite counts its instructions")
def test_no_page_goes_through_another_clubs_players_or_games(director, club, browse_as, api_as):
    world, page, api = World(director, club), browse_as(director), api_as(director)
    alone = for_every_page(steps_in, world, page, api)
    elsewhere = Event(*appoint_director(username="far", password=None, slug="far"), 200, rounds=2)
    elsewhere.play(1, 2)
    elsewhere.finish()
    run_queued()
    beside = for_every_page(steps_in, world, page, api)
    assert {name for name, few in alone.items() if beside[name] > few + 300} == SITE_WIDE
