"""What each app holds about a player, so that merging, exporting and erasing miss nothing."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.db.models import Model, Q, QuerySet

from clubs.mentions import Mention
from clubs.models import Club, Dues, Membership, Player
from clubs.scrubbing import Scrubber


@dataclass(frozen=True, slots=True)
class Holding:
    """A model that has a `player`."""

    model: type[Model]
    club: str  # The path from a row to its club.
    exported: Mapping[str, str]  # The path of each value in a person's file.
    once_per: str = ""  # What nobody is in twice, such as a night.
    clash: Any = None  # Why two players who share that cannot be merged. Without it, their rows become one.
    void: list[Q] = field(default_factory=list)  # Shared rows that are no clash, and stay with the duplicate.
    logged_as: str = ""  # The kind of subject that `once_per` is in the log.
    filled: tuple[str, ...] = ()  # What that one row takes from the other, where it has nothing.
    erased: Mapping[str, Any] = field(default_factory=dict)  # What erasing writes.
    is_derived: bool = False  # Its app works it out again after a merge.

    @property
    def rows(self) -> QuerySet[Any]:
        return self.model._default_manager.all()

    def of(self, player: Player, club: Club) -> QuerySet[Any]:
        return self.rows.filter(player=player, **{self.club: club})


HOLDINGS: dict[str, Holding] = {}
# Each is called before a change to these players. It locks their events, and tells the screens.
BEFORE_CHANGE: list[Callable[[list[Player]], None]] = []
# Each is called with the kept player and the duplicate, after a merge and after its undoing.
AFTER_MOVE: list[Callable[[Player, Player], None]] = []
# Each takes a person out of their own games and events in one club.
ERASERS: list[Callable[[Club, Player, Scrubber], None]] = []
# Each finds a person's name in the rest of what its app has written for one club.
MENTIONS: list[Callable[[Club, Player, Scrubber], Iterable[Mention]]] = []
# Each gives the names of a club's events and the like, which erasing someone called May must spare.
TITLES: list[Callable[[Club], Iterable[str]]] = []
# Each gives the names that a club's imported files used, beside the id of the player whom they meant.
FILE_NAMES: list[Callable[[UUID], Iterable[tuple[str, str]]]] = []

DETAILS = {"email": "", "phone": "", "federation_numbers": "", "access_needs": "", "fixed_table": None}
HOLDINGS["membership"] = Holding(
    Membership,
    "club",
    {name: name for name in ("joined_on", "left_on", *DETAILS)},
    once_per="club",
    filled=tuple(DETAILS),
    erased={**DETAILS, "is_erased": True},
)
HOLDINGS["dues"] = Holding(Dues, "club", {name: name for name in ("paid_on", "amount", "until")})
