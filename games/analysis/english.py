"""How much a string of letters looks like an English word, judged with no word list."""

from functools import cache, lru_cache
from pathlib import Path
from string import ascii_uppercase

TABLE = Path(__file__).with_name("english_letters.txt")
EDGE = "_"
SYMBOLS = EDGE + ascii_uppercase
USUAL_SURPRISE, USUAL_FOR_A_LETTER = 3.0, 1.7  # Those of a very ordinary word.
OTHER_PAIR = 6.0  # The oddness of two letters that are not a known word.


@cache
def table() -> tuple[frozenset[str], dict[str, float]]:
    """The two-letter words, and the surprise of the last letter of each triple."""
    words, *rows = (line.split() for line in TABLE.read_text("ascii").splitlines() if not line.startswith("#"))
    surprises = {
        before + symbol: int(digit, 36) / 2
        for before, digits in rows
        for symbol, digit in zip(SYMBOLS, digits, strict=True)
    }
    return frozenset(words), surprises


@lru_cache(maxsize=20_000)  # A sheet is read again after each turn that is typed.
def oddness(word: str) -> float:
    """0 for an ordinary word. Each 1 more makes the letters about a third as likely to be a word."""
    two_letter_words, surprises = table()
    if word in two_letter_words:
        return 0
    text = EDGE * 2 + word + EDGE
    surprise = sum([surprises[text[at : at + 3]] for at in range(len(word) + 1)])
    return max(surprise - USUAL_SURPRISE - USUAL_FOR_A_LETTER * len(word), OTHER_PAIR if len(word) == 2 else 0)


def likely_letters(head: str, tail: str) -> list[str]:
    """The letters that could stand between the start of a word and its end, the likeliest first."""
    surprises, before, after = table()[1], (EDGE * 2 + head)[-2:], (tail + EDGE)[:2]

    def surprise(letter: str) -> float:
        text = before + letter + after
        return surprises[text[:3]] + surprises[text[1:4]] + surprises.get(text[2:], 0)

    return sorted(ascii_uppercase, key=surprise)
