import pytest

from clubs.services.players import add_players
from games.queries.sheets import sheet_path
from games.services.games import start_game
from games.services.moves import record_move


@pytest.fixture
def players(director, club):
    return [player.pk for player in add_players(actor=director, club=club, names=["Ada Quill", "Ben", "Cleo"])]


@pytest.fixture
def game_of(director, club, players):
    def start(*moves, rules="classic"):
        game = start_game(actor=director, club=club, rules=rules, players=players[:2])
        for number, move in enumerate(moves, 1):
            record_move(actor=director, game=game, number=number, move=move)
        game.refresh_from_db()
        return game

    return start


@pytest.fixture
def press(client):
    """Press a button on a freshly loaded sheet, as the holder of its link."""

    def send(game, do="move", *, by=client, path=None, **fields):
        game.refresh_from_db()
        seen = {"version": game.sheet_version, "revision": game.revision, "number": game.events.count() + 1}
        return by.post(path or sheet_path(game), {"do": do, **seen, **fields}, HTTP_ACCEPT="application/json").json()

    return send
