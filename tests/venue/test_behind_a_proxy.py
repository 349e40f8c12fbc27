"""A real laptop borrows over HTTPS, through nginx, from a home on PostgreSQL with Celery workers."""

import pytest

from tests.compatibility.mid_round import enter, open_round
from tests.conftest import skipping_if_missing
from tests.harness.proxy import Proxy
from tests.harness.services import free_port, wait_until
from tests.harness.site import Site
from tests.venue.test_calling import PATH, failure_at

pytestmark = [pytest.mark.site, pytest.mark.slow]
CLUB = "clubs/lantern"


@pytest.fixture
def proxy(tmp_path, monkeypatch):
    (folder := tmp_path / "proxy").mkdir()
    with skipping_if_missing(lambda: Proxy(folder)) as proxy:
        monkeypatch.setenv("SSL_CERT_FILE", str(proxy.authority))
        yield proxy


@pytest.fixture
def home(proxy, postgres, redis, tmp_path):
    services = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    with Site(tmp_path / "home", SITE_URL=proxy.url, TRUSTED_PROXIES="127.0.0.1", **services) as site:
        site.start_worker("--queues=urgent,ordinary")
        site.create_director()
        proxy.start(site.url)
        site.behind, site.url = site.url, proxy.url
        yield site


def test_an_event_is_lent_run_and_rated_although_the_proxy_stops_meanwhile(home, proxy, migrated_site, tmp_path):
    ratings = {"Ada Quill": 1500, "Ben Marrow": 1400, "Dev Okafor": 1300, "Cleo Tansy": 1820}
    *entered, cleo = (
        home.api("POST", f"{CLUB}/players/", {"name": name, "rating": rating})["id"] for name, rating in ratings.items()
    )
    event = home.api("POST", f"{CLUB}/tournaments/", {"name": "Lent Open", "rounds": 1})
    route, division = f"tournaments/{event['id']}/", event["divisions"][0]["id"]
    for player in entered:
        home.api("POST", f"divisions/{division}/entrants/", {"player": player})
    link = home.api("POST", f"{route}lend/")["link"]
    assert link.startswith(proxy.url)

    with migrated_site(tmp_path / "laptop") as laptop:
        laptop.create_director()
        laptop.finish_job("borrowed-events/", {"link": link})
        laptop.api("POST", f"{route}walk-ins/", {"players": "Cleo Tansy"})
        wait_until(
            lambda: 1820 in [one["seed_rating"] for one in laptop.api("GET", f"{route}entrants/")["results"]],
            "her rating",
        )
        proxy.stop()
        for pairing in open_round(laptop, division, 1):
            enter(laptop, pairing)
        laptop.finish_job(f"{route}finish/")
        wait_until(lambda: laptop.query("SELECT trouble_code FROM venue_loan") == [("site_down",)], "the failure")
        proxy.start(home.behind)
        laptop.finish_job(f"{route}hand-back/")

    wait_until(lambda: home.query("SELECT count(*) FROM ratings_ratingchange") == [(4,)], "the ratings")
    assert cleo in [one["player"] for one in home.api("GET", f"{route}entrants/")["results"]]
    assert home.run("checkdata").returncode == 0


@pytest.mark.parametrize(("largest", "code"), [("1m", "too_large"), ("30m", "site_down")])
def test_what_nginx_answers_by_itself_is_understood(proxy, largest, code):
    proxy.start(f"http://127.0.0.1:{free_port()}", largest)
    assert failure_at(proxy.url + PATH, size=4_000_000) == code
