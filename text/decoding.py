"""From bytes to text, for every kind of file."""

import codecs
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice

from text.limits import LARGEST_UPLOAD

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
WINDOWS = ("cp1252", "cp1251", "cp1254", "cp1258", "cp1250")
# What Excel writes as "CSV (Macintosh)" and "CSV (MS-DOS)". These are too rare to guess, but can be chosen.
MAC_AND_DOS = ("mac-roman", "cp850", "mac-cyrillic", "cp866", "cp857")
CHOOSABLE = (*WINDOWS, *MAC_AND_DOS)
MOST_SHOWN, MOST_JUDGED = 6, 500
# What no name has: an odd sign, a capital after a small letter, or punctuation in the place of a letter.
GARBLED = re.compile(
    r"[^\w\x00-\x7f\u0300-\u036f’‘“”«»–—…€£№½°·]|[a-zß-ÿа-яё][À-ÞŒŠŽŸŤŹЀ-Џ]|[a-zа-я][‘“…·]|[€£…°]\D|^Џ"
    r"|[a-z][–—][a-z]|[a-z]’(?![st]\b)[a-z]|[ˆ˜ªº]"
)


def decode(data: bytes, encoding: str = "", *, likely: Iterable[str] = WINDOWS) -> tuple[str, str]:
    """Return the text and its encoding: the one that the file declares or the director chose, or else a guess."""
    if not encoding:
        import chardet  # Slow to import, and seldom needed.

        guess = chardet.detect(
            data, include_encodings=[*UNICODE, *likely], max_bytes=LARGEST_UPLOAD, compat_names=False
        )
        encoding = guess["encoding"] or "utf-8"  # It names none for a file that is not text.
    return unicodedata.normalize("NFC", data.decode(encoding, "replace")).removeprefix("\ufeff"), encoding


def codec_named(name: str) -> str:
    """Python's name for an encoding that a file declares, or nothing if no text encoding is called that."""
    try:
        "".encode(name).decode(name)
        return codecs.lookup(name).name
    except (LookupError, ValueError):
        return ""


def words_beyond_ascii(text: str) -> Iterator[str]:
    return (word[:30] for word in dict.fromkeys(re.split(r"[\s,;\"]+", text)) if not word.isascii())


def unusual_words(text: str) -> str:
    """A few words that have letters beyond ASCII, by which a director can tell whether the encoding is right."""
    return " ".join(islice(words_beyond_ascii(text), MOST_SHOWN))


def garbled_words(text: str) -> int:
    """How many words look as if the text was read in the wrong encoding."""
    return sum(bool(GARBLED.search(word)) for word in islice(words_beyond_ascii(text), MOST_JUDGED))
