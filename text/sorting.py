"""Alphabetical order in the reader's language. It is worked out here, as databases differ and know one language."""

import functools
import unicodedata

from text.names import fold

# The letters that a language files apart, each run following its first letter. Other marks only break ties.
RUNS = {"tr": "cç gğ hı oö sş uü", "vi": "aăâ dđ eê oôơ uư"}
IN_EVERY_LANGUAGE = "ий"
CYRILLIC_FIRST = {"ru"}
TONES = "\u0300\u0309\u0303\u0301\u0323"  # In the order of Vietnamese dictionaries.
TONE_RANKS = {ord(tone): rank for rank, tone in enumerate(TONES, 1)}


@functools.cache
def weight(letter: str, language: str) -> str:
    toneless = "".join(mark for mark in unicodedata.normalize("NFD", letter) if mark not in TONES)
    bare = unicodedata.normalize("NFC", toneless)
    for run in f"{RUNS.get(language, '')} {IN_EVERY_LANGUAGE}".split():
        if bare and bare in run:
            return place(run[0], run.index(bare), language)
    if letter in " ,-":
        return "0 0"
    return "".join(place(part, 0, language) for part in fold(letter))


def place(letter: str, rank: int, language: str) -> str:
    is_latin = "a" <= letter <= "z"
    return f"{2 if is_latin and language in CYRILLIC_FIRST else 1}{letter}{rank}"


@functools.lru_cache(maxsize=20_000)
def key_in(text: str, language: str) -> str:
    text = unicodedata.normalize("NFC", text).replace("İ", "i")
    lower = (text.replace("I", "ı") if language == "tr" else text).lower()
    marks = "".join(unicodedata.normalize("NFD", letter)[1:].translate(TONE_RANKS) + "\0" for letter in lower)
    return "".join(weight(letter, language) for letter in lower) + "\0" + marks


def last_word_first(name: str) -> str:
    """The last word is the surname or, in Vietnam, the given name that lists go by. A comma says otherwise."""
    if "," in name:
        return " ".join(name.replace(",", " ").split())
    *others, last = name.split()
    return " ".join([last, *others])


def stored_key(name: str) -> str:
    """The English order, in hex, which every database sorts alike. It is for the API, and for ties."""
    return key_in(last_word_first(name), "en").partition("\0")[0].encode().hex()
