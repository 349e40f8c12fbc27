import gc
import os
import shutil
import zlib
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from django.contrib.auth.models import AnonymousUser
from django.db import connection
from django.test import Client
from django.utils import translation
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings
from rest_framework.test import APIClient

from clubs.models import Role
from clubs.services.accounts import appoint_director, create_user, issue_token
from tests.events import Event
from tests.harness.guard import guard_doors
from tests.harness.mail import MailServer
from tests.harness.services import Missing, Postgres, Redis
from tests.harness.site import Site

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
hypothesis_settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")
    parser.addoption("--part", choices=["sqlite", "browser", "postgres", "sites"], help="only that part of the run")
    parser.addoption("--both-databases", action="store_true", help="run each test that uses a database on both")


def part_of_the_database(item):
    """Each test always gets the same one, and the tests of one file are shared between the two."""
    return ("sqlite", "postgres")[zlib.crc32(item.nodeid.encode()) % 2]


def parts_of(item):
    marks = {mark.name for mark in item.iter_markers()}
    if "site" in marks:
        return {"sites"}
    if marks & {"postgres", "once_on_postgres"}:
        return {"postgres"}
    if "browser" in item.fixturenames:
        return {"browser"}
    if "once" in marks or not ("django_db" in marks or {"db", "transactional_db"} & set(item.fixturenames)):
        return {"sqlite"}
    if "on_both" in marks or item.config.getoption("--both-databases"):
        return {"sqlite", "postgres"}
    return {part_of_the_database(item)}


def pytest_collection_modifyitems(config, items):
    if part := config.getoption("--part"):
        items[:] = [item for item in items if part in parts_of(item)]


def pytest_collection_finish():
    """The collector would otherwise take a tenth of the time, looking through all that pytest has loaded."""
    gc.freeze()


def pytest_runtest_setup(item):
    if item.get_closest_marker("postgres") and connection.vendor != "postgresql":
        pytest.skip("needs PostgreSQL, which `python3 run.py test` starts where it is installed")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def in_english():
    """A test client's request leaves its language active, for whichever test comes next."""
    translation.deactivate()


@pytest.fixture(autouse=True, scope="session")
def only_through_doors():
    with pytest.MonkeyPatch.context() as monkeypatch:
        guard_doors(monkeypatch)
        yield


@contextmanager
def skipping_if_missing(start):
    with ExitStack() as stack:
        try:
            started = stack.enter_context(start())
        except Missing as missing:
            pytest.skip(str(missing))
        yield started


@pytest.fixture(scope="session")
def postgres():
    with skipping_if_missing(Postgres) as server:
        yield server


@pytest.fixture
def redis():
    with skipping_if_missing(Redis) as server:
        yield server


@pytest.fixture(scope="session")
def migrated_site(tmp_path_factory):
    """Makes a laptop's `Site` on a copy of an empty database, as migrating takes longer than many tests do."""
    empty = Site(tmp_path_factory.mktemp("empty"))
    assert empty.run("migrate").returncode == 0

    def make(folder, **options):
        shutil.copytree(empty.folder / "data", folder / "data")
        return Site(folder, **options)

    return make


def folder_named_by(variable, holding):
    if not os.environ.get(variable):
        pytest.skip(f"{variable} does not name a folder of {holding}")
    return Path(os.environ[variable])


@pytest.fixture(scope="session")
def corpus():
    return folder_named_by("TILEHALL_CORPUS", "real files")


@pytest.fixture(scope="session")
def checks():
    return folder_named_by("TILEHALL_CHECKS", "outside checks")


@pytest.fixture
def director(db):
    return appoint_director(username="director", password="a-long-password", slug="lantern")[0]


@pytest.fixture
def club(director):
    return director.roles.get().club


@pytest.fixture
def helper(club):
    user = create_user(username="helper", password=None)
    Role.objects.create(club=club, user=user, kind=Role.Kind.HELPER)
    return user


@pytest.fixture
def other_director(director):
    return appoint_director(username="outsider", password=None, slug="harbour")[0]


@pytest.fixture
def public():
    return AnonymousUser()


@pytest.fixture
def browse_as():
    def signed_in(user):
        client = Client()
        if user.is_authenticated:
            client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        return client

    return signed_in


@pytest.fixture
def api_as():
    def with_token(user):
        client = APIClient()
        client.default_format = "json"
        if user.is_authenticated:
            client.credentials(HTTP_AUTHORIZATION=f"Token {issue_token(user=user, name='test')}")
        return client

    return with_token


@pytest.fixture
def event(director, club):
    """Make a tournament: `event(7, rounds=4)` has players A to G, seeded in that order."""
    return lambda size=4, **options: Event(director, club, size, **options)


@pytest.fixture
def smtp(settings):
    with MailServer() as server:
        settings.EMAIL_URL, settings.SITE_URL = server.url, "http://testserver"
        yield server
