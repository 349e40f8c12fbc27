"""Whether a word is in a list."""

import hashlib
import re
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass
from functools import cache
from importlib.metadata import distribution
from itertools import product
from pathlib import Path
from typing import Any

from games.rules.board import SIZE
from games.rules.options import Rules
from games.rules.tile_sets import TILE_SETS
from games.rules.tiles import TileSet
from games.words.reading import playable, spelling

NOT_COMMON_NOUNS = {"Name", "Surn", "Patr", "Geox", "Orgn", "Trad", "Abbr", "Init", "Erro", "Dist"}


@dataclass(frozen=True, slots=True)
class Lexicon:
    name: str
    digest: str
    tile_set: str
    is_advisory: bool
    has: Callable[[str, Rules], bool]

    def accepts(self, words: Iterable[str], rules: Rules) -> bool:
        """One verdict for all the words."""
        spelt = (spelling(word, rules.tile_set) for word in words)
        return all(2 <= len(rules.tile_set.split(word)) <= SIZE and self.has(word, rules) for word in spelt)


def foreign_letter(words: Iterable[str], tile_set: TileSet) -> str:
    """The first that no tile bears: a sign of the wrong list or keyboard, and not of a phony."""
    tiles = (tile for word in words for tile in tile_set.split(spelling(word, tile_set)))
    return next((tile for tile in tiles if tile not in tile_set.letters), "")


def is_listed(word: str, rules: Rules, words: Container[str]) -> bool:
    if rules.strict_yo or "Е" not in word:
        return word in words
    # An Е tile may spell ё, but a Ё tile only ё.
    return any("".join(way) in words for way in product(*("ЕЁ" if letter == "Е" else [letter] for letter in word)))


@cache
def russian_analyzer() -> Any:
    from pymorphy3 import MorphAnalyzer  # Slow to import, and most clubs never need it.

    return MorphAnalyzer()


def is_russian_noun(word: str, rules: Rules) -> bool:
    word = word.lower()
    is_strict = rules.strict_yo and "Ё" in rules.tile_set.counts
    return (
        word.isalpha()
        and russian_analyzer().word_is_known(word)
        and any(
            {"NOUN", "nomn"} <= (marks := parse.tag.grammemes)
            and (rules.plurals or marks & {"sing", "Pltm"})
            and not marks & NOT_COMMON_NOUNS
            and (not is_strict or parse.word == word)
            for parse in russian_analyzer().parse(word)
        )
    )


@cache
def turkish_headwords() -> set[str]:
    file = Path(__file__).parent / "turkish" / "master-dictionary.dict"
    lines = (
        line
        for line in file.read_text("utf-8").splitlines()
        if line[:1].islower() and not re.search("Prop|Abbrv|Punc", line)
    )
    return playable((line.partition("[")[0].strip() for line in lines), TILE_SETS["turkish"])[0]


@cache
def packaged() -> list[Lexicon]:
    """Games name their list by its digest, which is that of its edition. So that changes only with the words."""

    def lexicon(name: str, edition: str, tile_set: str, has: Callable[[str, Rules], bool]) -> Lexicon:
        return Lexicon(name, hashlib.sha256(edition.encode()).hexdigest(), tile_set, True, has)

    russian = f"pymorphy3-dicts-ru {distribution('pymorphy3-dicts-ru').version}"
    return [
        lexicon("OpenCorpora", russian, "russian", is_russian_noun),
        lexicon("OpenCorpora", russian, "erudit", is_russian_noun),
        lexicon("Zemberek", "zeyrek 0.1.3", "turkish", lambda word, rules: word in turkish_headwords()),
    ]
