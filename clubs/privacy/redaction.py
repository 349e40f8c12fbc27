"""Taking a person's names out of free text."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django.db.models import QuerySet

from text.names import fold

APOSTROPHE = re.compile("['’ʼ`]")  # A phone types another than a keyboard does, and an email address has none.
FORMS_OF_ADDRESS = "Mr|Mrs|Ms|Miss|Mx|Dr|Prof|Rev"
# An email or web address. With a stand-in for the name in it, it would lead to a stranger, so all of it is withheld.
ADDRESS = re.compile(r"(?<![^\s(<])(?=[^\s(<]*(?:\w@\w|\w://|\.\w\w+/|www\.))[^\s(<]*[\w/]")
WITHHELD = "…"
TELLING_LENGTH = 5  # A surname this long is seldom part of another word.


def words_of(name: str) -> list[str]:
    return name.replace("_", " ").split()


def with_or_without_accent(letter: str) -> str:
    bare = fold(letter).upper() if letter.isupper() else fold(letter)
    return f"[{letter}{bare}]" if letter.isalpha() and len(bare) == 1 and bare != letter else re.escape(letter)


def spelling(name: str) -> str:
    """Files write Ada_Quill and "Quill, Ada". A lone word keeps its case, so that erasing Will spares "will"."""
    patterns = ("".join(map(with_or_without_accent, word)) for word in words_of(name))
    words = [APOSTROPHE.sub(f"{APOSTROPHE.pattern}?", pattern) for pattern in patterns]
    if len(words) == 1:
        return words[0]
    gap = r"[\s_.-]*"
    return f"(?i:{gap.join(words)}|{words[-1]},\\s*{gap.join(words[:-1])})"


def as_whole_words(spellings: Iterable[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<![^\W_])(?:{'|'.join(spellings) or '(?!)'})(?![^\W_])")


def any_of(names: Iterable[str]) -> re.Pattern[str]:
    """Longest first, so that May Chen is found before May."""
    return as_whole_words(map(spelling, sorted(names, key=len, reverse=True)))


def word_in_address(word: str) -> str:
    """For Cleo: cleo, cleod or cleo1957. Only a long word may run on further, so that Ann spares annual."""
    ending = "" if len(word) >= TELLING_LENGTH else r"[^\W\d_]?(?![^\W\d_])"
    return rf"(?<![^\W\d_]){re.escape(APOSTROPHE.sub('', word))}{ending}"


class Scrubber:
    """A lone word such as May means much else, so only `in_own_affairs` replaces one."""

    def __init__(
        self, names: Iterable[str], stand_in: str, spared: Iterable[str] = (), *, with_lone_words: bool = False
    ) -> None:
        """`spared` are other people's names and titles, which stay whole although they hold one of `names`."""
        self.names, self.stand_in = {name for name in names if words_of(name)} - {stand_in}, stand_in
        self.spared = set(spared)
        sought = {name for name in self.names if with_lone_words or len(words_of(name)) > 1}
        self.own = any_of(sought)
        self.lone_words = [word_in_address(name) for name in sought if len(words_of(name)) == 1]
        self.pattern = any_of(sought | set(filter(self.own.search, self.spared)))

    def in_own_affairs(self) -> "Scrubber":
        """For the person's own games and events."""
        return Scrubber(self.names, self.stand_in, self.spared, with_lone_words=True)

    def thorough(self, *, with_lone_words: bool = False) -> "ThoroughScrubber":
        return ThoroughScrubber(self.names, self.stand_in, self.spared, with_lone_words=with_lone_words)

    def also(self, names: Iterable[str]) -> "Scrubber":
        return Scrubber([*self.names, *names], self.stand_in, self.spared)

    def sparing(self, titles: Iterable[str]) -> "Scrubber":
        return Scrubber(self.names, self.stand_in, [*self.spared, *titles])

    def finds(self, value: Any) -> bool:
        return bool(self.clean(value) != value)

    def is_named_in(self, value: Any) -> bool:
        """Whether a name that is theirs alone stands by itself, or in a list of names, anywhere in some JSON."""
        if isinstance(value, str):
            return any(name in self.names and name not in self.spared for name in (value, *value.split(", ")))
        values = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
        return any(map(self.is_named_in, values))

    def has_lone_word(self, address: str) -> bool:
        """An address has no capitals and no spaces, so a word is looked for more widely there."""
        return any(re.search(word, address, re.IGNORECASE) for word in self.lone_words)

    def clean(self, value: Any) -> Any:
        """Text, or JSON with text anywhere in it."""
        if isinstance(value, str):
            if self.lone_words:
                value = ADDRESS.sub(lambda found: WITHHELD if self.has_lone_word(found[0]) else found[0], value)
            return self.pattern.sub(lambda found: self.stand_in if self.own.fullmatch(found[0]) else found[0], value)
        if isinstance(value, list):
            return [self.clean(item) for item in value]
        if isinstance(value, dict):
            # A key with a space in it is someone's own words, such as the question that a sign-up answers.
            return {self.clean(key) if " " in key else key: self.clean(item) for key, item in value.items()}
        return value

    def clean_rows(self, rows: QuerySet[Any], *fields: str) -> None:
        limits = [getattr(rows.model._meta.get_field(name), "max_length", None) for name in fields]
        changes = {}
        for pk, *values in rows.values_list("pk", *fields).iterator():
            if (cleaned := self.clean(values)) != values:
                changes[pk] = [value[:limit] if limit else value for value, limit in zip(cleaned, limits, strict=True)]
        for pk, cleaned in changes.items():
            rows.model._default_manager.filter(pk=pk).update(**dict(zip(fields, cleaned, strict=True)))


def with_short_first_names(names: set[str]) -> set[str]:
    """For Rosalind Quill: Ros Quill, Rosa Quill and so on. A "Ros" that was left standing would say who is meant."""
    whole = (words for name in names if len(words := words_of(name)) > 1)
    return {f"{words[0][:letters]} {words[-1]}" for words in whole for letters in range(3, TELLING_LENGTH + 1)}


def with_parts(names: set[str]) -> set[str]:
    """Where a text is about a person, their first name or surname alone is taken to mean them, in capitals too.

    Only a long one is looked for in small letters, or as a family's, so that Will spares "will" and "Wills".
    """
    words = {word for name in names for word in name.replace(",", " ").split() if len(word) > 2}
    in_capitals = {word.replace("i", "İ").upper() for word in words}  # An İ stands for I too.
    long = {word for word in words if len(word) >= TELLING_LENGTH}
    other_forms = {form for word in long for form in (word.replace("İ", "i").lower(), f"{word}s")}
    return names | words | in_capitals | other_forms | with_short_first_names(names)


def formal_spelling(name: str) -> str:
    """Mrs Quill, Dr. Quill, A. Quill and A Quill. Each keeps its case, so that Ann Hall spares "a hall"."""
    first, *_middle, surname = words_of(name)
    return rf"(?:(?:{FORMS_OF_ADDRESS})\.?\s+|{re.escape(first[0])}[.\s]\s*){re.escape(surname)}"


def spelling_in_address(name: str) -> str:
    """For Ada Quill: aquill or quillfamily. A short surname needs its initial, so that Ann Hall spares townhall."""
    first, *_middle, last = words_of(name)
    initial, surname = re.escape(first[0]), re.escape(APOSTROPHE.sub("", last))
    if len(surname) >= TELLING_LENGTH:
        return surname
    return rf"(?<![^\W\d_])(?:{initial}[._-]?{surname}|{surname}[._-]?{initial})(?![^\W\d_])"


class ThoroughScrubber(Scrubber):
    """For people's own words. In a text that names them, a first name or a surname alone means them too."""

    @cached_property
    def with_own_surname(self) -> list[str]:
        """A surname that someone else has too may mean that person."""
        shared = {word for name in self.spared for word in words_of(name)}
        return [name for name in self.names if len(words := words_of(name)) > 1 and words[-1] not in shared]

    @cached_property
    def formal(self) -> re.Pattern[str]:
        return as_whole_words(map(formal_spelling, self.with_own_surname))

    def is_in_address(self, address: str) -> bool:
        spellings = map(spelling_in_address, self.with_own_surname)
        return super().clean(address) != address or any(re.search(one, address, re.IGNORECASE) for one in spellings)

    @cached_property
    def by_parts(self) -> Scrubber:
        return Scrubber(with_parts(self.names), self.stand_in, {*self.spared, self.stand_in}, with_lone_words=True)

    def surely_names_them(self, text: str) -> bool:
        """By their whole name, as Mrs Quill or A. Quill, or within an address."""
        if super().clean(text) != text or self.formal.search(text):
            return True
        return any(map(self.is_in_address, ADDRESS.findall(text)))

    def withholds(self, address: str) -> bool:
        """In a text that surely names them."""
        return self.is_in_address(address) or self.by_parts.has_lone_word(address)

    def clean(self, value: Any) -> Any:
        if not isinstance(value, str):
            return super().clean(value)
        if not self.surely_names_them(value):
            return value
        without_addresses = ADDRESS.sub(lambda found: WITHHELD if self.withholds(found[0]) else found[0], value)
        without_whole_names = super().clean(without_addresses)
        without_formal_names = self.formal.sub(lambda _found: self.stand_in, without_whole_names)
        return self.by_parts.clean(without_formal_names)
