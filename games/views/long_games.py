"""A game may have 500 moves, and replaying and drawing so many is slow work. A usual game has under 50."""

from contextlib import AbstractContextManager, nullcontext

from games.models import Game
from web.slow_work import slow_work

MOST_USUAL_MOVES = 120


def limited_if_long(game: Game) -> AbstractContextManager[object]:
    return slow_work() if game.events.filter(number__gt=MOST_USUAL_MOVES).exists() else nullcontext()
