"""A play as people type it at the board: in either case, with ? before a blank, with or without the old tiles."""

import re

from games.rules.board import read_start
from games.rules.errors import Fault, RulesError
from games.rules.game import PLAY, GameState, tidy
from games.rules.tiles import BLANK, STAR, THROUGH, Tiles, TileSet
from games.rules.turns import play_turn

SWAP = re.compile(r"(?:swap|замена) +(\w+)", re.IGNORECASE)
VERBS = {"пас": "pass", "pas": "pass", "обмен": "exchange", "değiş": "exchange", "değiştir": "exchange"}


class OldTilesLeftOut(RulesError):
    """A play that fits only if its letters skip the tiles on the board. A mistyped letter looks just the same."""

    def __init__(self, taken: RulesError, word: str, move: str) -> None:
        super().__init__(Fault.TAKEN_OR_SKIPPED, word=word, **taken.facts)
        self.move = move  # What to type for that play.


def typed_tiles(tile_set: TileSet, word: str) -> list[str]:
    # A phone's keyboard makes the first letter a capital, so only a later capital shows that case marks the blanks.
    after_first_letter = word.lstrip(f"{BLANK}{STAR}{THROUGH}[")[1:]
    if after_first_letter == tile_set.lower(after_first_letter):
        word = tile_set.upper(word)
    tiles: list[str] = []
    for index, part in enumerate(tile_set.fold(word).replace(STAR, BLANK).split(BLANK)):
        read = list(tile_set.read_word(part))
        if index and read:
            read[0] = tile_set.lower(read[0])
        tiles += read
    return tiles


def as_typed(tile_set: TileSet, tiles: Tiles) -> str:
    marked = (BLANK * (tile_set.faces.get(tile) == BLANK) + tile_set.write([tile_set.upper(tile)]) for tile in tiles)
    return "".join(marked)


def joined_parts(tile_set: TileSet, text: str) -> str:
    """`swap H8 + 8F дом + F8 да` as the referee takes it: the plays, and then the squares of the blanks."""
    plays, swaps = [], []
    for part in filter(str.strip, text.split("+")):
        if swap := SWAP.fullmatch(part.strip()):
            swaps.append(tidy(swap[1]))
        elif play := re.fullmatch(PLAY, tidy(part)):
            plays.append(f"{play[1]}:{tile_set.write(typed_tiles(tile_set, play[2]))}")
        else:
            raise RulesError(Fault.UNREADABLE_MOVE)
    if not plays:
        raise RulesError(Fault.BLANK_NOT_USED)
    return "+".join([*plays, *swaps]).replace(":", " ", 1)


def typed_play(tile_set: TileSet, move: str) -> str:
    """A stored play as the box takes it."""
    parts = [part.partition(":") for part in move.replace(" ", ":").split("+")]
    return " + ".join(
        f"{where} {as_typed(tile_set, tile_set.read_word(word))}" if word else f"swap {where}"
        for where, _colon, word in parts
    )


def as_entered(state: GameState, text: str) -> str:
    """Return the move in the referee's notation."""
    if "+" in text and re.match(f"{PLAY}|{SWAP.pattern}", tidy(text), re.IGNORECASE):
        return joined_parts(state.rules.tile_set, text)
    match = re.fullmatch(PLAY, text := tidy(text))
    if not match:
        verb, space, rest = text.partition(" ")
        return VERBS.get(verb.replace("İ", "i").lower(), verb) + space + rest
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
        try:
            turn = play_turn(state.to_move, board, state.judge(match[1], tile_set.write(tiles)))
        except RulesError:
            raise error from None
        raise OldTilesLeftOut(error, turn.words[0].text, f"{match[1]} {as_typed(tile_set, tiles)}") from None
    return f"{match[1]} {tile_set.write(tiles)}"
