"""Review against a generator that walks a trie, and placing a paper sheet against replaying its moves.

TILEHALL_CORPUS=FOLDER python -m benchmarks.analysis
"""

import os
import resource
import sys
import time
from collections import Counter
from pathlib import Path

from benchmarks.measuring import report
from games.analysis.anagrams import Anagrams
from games.analysis.placing import place
from games.analysis.review import board_after, known_rack, review_turn
from games.rules.game import TypedMove, replay
from games.rules.presets import CLASSIC, NASPA
from games.rules.tiles import BLANK
from tests.games.analysis.real_games import is_found, on_paper, sound_games, with_a_slip, wordnik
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


def placings(games, words):
    found, spent = Counter(), Counter()
    for seed, game in enumerate(games):
        sheet = on_paper(game.turns)
        found["as written"] += is_found(sheet, game.turns, words.__contains__)
        found["with no word list"] += is_found(sheet, game.turns, None)
        found["with one score misadded"] += is_found(with_a_slip(sheet, seed), game.turns, words.__contains__)
        moves = [TypedMove(placed.move) for placed in place(CLASSIC, sheet, words.__contains__)[0].moves]
        spent["placing"] += processor_time(place, CLASSIC, sheet, words.__contains__)
        spent["replaying"] += processor_time(replay, NASPA, 2, 0, moves)
    for how, least in {"as written": 98, "with no word list": 95, "with one score misadded": 85}.items():
        yield report(
            f"% of {len(games)} true boards among five readings, {how}", 100 * found[how] / len(games), at_least=least
        )
    what = f"placing / replaying ({1000 * spent['placing'] / len(games):.0f} ms a game)"
    yield report(what, spent["placing"] / spent["replaying"], at_most=300)


def main():
    corpus = Path(os.environ.get("TILEHALL_CORPUS") or sys.exit("Set TILEHALL_CORPUS to the folder of real files."))
    games, words = [game for _name, game in sound_games(corpus)], wordnik(corpus)
    return not all([*reviews(games, words), *placings(games, words)])


if __name__ == "__main__":
    sys.exit(main())
