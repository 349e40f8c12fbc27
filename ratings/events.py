"""The registry through which higher apps say what only they know about their events."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from django_stubs_ext import StrOrPromise

from clubs.models import Club, Player, Viewer
from games.models import Game
from ratings.models import Period, Pool


class EventFacts(NamedTuple):
    subject: str
    name: str
    url: str
    played_on: date
    half_wins: int  # Byes and forfeits count, as in the event's own standings.
    half_losses: int
    spread: int
    division: str = ""
    place: int | None = None
    out_of: int | None = None
    byes: int = 0
    corrected_at: datetime | None = None  # When one of their results last changed, if it was after the finish.
    has_rated_games: bool = False  # Each of its games is a period of its own, as in a league.
    rated_elsewhere: int = 0  # Of a night: how many of their games were rated with a league or a tournament instead.
    # For such a game, which is listed only if it is rated: the opponent's name, and the scores with the player's first.
    opponent: str = ""
    scores: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class RatedEvents:
    """What the ratings need of one kind of event."""

    # The player's finished events that the viewer may see, rated or not.
    of_player: Callable[[Player, Viewer], Iterable[EventFacts]]
    # Sends to the main pool those of a club's events that had chosen the one it is leaving.
    leave_pool: Callable[[Club, Pool], object]
    # Opens the door of the game's event, and hands the event over again if other games of it are now due to be rated.
    rate_again: Callable[[Game], None]
    # Stands around a change of the club's main pool, so that entries which have their player's rating can follow it.
    following_ratings: Callable[[Club], AbstractContextManager[object]] = nullcontext
    name: StrOrPromise = ""  # For events that have no name of their own, and are named in the reader's language.


RATED_EVENTS: dict[str, RatedEvents] = {}  # By `Game.host`, which is also how the events' subjects begin.


@contextmanager
def changing_main_pool(club: Club) -> Iterator[None]:
    with ExitStack() as kinds:
        for kind in RATED_EVENTS.values():
            kinds.enter_context(kind.following_ratings(club))
        yield


def name_of(period: Period) -> str:
    """Blank if the event is private."""
    kind = RATED_EVENTS.get(period.subject.partition(":")[0])
    return period.name and str((kind and kind.name) or period.name)
