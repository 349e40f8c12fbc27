import pytest

from web import networks


@pytest.fixture(autouse=True)
def laptop(settings, tmp_path):
    settings.ON_LAPTOP, settings.DATA_FOLDER = True, tmp_path / "data"
    settings.DATA_FOLDER.mkdir()


@pytest.fixture
def on_networks(monkeypatch):
    def join(*found):
        monkeypatch.setattr(networks, "networks_at", lambda moment: networks.likeliest_first(list(found)))

    return join


@pytest.fixture
def owner(director, club, browse_as):
    director.is_superuser = True
    director.save()
    return browse_as(director)
