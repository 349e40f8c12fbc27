"""Review against a generator that walks a trie.

TILEHALL_CORPUS=FOLDER python -m benchmarks.analysis
"""

import os
import resource
import sys
import time
from pathlib import Path

from benchmarks.measuring import report
from games.analysis.anagrams import Anagrams
from games.analysis.review import board_after, known_rack, review_turn
from games.rules.presets import CLASSIC
from games.rules.tiles import BLANK
from tests.games.analysis.real_games import sound_games, wordnik
from tests.games.analysis.reference import every_play, trie_of

POSITIONS = {0: 40, 1: 15, 2: 5}  # By the blanks on the rack.


def processor_time(work, *arguments):
    began = time.process_time()
    work(*arguments)
    return time.process_time() - began


def reviews(games, words):
    index, positions = Anagrams(words, CLASSIC), {blanks: [] for blanks in POSITIONS}
    for game in games:
        for step, turn in enumerate(game.turns):
            rack = known_rack(turn, CLASSIC)
            if len(rack) == 7 and len(alike := positions[rack.count(BLANK)]) < POSITIONS[rack.count(BLANK)]:
                alike.append((turn, game.turns[:step]))
    ours = {
        blanks: sum(processor_time(review_turn, turn, before, CLASSIC, index) for turn, before in alike)
        for blanks, alike in positions.items()
    }
    yield report("peak memory of a review, MB", resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, at_most=300)
    trie = trie_of(words, CLASSIC.tile_set)
    for blanks, alike in positions.items():
        theirs = sum(
            processor_time(every_play, board_after(before, CLASSIC), turn.rack, trie) for turn, before in alike
        )
        what = f"review's speed over the trie's, {blanks} blanks ({1000 * ours[blanks] / len(alike):.0f} ms a turn)"
        yield report(what, theirs / ours[blanks], at_least=5)


def main():
    corpus = Path(os.environ.get("TILEHALL_CORPUS") or sys.exit("Set TILEHALL_CORPUS to the folder of real files."))
    games, words = [game for _name, game in sound_games(corpus)], wordnik(corpus)
    return not all(list(reviews(games, words)))


if __name__ == "__main__":
    sys.exit(main())
