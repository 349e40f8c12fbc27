"""The registry through which a higher app stores an import's games as club nights."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol
from uuid import UUID

from django.db.models import Model, Q

from clubs.matching import Matches
from clubs.models import Club
from clubs.panels import Panels
from jobs.kinds import Attempt
from tournaments.formats.events import FileEvent, Reading, is_played
from tournaments.lists.kept import BookOutline
from tournaments.models import Import

TOURNAMENTS, NIGHTS = "tournaments", "nights"
IMPORT_PAGE: Panels[Import] = Panels()  # Of an import that has been stored.


class GamesChanged(Exception):
    """One of a book's dates has gained a game or a result at the club since the book was set against it."""


class EventAsKnown(NamedTuple):
    """How many of an event's games the club has, and lacks."""

    at_nights: int
    elsewhere: int
    new: int


class Book(Protocol):
    """An upload's games, set against those that the club has."""

    @property
    def new_names(self) -> set[str]:
        """The keys of the names that its new games need."""

    def knows_as(self, name: str, member: str) -> bool:
        """Whether the name has that member's side of a game that the club has."""

    def outline(self, listed: Collection[str]) -> BookOutline:
        """`listed` has the keys of the names on its sheet of members."""

    def as_known(self, event: FileEvent) -> EventAsKnown: ...

    def settle(self, answers: Mapping[str, str], names_chosen: Collection[str]) -> dict[str, str] | None:
        """Take the answers to its doubts, and return what to remember. It is None if an answer is missing.

        `names_chosen` are the keys of the doubtful names that the director has said are members'.
        """


@dataclass(frozen=True, slots=True)
class NightStore:
    # It also settles, in the matches, the names that the games which it knows give away.
    recognise: Callable[[Club, Sequence[FileEvent], Matches], Book]
    store: Callable[[Import, Book, Mapping[str, UUID], Attempt], None]
    hand_over: Callable[[Import, Attempt], None]
    nights_of: Callable[[Import], list[UUID]]
    count_games: Callable[[Import], int]
    going: Callable[[Import], dict[type[Model], Q]]  # The rows that an undo would delete.
    # It raises a Refusal if a game has changed since, and returns the subjects whose periods are to be withdrawn.
    begin_undoing: Callable[[Import], list[str]]
    sweep: Callable[[Import, Attempt], None]


REGISTERED: list[NightStore] = []


def night_store() -> NightStore:
    return REGISTERED[0]


def may_be_nights(reading: Reading) -> bool:
    """A lone event's date can be given on confirming."""
    events = reading.events
    is_dated = len(events) == 1 or all(event.played_on for event in events)
    return bool(reading.tables) and is_dated and any(map(is_played, events))
