"""The registry through which higher apps say where a game is played, and take part when its result changes."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from clubs.locks import rely_on_members
from games.models import Game
from web.refusals import Conflict


@dataclass(frozen=True, slots=True)
class Occasion:
    """The event that a game belongs to, locked until the transaction ends."""

    subject: str = ""  # Whose log the change goes in.
    about: dict[str, Any] = field(default_factory=dict)  # Where in the event: its round and table.
    result_changed: Callable[[], None] = lambda: None
    claims_changed: Callable[[], None] = lambda: None  # Or a paper sheet's recount did.
    accepts_one_claim: bool = True
    told_apart: Callable[[], list[str]] = list  # The names by seat, if the event can tell two namesakes apart.
    # Nothing rests on the result yet, so a correction needs no reason, and both players can make one together.
    is_informal: bool = False


@dataclass(frozen=True, slots=True)
class Setting:
    """Where a game is played, as its pages say it."""

    event: str
    url: str
    round: int | None = None
    table: int | None = None
    correction_url: str = ""  # The director's page that previews a correction, given `score0` and `score1`.
    is_closed: bool = False  # The event is over, so the scoresheet's link only reads.
    is_away: bool = False  # The event is being run on another site, so nothing about the game can be saved here.
    told_apart: Callable[[], list[str]] = list  # For directors: the full names by seat, as in `Occasion`.


@dataclass(frozen=True, slots=True)
class Host:
    """A kind of event that games belong to."""

    # Opens the door of the game's event, and raises a Refusal if the game cannot be changed now.
    changing: Callable[[Game], AbstractContextManager[Occasion]]
    # Takes no lock, and returns None for a game that its event has given up.
    setting: Callable[[Game], Setting | None]


@contextmanager
def changing_alone(game: Game) -> Iterator[Occasion]:
    with transaction.atomic():
        rely_on_members(game.club_id)
        yield Occasion()


HOSTS: dict[str, Host] = {"": Host(changing_alone, lambda game: None)}  # By `Game.host`.
# Told of every change of result, whoever the host is, inside the transaction and before the host itself.
RESULT_LISTENERS: list[Callable[[Game], None]] = []


def setting_of(game: Game) -> Setting | None:
    return HOSTS[game.host].setting(game)


def game_gone() -> Conflict:
    return Conflict("game_gone", _("Not saved: this game is no longer being played. Reload the page."))


def game_changed(code: str) -> Conflict:
    return Conflict(code, _("This game has changed since you saw it. Look again."))
