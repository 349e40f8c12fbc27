import pytest

from tests.venue.conftest import laptop, network, new_laptop  # noqa: F401
from tests.year.chance import Chance
from tests.year.playing import Stage


@pytest.fixture
def stage(db, monkeypatch, settings, network, laptop):  # noqa: F811
    settings.MIDDLEWARE = [name for name in settings.MIDDLEWARE if "RateLimits" not in name]
    # Letters are written and kept. No server takes them.
    settings.EMAIL_URL, settings.SITE_URL = "smtp://127.0.0.1:9", "http://testserver"
    monkeypatch.setattr("clubs.mail.outbox.queue", lambda *arguments, **options: None)
    return Stage(Chance(monkeypatch), network, laptop)
