"""The registry through which higher apps take part when a game's result changes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from games.models import Game


@dataclass(frozen=True, slots=True)
class Occasion:
    """The event that a game belongs to, locked until the transaction ends."""

    subject: str = ""  # Whose log the change goes in.
    about: dict[str, Any] = field(default_factory=dict)  # Where in the event: its round and table.
    result_changed: Callable[[], None] = lambda: None
    claims_changed: Callable[[], None] = lambda: None
    accepts_one_claim: bool = True


# By `Game.host`. A host locks its event, and raises a Refusal if the game cannot take a result now.
HOSTS: dict[str, Callable[[Game], Occasion]] = {"": lambda game: Occasion()}

# Told of every change, whoever the host is, inside the transaction.
RESULT_LISTENERS: list[Callable[[Game], None]] = []
