import json
import random
from dataclasses import replace

import pytest

from games.analysis.anagrams import Anagrams
from games.analysis.plays import Plays
from games.analysis.review import review
from games.rules.game import TypedMove, replay
from games.rules.position import Position
from games.rules.presets import CLASSIC, ERUDIT, RUSSIAN, SOZCUK
from games.rules.tile_sets import TILE_SETS
from games.rules.tiles import BLANK
from tests.games.analysis.reference import every_play, trie_of
from tilehall.cli import reviewgame


def painted(dice):
    return tuple("".join(dice.choices(".dtDT+", [20, 2, 2, 2, 1, 1], k=15)) for _row in range(15))


RULES = {
    "english": lambda dice: CLASSIC,
    "russian": lambda dice: RUSSIAN,
    "turkish": lambda dice: SOZCUK,
    "stars that score": lambda dice: replace(ERUDIT, blank_scores_letter=True),
    "two-letter tiles": lambda dice: replace(CLASSIC, tile_set=TILE_SETS["spanish"]),
    "a painted board": lambda dice: replace(CLASSIC, layout=painted(dice)),
}


@pytest.mark.parametrize("name", RULES)
def test_every_top_score_and_bingo_is_the_plain_generators(name):
    dice = random.Random(name)
    rules = replace(RULES[name](dice), rack_size=5, strict_yo=True)
    tile_set = rules.tile_set
    letters = [*dice.sample(tile_set.alphabet, 6), *(letter for letter in tile_set.alphabet if len(letter) > 1)]
    words = {"".join(dice.choices(letters, k=dice.randint(2, 8))) for _word in range(1500)}
    index, trie, board = Anagrams(words, rules), trie_of(words, tile_set), Position(rules, 2).board
    with_bingos = 0
    for turn in range(9):
        blanks = turn % 3
        rack = [*dice.choices(letters, k=rules.rack_size - blanks), *[BLANK] * blanks]
        plays, expected = Plays(board, rack, index), every_play(board, rack, trie)
        top = next(plays.by_score(), None)
        assert (top and top.score) == max((score for _word, _laid, score in expected), default=None)
        assert set(plays.bingos()) == {word for word, laid, _score in expected if laid == rules.rack_size}
        with_bingos += bool(plays.bingos())
        for square, tile in top.new.items() if top else ():
            board.cells[square] = tile
    assert with_bingos >= 2


def test_words_that_are_not_listed_are_marked_with_or_without_a_rack():
    state = replay(CLASSIC, 2, 0, [TypedMove("8G CAT"), TypedMove("9H XO", "XOAAAAA")])
    first, second = review(state.turns, CLASSIC, Anagrams({"CAT", "AX", "TO", "OX"}, CLASSIC))
    assert (first, second["unlisted"]) == ({"unlisted": []}, ["XO"])


def test_an_e_tile_spells_yo():
    [found] = review(replay(RUSSIAN, 2, 0, [TypedMove("pass", "ЕЖ")]).turns, RUSSIAN, Anagrams({"ЁЖ"}, RUSSIAN))
    assert {play["word"] for play in found["top"]} == {"ЕЖ"}


@pytest.mark.slow
@pytest.mark.once
def test_the_command_agrees_with_another_program_at_every_real_position(corpus, capsys):
    expected = json.loads((corpus / "games/review.json").read_text())
    files = [str(corpus / "games" / name) for name in expected]
    assert reviewgame.main(["--json", "--words", str(corpus / "wordlists/wordnik-20210729.txt.gz"), *files]) == 0
    assert [json.loads(line)["turns"] for line in capsys.readouterr().out.splitlines()] == list(expected.values())
    assert sum(map(len, expected.values())) == 558
