"""Walks every route, filled with real ids, as a visitor and as another club's director."""

import itertools
import re
from datetime import date, timedelta

import pytest
from django.urls import URLResolver, get_resolver

from clubs.models import Club
from clubs.services.members import change_membership, record_dues
from clubs.services.players import add_players
from games.models import Game
from jobs.models import Job
from nights.models import Attendance
from ratings.models import Period, Pool
from ratings.services.pools import invite_club, use_pool
from tests.clubs.conftest import play_night
from tournaments.entries.services.entering import sign_up
from tournaments.models import Entrant, Pairing, Tournament

PARAMETER = re.compile(r"<(?:(\w+):)?(\w+)>")
PERSONAL = ["secret@example.org", "555-0199", "Wheelchair", "AA000123", "731.29", "613.47", "947.83", "Waiting Visitor"]
NOBODY = "00000000-0000-0000-0000-000000000000"


def routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        elif "schema" not in str(pattern.pattern):
            yield f"/{prefix}{pattern.pattern}"


def paths(ids):
    for route in routes():
        fills = [ids.get(name, [NOBODY if kind == "uuid" else 1]) for kind, name in PARAMETER.findall(route)]
        for values in itertools.product(*fills):
            yield PARAMETER.sub("{}", route).format(*values)


@pytest.fixture
def ids(director, club, other_director, harbour, event):
    """Lantern plays, and shares its pool with Harbour, which plays too."""
    Club.objects.filter(pk=club.pk).update(name="Lantern Lodge", venue="Lantern Cellar", meets_on=2)
    open_ = event(2, name="Lantern Cup", rounds=1, players="Zelda Quixote\nYusuf Quixote")
    Tournament.objects.update(takes_sign_ups=True)
    sign_up(tournament=open_.tournament, name="Waiting Visitor", email="secret@example.org")
    open_.play(1)
    open_.finish()
    zelda, yusuf = (entrant.player for entrant in Entrant.objects.all())
    play_night(director, club, (zelda, yusuf), played_on=club.today() - timedelta(1))
    night = play_night(director, club, (zelda, yusuf), close=False)
    details = dict(zip(("email", "phone", "access_needs", "federation_numbers"), PERSONAL, strict=False))
    change_membership(actor=director, club=club, player=zelda, **details)
    record_dues(actor=director, club=club, player=zelda, amount="731.29", paid_on=date.min, until=date.max)
    Attendance.objects.update(fee_paid="613.47")
    for entrant in Entrant.objects.all():
        entrant.division.tournament.payments.create(player=entrant.player, amount="947.83")
    pool = Pool.objects.get()
    invite_club(actor=director, pool=pool, slug="harbour")
    use_pool(actor=other_director, club=harbour, pool=pool, as_main=True)
    hugo, noor = add_players(actor=other_director, club=harbour, names=["Hugo Brandt", "Noor Hadley"])
    play_night(other_director, harbour, (hugo, noor))
    return {
        "slug": ["lantern", "harbour"],
        "player_id": [zelda.pk, hugo.pk],
        "opponent_id": [yusuf.pk, noor.pk],
        "tournament_id": [open_.tournament.pk],
        "division_id": [open_.division.pk],
        "entrant_id": [Entrant.objects.first().pk],
        "pairing_id": [Pairing.objects.get().pk],
        "night_id": [night.pk],
        "attendance_id": [night.attendance.first().pk],
        "game_id": [Game.objects.filter(club=club).order_by("pk").first().pk],
        "period_id": Period.objects.values_list("pk", flat=True),
        "pool_id": [pool.pk],
        "job_id": [Job.objects.first().pk],
    }


def walk(ids, browser, api, **headers):
    for path in paths(ids):
        queries = [""]
        if re.search(r"(players|against|ratings)/$", path):
            queries += ["?search=quix", "?download=csv", "?as_of=2999-01-01"]
        for query in queries:
            response = (api if path.startswith("/api/") else browser).get(path + query, headers=headers)
            assert response.status_code < 500, path
            yield path + query, response.status_code, response.getvalue().decode(errors="replace")


def found(pages, words):
    return [(path, word) for path, _status, text in pages for word in words if word in text]


def test_personal_details_reach_only_the_clubs_own_directors(ids, director, other_director, public, browse_as, api_as):
    own = found(walk(ids, browse_as(director), api_as(director)), PERSONAL)
    assert {word for _path, word in own} == set(PERSONAL)
    for viewer in (public, other_director):
        assert found(walk(ids, browse_as(viewer), api_as(viewer)), PERSONAL) == []


@pytest.mark.once
def test_a_private_club_appears_nowhere(ids, director, club, other_director, public, browse_as, api_as):
    signs = ["Lantern", "Quixote", "Zelda"]
    assert len({path for path, _word in found(walk(ids, browse_as(public), api_as(public)), signs)}) > 25
    settings = {"name": "Lantern Lodge", "time_zone": "UTC", "venue": "Lantern Cellar", "is_private": "on"}
    browse_as(director).post("/admin/clubs/lantern/settings/", settings)
    own = ["/lantern/", *(str(ids[name][0]) for name in ("player_id", "tournament_id", "division_id", "night_id"))]
    for viewer in (public, other_director):
        pages = list(walk(ids, browse_as(viewer), api_as(viewer)))
        assert found(pages, signs) == []
        # Players' own phones poll these, with no account.
        counts = [page for page in pages if page[0].startswith("/version/") and page[2].strip().isdecimal()]
        opened = [page for page in pages if page[1] == 200 and page not in counts]
        assert [path for path, _status, _text in opened if any(prefix in path for prefix in own)] == []
        assert found(opened, own) == []


@pytest.mark.once
def test_numbers_meant_for_the_browser_are_never_localised(ids, director, browse_as, api_as):
    attribute = re.compile(r' (?:value|min|max|step|style|width|height|viewBox|c?[xy][12]?|data-[-\w]+)="([^"]*)"')
    pages = walk(ids, browse_as(director), api_as(director), accept_language="ru")
    values = [(path, value) for path, _status, text in pages for value in attribute.findall(text)]
    assert [value for value in values if re.search(r"\d,\d", value[1])] == []
    assert any(re.search(r"\d\.\d", value) for _path, value in values)
