"""A play as people type it at the board: in either case, with ? before a blank, with or without the old tiles."""

import re

from games.rules.board import read_start
from games.rules.errors import Fault, RulesError
from games.rules.game import PLAY, GameState
from games.rules.tiles import BLANK, THROUGH, Tiles, TileSet


def typed_tiles(tile_set: TileSet, word: str) -> list[str]:
    if word == tile_set.lower(word):
        word = tile_set.upper(word)
    tiles: list[str] = []
    for index, part in enumerate(tile_set.fold(word).split(BLANK)):
        read = list(tile_set.read_word(part))
        if index and read:
            read[0] = tile_set.lower(read[0])
        tiles += read
    return tiles


def as_typed(tile_set: TileSet, tiles: Tiles) -> str:
    marked = (BLANK * (tile_set.faces.get(tile) == BLANK) + tile_set.write([tile_set.upper(tile)]) for tile in tiles)
    return "".join(marked)


def as_entered(state: GameState, text: str) -> str:
    """Return the move in the referee's notation."""
    match = re.fullmatch(PLAY, " ".join(text.split()))
    if not match:
        return text
    tile_set, board = state.rules.tile_set, state.table.board
    tiles = typed_tiles(tile_set, match[2])
    square, step = read_start(match[1])
    try:
        board.judge(square, step, tiles)
    except RulesError as error:
        if error.fault is not Fault.SQUARE_TAKEN or THROUGH in tiles:
            return f"{match[1]} {tile_set.write(tiles)}"
        new, tiles = tiles, []
        while new and board.premiums[square]:
            tiles.append(THROUGH if board.cells[square] else new.pop(0))
            square += step
        if new:
            raise
    return f"{match[1]} {tile_set.write(tiles)}"
