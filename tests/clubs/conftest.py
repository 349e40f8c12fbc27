import pytest

from clubs.services.players import add_players
from jobs.polling import run_queued
from nights.services.matching import GameReport
from nights.services.nights import close_night, start_night
from nights.services.people import arrive
from nights.services.reports import report_game


@pytest.fixture
def add(director, club):
    return lambda *names: add_players(actor=director, club=club, names=names)


@pytest.fixture
def harbour(other_director):
    return other_director.roles.get().club


def play_night(director, club, *games, played_on=None, close=True):
    """Each game is a winner and a loser."""
    night = start_night(actor=director, club=club, played_on=played_on)
    for number, (winner, loser) in enumerate(games):
        for player in (winner, loser):
            arrive(actor=director, night=night, player=player)
        report_game(actor=director, night=night, report=GameReport(winner, loser, 420 + number, 350, True))
    if close:
        close_night(actor=director, night=night)
        run_queued()
    return night
