"""The registries through which higher apps say what only they know about their events."""

from collections.abc import Callable, Iterable
from datetime import date, datetime
from typing import Any, NamedTuple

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


# Each gives the player's finished events that the viewer may see, rated or not.
PLAYER_EVENTS: list[Callable[[Player, Viewer], Iterable[EventFacts]]] = []
# Each sends to the main pool those of a club's events that had chosen the one it is leaving.
POOL_LEFT: list[Callable[[Club, Pool], object]] = []
# By `Game.host`. Each locks the game's event, and hands it over again if other games of it are now due to be rated.
RATE_AGAIN: dict[str, Callable[[Game], None]] = {}
# By the kind of subject, for events that have no name of their own and are named in the reader's language.
KIND_NAMES: dict[str, Any] = {}


def name_of(period: Period) -> str:
    """Blank if the event is private."""
    return period.name and str(KIND_NAMES.get(period.subject.partition(":")[0], period.name))
