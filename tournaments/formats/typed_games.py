"""Games as people write them in an email: one on each line, and not all in the same way."""

import re

from text.names import PARTICLES
from tournaments.formats.headings import label_in
from tournaments.formats.layouts import UNUSED
from tournaments.formats.text import A_SCORE
from tournaments.formats.typed_lists import LONGEST_LINE

GAME_MEANINGS = ["player1", "score1", "player2", "score2", "result", UNUSED]
NAME = r"[^\W\d_][^\d\t,;|:()]{0,60}?(?: \(\d\))?"
VERB = r"beats?|def\.?|defeated|lost to|drew with"
AGAINST = rf"(?:(?P<verb>{VERB})|vs?\.?|[-–—])"
ONE, TWO = rf"(?P<one>{NAME})", rf"(?P<two>{NAME})"
LEFT, RIGHT = r"(?P<left>\d{1,3})", r"(?P<right>\d{1,3})"
BEFORE = r"(?:(?P<before>[^\d:]+): )?"
AFTER = r"(?:[.,;]? (?P<after>\(.*\)|(?<=[\d).,;] )\D+)|[.;])?"  # After a name, only brackets mark a remark.
SHAPES = [
    re.compile(BEFORE + shape + AFTER)
    for shape in (
        rf"{ONE} \(?{LEFT}\)?[,;]? (?:{AGAINST} )?{TWO} \(?{RIGHT}\)?",  # Ada 412, Ben 377
        rf"{ONE} {LEFT} ?(?:[-–—:]|vs?\.?) ?{RIGHT} {TWO}",  # Ada 412 - 377 Ben
        rf"{ONE} {AGAINST} {TWO}[,:]? \(?{LEFT} ?(?:[-–—:]|to) ?{RIGHT}\)?",  # Ada beat Ben 412-377
    )
]
FIXTURE = re.compile(rf"{ONE} vs?\.? {TWO}")


def is_a_name(text: str) -> bool:
    """Unlike the words of a sentence, those of a name all begin with capitals, or are few and have none."""
    words = [word for word in text.split() if word not in PARTICLES]
    return not any(word[0].islower() for word in words) or (text.islower() and len(words) <= 2)


def game_in(typed: str) -> list[str]:
    """As GAME_MEANINGS. It is empty for a line that is not plainly one game."""
    line = re.sub("[ \xa0]+", " ", typed[:LONGEST_LINE]).lstrip(">-*• ").strip()
    for shape in (*SHAPES, FIXTURE):
        if (found := shape.fullmatch(line)) and is_a_name(found["one"]) and is_a_name(found["two"]):
            part = found.groupdict("").get
            if not label_in([part("before", "")]):
                remark = " ".join(filter(None, (part("before", ""), part("after", "").strip("()"))))
                return [*(part(name, "") for name in ("one", "left", "two", "right", "verb")), remark]
    return []


def are_games(lines: list[str]) -> bool:
    """Whether most of the lines that have two scores are plainly games."""
    scored = [line for line in lines if len(A_SCORE.findall(line[:LONGEST_LINE])) > 1]
    return 2 * sum(bool(game_in(line)) for line in scored) > len(scored)
