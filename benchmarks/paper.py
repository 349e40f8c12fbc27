"""How well, and how fast, real games are read from paper sheets with the slips that people make in copying them.

TILEHALL_CORPUS=FOLDER python -m benchmarks.paper [--every-slip]
"""

import gc
import os
import sys
import time
from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from statistics import mean

from benchmarks.measuring import report
from games.analysis import english
from games.analysis.placing import place
from games.analysis.typing_up import type_up
from games.rules.presets import CLASSIC
from tests.games.analysis import real_games as real

RARER_SLIPS = {
    "any two letters swapped": real.swapped_anywhere,
    "a letter dropped": real.dropped,
    "a letter doubled": real.doubled,
    "a wrong letter": real.one_wrong,
    "a wholly wrong word": real.all_wrong,
}
RETIMED_OVER_SECONDS = 0.35  # Other programs inflate even processor time, so a slow sheet gets the least of three.


class Reader:
    def __init__(self, is_word):
        self.is_word, self.times = is_word, []

    def timed(self, reading):
        times = []
        while len(times) < 3 and min(times, default=1) > RETIMED_OVER_SECONDS:
            english.oddness.cache_clear()
            began = time.process_time()
            found = reading()
            times.append(time.process_time() - began)
        self.times.append(min(times))
        return found

    def read(self, sheet):
        return self.timed(partial(place, CLASSIC, sheet, self.is_word))

    def names_withdrawn(self, sheet, seed):
        boxes, result, line = real.with_withdrawn_play(sheet, seed)
        off = self.timed(partial(type_up, CLASSIC, boxes, [0, 1], False, self.is_word, result=result)).probably_off
        return off is not None and off.line == line

    def names_word(self, slip, sheet, seed):
        """That word and no other, and no score."""
        sheet, line = real.miscopied(sheet, slip, seed)
        return real.blamed(sheet, self.read(sheet)[0]) == ([line], [])

    def names_score(self, sheet, seed):
        sheet, line = real.misadded(sheet, seed)
        return real.blamed(sheet, self.read(sheet)[0]) == ([], [line])


def measure(games, reader, *, every_slip):
    """The targets hold with a word list. Without one, the same figures are only shown."""
    sheets = [real.on_paper(game.turns, marks_blanks=False) for game in games]

    def percent(what, outcomes, at_least=None):
        figure = 100 * mean(outcomes)
        if at_least and reader.is_word:
            return report(f"% {what}", figure, at_least=at_least)
        print(f"     % {what}: {figure:.2f}", flush=True)
        return True

    def of_each(outcome):
        return (outcome(sheet, seed) for seed, sheet in enumerate(sheets))

    readings = list(map(reader.read, sheets))
    yield percent("of boards among five readings", map(real.is_found, readings, (game.turns for game in games)), 98)
    yield percent(
        "of boards that come first",
        (real.is_true(found[0], game.turns) for found, game in zip(readings, games, strict=True)),
    )
    yield percent(
        "blamed for nothing",
        (real.blamed(sheet, found[0]) == ([], []) for sheet, found in zip(sheets, readings, strict=True)),
    )
    print(f"     milliseconds for such a sheet: {1000 * mean(reader.times):.0f}")
    yield percent("named, two neighbouring letters swapped", of_each(partial(reader.names_word, real.swapped)), 85)
    yield percent("named, a play challenged off and copied with its score", of_each(reader.names_withdrawn))
    if every_slip:
        for name, slip in RARER_SLIPS.items():
            yield percent(f"named, {name}", of_each(partial(reader.names_word, slip)))
        yield percent("named, a score misadded", of_each(reader.names_score))
    yield report("seconds for the slowest sheet", max(reader.times), at_most=0.5)


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument(
        "--every-slip", action="store_true", help="also the rarer slips, which takes four times as long"
    )
    options = parser.parse_args()
    corpus = Path(os.environ.get("TILEHALL_CORPUS") or sys.exit("Set TILEHALL_CORPUS to the folder of real files."))
    games, words = [game for _name, game in real.sound_games(corpus)], real.wordnik(corpus)
    gc.freeze()  # Or each sheet would pay for the collector's passes over the other games.
    holds = []
    for name, is_word in {"with the Wordnik list": words.__contains__, "with no word list": None}.items():
        print(f"{len(games)} games with no blank marked, {name}", flush=True)
        holds += measure(games, Reader(is_word), every_slip=options.every_slip)
    return all(holds)


if __name__ == "__main__":
    sys.exit(not main())
