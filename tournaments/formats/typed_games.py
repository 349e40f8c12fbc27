"""Games as people write them in an email: one on each line, and not all in the same way."""

import re
from collections.abc import Iterator

from text.names import PARTICLES
from tournaments.formats.dates import is_only_a_date
from tournaments.formats.headings import label_in
from tournaments.formats.layouts import UNUSED, Row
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
# How a chat's export begins each message: its date, its time and its sender.
STAMP = re.compile(
    r"\[?(?P<date>[\d/.-]{6,10}),? \d\d?[:.][\d:.]+(?:\s?[ap]m)?(?:\]| -) (?P<sender>[^:]{1,60}): ", re.IGNORECASE
)
ONESELF = re.compile(rf"\b(?:[Mm]e|[Mm]yself)\b(?! [A-Z])|^I(?= (?:{VERB}) )")
SERIAL = re.compile(r"(?:table|board|game|match) ?#?\d{1,3}|[tbg]\d\d?|\d{1,3}[.)]", re.IGNORECASE)
LONGEST_LEAD = 5  # In words.


def is_a_name(text: str) -> bool:
    """Unlike the words of a sentence, those of a name all begin with capitals, or are few and have none."""
    words = [word for word in text.split() if word not in PARTICLES]
    return not any(word[0].islower() for word in words) or (text.islower() and len(words) <= 2)


def game_in(text: str) -> list[str]:
    """As GAME_MEANINGS. It is empty for a text that is not plainly one game."""
    for shape in (*SHAPES, FIXTURE):
        if (found := shape.fullmatch(text)) and is_a_name(found["one"]) and is_a_name(found["two"]):
            part = found.groupdict("").get
            remark = " ".join(filter(None, (part("before", ""), part("after", "").strip("()"))))
            return [*(part(name, "") for name in ("one", "left", "two", "right", "verb")), remark]
    return []


def without_labels(text: str) -> tuple[list[str], str]:
    """The round, division or date that a line begins with, and the rest. The number of a table or a game is dropped."""
    words = text.split(" ")
    for count in range(min(LONGEST_LEAD, len(words) - 2), 0, -1):
        lead, rest = " ".join(words[:count]).rstrip(":,-–— "), " ".join(words[count:])
        is_label = bool(label_in([lead])) or (lead[-1:].isdigit() and is_only_a_date(lead))
        if is_label or SERIAL.fullmatch(lead):
            labels, rest = without_labels(rest)
            return [lead] * is_label + labels, rest
    return [], text


def games_in(typed: str) -> tuple[list[str], list[list[str]]]:
    """A line's labels and games. There are none unless all of the line is plain."""
    line = re.sub("[ \xa0]+", " ", typed[:LONGEST_LINE]).lstrip(">-*• ").strip()
    labels, text = without_labels(line)
    for parts in ([text], text.split("; "), text.split(", ")):
        if all(games := [game_in(part) for part in parts]):
            return labels, games
    return [], []


def without_stamp(typed: str) -> tuple[str, str]:
    """The date of a chat's message, and its text. Any other line has no date. In a message, "me" is its sender."""
    if not (stamp := STAMP.match(typed)):
        return "", typed
    text, sender = typed[stamp.end() :], stamp["sender"]
    named = ONESELF.sub(lambda _me: sender, text[:LONGEST_LINE])
    return stamp["date"], named if games_in(named)[1] else text


def typed_rows(lines: list[str]) -> Iterator[Row]:
    """A label becomes a subheading, in a row above its game. A line with no plain game is one cell."""
    last_day, last_labels = "", list[str]()
    for line, typed in enumerate(lines, 1):
        day, text = without_stamp(typed)
        labels, games = games_in(text)
        if day not in ("", last_day):
            yield line, [day]
        if labels != last_labels:
            yield from ((line, [label]) for label in labels)
        yield from ((line, cells) for cells in games or [[" ".join(text.split())]])
        last_day, last_labels = day or last_day, labels


def are_games(lines: list[str]) -> bool:
    """Whether most of the lines that have two scores are plainly games. One with more may be several, in any words."""
    texts = [without_stamp(line[:LONGEST_LINE])[1] for line in lines]
    scored = [(count, bool(games_in(text)[1])) for text in texts if (count := len(A_SCORE.findall(text))) > 1]
    return sum(is_plain for _count, is_plain in scored) > sum(count < 4 and not is_plain for count, is_plain in scored)
