"""Tables that do not have one row for each game: a grid, a wall chart, a match in a row, or a row for each side."""

import re
from collections import Counter
from itertools import takewhile

from tournaments.formats.contents import Contents, is_part_of
from tournaments.formats.headings import ROUND, columns_in, meaning_of
from tournaments.formats.layouts import SCORES_AGAINST, Row
from tournaments.formats.tables import CARRIED

GAME_NUMBER = re.compile(rf"(?:\b(?:{ROUND}|r|game|g)\W{{0,2}})?\d\d?", re.IGNORECASE)
MEETING = re.compile(r"(?:table|board|game|match|стол|masa|bàn)(?: ?(?:no\.?|number|id|#))?", re.IGNORECASE)
OF_A_GAME = ("player2", "score1", "score2", "both scores", "result", "spread", "starter")


def row_name_for(heading: str, names: list[str]) -> str:
    """A grid's heading may have only one word of a name. It is empty if it fits no one row."""
    fitting = [name for name in names if is_part_of(heading, name)] if heading else []
    return fitting[0] if len(fitting) == 1 else ""


def grid_columns(top: list[Row], heading: int) -> dict[int, str]:
    """The meanings, if the same players stand down the side and across the top, with no score against themselves."""
    cells = dict(top).get(heading, [])
    for side in range(min(len(cells), 3)):  # A place or a rating may come before the name.
        rows = [row for line, row in top if line > heading and len(row) > side and re.search(r"[^\W\d]", row[side])]
        names = [row[side] for row in rows]
        across = {at: name for at in range(side + 1, len(cells)) if (name := row_name_for(cells[at], names))}
        diagonal = [cell for at, name in across.items() for cell in rows[names.index(name)][at : at + 1]]
        if len(across) > 2 and not re.search("[1-9]", "".join(diagonal)):
            return {side: "player1"} | dict.fromkeys(across, SCORES_AGAINST)
    return {}


def game_blocks(cells: list[str]) -> dict[int, str]:
    """The meanings, if one name is followed by several opponents, as in "Name, R1 Opp, R1 Score, R2 Opp, R2 Score"."""
    bare = [GAME_NUMBER.sub("", cell[:60]).strip() for cell in cells]
    meanings = [(meaning_of(cell) or ("", 0))[0] for cell in bare]
    names = [at for at, meaning in enumerate(meanings) if meaning == "name"]
    opponents = [at for at, meaning in enumerate(meanings) if meaning == "player2"]
    if len(names) != 1 or len(opponents) < 2 or opponents[0] < names[0]:
        return {}
    start, width = opponents[0], opponents[1] - opponents[0]
    while start - 1 > names[0] and bare[start - 1] == bare[start - 1 + width]:  # The opponent need not come first.
        start -= 1
    block = bare[start : start + width]
    columns = columns_in(["Name", *block])
    found = {names[0]: "player1"}
    for first in (at - opponents[0] + start for at in opponents):
        found |= {
            first + at - 1: meaning
            for meaning, at in columns.items()
            if meaning in OF_A_GAME and bare[first + at - 1 : first + at] == [block[at - 1]]
        }
    return found


def filled_down(column: list[str]) -> list[str]:
    """An empty cell repeats the one above."""
    above = ""
    return [above := cell or above for cell in column]


def sides_by_table(cells: list[str], contents: Contents) -> dict[int, str]:
    """The meanings, if a row has one player and their score, and most rows share their table with just one other."""
    columns = columns_in(cells[: len(contents.columns)])
    tables = [at for at, cell in enumerate(cells[: len(contents.columns)]) if MEETING.fullmatch(cell)]
    if not tables or "player2" in columns or not {"name", "score"} <= columns.keys():
        return {}
    where = {columns[name]: name for name in CARRIED if name in columns}
    where[tables[0]] = "table"
    filled = [filled_down(contents.columns[at]) for at in where]
    sizes = list(Counter(zip(*filled, strict=True)).values())
    if 2 * sizes.count(2) <= len(sizes):
        return {}
    own = {"name": "player1", "score": "score1", "result": "result"}
    return where | {columns[name]: meaning for name, meaning in own.items() if name in columns}


def numbered_from(start: int, cells: list[str]) -> list[int]:
    """The columns from `start` on whose headings differ only in their number, as "Game 1" and "Game 2" do."""

    def is_alike(at: int) -> bool:
        return any(map(str.isdigit, cells[at])) and re.sub(r"\d", "", cells[at]) == re.sub(r"\d", "", cells[start])

    return list(takewhile(is_alike, range(start, len(cells))))


def match_columns(cells: list[str], contents: Contents) -> dict[int, str]:
    """The meanings of the scores, if a row has several games between its two players."""
    columns = columns_in(cells)
    if not {"player1", "player2"} <= columns.keys():
        return {}
    results = contents.of_sort("result")
    if results and len(games := numbered_from(results[0], cells)) > 1:
        return dict.fromkeys(games, "both scores")
    first, second = (numbered_from(columns[side] + 1, cells) for side in ("player1", "player2"))
    is_repeated = len(first) > 1 and [cells[at] for at in first] == [cells[at] for at in second]
    if is_repeated and {first[0], second[0]} <= set(contents.of_scores()):
        return dict.fromkeys(first, "score1") | dict.fromkeys(second, "score2")
    return {}
