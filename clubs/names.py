"""Tidying, folding and shortening people's names."""

import unicodedata

from django.utils.translation import gettext as _

from clubs.refusals import BadInput

LONGEST_NAME = 200

# Letters that Unicode does not take apart into a plain letter and a mark.
PLAIN = str.maketrans(
    {"ı": "i", "đ": "d", "ð": "d", "ł": "l", "ø": "o", "æ": "ae", "œ": "oe", "þ": "th", "'": "", "’": "", "ʼ": ""}
)


def tidy(text: str, *, field: str = "name") -> str:
    """Return a name as it is stored, or refuse it."""
    name = " ".join(unicodedata.normalize("NFC", text).replace("\ufeff", "").replace("\u200b", "").split())
    if not name:
        raise BadInput("name_missing", _("A name is needed."), field=field)
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise BadInput("name_unprintable", _("A name cannot hold control characters."), field=field)
    if len(name) > LONGEST_NAME:
        detail = _("A name can have at most %(most)d characters.") % {"most": LONGEST_NAME}
        raise BadInput("name_too_long", detail, field=field)
    return name


def fold(text: str) -> str:
    """Drop case, accents and punctuation, so that "cagri" finds Çağrı on any database."""
    apart = unicodedata.normalize("NFKD", text).casefold().translate(PLAIN)
    letters = (character for character in apart if not unicodedata.category(character).startswith("M"))
    return " ".join("".join(letter if letter.isalnum() else " " for letter in letters).split())


def shortened(name: str) -> str:
    """Ada Quill, or "Quill, Ada", is shown as "Ada Q."."""
    surname, _comma, given = (part.strip() for part in name.partition(","))
    if not (surname and given):
        *others, surname = name.split()
        given = " ".join(others)
    return " ".join([*given.split()[:1], f"{surname[0]}."])[:LONGEST_NAME]


def search_words(folded: str) -> list[str]:
    """Chinese, Japanese and Korean names have no spaces, so they are found from any character."""
    words = folded.split()
    return words + [word[at:] for word in words for at in range(1, len(word)) if is_wide(word[at])]


def is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) == "W"
