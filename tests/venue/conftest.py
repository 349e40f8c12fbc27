import itertools
import shutil

import pytest

from ratings.services.seeds import add_seeded_player
from tests.harness.two_sites import Laptop, Network
from tournaments.entries.services.accepting import Acceptance, accept_sign_ups
from tournaments.entries.services.entering import sign_up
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


@pytest.fixture
def cleo(director, club):
    return add_seeded_player(actor=director, club=club, name="Cleo Tansy", rating=1820)


@pytest.fixture
def home(event, cleo):
    return event(takes_sign_ups=True, entry_fee=10)


@pytest.fixture
def eve(home):
    entry = sign_up(tournament=home.tournament, name="Eve Sorrel", email="eve@example.org")
    accept_sign_ups(**home.by, acceptances=[Acceptance(entry.pk, None)])
    return entry
