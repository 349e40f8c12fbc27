import pytest

from clubs.services.players import add_players
from nights.links import night_path
from nights.services.nights import start_night
from nights.services.people import arrive
from nights.services.tables import start_games

JSON = {"HTTP_ACCEPT": "application/json"}


class Tonight:
    """A night that Ada, Ben and Cleo have come to, with its phone and its desk."""

    def __init__(self, director, club, phone, browse_as):
        self.director, self.phone, self.browse_as = director, phone, browse_as
        self.night = start_night(actor=director, club=club)
        self.path = f"/admin/nights/{self.night.pk}/"
        players = add_players(actor=director, club=club, names=["Ada Quill", "Ben", "Cleo"])
        self.here = [arrive(actor=director, night=self.night, player=player) for player in players]
        self.ada, self.ben, self.cleo = players

    def seat(self, *players):
        table = [came.pk for came in self.here if came.player in players]
        return start_games(actor=self.director, night=self.night, tables=[table])[0]

    def send(self, player, opponent, score, against, **fields):
        sent = {"player": player.pk, "opponent": opponent.pk, "score0": score, "score1": against, **fields}
        return self.phone.post(night_path(self.night), sent, **JSON).json()

    def press(self, do, by=None, **fields):
        return self.browse_as(by or self.director).post(self.path, {"do": do, **fields}, **JSON).json()

    def page(self):
        return self.browse_as(self.director).get(self.path).text


@pytest.fixture
def tonight(director, club, client, browse_as):
    return Tonight(director, club, client, browse_as)
