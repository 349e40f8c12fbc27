import pytest

from clubs.services.players import add_players


@pytest.fixture
def send(api_as, director, club):
    api = api_as(director)
    players = [player.pk for player in add_players(actor=director, club=club, names=["A", "B", "C"])]
    game = api.post("/api/v1/clubs/lantern/games/", {"rules": "classic", "players": players}).json()["id"]
    return lambda number, move: api.post(f"/api/v1/games/{game}/moves/", {"number": number, "move": move})


def test_a_retried_move_is_stored_once(send):
    answers = [send(1, "8F JACK"), send(2, "exchange 3"), send(1, "8F JACK"), send(3, "8F JACKS")]
    assert [answer.json()["totals"] for answer in answers] == [[34, 0, 0]] * 3 + [[34, 0, 18]]


def test_a_different_move_under_a_used_number_is_a_conflict(send):
    send(1, "8F JACK")
    assert [send(1, "8G QI").status_code, send(3, "pass").status_code] == [409, 409]


def test_an_illegal_move_is_not_stored(send):
    assert send(1, "1A JACK").json() == {"code": "off_centre", "detail": "The first word must cover the centre, H8."}
    assert send(1, "8F JACK").json()["score"] == 34
