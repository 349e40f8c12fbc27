"""A row's bingos and best words, as people write them."""

import re
from collections.abc import Mapping

from tournaments.formats.contents import is_part_of
from tournaments.formats.events import FileHighlights
from tournaments.formats.layouts import OF_A_SIDE
from tournaments.formats.outcomes import FIRST, SECOND, side_meant

MOST_BINGOS, HIGHEST_PLAY, LONGEST_WORD, SHORTEST_BINGO = 15, 2000, 45, 7
MOST_IN_A_ROW = 10 * MOST_BINGOS
IN_ALL = "all "  # Before a meaning: the cell is for all the games of its row.
LETTERS, FIGURES = re.compile(r"[^\W\d_]+(?:·[^\W\d_]+)*"), re.compile(r"(\d+)(?:\.0+)?", re.ASCII)
FILLER = re.compile(r"for|by|pts?|points|за|очк(?:о|а|ов)|puan|điểm", re.IGNORECASE)
TALLY = re.compile(r"[|Ixх✓✔]{1,9}", re.IGNORECASE)
Both = tuple[FileHighlights | None, FileHighlights | None]  # By side.
NEITHER: Both = (None, None)


class Unreadable(ValueError):
    """It has the cell's text. The game counts all the same."""


def is_blank(cell: str) -> bool:
    return not cell.strip("-–—")


def words_in(cell: str) -> list[str]:
    """Brackets may mark a blank, as in QU(I)Z."""
    return LETTERS.findall(re.sub(r"(?<=\w)\((\w)\)|\((\w)\)(?=\w)", r"\1\2", cell[:500]))


def bingos_in(cell: str, most: int) -> int | None:
    """A count, a tally, or the words themselves."""
    if is_blank(cell):
        return None
    words, figure = words_in(cell), FIGURES.fullmatch(cell[:9])
    if figure or TALLY.fullmatch(cell):
        count = int(figure[1]) if figure else len(cell)
    elif words and min(map(len, words)) >= SHORTEST_BINGO:
        count = len(words)
    else:
        raise Unreadable(cell)
    if count > most:
        raise Unreadable(cell)
    return count


def word_in(cell: str, points_cell: str, player: str = "") -> tuple[str, int | None]:
    """Such as "QUIZ", "QUIZ 92" or only 92. The cell may have the name of its `player` too."""
    words = words_in(cell)
    if len(words) > 1:
        words = [word for word in words if not (FILLER.fullmatch(word) or is_part_of(word, player))]
    figures = {int(figure[:9]) for figure in FIGURES.findall(f"{cell[:500]} {points_cell[:20]}")} - {0}
    if len(words) > 1 or len(figures) > 1 or len("".join(words)) > LONGEST_WORD or sum(figures) > HIGHEST_PLAY:
        raise Unreadable(f"{cell} {points_cell}".strip())
    return "".join(words), sum(figures) or None


def side_with_the_word(row: Mapping[str, str], prefix: str) -> str:
    """Who played the game's one best word: by a column that says, or else by a name beside the word."""
    cell, by = row.get(f"{prefix}word", ""), row.get(f"{prefix}word by", "")
    if is_blank(cell) and is_blank(row.get(f"{prefix}word points", "")):
        return ""
    names = {side: row[f"player{side}"] for side in "12"}
    if not is_blank(by):
        sides = [side for side, meant in (("1", FIRST), ("2", SECOND)) if side_meant(by, *names.values()) == meant]
    else:
        sides = [side for side, name in names.items() if any(is_part_of(word, name) for word in words_in(cell))]
    if len(sides) != 1:
        raise Unreadable(f"{cell} {by}".strip())
    return sides[0]


def highlights_in(row: Mapping[str, str], unread: list[str], prefix: str = "") -> Both:
    """The cells that cannot be read are added to `unread`."""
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
            found = FileHighlights(found.bingos, *word_in(word, points, row[f"player{side}"]))
        except Unreadable as cell:
            unread.append(str(cell))
        return None if found == FileHighlights() else found

    return of_side("1"), of_side("2")
