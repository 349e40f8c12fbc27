"""A merge beside a player's first game, on two connections to PostgreSQL."""

import pytest

from clubs.services import merging
from clubs.services.players import add_players
from games.models import Seat
from games.services.games import start_game
from nights.services import reports
from nights.services.matching import GameReport
from nights.services.nights import start_night
from tests.tournaments.test_races import locks, race  # noqa: F401
from web.refusals import BadInput, Conflict

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


@pytest.fixture
def people(director, club):
    return add_players(actor=director, club=club, names=["Ada", "Ada Q", "Ben"])


@pytest.fixture
def merge(director, club, people):
    return lambda: merging.merge_players(actor=director, club=club, keep=people[0], drop=people[1])


@pytest.fixture
def report(director, club, people):
    night = start_night(actor=director, club=club)
    return lambda: reports.report_game(actor=director, night=night, report=GameReport(people[1], people[2], 400, 300))


def test_a_merge_waits_for_a_first_result_and_takes_the_game(race, locks, people, merge, report):  # noqa: F811
    outcomes = race(reports, "seat_players", report, merge)
    first_seats = [seat.player for seat in Seat.objects.filter(position=0)]
    if locks:
        assert (outcomes, first_seats) == (("saved", "saved"), [people[0]])
    else:  # The door still keeps the duplicate out, but the game is not stored.
        assert (outcomes, first_seats) == (("refused", "saved"), [])


@pytest.mark.parametrize("how", ["at a night", "outside any event"])
def test_a_game_waits_for_a_merge_and_refuses_the_duplicate(race, director, club, people, merge, report, how):  # noqa: F811
    def play():
        try:
            if how == "at a night":
                report()
            else:
                start_game(actor=director, club=club, rules="classic", players=[people[1].pk, people[2].pk])
        except BadInput as refusal:
            raise Conflict(refusal.code, refusal.detail) from None

    assert race(merging, "move", merge, play) == ("saved", "refused")
    assert not Seat.objects.exists()
