"""A row's bingos and best words, as people write them."""

import re
from collections.abc import Mapping

from games.rules.limits import HIGHEST_PLAY, LONGEST_WORD, MOST_BINGOS, MOST_LOST_LATER
from tournaments.formats.contents import is_part_of
from tournaments.formats.events import FileHighlights
from tournaments.formats.layouts import OF_A_SIDE
from tournaments.formats.outcomes import FIRST, SECOND, side_meant

SHORTEST_BINGO = 7
MOST_IN_A_ROW = 10 * MOST_BINGOS
IN_ALL = "all "  # Before a meaning: the cell is for all the games of its row.
LETTERS, FIGURES = re.compile(r"[^\W\d_]+(?:·[^\W\d_]+)*"), re.compile(r"(\d+)(?:\.0+)?", re.ASCII)
FILLER = re.compile(r"for|by|pts?|points|за|очк(?:о|а|ов)|puan|điểm", re.IGNORECASE)
UNKNOWN = re.compile(r"n/?a|unknown|not (?:recorded|known)|н/д", re.IGNORECASE)
AND = re.compile(r"[,;/&+]|\s(?:and|и|ve|và)\s", re.IGNORECASE)
TIMES = re.compile(r"\b[xх×] ?(\d)\b", re.IGNORECASE)  # As in "RETAINS x2".
COUNTS = dict.fromkeys(("none", "nil", "no", "zero", "нет", "yok", "không"), 0)
COUNTS |= {word: count for count, word in enumerate(("one", "two", "three", "four", "five", "six"), 1)}
TALLY = re.compile(r"[|Ixх✓✔]{1,9}", re.IGNORECASE)
Both = tuple[FileHighlights | None, FileHighlights | None]  # By side.
NEITHER: Both = (None, None)


class Unreadable(ValueError):
    """It has the cell's text. The game counts all the same."""


def is_blank(cell: str) -> bool:
    return not cell.strip("-–—?") or bool(UNKNOWN.fullmatch(cell))


def words_in(cell: str) -> list[str]:
    """Brackets may mark a blank, as in QU(I)Z."""
    return LETTERS.findall(re.sub(r"(?<=\w)\((\w)\)|\((\w)\)(?=\w)", r"\1\2", cell[:500]))


def bingos_in(cell: str, most: int) -> int | None:
    """A count, a tally, or the words themselves."""
    if is_blank(cell):
        return None
    words = [word for word in words_in(TIMES.sub("", AND.sub(" ", cell))) if not FILLER.fullmatch(word)]
    if figure := FIGURES.fullmatch(cell):
        count = int(figure[1][:9])
    elif cell.lower() in COUNTS or TALLY.fullmatch(cell):
        count = COUNTS.get(cell.lower(), len(cell))
    elif words and min(map(len, words)) >= SHORTEST_BINGO:
        count = len(words) + sum(int(times) - 1 for times in TIMES.findall(cell))
    else:
        raise Unreadable(cell)
    if count > most:
        raise Unreadable(cell)
    return count


def word_in(cell: str, points_cell: str, player: str = "") -> tuple[str, int | None]:
    """Such as "QUIZ", "QUIZ 92", "92", or the best of several. The cell may have the name of its `player` too."""
    parts = [part for part in AND.split(cell[:500]) if part.strip()]
    if len(parts) > 1 and all(words_in(part) and FIGURES.search(part) for part in parts):
        return max((word_in(part, "", player) for part in parts), key=lambda found: found[1] or 0)
    words = [] if is_blank(cell) or (COUNTS.get(cell.lower()) == 0 and not cell.isupper()) else words_in(cell)
    if len(words) > 1:
        words = [word for word in words if not (FILLER.fullmatch(word) or is_part_of(word, player))]
    figures = {int(figure[:9]) for figure in FIGURES.findall(f"{cell[:500]} {points_cell[:20]}")} - {0}
    if len(words) > 1 or len(figures) > 1 or len("".join(words)) > LONGEST_WORD or sum(figures) > HIGHEST_PLAY:
        raise Unreadable(f"{cell} {points_cell}".strip())
    return "".join(words), sum(figures) or None


def side_with_the_word(row: Mapping[str, str], prefix: str) -> str:
    """Who played the game's one best word: by a column that says, or else by a name beside the word."""
    cell, by = row.get(f"{prefix}word", ""), row.get(f"{prefix}word by", "")
    if (is_blank(cell) or cell.lower() in COUNTS) and is_blank(row.get(f"{prefix}word points", "")):
        return ""
    names = {side: row[f"player{side}"] for side in "12"}
    if not is_blank(by):
        sides = [side for side, meant in (("1", FIRST), ("2", SECOND)) if side_meant(by, *names.values()) == meant]
    else:
        sides = [side for side, name in names.items() if any(is_part_of(word, name) for word in words_in(cell))]
    if len(sides) != 1:
        raise Unreadable(f"{cell} {by}".strip())
    return sides[0]


def highlights_in(
    row: Mapping[str, str], scores: Mapping[str, int | None], unread: list[str], prefix: str = ""
) -> Both:
    """`scores` are by side. The cells that cannot be read, or cannot be right, are added to `unread`."""
    cells = {side: [row.get(prefix + meaning + side, "") for meaning in OF_A_SIDE] for side in "12"}
    try:
        if side := side_with_the_word(row, prefix):
            cells[side][1:] = row.get(f"{prefix}word", ""), row.get(f"{prefix}word points", "")
    except Unreadable as cell:
        unread.append(str(cell))

    def of_side(side: str) -> FileHighlights | None:
        found, (bingos, word, points) = FileHighlights(), cells[side]
        try:
            found = FileHighlights(bingos_in(bingos, MOST_IN_A_ROW if prefix else MOST_BINGOS))
        except Unreadable as cell:
            unread.append(str(cell))
        try:
            best, worth = word_in(word, points, row[f"player{side}"])
            if worth and not prefix and worth > (scores[side] or HIGHEST_PLAY) + MOST_LOST_LATER:
                raise Unreadable(f"{word} {points}".strip())
            found = FileHighlights(found.bingos, best, worth)
        except Unreadable as cell:
            unread.append(str(cell))
        return None if found == FileHighlights() else found

    return of_side("1"), of_side("2")
