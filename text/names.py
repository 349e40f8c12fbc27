"""Comparing and shortening names. `fold` is for searching, and `name_key` for telling whether two are one."""

import re
import unicodedata

LONGEST_NAME = 200

# Letters that Unicode does not take apart into a plain letter and a mark.
PLAIN = str.maketrans(
    {"ı": "i", "đ": "d", "ð": "d", "ł": "l", "ø": "o", "æ": "ae", "œ": "oe", "þ": "th", "'": "", "’": "", "ʼ": ""}
)
# Marks that show nothing, or that turn round the text after them. The joiners stay, as Persian and Hindi need them.
UNSEEN = re.compile(
    "[\u00ad\u061c\u115f\u1160\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\u2800\u3164\ufeff\uffa0]"
)


def without_unseen(text: str) -> str:
    return UNSEEN.sub("", text)


def is_visible(text: str) -> bool:
    """Whether the text has more than spaces, joiners and accents that stand on no letter."""
    return any(unicodedata.category(character)[0] in "LNPS" for character in without_unseen(text))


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


TYPED_EITHER_WAY = str.maketrans("ıё’ʼ`", "iе'''")

SUFFIXES = {"jr", "sr", "ii", "iii", "iv"}
PARTICLES = set("al bin da de del den der di dos du el la le st ter van von".split())  # noqa: SIM905


def name_key(name: str) -> str:
    """The same for one name however it is typed: IŞIL is Işıl, and Петр is Пётр. Accents still tell names apart."""
    lower = unicodedata.normalize("NFC", " ".join(without_unseen(name).split())).casefold()
    return lower.replace("i\u0307", "i").translate(TYPED_EITHER_WAY)


def speaking_order(name: str) -> str:
    """ "Quill, Ada" is Ada Quill, but "Ben Marrow, Jr." stays as it is."""
    name = without_unseen(name)
    surname, comma, given = name.partition(",")
    if comma and "," not in given and given.strip(" .").lower() not in SUFFIXES:
        name = f"{given} {surname}"
    return " ".join(name.split())


def one_line(text: str, most: int = LONGEST_NAME) -> str:
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())[:most].strip()


def looks_like_a_name(text: str) -> bool:
    """A few words, with no link, address or phone number among them."""
    is_plain = all(unicodedata.category(letter)[0] in "LMN" or letter in " .,'’ʼ()-\u200c\u200d" for letter in text)
    return is_plain and 0 < len(text.split()) <= 5 and len(text) <= 60 and not re.search(r"\.\w\w|(\d\D*){4}", text)
