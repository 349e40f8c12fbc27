"""Moves, and how they are typed: `8F JACK`, `pass`, `exchange 3`, `left QI`."""

import re
from dataclasses import dataclass

from games.rules.board import Square
from games.rules.errors import Fault, RulesError
from games.rules.tiles import Tile, TileSet

PLAY = re.compile(r"(?:([0-9]{1,2})([A-Za-z])|([A-Za-z])([0-9]{1,2})) (\S{1,60})")
EXCHANGE = re.compile(r"exchange ([1-9])", re.IGNORECASE)
LEFTOVERS = re.compile(r"left ([^\s.]{1,30})", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Play:
    start: Square
    across: bool
    word: tuple[Tile | None, ...]


@dataclass(frozen=True, slots=True)
class Pass:
    pass


@dataclass(frozen=True, slots=True)
class Exchange:
    count: int


@dataclass(frozen=True, slots=True)
class Leftovers:
    """The tiles on one rack when play has stopped."""

    faces: tuple[str, ...]


Move = Play | Pass | Exchange | Leftovers


def read_move(text: str, tile_set: TileSet) -> Move:
    """The row first (8F) reads across, and the column first (F8) down."""
    text = " ".join(text.split())
    if text.lower() == "pass":
        return Pass()
    if found := EXCHANGE.fullmatch(text):
        return Exchange(int(found[1]))
    if found := LEFTOVERS.fullmatch(text):
        return Leftovers(tile_set.read_rack(found[1]))
    if found := PLAY.fullmatch(text):
        start = Square(int(found[1] or found[4]) - 1, ord((found[2] or found[3]).upper()) - ord("A"))
        return Play(start, across=bool(found[1]), word=tile_set.read(found[5]))
    raise RulesError(Fault.UNREADABLE)
