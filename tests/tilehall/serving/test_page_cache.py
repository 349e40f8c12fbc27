import io
import time

import pytest

from tilehall.serving.page_cache import CachedPage, PageCache

EVENT = "/tournaments/00000000-0000-0000-0000-000000000000/"


class FakeSite:
    def __init__(self):
        self.version, self.made, self.status, self.headers = 1, 0, "200 OK", []

    def __call__(self, environ, start_response):
        if environ["PATH_INFO"].startswith("/version/"):
            start_response("200 OK", [])
            return io.BytesIO(str(self.version).encode())
        self.made += 1
        start_response(self.status, self.headers)
        return io.BytesIO(f"page {self.made}".encode())


@pytest.fixture
def site():
    return FakeSite()


@pytest.fixture
def get(site, monkeypatch):
    wrapped = PageCache(site)

    def at(seconds, path=EVENT, **headers):
        monkeypatch.setattr(time, "monotonic", lambda: seconds)
        return b"".join(
            wrapped({"PATH_INFO": path, "REQUEST_METHOD": "GET", **headers}, lambda *started: None)
        ).decode()

    return at


def test_a_new_version_shows_within_a_second(site, get):
    assert get(5.0, "/version/x/") == "1"
    site.version = 2
    assert [get(5.9, "/version/x/"), get(6.1, "/version/x/")] == ["1", "2"]


def test_a_public_page_is_made_again_when_its_event_changes_or_it_grows_old(site, get):
    assert [get(0), get(3)] == ["page 1", "page 1"]
    site.version = 2
    assert [get(5), get(14), get(16)] == ["page 2", "page 2", "page 3"]


def test_a_page_is_never_shared_across_people_or_languages(site, get):
    asked = [
        {},
        {"HTTP_COOKIE": "sessionid=1"},
        {"HTTP_ACCEPT_LANGUAGE": "tr"},
        {"HTTP_COOKIE": "django_language=ru"},
        {},
    ]
    assert [get(0, **headers) for headers in asked] == ["page 1", "page 2", "page 3", "page 4", "page 1"]


@pytest.mark.parametrize(("status", "headers"), [("404 Not Found", []), ("200 OK", [("Set-Cookie", "csrftoken=1")])])
def test_a_refusal_or_a_page_with_a_cookie_is_not_remembered(site, get, status, headers):
    site.status, site.headers = status, headers
    assert [get(0), get(0)] == ["page 1", "page 2"]


def test_the_version_says_which_tables_changed(event, client):
    open_ = event(4)
    open_.open(1)
    url = f"/version/tournaments/{open_.tournament.pk}/"
    before = int(client.get(url).text)
    open_.report(1, B=400, D=300)
    assert client.get(url).text == f"{before + 1} {open_.pairings(1)[1].pk}"
    open_.report(1, A=400, C=300)
    open_.pair(2)
    assert " " not in client.get(url).text


def test_the_last_page_is_served_while_the_site_is_too_busy_to_make_another(site, get):
    assert get(0) == "page 1"
    site.version, site.status = 2, "429 Too Many Requests"
    assert [get(5), get(6)] == ["page 1", "page 1"]


def test_a_page_that_is_being_made_holds_up_no_other(site, get, monkeypatch):
    def ask_for_another(self, environ):
        monkeypatch.undo()
        assert get(0, f"{EVENT}standings/") == "page 1"
        return self.ask(environ)

    get(0, f"/version{EVENT}")
    monkeypatch.setattr(PageCache, "version", lambda *asked: CachedPage("200 OK", [], b"1"))
    monkeypatch.setattr(PageCache, "ask", ask_for_another)
    assert get(0) == "page 2"
