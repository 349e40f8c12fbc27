"""Past each limit the server refuses, names the limit, and stays within a cap on its memory."""

import http.client
import io
import json
import re
import sys
import zipfile

import pytest
import requests

from tests.harness.services import wait_until
from tests.harness.site import ROOT

pytestmark = [pytest.mark.site, pytest.mark.skipif(sys.platform != "linux", reason="caps memory as Linux does")]
MB = 1024 * 1024
# Less than the archives below would need if they were unpacked. Child processes inherit it.
CAPPED = f"""import os, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, ({450 * MB},) * 2)
os.execv(sys.argv[1], sys.argv[1:])"""


@pytest.fixture(scope="module")
def site(tmp_path_factory, migrated_site):
    command = [sys.executable, "-c", CAPPED, sys.executable, ROOT / "manage.py"]
    with migrated_site(tmp_path_factory.mktemp("capped"), command=command) as started:
        yield started


@pytest.fixture(scope="module")
def post(site):
    session = requests.Session()
    session.trust_env = False

    def send(path, files=None, **form):
        url = path if path.startswith("http") else site.url + path
        session.get(url)
        page = session.post(url, form | {"csrfmiddlewaretoken": session.cookies["csrftoken"]}, files=files, timeout=30)
        return lambda: page.text + session.get(page.url).text

    send(site.welcome_link, club_name="Lantern", time_zone="UTC", username="director", password="a-long-password")
    site.create_director()
    return send


def refusal(site, method, route, body):
    status, text = site.fetch(f"/api/v1/{route}", method, body)
    return status, json.loads(text)["detail"]


def archive(suffix, files, megabytes_each):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zipped:
        for number in range(files):
            with zipped.open(f"{number}{suffix}", "w") as inside:
                for _ in range(megabytes_each):
                    inside.write(b"#" * MB)
    return packed.getvalue()


def test_the_apis_limits(site, post):
    players, tournaments = "clubs/lantern/players/", "clubs/lantern/tournaments/"
    assert refusal(site, "POST", players, {"name": "x" * MB}) == (413, "A request's body can be at most 1 MB.")
    assert refusal(site, "POST", players, {"name": "x" * 3 * MB}) == (413, "A request's body can be at most 1 MB.")
    assert "Traceback" not in site.printed()
    assert "200 characters" in refusal(site, "POST", players, {"name": "x" * 201})[1]
    assert "100 rounds" in refusal(site, "POST", tournaments, {"name": "Long", "rounds": 101})[1]

    ids = [site.api("POST", players, {"name": name})["id"] for name in ("Ada", "Ben")]
    division = f"divisions/{site.api('POST', tournaments, {'name': 'Open', 'rounds': 1})['divisions'][0]['id']}"
    for player in ids:
        site.api("POST", f"{division}/entrants/", {"player": player})
    site.finish_job(f"{division}/rounds/1/pair/")
    [pairing] = site.api("POST", f"{division}/rounds/1/publish/")["pairings"]
    for score in (-501, 1501):
        body = {"scores": dict(zip(ids, (score, 300), strict=True)), "revision": 0}
        assert "from -500 to 1500" in refusal(site, "PUT", f"pairings/{pairing['id']}/result/", body)[1]


def test_a_field_of_2001_is_refused_and_a_page_has_500_rows(site, post):
    settings = {
        "name": "Vast",
        "rounds": 1,
        "divisions": 1,
        "pairing": "swiss",
        "starts_on": "2026-01-01",
        "rules": "classic",
    }
    settings |= {"round_minutes": 50, "bye_spread": 50, "forfeit_spread": 50}
    for size, told in ((2001, "at most 2000 players"), (501, "501 players")):
        names = "\n".join(f"Player{number}x" for number in range(size))
        assert told in post("/admin/clubs/lantern/tournaments/new/", players=names, **settings)()
    assert len(site.api("GET", "players/?page_size=100000")["results"]) == 500


def test_a_vast_paste_is_refused_for_its_length_before_any_name_is_read(post):
    settings = {"name": "Vast", "rounds": 1, "divisions": 1, "pairing": "swiss", "starts_on": "2026-01-01"}
    settings |= {"rules": "classic", "round_minutes": 50, "bye_spread": 50, "forfeit_spread": 50}
    names = "\n".join(f"Player{number}x" for number in range(50_000))
    assert "This list has 50000 lines" in post("/admin/clubs/lantern/tournaments/new/", players=names, **settings)()


def test_an_upload_over_30_mb_is_refused_before_it_is_sent(site):
    connection = http.client.HTTPConnection("127.0.0.1", site.port, timeout=30)
    connection.request("POST", "/admin/clubs/lantern/games/import/", headers={"Content-Length": str(2000 * MB)})
    answer = connection.getresponse()
    assert (answer.status, "at most 30 MB" in answer.read().decode()) == (413, True)
    connection.close()


@pytest.mark.parametrize(
    ("name", "content", "told"),
    [
        ("bomb.zip", lambda: archive(".gcg", 1, 600), "200 MB"),
        ("many.zip", lambda: archive(".gcg", 10_001, 0), "10,000 files"),
        ("long.gcg", lambda: b"#note " + b"x" * 2 * MB, "1 MB"),
        ("endless.gcg", lambda: b"#player1 a A\n#player2 b B\n" + b">a: - +0 0\n>b: - +0 0\n" * 251, "at most 500"),
    ],
    ids=["unpacked size", "files", "a game file", "events"],
)
def test_game_files_past_a_limit(post, name, content, told):
    page = post("/admin/clubs/lantern/games/import/", files={"files": (name, content())})
    assert wait_until(
        lambda: re.search(told, page().partition('role="alert"')[2] or page().partition("</h1>")[2]), told, 20
    )
