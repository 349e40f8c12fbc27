"""What a server needs: the compose file, a proxy, the status page, and a database that fails."""

import re
import secrets
import subprocess
import sys
import urllib.request

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.test import Client

from jobs.heartbeats import note_alive
from jobs.models import Job, Lane
from tests.harness import compose
from tests.harness.site import Site
from tilehall.serving.proxies import BehindProxies

HTTPS = {"SITE_URL": "https://scrabble.test", "TRUSTED_PROXIES": "127.0.0.1", "SECRET_KEY": secrets.token_hex(32)}


def test_the_compose_file_follows_the_published_schema():
    check = [sys.executable, "-m", "check_jsonschema", "--builtin-schema", "vendor.compose-spec", compose.FILE]
    done = subprocess.run(check, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_compose_file_passes_on_the_documented_settings():
    given = {"ALLOWED_HOSTS": "scrabble.test", "WORDNIK_URL": "http://mirror.test/words.txt"}
    assert compose.services(HTTPS | given | {"POSTGRES_PASSWORD": "x"})["web"]["environment"].items() >= given.items()


@pytest.mark.site
def test_an_https_site_prints_its_first_link_at_its_own_address(tmp_path, migrated_site):
    with migrated_site(tmp_path, **HTTPS) as site:
        assert "(works once): https://scrabble.test/welcome/" in site.printed()


def test_each_lane_has_its_own_worker_and_sweep(settings):
    commands = [
        str(service["command"])
        for service in compose.services(HTTPS | {"POSTGRES_PASSWORD": "x"}).values()
        if "command" in service
    ]
    for lane in Lane.values:
        assert sum(f"--queues {lane} " in command for command in commands) == 1
    assert [entry["options"]["queue"] for entry in settings.CELERY_BEAT_SCHEDULE.values()] == Lane.values


@pytest.mark.site
def test_sites_that_start_together_behind_a_proxy_migrate_once_and_pass_the_deployment_check(tmp_path, postgres):
    url = postgres.new_database()
    site, other = (Site(tmp_path / name, DATABASE_URL=url, REDIS_URL="memory://", **HTTPS) for name in "ab")
    beside = other.spawn("director", *other.command, "createdirector", "ada", "--club", "lantern", "--no-input")
    with site:
        assert beside.wait(120) == 0, other.printed("director")
        assert site.query("select app from django_migrations group by app, name having count(*) > 1") == []
        assert site.fetch("/healthz")[0] == 200
        headers = {"Host": "scrabble.test", "X-Forwarded-Proto": "https"}
        request = urllib.request.Request(f"{site.url}/admin/login/", headers=headers)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
            assert "Secure" in reply.headers["Set-Cookie"]
            assert re.fullmatch(r"max-age=\d+", reply.headers["Strict-Transport-Security"])
    assert list((site.folder / "data/backups").glob("*.zip")), "A server keeps copies too."
    checked = site.run("check", "--deploy")
    assert checked.stdout == "System check identified no issues (2 silenced).\n", checked.stderr


@pytest.mark.parametrize(
    ("peer", "forwarded", "client", "scheme"),
    [
        ("10.0.0.2", "203.0.113.9", "203.0.113.9", "https"),
        ("::ffff:10.0.0.2", "198.51.100.1, 203.0.113.9, 10.0.0.3", "203.0.113.9", "https"),
        ("10.0.0.2", "198.51.100.1, unknown", "10.0.0.2", "https"),
        ("10.0.0.2", "", "10.0.0.2", "https"),
        ("203.0.113.9", "198.51.100.1", "203.0.113.9", "http"),
    ],
)
def test_only_a_trusted_proxy_is_believed(peer, forwarded, client, scheme):
    site = BehindProxies(lambda environ, start: (environ["REMOTE_ADDR"], environ["wsgi.url_scheme"]), ["10.0.0.0/24"])
    headers = {"HTTP_X_FORWARDED_FOR": forwarded, "HTTP_X_FORWARDED_PROTO": "https"}
    assert site({"REMOTE_ADDR": peer, "wsgi.url_scheme": "http", **headers}, None) == (client, scheme)


def test_the_owner_sees_workers_and_retries_a_failed_job(director, club, other_director, browse_as):
    job = Job.objects.create(kind="any", state="failed", error="No <luck>", attempts=21, club_id=club.pk)
    owner, outsider, retry = browse_as(director), browse_as(other_director), f"/admin/site/jobs/{job.pk}/retry/"
    note_alive(Lane.URGENT)
    page = owner.get("/admin/site/").text
    assert (page.count(">Working<"), page.count(">Not answering<"), page.count("No &lt;luck&gt;")) == (1, 1, 1)
    assert (outsider.get("/admin/site/").status_code, outsider.post(retry).status_code) == (403, 403)
    with pytest.raises(CommandError, match="taking ordinary jobs"):
        call_command("checkworkers")

    assert "No job has failed" in owner.post(retry, follow=True).text
    assert list(Job.objects.values_list("state", "attempts")) == [("queued", 0)]


def test_a_database_that_is_down_says_not_saved(director):
    def down(*query):
        raise OperationalError("database or disk is full")

    client = Client(raise_request_exception=False)
    client.force_login(director, "django.contrib.auth.backends.ModelBackend")
    with connection.execute_wrapper(down):
        page = client.post("/admin/clubs/lantern/settings/")
        in_place = client.post("/admin/clubs/lantern/settings/", headers={"Accept": "application/json"})
        reading = client.get("/api/v1/players/")
    assert {page.status_code, in_place.status_code, reading.status_code} == {503}
    assert "not saved" in page.text
    assert (in_place.json()["code"], reading.json()["code"]) == ("not_saved", "unavailable")
