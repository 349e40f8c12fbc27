"""What each app holds about a player, so that merging, exporting and erasing miss nothing."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Model, Q, QuerySet
from django.utils.translation import gettext as _

from clubs.locks import LockOrder, lock_members
from clubs.models import Club, Dues, FormerLink, Membership, Player
from clubs.models.players import FormerName
from clubs.privacy.mentions import Mention
from clubs.privacy.redaction import Scrubber
from web.refusals import Conflict


@dataclass(frozen=True, slots=True)
class Joining:
    """How two rows that clash may yet become one. Each function takes the kept one first."""

    is_possible: Callable[[Any, Any], bool]
    join: Callable[[Any, Any], Any]  # Moves what points at the duplicate's row, and returns what `part` needs.
    part: Callable[[int, int, Any], None]  # Takes the rows' ids.


@dataclass(frozen=True, slots=True)
class Holding:
    """A model that has a `player`."""

    model: type[Model]
    club: str  # The path from a row to its club.
    exported: Mapping[str, str]  # The path of each value in a person's file.
    once_per: str = ""  # What nobody is in twice, such as a night.
    clash: Any = None  # Why two players who share that cannot be merged. Without it, their rows become one.
    joining: Joining | None = None  # The exception to `clash`.
    undecided: Q | None = None  # The rows that two players may share and yet be one person, as `joining` may allow.
    logged_as: str = ""  # The kind of subject that `once_per` is in the log.
    filled: tuple[str, ...] = ()  # What that one row takes from the other, where it has nothing.
    not_filled: Callable[[Any], Collection[str]] = lambda _other: ()  # Those of them that the other only seems to know.
    erased: Mapping[str, Any] = field(default_factory=dict)  # What erasing writes.
    is_derived: bool = False  # Its app works it out again after a merge.
    # What a person's file leaves out: the rows of rehearsals, and those that may hold a stranger's details.
    not_theirs: Q = field(default_factory=Q)

    @property
    def rows(self) -> QuerySet[Any]:
        return self.model._default_manager.all()

    def of(self, player: Player, club: Club) -> QuerySet[Any]:
        return self.rows.filter(player=player, **{self.club: club})


def nothing(*arguments: object) -> tuple[()]:
    return ()


def no_door(*arguments: object) -> AbstractContextManager[None]:
    return nullcontext()


@dataclass(frozen=True, slots=True, kw_only=True)
class PlayerData:
    """One app's part in merging, exporting and erasing players."""

    locks: LockOrder  # The apps take their turns in this order.
    holdings: Mapping[str, Holding]
    # Opens the doors of these players' events, and of any other event whose texts may change in these clubs.
    changing: Callable[[list[Player], Collection[Club]], AbstractContextManager[object]] = no_door
    # Called with the kept player and the duplicate, after a merge and after its undoing.
    after_move: Callable[[Player, Player], object] = nothing
    # When a merge is undone: gives the duplicate what their own rows have gained since that time.
    return_later: Callable[[Player, Player, datetime], object] = nothing
    # Takes a person out of the app's personal fields in one club. Free text and titles are seen to by `written`.
    erase: Callable[[Club, Player, Scrubber], object] = nothing
    # Finds the sign-ups and uploads of one club that may be the person's.
    mentions: Callable[[Club, Player, Scrubber], Iterable[Mention]] = nothing
    # The names that a club's imported files used, beside the id of the player whom they meant.
    file_names: Callable[[UUID], Iterable[tuple[str, str]]] = nothing
    # By the name of a holding: rows that two players may share and still be merged. They stay with the duplicate.
    no_clash: Mapping[str, Q] = field(default_factory=dict)


APPS: list[PlayerData] = []
HOLDINGS: dict[str, Holding] = {}


def register_player_data(app: PlayerData) -> None:
    APPS[:] = sorted([*APPS, app], key=lambda registered: registered.locks)
    HOLDINGS.update(app.holdings)


@contextmanager
def changing_players(*players: Player, texts_in: Collection[Club] = ()) -> Iterator[None]:
    """The door for a change to these players, which opens the doors of all their events."""
    with transaction.atomic(), ExitStack() as doors:
        for app in APPS:
            doors.enter_context(app.changing(list(players), texts_in))
        yield


@contextmanager
def replacing_players(*players: Player, texts_in: Collection[Club] = ()) -> Iterator[None]:
    """As `changing_players`, for a merge or an erasure. No other door is open in their clubs meanwhile."""
    clubs = Membership.objects.filter(player__in=players).values_list("club", flat=True)
    with transaction.atomic():
        lock_members(locked := set(clubs.all()))
        with changing_players(*players, texts_in=texts_in):
            list(
                Player.objects.filter(pk__in=[one.pk for one in players]).order_by("pk").select_for_update(no_key=True)
            )
            if not set(clubs.all()) <= locked:
                raise Conflict("stale_page", _("Another club has just taken this player in. Look again."))
            yield


def no_clash_in(holding: str) -> list[Q]:
    return [app.no_clash[holding] for app in APPS if holding in app.no_clash]


DETAILS = {
    "email": "",
    "phone": "",
    "federation_numbers": "",
    "access_needs": "",
    "fixed_table": None,
    "country": "",
    "birth_year": None,
    "language": "",
}


def dates_of_adding(duplicate: Membership) -> Collection[str]:
    """The day on which a member was added a second time is not when they joined."""
    began = duplicate.club.log.order_by("pk").values_list("at", flat=True).first()
    is_history = began and duplicate.joined_on and duplicate.joined_on < began.date() - timedelta(1)
    return () if is_history or duplicate.is_edited else ("joined_on",)


PLAYER_DATA = PlayerData(
    locks=LockOrder.PLAYER,
    holdings={
        "membership": Holding(
            Membership,
            "club",
            {name: name for name in ("joined_on", "left_on", *DETAILS)},
            once_per="club",
            filled=("joined_on", "is_edited", *DETAILS),
            not_filled=dates_of_adding,
            erased={**DETAILS, "is_erased": True, "was_erased": False},
        ),
        # They stay with a duplicate, and are found through it. A person's file lists them as `other_names`.
        "former_names": Holding(FormerName, "club", {}, is_derived=True),
        "former_links": Holding(FormerLink, "club", {}, is_derived=True),
        "dues": Holding(Dues, "club", {name: name for name in ("paid_on", "amount", "until")}),
    },
)
