"""Visitors take two of a web process's threads at most, and styles and scripts are sent small and once."""

import gzip
import re
import threading
from contextlib import ExitStack

import pytest
from django.urls import reverse

from clubs.links import Signer
from tests.tilehall.routes import ACCESS, ANYONE, every_route
from tests.tilehall.world import World
from tilehall.serving import visitors
from tournaments.links import phone_path
from web.slow_work import Busy

pytestmark = pytest.mark.once


@pytest.fixture
def places():
    return visitors.Places()


@pytest.fixture
def full_of_slow_pages(monkeypatch, places):
    monkeypatch.setattr(visitors, "SLOW_SECONDS", -1)
    monkeypatch.setattr(visitors, "Places", lambda: places)
    with places.taken(), places.taken():
        yield


def test_a_third_visitor_waits_behind_quick_pages(monkeypatch, places):
    monkeypatch.setattr(visitors, "SLOW_SECONDS", 3600)
    is_in = threading.Event()

    def visit():
        with places.taken():
            is_in.set()

    with places.taken(), places.taken():
        threading.Thread(target=visit).start()
        assert not is_in.wait(0.1)
    assert is_in.wait(60)


def test_a_run_of_slow_pages_refuses_a_third_visitor_without_waiting_for_them_to_grow_slow(monkeypatch, places):
    monkeypatch.setattr(visitors, "SLOW_SECONDS", -1)
    with places.taken(), places.taken():
        pass
    monkeypatch.setattr(visitors, "SLOW_SECONDS", 3600)
    with ExitStack() as held:
        for _place in range(2):
            held.enter_context(places.taken())
        with pytest.raises(Busy):
            held.enter_context(places.taken())


def test_every_public_route_but_the_polls_is_within_the_limit(director, club, client, full_of_slow_pages):
    world = World(director, club)
    public = {name: world.url(name, arguments) for name, arguments, _ in every_route() if ACCESS[name][0] == ANYONE}
    answered = {name for name, url in public.items() if client.get(url).status_code != 429}
    assert answered == {*visitors.ALWAYS_QUICK, "opened"}


def test_a_page_that_was_refused_loads_again_by_itself(db, client, full_of_slow_pages):
    assert client.get("/").headers["Refresh"] == "2"


def test_the_desk_and_the_players_phones_need_no_place(event, browse_as, api_as, client, full_of_slow_pages):
    open_ = event(4)
    open_.open(1)
    answers = [
        browse_as(open_.director).get(reverse("admin:control", args=[open_.tournament.pk])),
        api_as(open_.director).get(f"/api/v1/divisions/{open_.division.pk}/standings/"),
        client.get(phone_path(open_.entrant("A"), Signer())),
    ]
    assert [answer.status_code for answer in answers] == [200] * 3


def test_a_visitors_page_is_given_up_at_its_deadline(club, client, monkeypatch):
    monkeypatch.setattr(visitors, "DEADLINE_SECONDS", -1)
    assert client.get(club.get_absolute_url()).status_code == 429


@pytest.fixture
def first_view(event, client):
    """A player's page in round 3, and each file that it needs, as they are sent."""
    open_ = event(20)
    open_.play(1, 2)
    open_.open(3)
    page = client.get(phone_path(open_.entrant("A"), Signer()), headers={"Accept-Encoding": "gzip"})
    needed = set(re.findall(r'"(/static/[^"]+)"', gzip.decompress(page.content).decode()))
    return page, {url: client.get(url, headers={"Accept-Encoding": "gzip"}) for url in needed}


def test_a_players_first_view_is_under_20_kb(first_view):
    page, files = first_view
    assert len(page.content) + sum(len(file.getvalue()) for file in files.values()) < 20_000


def test_styles_and_scripts_are_kept_for_a_year_under_an_address_of_their_contents(first_view):
    _page, files = first_view
    assert {file.headers["Cache-Control"] for file in files.values()} == {"max-age=31536000, public"}
    assert len({url.partition("?v=")[2] for url in files} - {""}) == len(files) >= 4
