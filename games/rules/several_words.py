"""Erudit's turns: several words, and blanks taken from the board.

The word of `8F ДОМ+F8:.А+H9` lists the turn's further parts: `F8:.А` is another play, and a bare square is a blank
that is taken for its letter.
"""

from games.rules.board import NAMES, Board, Placement, read_start
from games.rules.errors import Fault, RulesError
from games.rules.options import Rules
from games.rules.tiles import BLANK
from games.rules.turns import play_turn


def take_blank(board: Board, where: str) -> tuple[int, str]:
    """Put its letter in a blank's place, and return the square and the blank."""
    square, _step = read_start(where)
    blank = board.cells[square]
    if board.tile_set.faces.get(blank) != BLANK:
        raise RulesError(Fault.NO_BLANK_THERE, square=NAMES[square])
    board.cells[square] = board.tile_set.letters[blank]
    return square, blank


def judge_several(board: Board, rules: Rules, where: str, word: str) -> Placement:
    """Blanks are taken first. Then each word is scored as it is laid, so a premium counts for the first to use it."""
    parts = [part.partition(":") for part in f"{where}:{word}".split("+")]
    plays, swaps = [part for part in parts if part[1]], [part[0] for part in parts if not part[1]]
    if len(plays) > 1 and not rules.several_words:
        raise RulesError(Fault.ONE_WORD_A_TURN)
    if swaps and not rules.swaps_blanks:
        raise RulesError(Fault.NO_SWAPS)
    trial, tile_set = board.with_cells(board.cells.copy()), rules.tile_set
    trial.bingo_bonus = 0  # It goes by the whole turn.
    taken = dict(take_blank(trial, square) for square in swaps)
    new, words, turns = dict[int, str](), [], []
    for start, _colon, tiles in plays:
        placement = trial.judge(*read_start(start), tile_set.read_word(tiles))
        turns.append(play_turn(0, trial, placement))
        words += placement.words
        new |= placement.new
        for square, tile in placement.new.items():
            trial.cells[square] = tile
    if sum(tile_set.faces[tile] == BLANK for tile in new.values()) < len(taken):
        raise RulesError(Fault.BLANK_NOT_USED)
    bingo = rules.bingo_bonus if len(new) == rules.rack_size else 0
    return Placement(
        new | {square: trial.cells[square] for square in taken},
        words,
        bonus=sum(turn.bonus for turn in turns) + bingo,
        score=sum(turn.score for turn in turns) + bingo,
        written="+".join([*(f"{turn.where}:{turn.tiles}" for turn in turns), *(NAMES[square] for square in taken)]),
        spelt=tuple(word.text for turn in turns for word in turn.words),
        taken=taken,
    )
