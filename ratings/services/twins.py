"""Keeping a game that was written down twice rated once, when one of its copies changes.

The other copy's event cannot be locked from inside the first's, so a job asks it.
"""

from django.db.models import QuerySet

from games.models import Game
from jobs.kinds import Attempt
from jobs.services import queue
from ratings.events import RATED_EVENTS

TWINS = "ratings.twins"


def look_again_at(games: QuerySet[Game]) -> None:
    if ids := list(games.values_list("pk", flat=True)):
        queue(TWINS, {"games": ids}, club_id=None)


def run_twins(attempt: Attempt) -> None:
    for game in Game.objects.filter(pk__in=attempt.payload["games"]):
        RATED_EVENTS[game.host].rate_again(game)
    with attempt.finishing():
        pass  # An event that is asked twice changes nothing the second time.
