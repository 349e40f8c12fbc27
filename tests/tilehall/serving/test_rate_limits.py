import time

import pytest
from django.http import HttpResponse
from django.urls import resolve

from tilehall.serving.rate_limits import Limit, RateLimits

ROOM = 2000
EVENT = "00000000-0000-0000-0000-000000000000"


@pytest.fixture
def ask(rf, monkeypatch):
    """Through the middleware alone, with time standing still."""
    monkeypatch.setattr(time, "monotonic", lambda: 0)

    def view(request):
        return limits.process_view(request) or HttpResponse(status=404 if "wrong" in request.path else 200)

    def send(method, path, address="10.0.0.1", **headers):
        request = rf.generic(method, path, REMOTE_ADDR=address, HTTP_ACCEPT="application/json", **headers)
        request.resolver_match = resolve(path)
        return limits(request).status_code

    limits = RateLimits(view)
    return send


def test_a_bucket_refills(monkeypatch):
    limit = Limit(2, 6)

    def at(seconds):
        monkeypatch.setattr(time, "monotonic", lambda: seconds)
        return limit.seconds_to_wait("key")

    assert [at(0), at(0), at(0), at(4), at(10)] == [0, 0, 10, 6, 0]


def test_a_room_on_one_address_is_not_locked_out_by_one_noisy_phone(ask):
    assert [ask("GET", f"/p/1/wrong{guess}/") for guess in range(31)][-2:] == [404, 429]
    assert [ask("POST", "/p/1/right/") for _ in range(301)][-2:] == [200, 429]
    assert {ask("POST", f"/p/{player}/right/") for player in range(2, ROOM + 2)} == {200}


@pytest.mark.parametrize(
    ("method", "path", "allowed"),
    [
        ("POST", "/admin/login/", 100),
        ("POST", f"/tournaments/{EVENT}/sign-up/", 2500),
        ("GET", "/api/v1/players/", 2 * ROOM),
    ],
)
def test_each_address_has_its_own_limit(ask, method, path, allowed):
    assert [ask(method, path) for _ in range(allowed + 1)].index(429) == allowed
    assert ask(method, path, address="10.0.0.2") == 200


def test_the_site_refuses_in_the_apis_shape(client, db):
    answers = [client.get("/api/v1/links/1/wrong/") for _ in range(40)]
    assert (answers[0].status_code, answers[-1].status_code) == (404, 429)
    assert (answers[-1].json()["code"], "Retry-After" in answers[-1]) == ("throttled", True)


@pytest.mark.parametrize(("headers", "last"), [({}, 401), ({"Authorization": "Token guess"}, 429)])
def test_a_missing_token_is_not_a_guess(client, db, headers, last):
    assert [client.post("/api/v1/clubs/lantern/players/", headers=headers).status_code for _ in range(50)][-1] == last
