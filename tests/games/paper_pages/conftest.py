import pytest

from games.models import Game
from games.queries.paper import paper_path, with_open_recounts
from games.services.results import Outcome, record_result
from games.services.words import upload_list
from tests.games.analysis.invented import WORDS, as_form, copied
from tests.harness.forms import forms_on

MISADDED = as_form(copied(JANE=10))


@pytest.fixture
def game(game_of, director, club):
    """Its result holds the ten points by which `MISADDED` is out."""
    upload_list(actor=director, club=club, name="Few", tile_set="english", data="\n".join(WORDS).encode())
    game = game_of()
    record_result(actor=director, game=game, outcome=Outcome.by_score([393, 483]), seen_revision=0)
    game.refresh_from_db()
    return game


@pytest.fixture
def reopened(game, client):
    def fields():
        page = client.get(client.get(paper_path(game)).context["reopen"])
        return next(form.values for form in forms_on(page) if "word1" in form.values)

    return fields


def open_recounts():
    return list(with_open_recounts(Game.objects.all()))


@pytest.fixture
def paired(event, director):
    """A tournament game with the same result as `game`."""
    open_ = event(2, rounds=1)
    open_.open(1)
    game = open_.pairings(1)[0].game
    record_result(actor=director, game=game, outcome=Outcome.by_score([393, 483]), seen_revision=0)
    game.refresh_from_db()
    return game
