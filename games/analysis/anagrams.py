"""A word list as arrays, in which all the anagrams of a handful of tiles are found by one look-up."""

import itertools
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from games.rules.board import SIZE
from games.rules.options import Rules

Numbers = NDArray[np.int64]


def spellings(word: str, rules: Rules) -> Iterator[str]:
    """An Е tile may spell ё, unless the rules are strict."""
    if "Ё" not in word or rules.strict_yo:
        return iter([word])
    return map("".join, itertools.product(*("ЕЁ" if letter == "Ё" else letter for letter in word)))


def expanded(starts: Numbers, counts: Numbers) -> tuple[Numbers, Numbers]:
    """For runs of consecutive numbers: which run each belongs to, and the numbers themselves."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) + (starts - np.cumsum(counts) + counts)[owners]


class Anagrams:
    """A tile is a code from 1. A word's key is the sum of a random number for each tile, so anagrams share it.

    Two different sets of tiles share a key about once in 2**63 pairs, and the referee checks what is shown.
    """

    def __init__(self, words: Iterable[str], rules: Rules) -> None:
        tile_set = rules.tile_set
        self.alphabet = ("", *tile_set.alphabet)
        self.code_of = {letter: code for code, letter in enumerate(self.alphabet)}
        spelt = (spelling for word in words for spelling in spellings(word, rules))
        tiled = spelt if tile_set.is_plain else map(tile_set.split, spelt)
        letters = set(tile_set.alphabet)
        self.words = {
            bytes(map(self.code_of.__getitem__, word)) for word in tiled if len(word) <= SIZE and letters >= set(word)
        }
        codes = np.frombuffer(b"".join(word.ljust(SIZE, b"\0") for word in sorted(self.words)), np.uint8)
        codes = codes.reshape(-1, SIZE)
        self.keys_by_code = np.random.default_rng(1).integers(-(2**63), 2**63 - 1, len(self.alphabet))
        self.keys_by_code[0] = 0
        keys = sum((self.keys_by_code[column] for column in codes.T), np.zeros(len(codes), np.int64))
        order = keys.argsort(kind="stable")
        self.codes = codes[order]
        self.keys, self.starts, self.counts = np.unique(keys[order], return_index=True, return_counts=True)

    def matching(self, keys: Numbers) -> tuple[Numbers, Numbers]:
        """Each word that has one of these keys: the key's place in the list, and the word's row in `codes`."""
        places = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        found = np.flatnonzero(self.keys[places] == keys)
        owners, rows = expanded(self.starts[places[found]], self.counts[places[found]])
        return found[owners], rows
