from collections.abc import Iterable
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any

from django.urls import reverse

from clubs.links import Signer
from clubs.models import Club
from games.models import Game
from games.rules.board import Square
from games.rules.game import GameState
from games.rules.moves import read_move
from games.rules.presets import PRESETS, Rules
from games.rules.tiles import Tile

PREMIUM_STYLES = {"T": "word3", "D": "word2", "t": "letter3", "d": "letter2"}


def sheet_path(game: Game, signer: Signer | None = None) -> str:
    """The scoresheet's own link, which needs no account."""
    return reverse("games:sheet", args=[game.pk, (signer or Signer()).sign(f"game:{game.pk}", game.link_counter)])


def rule_choices(club: Club) -> list[tuple[str, str]]:
    return [(name, name) for name in PRESETS]


def replay(game: Game, moves: Iterable[str]) -> GameState:
    rules = Rules.from_data(game.rules.data)
    state = GameState.opening(rules, game.seats.count())
    for move in moves:
        state = state.after(read_move(move, rules.tile_set))
    return state


@dataclass(frozen=True, slots=True)
class DrawnSquare:
    name: str
    premium: str
    tile: Tile | None
    value: int
    is_new: bool
    is_centre: bool


def drawn_board(state: GameState) -> list[list[DrawnSquare]]:
    latest = next((turn.squares for turn in reversed(state.turns) if turn.squares), ())

    def draw(square: Square, premium: str) -> DrawnSquare:
        tile = state.board.tiles.get(square)
        value = state.rules.tile_set.values[tile.face] if tile else 0
        style = PREMIUM_STYLES.get(premium, "")
        return DrawnSquare(str(square), style, tile, value, square in latest, square == state.board.centre)

    rows = enumerate(state.board.layout)
    return [[draw(Square(row, column), mark) for column, mark in enumerate(marks)] for row, marks in rows]


def scoresheet(game: Game) -> dict[str, Any]:
    """Everything that a page needs to draw a game."""
    moves = list(game.events.values_list("move", flat=True))
    state = replay(game, moves)
    players = [seat.player for seat in game.seats.select_related("player")]
    return {
        "game": game,
        "club": game.club,
        "state": state,
        "board": drawn_board(state),
        "columns": ascii_uppercase[: len(state.board.layout)],
        "seats": list(zip(players, state.totals, strict=True)),
        "to_move": players[state.to_move],
        "turns": [(players[turn.seat], move, turn) for move, turn in zip(moves, state.turns, strict=True)],
    }
