"""The corpus's sound English games, as they would stand on paper."""

import json
import random
from dataclasses import replace

from games.analysis.paper import PaperError, read_sheet
from games.analysis.placing import place
from games.gcg.guessing import check
from games.rules.board import DOWN, ROWS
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


def on_paper(turns):
    """A play that was challenged off is written as a pass, and a blank only in the turn that lays it."""
    standing, lines = list(map(id, standing_plays(turns))), []
    for turn in turns:
        if id(turn) in standing:
            spelt = zip(turn.tiles, turn.words[0].text, strict=True)
            lines.append(f"{''.join(old.upper() if new == '.' else new for new, old in spelt)} {turn.score}")
        elif turn.kind in (TurnKind.PLAY, TurnKind.PASS, TurnKind.EXCHANGE):
            lines.append("pass")
    return read_sheet(CLASSIC, "\n".join(lines))


def with_a_slip(sheet, seed):
    dice = random.Random(seed)
    slipped = dice.choice([turn for turn in sheet if turn.words])
    score = max(slipped.score + dice.choice([-10, -3, -2, -1, 1, 2, 3, 10]), 1)
    return [replace(turn, score=score) if turn is slipped else turn for turn in sheet]


def is_found(sheet, turns, is_word):
    """Whether the true board, or its mirror image, is among the first five readings."""
    true = {square: tile for play in standing_plays(turns) for square, tile in play.new.items()}
    mirrored = {square % DOWN * DOWN + square // DOWN: tile for square, tile in true.items()}
    try:
        layouts = place(CLASSIC, sheet, is_word)[:5]
    except PaperError:
        return False
    squares = [square for row in ROWS for square in row]
    boards = ({at: layout.board.cells[at] for at in squares if layout.board.cells[at]} for layout in layouts)
    return any(board in (true, mirrored) for board in boards)
