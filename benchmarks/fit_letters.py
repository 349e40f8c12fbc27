"""Writes games/analysis/english_letters.txt: `TILEHALL_CORPUS=FOLDER python -m benchmarks.fit_letters`."""

import math
import os
import sys
from collections import Counter
from itertools import product
from pathlib import Path

from games.analysis.english import EDGE, SYMBOLS, TABLE
from games.rules.presets import CLASSIC
from games.words.reading import read_words

LONGEST = 9
SMOOTHING = 2  # How many words' worth of a pair's odds stand in for the triples that were never seen.
HEADER = """\
# How surprising each letter is in an English word, after the two before it. benchmarks/fit_letters.py writes this.
# A line has two letters, then a base-36 digit for each of _ and A to Z: twice the negative natural logarithm of its
# chance. _ is the edge of the word. Counted in ENABLE2K, which Alan Beale and M. Cooper gave to the public domain.
# The first line has the two-letter words of that list and of Wordnik's.
"""


def main():
    corpus = Path(os.environ.get("TILEHALL_CORPUS") or sys.exit("Set TILEHALL_CORPUS to the folder of real files."))
    enable, wordnik = (
        read_words((corpus / "wordlists" / name).read_bytes(), CLASSIC.tile_set)[0]
        for name in ("enable2k.txt.gz", "wordnik-20210729.txt.gz")
    )
    runs = Counter()
    for word in (word for word in enable if len(word) <= LONGEST):
        text = EDGE * 2 + word + EDGE
        weight = 2 ** max(0, 6 - len(word))  # Short words are few in a list, and many on a board.
        for first, second, third in zip(text, text[1:], text[2:], strict=False):
            runs[first + second + third] += weight
            runs[second + third] += weight

    def digits(before):
        pairs = [runs[before[1] + symbol] + 0.5 for symbol in SYMBOLS]
        triples = [runs[before + symbol] for symbol in SYMBOLS]
        counts = [triple + SMOOTHING * pair / sum(pairs) for triple, pair in zip(triples, pairs, strict=True)]
        surprises = (min(round(-2 * math.log(count / sum(counts))), 24) for count in counts)
        return "".join("0123456789abcdefghijklmno"[surprise] for surprise in surprises)

    lines = [" ".join(sorted(word for word in enable | wordnik if len(word) == 2))]
    lines += [f"{before} {digits(before)}" for before in map("".join, product(SYMBOLS, repeat=2))]
    TABLE.write_text(HEADER + "\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
