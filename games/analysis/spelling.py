"""How unlikely a word is, and what it may have been before it was miscopied.

A cost is roughly the negative natural logarithm of a chance, so the costs of separate things add.
"""

import itertools
from collections.abc import Callable, Iterator
from string import ascii_uppercase
from typing import NamedTuple

from games.analysis import english
from games.rules.board import SIZE
from games.rules.game import VOWELS
from games.rules.tiles import Tiles, TileSet

# Players use other lists and play phonies, so a word that is not listed is only unlikely.
UNLISTED, ODDNESS_IF_UNLISTED, MOST_IF_UNLISTED = 3.5, 0.6, 8.5
UNLISTED_CROSS_WORD, UNCHECKED_CROSS_WORD, ODDNESS_OF_CROSS_WORD, MOST_FOR_A_CROSS_WORD = 2.2, 0.3, 0.7, 5.5
USUAL_ODDNESS_OF_THREE_LETTERS = 2.5
NEIGHBOURS_SWAPPED, OTHERS_SWAPPED, DOUBLED, DROPPED, ADDED, WRONG_LETTER = 4.5, 7.0, 6.0, 8.0, 8.0, 9.0
SEEMS_A_WORD, REAL_WORDS_LOOK_ODD, MOST_FROM_THE_LOOK = 1.0, 0.3, 2.0
PLAINLY_SWAPPED = -1.0  # However odd a word looks, the reading that takes it as written stays close.
MOST_RESPELLINGS, MOST_LETTERS_TRIED = 16, 2
FIRST_SPARE_CHARACTER = 0xE000


class Spelling(NamedTuple):
    """One way to take a word of the sheet."""

    letters: str  # One character for each tile: see `Speller.letters_of`.
    marked: frozenset[int]  # The places in the word that the sheet marks as blanks.
    cost: float = 0
    is_respelt: bool = False


class Speller:
    def __init__(self, tile_set: TileSet, is_word: Callable[[str], bool] | None) -> None:
        self.tile_set, self.is_word = tile_set, is_word
        self.characters = {
            letter: letter if len(letter) == 1 else chr(FIRST_SPARE_CHARACTER + number)
            for number, letter in enumerate(tile_set.alphabet)
        }
        self.tiles = {character: letter for letter, character in self.characters.items()}
        self.long_tiles = str.maketrans({key: tile for key, tile in self.tiles.items() if key != tile})
        self.is_english = tile_set.name == "english" and set(tile_set.alphabet) == set(ascii_uppercase)
        self.commonest = sorted(self.tiles, key=lambda character: -tile_set.counts[self.tiles[character]])
        self.oddness = english.oddness if self.is_english else oddness_in_any_language
        self.cross_costs: dict[str, float] = {}
        self.words_judged = 0  # A measure of the work done.

    def letters_of(self, word: Tiles) -> str:
        """One character for each tile, even for CH, and the same for a blank as for its letter."""
        return "".join(self.characters[self.tile_set.letters[tile]] for tile in word)

    def text_of(self, letters: str) -> str:
        return letters.translate(self.long_tiles) if self.long_tiles else letters

    def as_written(self, word: Tiles) -> Spelling:
        marked = (at for at, tile in enumerate(word) if tile != self.tile_set.letters[tile])
        return Spelling(self.letters_of(word), frozenset(marked))

    def cost_of(self, letters: str) -> float:
        """The cost of a main word."""
        text = self.text_of(letters)
        self.words_judged += 1
        if self.is_word is None:
            return self.oddness(text)
        return 0 if self.is_word(text) else min(UNLISTED + ODDNESS_IF_UNLISTED * self.oddness(text), MOST_IF_UNLISTED)

    def cross_cost(self, letters: str) -> float:
        if letters not in self.cross_costs:
            text = self.text_of(letters)
            self.words_judged += 1
            if self.is_word and self.is_word(text):
                self.cross_costs[letters] = 0
            else:
                least = UNLISTED_CROSS_WORD if self.is_word else UNCHECKED_CROSS_WORD * min(len(text) - 1, 2)
                cost = least + ODDNESS_OF_CROSS_WORD * max(self.oddness_added(text), 0)
                self.cross_costs[letters] = min(cost, MOST_FOR_A_CROSS_WORD)
        return self.cross_costs[letters]

    def oddness_added(self, text: str) -> float:
        """A long cross-word is mostly a word that lay there already, whose own oddness says nothing of the new tile."""
        if len(text) <= 3:
            return self.oddness(text) - USUAL_ODDNESS_OF_THREE_LETTERS * (len(text) == 3)
        return self.oddness(text) - min(self.oddness(text[1:]), self.oddness(text[:-1]))

    def respellings(self, word: Spelling, most_cost: float) -> list[Spelling]:
        """The likeliest words that one slip turns into this one. Each costs what it is less likely than this one."""
        own_cost = self.cost_of(word.letters)
        slips = list(rearranged(word)) if self.cost_as_slip(NEIGHBOURS_SWAPPED, -own_cost) <= most_cost else []
        if self.cost_as_slip(DROPPED, -own_cost) <= most_cost:
            slips += self.with_a_letter_put_in(word)
        found: dict[str, Spelling] = {}
        for letters, marked, cost, _is_respelt in slips:
            is_new = letters != word.letters and letters not in found and 2 <= len(letters) <= SIZE
            if is_new and self.cost_as_slip(cost, -own_cost) <= most_cost:
                total = self.cost_as_slip(cost, self.cost_of(letters) - own_cost)
                found[letters] = Spelling(letters, marked, total, True)
        return sorted(found.values(), key=lambda spelling: spelling.cost)[:MOST_RESPELLINGS]

    def cost_as_slip(self, slip: float, odder_by: float) -> float:
        """With no list, the look of a word is weak evidence. By itself it can show only the commonest slip."""
        if self.is_word:
            return slip + odder_by
        cost = slip + SEEMS_A_WORD + odder_by * (REAL_WORDS_LOOK_ODD if odder_by > 0 else 1)
        return max(cost, PLAINLY_SWAPPED if slip == NEIGHBOURS_SWAPPED else slip - MOST_FROM_THE_LOOK)

    def with_a_letter_put_in(self, word: Spelling) -> Iterator[Spelling]:
        """For a letter that was dropped or is wrong."""
        for at in range(len(word.letters) + 1):
            head, tail = word.letters[:at], word.letters[at:]
            moved_on = frozenset(place + (place >= at) for place in word.marked)
            yield from (Spelling(mended, moved_on, DROPPED, True) for mended in self.worth_trying(head, tail))
            if tail:
                yield from (
                    Spelling(mended, word.marked, WRONG_LETTER, True) for mended in self.worth_trying(head, tail[1:])
                )

    def worth_trying(self, head: str, tail: str) -> list[str]:
        """The words with one letter between these: those that are listed or, with no list, the likeliest few."""
        self.words_judged += len(self.tiles) // 4
        if is_word := self.is_word:
            return [head + letter + tail for letter in self.tiles if is_word(self.text_of(head + letter + tail))]
        letters = english.likely_letters(head, tail) if self.is_english else self.commonest
        return [head + letter + tail for letter in letters[:MOST_LETTERS_TRIED]]


def rearranged(word: Spelling) -> Iterator[Spelling]:
    """The word with two letters changed back, or with one taken out."""
    letters, places = word.letters, range(len(word.letters))

    def in_order(order: list[int], cost: float) -> Spelling:
        marked = frozenset(at for at, old in enumerate(order) if old in word.marked)
        return Spelling("".join([letters[old] for old in order]), marked, cost, True)

    for first, second in itertools.combinations(places, 2):
        order = list(places)
        order[first], order[second] = second, first
        yield in_order(order, NEIGHBOURS_SWAPPED if second == first + 1 else OTHERS_SWAPPED)
    for extra in places:
        is_doubled = letters[extra] * 2 in letters[max(extra - 1, 0) : extra + 2]
        yield in_order([at for at in places if at != extra], DOUBLED if is_doubled else ADDED)


def oddness_in_any_language(word: str) -> float:
    """A word has a vowel, and seldom a long run of vowels or of consonants."""
    sounds = "".join(["v" if letter in VOWELS else "c" for letter in word])
    return 4.0 * ("v" not in sounds) + 2.0 * (sounds.count("cccc") + sounds.count("vvv"))
