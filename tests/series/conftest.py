from datetime import timedelta

import pytest

from clubs.services.accounts import appoint_director
from jobs.polling import run_queued
from ratings.queries.current import current_ratings
from ratings.services.associations import invite_to_association
from ratings.services.joining import join_association
from tests.events import Event
from tournaments.lists.pastes import Paste


class Branch:
    def __init__(self, director, club):
        self.director, self.club, self.by = director, club, {"actor": director, "club": club}

    def hold(self, players, days_ago=0, rounds=1, answers=(), **options):
        """A finished event, in which the name that sorts first wins every game."""
        paste = Paste("\n".join(players))
        paste.answers = dict(answers)
        day = self.club.today() - timedelta(days_ago)
        event = Event(self.director, self.club, 0, players=paste, rounds=rounds, starts_on=day, **options)
        event.play(*range(1, rounds + 1))
        event.finish()
        return event


@pytest.fixture
def home(director, club):
    return Branch(director, club)


@pytest.fixture
def officer(director, club):
    return {"actor": director, "association": club}


def joined(officer, slug):
    branch = Branch(*appoint_director(username=slug, password=None, slug=slug, club_name=slug.title()))
    invite_to_association(**officer, slug=slug)
    join_association(**branch.by, association=officer["association"])
    return branch


@pytest.fixture
def north(officer):
    return joined(officer, "north")


@pytest.fixture
def south(officer):
    return joined(officer, "south")


@pytest.fixture
def county(director, club):
    officer, county = appoint_director(username="officer", password=None, slug="county")
    invite_to_association(actor=officer, association=county, slug=club.slug)
    return {"actor": officer, "association": county}


@pytest.fixture
def play(director, club):
    def finished(days_ago):
        event = Event(director, club, 4, rounds=2, starts_on=club.today() - timedelta(days_ago))
        event.play(1, 2)
        event.finish()
        return event

    return finished


@pytest.fixture
def ratings(club):
    def by_name():
        run_queued()
        members = dict(club.memberships.values_list("player", "player__name"))
        return {members[player]: rating for player, rating in current_ratings(club, members).items()}

    return by_name


@pytest.fixture
def us(director, club, county):
    return {"actor": director, "club": club, "association": county["association"]}
