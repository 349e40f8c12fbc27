"""The registry through which higher apps say where a game is played, and take part when its result changes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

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


# By `Game.host`. A host locks its event, and raises a Refusal if the game cannot take a result now.
HOSTS: dict[str, Callable[[Game], Occasion]] = {"": lambda game: Occasion()}

# Told of every change, whoever the host is, inside the transaction.
RESULT_LISTENERS: list[Callable[[Game], None]] = []


@dataclass(frozen=True, slots=True)
class Setting:
    """Where a game is played, as its pages say it."""

    event: str
    url: str
    round: int | None = None
    table: int | None = None
    correction_url: str = ""  # The director's page that previews a correction, given `score0` and `score1`.
    is_closed: bool = False  # The event is over, so the scoresheet's link only reads.
    told_apart: Callable[[], list[str]] = list  # For directors: the full names by seat, as in `Occasion`.


# By `Game.host`. Each takes no lock, and returns None for a game that its event has given up.
SETTINGS: dict[str, Callable[[Game], Setting | None]] = {"": lambda game: None}


def setting_of(game: Game) -> Setting | None:
    return SETTINGS[game.host](game)


# Each says whether a game's event is being run on another site, so that nothing about it can be saved here.
AWAY_TESTS: list[Callable[[Game], bool]] = []


def is_away(game: Game) -> bool:
    return any(test(game) for test in AWAY_TESTS)


def game_gone() -> Conflict:
    return Conflict("game_gone", _("Not saved: this game is no longer being played. Reload the page."))


def game_changed(code: str) -> Conflict:
    return Conflict(code, _("This game has changed since you saw it. Look again."))
