"""What each turn of a finished game could have scored. It judges no strategy."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

from games.analysis.anagrams import Anagrams
from games.analysis.plays import Plays
from games.rules.board import CENTRE, Board
from games.rules.errors import RulesError
from games.rules.game import check_first_word
from games.rules.options import Rules
from games.rules.position import Position
from games.rules.tiles import BLANK, Tiles
from games.rules.turns import Turn, TurnKind, standing_plays

MOST_SHOWN = 3
MOST_BINGOS_SHOWN = 12
MOST_BLANKS = 3  # No set has more, and the work grows with each.
TAKEN_TURNS = (TurnKind.PLAY, TurnKind.PASS, TurnKind.EXCHANGE)


def board_after(turns: Sequence[Turn], rules: Rules) -> Board:
    board = Position(rules, 2).board
    for play in standing_plays(turns):
        for square, tile in play.new.items():
            board.cells[square] = tile
    return board


def known_rack(turn: Turn, rules: Rules) -> Tiles:
    try:
        rack = rules.tile_set.read_rack(turn.rack) if turn.kind in TAKEN_TURNS else ()
    except RulesError:
        return ()
    return rack if len(rack) <= rules.rack_size and list(rack).count(BLANK) <= MOST_BLANKS else ()


def is_allowed(play: Turn, board: Board, rules: Rules, played: set[str]) -> bool:
    words = [rules.tile_set.upper(word.text) for word in play.words]
    try:
        if not board.cells[CENTRE]:
            check_first_word(rules.first_word, rules.tile_set.split(words[0]))
    except RulesError:
        return False
    return not (rules.bans_repeats and played.intersection(words))


def described(play: Turn) -> dict[str, Any]:
    return {"where": play.where, "word": play.words[0].text, "score": play.score, "tiles": list(play.new.items())}


def review_turn(turn: Turn, before: Sequence[Turn], rules: Rules, index: Anagrams) -> dict[str, Any]:
    tile_set, found = rules.tile_set, dict[str, Any]()
    spelt = {word.text: tile_set.split(tile_set.upper(word.text)) for word in turn.words}
    found["unlisted"] = [
        tile_set.upper(word)
        for word, tiles in spelt.items()
        if bytes(index.code_of.get(tile, 0) for tile in tiles) not in index.words
    ]
    if rack := known_rack(turn, rules):
        board = board_after(before, rules)
        played = {tile_set.upper(word.text) for play in standing_plays(before) for word in play.words}
        plays = Plays(board, rack, index)
        allowed = (play for play in plays.by_score() if is_allowed(play, board, rules, played))
        bingos = {word: row for word, row in plays.bingos().items() if not (rules.bans_repeats and word in played)}
        found["top"] = list(map(described, itertools.islice(allowed, MOST_SHOWN)))
        found["bingos"] = sorted(bingos)
        found["bingo_plays"] = [described(plays.turn(row)) for row in list(bingos.values())[:MOST_BINGOS_SHOWN]]
    return found


def review(turns: Sequence[Turn], rules: Rules, index: Anagrams) -> Iterator[dict[str, Any]]:
    """For each turn, its words that are not listed. With a known rack, also its highest-scoring plays and bingos."""
    return (review_turn(turn, turns[:step], rules, index) for step, turn in enumerate(turns))
