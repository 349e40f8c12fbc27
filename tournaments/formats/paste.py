"""A pasted list of players: a name on each line, and perhaps a rating."""

import re
from typing import NamedTuple

NUMBER = r"\d{1,2}[,. \u00a0\u202f]\d{3}|\d{1,9}(?:[.,]0+)?"
# After a mere space a small number is part of the name, as in "Player 12".
RATED = re.compile(
    rf"(?P<name>.*?\D) *(?:[\t,;][\s,;]*|\(|\s(?=0$|\d{{3}}|\d[,. \u00a0\u202f]\d{{3}}))(?P<rating>{NUMBER})\)?"
)
LIST_MARK = re.compile(r"^(?:\d{1,4}[.)\t]|[-*•])\s*(?=\D)")
UNRATED = re.compile(r"[\s,;]+\(?(?:unrated|unr|new|n/a|-)\)?$")
HEADING = re.compile(r"(?:name|player|names|players)(?:\W+rating)?", re.IGNORECASE)
SUFFIXES = {"jr", "sr", "ii", "iii", "iv"}
LONGEST_LINE = 400


class Pasted(NamedTuple):
    line: int
    name: str
    rating: int | None


def read_paste(text: str) -> list[Pasted]:
    found: list[Pasted] = []
    for number, raw in enumerate(text.lstrip("\ufeff").splitlines(), 1):
        line = LIST_MARK.sub("", raw[:LONGEST_LINE].replace('"', "").strip().strip(",; \t"))
        if not line or (not found and HEADING.fullmatch(line)):
            continue
        rated = RATED.fullmatch(line)
        rating = int(re.sub(r"\D", "", re.sub(r"[.,]0{1,2}$", "", rated["rating"]))) if rated else 0
        name = rated["name"] if rated else UNRATED.sub("", line)
        found.append(Pasted(number, speaking_order(name.strip(",; \t")), rating or None))
    return found


def speaking_order(name: str) -> str:
    """ "Quill, Ada" is Ada Quill, but "Ben Marrow, Jr." stays as it is."""
    surname, comma, given = name.partition(",")
    if comma and "," not in given and given.strip(" .").lower() not in SUFFIXES:
        name = f"{given} {surname}"
    return " ".join(name.split())
