"""The demo: an invented club, made through the same services as a real one."""

import random

from django.db import transaction

from clubs.models import User
from clubs.services.accounts import appoint_director
from tilehall.demo.association import found_association
from tilehall.demo.entries import open_entries
from tilehall.demo.games import record_games
from tilehall.demo.members import keep_roster
from tilehall.demo.nights import play_nights
from tilehall.demo.people import Cast
from tilehall.demo.tournaments import play_seasons, play_today

DIRECTOR = "demo"


def demo_director() -> User:
    """Return the demo's director, making the club on the first call."""
    return User.objects.filter(username=DIRECTOR).first() or make_demo()


@transaction.atomic
def make_demo() -> User:
    name = "Lantern Street Scrabble Club (invented)"
    director, club = appoint_director(username=DIRECTOR, password=None, slug="lantern-street", club_name=name)
    cast = Cast(director, club, random.Random(1948))
    play_seasons(cast)
    play_nights(cast)
    play_today(cast)
    record_games(cast)
    keep_roster(cast)
    open_entries(cast)
    found_association(cast)
    return director
