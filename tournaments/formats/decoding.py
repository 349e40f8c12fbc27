"""From bytes to text."""

import codecs
import re
import unicodedata
from contextlib import suppress

from tournaments.formats.events import Reading
from tournaments.formats.headings import columns_in
from tournaments.formats.tables import ROWS_ABOVE, SEPARATORS
from tournaments.formats.text import lines_of

LEGACY = ("cp1252", "cp1251", "cp1254", "cp1258", "cp1250")
# Most Western files would read differently in these two, so they are offered only on a sign that they are meant.
SIGNS = {
    "cp1258": re.compile("[aăâeêioôơuưy][\u0300-\u0323]", re.IGNORECASE),
    "cp1250": re.compile("[a-z][łąśźż]|[łąśźż][a-z]", re.IGNORECASE),
}
MIXED_SCRIPTS = re.compile("[a-z][а-яё]|[а-яё][a-z]", re.IGNORECASE)


def decode(data: bytes, reading: Reading, declared: str = "") -> str:
    """Sound UTF-8 is hardly ever anything else. Between the Windows encodings, often only a person can tell."""
    start = data[:200]
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if start.count(0) > len(start) / 8 and not (start[::2].count(0) and start[1::2].count(0)):
        return data.decode("utf-16-be" if start[::2].count(0) else "utf-16-le", "replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    for encoding in filter(None, ("utf-8", declared)):
        with suppress(ValueError, LookupError):
            return data.decode(encoding)
    texts: dict[str, str] = {}
    for encoding in LEGACY:
        with suppress(UnicodeError):
            text = data.decode(encoding)
            is_garbled = encoding == "cp1251" and MIXED_SCRIPTS.search(text) and not re.search("[А-я]{4}", text)
            is_garbled = is_garbled or (encoding in SIGNS and not SIGNS[encoding].search(text))
            if encoding == reading.answers.get("encoding") or not (is_garbled or text in texts.values()):
                texts[encoding] = unicodedata.normalize("NFC", text)
    # A heading such as "Игрок" reads right in one encoding only. A reader given another would not find its columns.
    known = {encoding: headings_in(text) for encoding, text in texts.items()}
    likeliest = {encoding for encoding, count in known.items() if count == max(known.values())}
    texts = {each: text for each, text in texts.items() if each in likeliest or each == reading.answers.get("encoding")}
    if len(texts) > 1:
        return texts[reading.ask("encoding", {encoding: sample_of(text) for encoding, text in texts.items()})]
    return next(iter(texts.values()), None) or data.decode("latin-1")


def sample_of(text: str) -> str:
    words = [word[:30] for word in dict.fromkeys(re.split(r"[\s,;\"]+", text)) if not word.isascii()]
    return " ".join(sorted(words, key=lambda word: not set(word) & set("ðýþÐÝÞğışĞİŞ"))[:6])


def headings_in(text: str) -> int:
    """The most columns that one of the first lines names."""
    top = [line for line in lines_of(text[:20_000]) if line.strip()][:ROWS_ABOVE]
    return max((len(columns_in(re.split(f"[{SEPARATORS}]", line))) for line in top), default=0)
