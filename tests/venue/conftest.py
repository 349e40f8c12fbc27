import itertools
import shutil

import pytest

from tests.harness.two_sites import Laptop, Network
from venue.calling import HomeConnection


@pytest.fixture
def network(db, monkeypatch):
    network = Network()
    monkeypatch.setattr(HomeConnection, "call", lambda line, message: network.call(line, message))
    return network


@pytest.fixture
def new_laptop(network, migrated_site, tmp_path):
    made, numbers = [], itertools.count()

    def make():
        folder = migrated_site(tmp_path / f"laptop{next(numbers)}").folder
        made.append(Laptop(folder / "data/tilehall.sqlite3"))
        return made[-1]

    yield make
    for laptop in made:
        laptop.database.close()
    shutil.rmtree(tmp_path, ignore_errors=True)


@pytest.fixture
def laptop(new_laptop):
    return new_laptop()
