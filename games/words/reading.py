"""A word list from text, gzip or KWG."""

import gzip
import io
import re
import struct
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from games.rules.board import SIZE
from games.rules.tile_sets import TILE_SETS
from games.rules.tiles import LEGACY_ENCODINGS, TileSet
from text.decoding import decode
from text.limits import LARGEST_UNPACKED

MOST_WORDS = 5_000_000
FIRST_WORD = re.compile(r"^[ \t]*([^\s#][^\s,;]*)", re.MULTILINE)
LINE = re.compile(r"^[ \t]*([^\s#].*)", re.MULTILINE)
LONGER_LINE = re.compile(r"^[ \t]*([^\s#][^\s,;]*[ \t,;]+[^\s,;].*)", re.MULTILINE)
WORD = re.compile(r"[^\s,;]+")
SAMPLE = 300
# Letters that a blank may stand for, but that KWG files do not number.
NOT_IN_KWG = {"catalan": ("K", "W", "Y")}
FEWEST_JUDGED, MOST_JUDGED, CLEARLY_BETTER = 1000, 20_000, 0.125
MARKS = "\"'$#+*!%^~=:0123456789"


class NotAWordList(Exception):
    pass


class ListTooLarge(Exception):
    pass


def read_words(data: bytes, tile_set: TileSet) -> tuple[set[str], int]:
    """Return the words in upper case, and how many entries were dropped."""
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(LARGEST_UNPACKED + 1)
        except (OSError, EOFError, zlib.error):
            raise NotAWordList from None
    if len(data) > LARGEST_UNPACKED:
        raise ListTooLarge
    if b"\0" in data[:4096] and not data.startswith((b"\xff\xfe", b"\xfe\xff")):
        words, dropped = playable(kwg_words(data, kwg_alphabet(tile_set)), tile_set)
        if not suits_the_bag(words, tile_set):
            raise NotAWordList
        return words, dropped
    text = decode(data, likely=LEGACY_ENCODINGS.get(tile_set.name, ["cp1252"]))[0].replace("\r", "\n")
    lines = [match[1] for match in islice(LONGER_LINE.finditer(text), SAMPLE)]
    rows = [list(islice(words_on(line), SAMPLE)) for line in lines]
    may_be_words = holds_only_words(rows)
    if may_be_words and is_set_in_rows(text, lines, rows):
        return playable((word for line in LINE.finditer(text) for word in words_on(line[1])), tile_set)
    words, dropped = playable((match[1].strip(MARKS) for match in FIRST_WORD.finditer(text)), tile_set)
    if may_be_words:  # They could be definitions too, so they are left out, but not silently.
        dropped += sum(1 for line in LONGER_LINE.finditer(text) for _word in islice(words_on(line[1]), 1, None))
    return words, dropped


def words_on(line: str) -> Iterator[str]:
    return (match[0].strip(MARKS) for match in WORD.finditer(line))


def holds_only_words(rows: list[list[str]]) -> bool:
    """Unlike definitions and figures, words are all letters, are in the case of the first, and do not repeat."""
    later = [(row[0], word) for row in rows for word in row[1:]]
    alike = {word for first, word in later if len(word) > 1 and word.isalpha() and word.isupper() == first.isupper()}
    return bool(later) and len(alike) >= 0.9 * len(later)


def is_set_in_rows(text: str, lines: list[str], rows: list[list[str]]) -> bool:
    """Whether most lines hold several words, in a way that a short definition would not."""
    head = [match[1] for match in islice(LINE.finditer(text), SAMPLE)]
    if 2 * sum(bool(LONGER_LINE.match(line)) for line in head) < len(head):
        return False
    words = [word.lower() for row in rows for word in row]
    is_sorted = sum(one < other for one, other in pairwise(words)) >= 0.8 * (len(words) - 1)
    is_listing = all(line.isupper() or not re.search(r"[^\s,;]\s+[^\s,;]", line) for line in lines)
    return len(head) == 1 or is_sorted or (is_listing and len(words) > 2 * len(rows))


def spelling(word: str, tile_set: TileSet) -> str:
    return tile_set.upper(tile_set.fold(word.replace("[", "").replace("]", "")))


def playable(entries: Iterable[str], tile_set: TileSet) -> tuple[set[str], int]:
    characters = frozenset("".join(tile_set.alphabet))
    words: set[str] = set()
    capitalised: set[str] = set()
    count = kept = 0
    for count, entry in enumerate(entries, 1):
        if count > MOST_WORDS:
            raise ListTooLarge
        word = spelling(entry, tile_set)
        if characters.issuperset(word) and 2 <= len(word if tile_set.is_plain else tile_set.split(word)) <= SIZE:
            (capitalised if entry.istitle() else words).add(word)
            kept += not entry.istitle()
    # Capitals mark proper names, but not in German, whose nouns all have one, nor in a list that is all like that.
    if tile_set.name == "german" or len(words) * 10 < len(capitalised):
        words, kept = words | capitalised, kept + len(capitalised)
    if not words:
        raise NotAWordList
    return words, count - kept


def kwg_alphabet(tile_set: TileSet) -> tuple[str, ...]:
    return tuple(letter for letter in tile_set.alphabet if letter not in NOT_IN_KWG.get(tile_set.name, ()))


def likeness_to_bag(uses: list[int], tile_set: TileSet) -> float:
    """How far the letters, by their numbers, are used in the same shares as the bag holds them, from 0 to 1."""
    tiles = [tile_set.counts[letter] for letter in kwg_alphabet(tile_set)]
    return sum(min(used / sum(uses), held / sum(tiles)) for used, held in zip(uses, tiles, strict=False))


def suits_the_bag(words: set[str], tile_set: TileSet) -> bool:
    """A KWG numbers its letters and does not name its alphabet, so one for other tiles reads as gibberish."""
    if len(words) < FEWEST_JUDGED:
        return True
    used = Counter(tile for word in islice(words, MOST_JUDGED) for tile in tile_set.split(word))
    uses = [used[letter] for letter in kwg_alphabet(tile_set)]
    best = max(likeness_to_bag(uses, other) for other in TILE_SETS.values())
    return best - likeness_to_bag(uses, tile_set) < CLEARLY_BETTER


def kwg_words(data: bytes, alphabet: tuple[str, ...]) -> Iterator[str]:
    """Each node is 32 bits: a letter (8), the end of a word (1), the last sibling (1) and its first child (22)."""
    if len(data) % 4 or len(data) > 4 << 22:
        raise NotAWordList
    nodes = struct.unpack(f"<{len(data) // 4}I", data)
    waiting = [(nodes[0] & 0x3FFFFF, "", 0)]
    for _ in range(4 * MOST_WORDS):  # A damaged file may loop.
        if not waiting:
            return
        at, prefix, depth = waiting.pop()
        if not 0 < at < len(nodes) or not 0 < nodes[at] >> 24 <= len(alphabet) or depth > 64:
            raise NotAWordList
        node = nodes[at]
        word = prefix + alphabet[(node >> 24) - 1]
        if node & 0x800000:
            yield word
        if not node & 0x400000:
            waiting.append((at + 1, prefix, depth))
        if child := node & 0x3FFFFF:
            waiting.append((child, word, depth + 1))
    raise ListTooLarge
