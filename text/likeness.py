"""Which names may be slips for one another."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from rapidfuzz import fuzz, process

from text.names import fold

T = TypeVar("T")
MOST_CANDIDATES, LIKENESS = 5, 85
NAMESAKE = re.compile(r" \(\d+\)$")


@lru_cache(maxsize=8192)
def likeness_key(name: str) -> str:
    """The same in any case and order of words, and with or without accents."""
    return " ".join(sorted(fold(NAMESAKE.sub("", name)).split())) or name


class NameIndex(Generic[T]):
    """Names, each standing for something. "Player 12" is no slip for "Player 13", so only equal digits are compared."""

    def __init__(self) -> None:
        self.by_digits: dict[str, dict[T, str]] = defaultdict(dict)

    def add(self, thing: T, name: str) -> None:
        key = likeness_key(name)
        self.by_digits[re.sub(r"\D", "", key)][thing] = key

    def near(self, name: str) -> list[T]:
        """The likeliest first."""
        others = self.by_digits[re.sub(r"\D", "", key := likeness_key(name))]
        found = process.extract(key, others, scorer=fuzz.ratio, score_cutoff=LIKENESS, limit=MOST_CANDIDATES)
        return [thing for _key, _score, thing in found]


def alike_pairs(names: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Different initials are how people tell two players apart, so "Ada Q" and "Ada R" are no pair."""
    index = NameIndex[str]()
    for name in names:
        for earlier in index.near(name):
            if any(len(word) > 1 for word in set(fold(name).split()) ^ set(fold(earlier).split())) or (
                likeness_key(name) == likeness_key(earlier)
            ):
                yield earlier, name
        index.add(name, name)
