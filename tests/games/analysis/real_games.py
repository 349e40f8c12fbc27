"""The corpus's sound English games, as they would stand on paper, and the slips that people make in copying them."""

import json
import random
from dataclasses import replace

from games.analysis.boxes import Box
from games.analysis.paper import read_sheet
from games.gcg.guessing import check
from games.rules.board import DOWN, read_start
from games.rules.presets import CLASSIC
from games.rules.turns import TurnKind, standing_plays
from games.words.reading import read_words


def wordnik(corpus):
    return read_words((corpus / "wordlists/wordnik-20210729.txt.gz").read_bytes(), CLASSIC.tile_set)[0]


def sound_games(corpus):
    expected = json.loads((corpus / "games/expected.json").read_text())
    for name in (name for name, answer in expected.items() if answer["status"] == "ok"):
        game = check((corpus / "games" / name).read_bytes(), with_turns=True)
        if game.rules.tile_set == CLASSIC.tile_set and len(standing_plays(game.turns)) >= 10:
            yield name, game


def on_paper(turns, *, marks_blanks=True):
    """A play that was challenged off is written as a pass, and a blank only in the turn that lays it."""
    standing, lines = list(map(id, standing_plays(turns))), []
    for turn in turns:
        if id(turn) in standing:
            spelt = zip(turn.tiles, turn.words[0].text, strict=True)
            word = "".join(old.upper() if new == "." else new for new, old in spelt)
            lines.append(f"{word if marks_blanks else word.upper()} {turn.score}")
        elif turn.kind in (TurnKind.PLAY, TurnKind.PASS, TurnKind.EXCHANGE):
            lines.append("pass")
    return read_sheet(CLASSIC, "\n".join(lines))


def swapped(word, dice):
    pairs = [at for at in range(len(word) - 1) if word[at].upper() != word[at + 1].upper()]
    if not pairs:
        return word
    at = dice.choice(pairs)
    return (*word[:at], word[at + 1], word[at], *word[at + 2 :])


def swapped_anywhere(word, dice):
    tiles, (first, second) = list(word), dice.sample(range(len(word)), 2)
    tiles[first], tiles[second] = tiles[second], tiles[first]
    return tuple(tiles)


def dropped(word, dice):
    at = dice.randrange(len(word))
    return word[:at] + word[at + 1 :] if len(word) > 2 else word


def doubled(word, dice):
    at = dice.randrange(len(word))
    return word[: at + 1] + word[at:] if len(word) < 15 else word


def one_wrong(word, dice):
    at = dice.randrange(len(word))
    return (*word[:at], dice.choice(CLASSIC.tile_set.alphabet), *word[at + 1 :])


def all_wrong(word, dice):
    return tuple(dice.choice(["HOUSE", "TRAIN", "MOLE", "PICKLE", "WARDEN", "QROZ", "BUDGET", "FLY"]))


def miscopied(sheet, slip, seed):
    """The sheet with one word changed by `slip`, and that word's line."""
    dice = random.Random(seed)
    while True:
        turn = dice.choice([turn for turn in sheet if turn.words])
        if (word := slip(turn.words[0], dice)) != turn.words[0]:
            return [replace(turn, words=(word,)) if other is turn else other for other in sheet], turn.line


def misadded(sheet, seed):
    """The sheet with one score changed, and its line."""
    dice = random.Random(seed)
    turn = dice.choice([turn for turn in sheet if turn.words])
    score = turn.score + dice.choice([slip for slip in (-10, -3, -2, -1, 1, 2, 3, 10) if turn.score + slip > 0])
    return [replace(turn, score=score) if other is turn else other for other in sheet], turn.line


def letters_on(layout):
    board = {}
    for where, _space, word in (placed.move.partition(" ") for placed in layout.moves if placed.squares):
        start, step = read_start(where)
        board |= {start + at * step: letter.upper() for at, letter in enumerate(word)}
    return board


def is_true(layout, turns):
    """Whether it has every letter of the game on its square, or on that square's mirror image."""
    true = {square: tile.upper() for play in standing_plays(turns) for square, tile in play.new.items()}
    mirrored = {square % DOWN * DOWN + square // DOWN: tile for square, tile in true.items()}
    return letters_on(layout) in (true, mirrored)


def is_found(layouts, turns):
    return any(is_true(layout, turns) for layout in layouts[:5])


def blamed(sheet, layout):
    """The lines whose word it doubts, and those whose score it doubts."""
    turns = list(zip(sheet, layout.moves, strict=False))
    words = [turn.line for turn, placed in turns if placed.respelt] + ([layout.error.line] if layout.error else [])
    return words, [turn.line for turn, placed in turns if placed.slip]


def with_withdrawn_play(sheet, seed):
    """The boxes of a sheet, its columns' sums, and the line of a play that is added to it with its full score.

    That play is a phony, which comes off. The opponent passes, and the real word follows.
    """
    dice = random.Random(seed)
    boxes = [Box(turn.text or turn.other, str(turn.score or 0)) for turn in sheet]
    sums = [sum(turn.score or 0 for turn in sheet[column::2]) for column in (0, 1)]
    turn = dice.choice([turn for turn in sheet if turn.words])
    boxes[turn.line - 1 : turn.line - 1] = [Box("".join(swapped(turn.words[0], dice)), str(turn.score)), Box("pass")]
    return boxes, sums, turn.line
