"""The registry through which higher apps say what only they know about a player's events."""

from collections.abc import Callable, Iterable
from datetime import date, datetime
from typing import NamedTuple

from clubs.models import Player, Viewer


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
