"""From bytes to text, for every kind of file."""

import codecs
import re
import unicodedata
from collections.abc import Iterable
from itertools import islice

from text.limits import LARGEST_UPLOAD

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
WINDOWS = ("cp1252", "cp1251", "cp1254", "cp1258", "cp1250")
MOST_SHOWN = 6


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


def unusual_words(text: str) -> str:
    """A few words that have letters beyond ASCII, by which a director can tell whether the encoding is right."""
    words = (word[:30] for word in dict.fromkeys(re.split(r"[\s,;\"]+", text)) if not word.isascii())
    return " ".join(islice(words, MOST_SHOWN))
