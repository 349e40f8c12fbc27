"""What a table's columns mean: by its heading where that is known, and otherwise by what they hold."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import combinations

from tournaments.formats.headings import columns_in, label_in, names_people
from tournaments.formats.layouts import GAMES, MEANINGS_OF, NAME_PARTS, PEOPLE, UNUSED, Layout, Row
from tournaments.formats.tables import is_aside
from tournaments.formats.text import BOTH_SCORES, RATING, days_meant
from tournaments.formats.typed_lists import UNRATED, is_code, is_surname_first

SORTS: dict[str, Callable[[str], object]] = {
    "email": lambda cell: "@" in cell[1:],
    "result": BOTH_SCORES.fullmatch,
    "small": re.compile(r"-?\d\d?(?:[.,]\d\d?)?\.?").fullmatch,
    "figure": lambda cell: RATING.fullmatch(cell) and len(cell) <= 7 and not re.match(r"0|\d{5}|[4-9]\d{3}", cell),
    "date": lambda cell: not cell.isdigit() and days_meant(cell),
    "text": re.compile(r"[^\W\d_]").search,
}


def sort_of(cells: list[str]) -> str:
    """What most of a column's cells are. A 0 or a dash stands for nothing."""
    filled = [cell for cell in cells if cell not in ("", "0") and not UNRATED.fullmatch(cell.lower())]
    sorts = Counter(next((sort for sort, fits in SORTS.items() if fits(cell)), "number") for cell in filled)
    return sorts.most_common(1)[0][0] if sorts else "empty"


class Contents:
    """The columns below a heading."""

    def __init__(self, top: list[Row], heading: int = 0) -> None:
        rows = [cells for line, cells in top if line > heading and not is_aside(cells) and not label_in(cells)]
        rows = [cells for cells in rows if sum(map(bool, cells)) > 1] or rows
        width = max((at for _line, cells in top for at, cell in enumerate(cells, 1) if cell), default=0)
        self.columns = [[cells[at] if at < len(cells) else "" for cells in rows] for at in range(width)]
        self.sorts = list(map(sort_of, self.columns))

    def of_sort(self, *sorts: str) -> list[int]:
        return [at for at, sort in enumerate(self.sorts) if sort in sorts]

    def likeness_to_names(self, at: int) -> tuple[bool, bool]:
        cells = self.columns[at]
        return 2 * len(set(cells)) > len(cells), 2 * sum(" " in cell for cell in cells) > len(cells)

    def shared(self, pair: tuple[int, int]) -> int:
        """How many values one column has in another row of the other, as the two sides of games do."""
        rows = [(one, other) for one, other in zip(*(self.columns[at] for at in pair), strict=True) if one != other]
        return len(({one for one, _other in rows} & {other for _one, other in rows}) - {""})

    def opponents(self) -> tuple[int, int] | None:
        def merit(pair: tuple[int, int]) -> tuple[int, tuple[bool, bool]]:
            return self.shared(pair), min(map(self.likeness_to_names, pair))

        return max(combinations(self.of_sort("text")[:10], 2), key=merit, default=None)

    def look_like_games(self, *, surely: bool = False) -> bool:
        pair = self.opponents()
        if pair is None or not (len(self.of_sort("figure")) >= 2 or self.of_sort("result")):
            return False
        return self.shared(pair) > 1 or (not surely and all(self.likeness_to_names(at)[0] for at in pair))

    @property
    def has_surnames_first(self) -> bool:
        """Whether the first two columns are one name, split at its comma."""
        if self.sorts[:2] != ["text", "text"]:
            return False
        pairs = [pair for pair in zip(*self.columns[:2], strict=True) if SORTS["text"](pair[1])]
        return 2 * sum(is_surname_first(*pair) and not is_code(*pair) for pair in pairs) > len(pairs)

    def as_games(self) -> dict[int, str]:
        found = dict(zip(self.opponents() or (), ("player1", "player2"), strict=False))
        figures = [
            at
            for at in self.of_sort("figure")
            if sum(len(cell.removesuffix(".0")) > 3 for cell in self.columns[at]) < 2
        ]
        scores = [at for at in figures if at > min(found, default=0)][:2]
        if results := self.of_sort("result"):
            found[results[0]] = "both scores"
        else:
            found |= zip(scores if len(scores) == 2 else figures, ("score1", "score2"), strict=False)
        rising = [
            at
            for at in self.of_sort("small")
            if sorted(self.columns[at], key=lambda cell: cell.zfill(3)) == self.columns[at]
        ]
        found |= dict.fromkeys(
            [at for at in rising if len(set(self.columns[at])) < len(self.columns[at])][-1:], "round"
        )
        return found | dict.fromkeys(self.of_sort("date")[:1], "date")

    def as_people(self, *, has_heading: bool) -> dict[int, str]:
        """Under a heading that is not understood, a figure may as well be a score as a rating."""
        found = dict.fromkeys(self.of_sort("email")[:1], "email")
        texts, figures = self.of_sort("text"), self.of_sort("figure")
        if len(figures) == 1 and not has_heading:
            found[figures[0]] = "rating"
        if len(texts) > 1 and texts[1] == texts[0] + 1 and not any(self.likeness_to_names(at)[1] for at in texts):
            return found | {texts[0]: "given", texts[1]: "surname"}
        return found | ({max(texts, key=self.likeness_to_names): "name"} if texts else {})


def known_heading(top: list[Row]) -> tuple[Row, int] | None:
    """The row that names the most columns, one of them of players, and how many it names."""
    headings = [(row, len(columns)) for row in top if names_people(columns := columns_in(row[1]))]
    return max(headings, key=lambda found: found[1], default=None)


def unknown_heading(top: list[Row]) -> int:
    """The line of the first full row, if it has only words where figures or longer names follow."""
    rows = [(line, cells) for line, cells in top if sum(map(bool, cells)) > 1 and not is_aside(cells)]
    usual = Counter(sum(map(bool, cells)) for _line, cells in rows).most_common(1)
    full = [(line, cells) for line, cells in rows if sum(map(bool, cells)) + 1 >= usual[0][0]]
    if len(full) < 2 or any(sort_of([cell]) != "text" for cell in full[0][1] if cell not in ("", "#")):
        return 0
    line, cells = full[0]
    below = Contents(top, line)
    over_figures = any(cell and sort not in ("text", "empty") for cell, sort in zip(cells, below.sorts, strict=False))
    over_names = " " not in "".join(cells) and any(below.likeness_to_names(at)[1] for at in below.of_sort("text"))
    return line if over_figures or (over_names and not Contents(top).has_surnames_first) else 0


def by_heading(cells: list[str], kind: str) -> dict[int, str]:
    columns = columns_in(cells)
    found = {at: meaning for meaning, at in columns.items() if meaning in MEANINGS_OF[kind]}
    if kind == GAMES and "winner" in columns:
        found[columns["winner"]] = "winner"
    if kind == PEOPLE and "name" in columns:  # Lists may stand side by side, under the same headings.
        named = {cells[at]: meaning for at, meaning in found.items()}
        if cells.count(cells[columns["name"]]) > 1:
            found = {at: named[cell] for at, cell in enumerate(cells) if cell in named}
    return found


def is_complete(kind: str, meanings: set[str]) -> bool:
    if kind != GAMES:
        return bool(meanings.intersection(NAME_PARTS))
    has_scores = "both scores" in meanings or {"score1", "score2"} <= meanings
    return has_scores and "player2" in meanings and bool({"player1", "winner"} & meanings)


def guess(top: list[Row], heading: int | None = None, kind: str = "") -> tuple[Layout, list[str]]:
    """The likeliest layout, with the heading and kind that the director gave, and the questions that it leaves."""
    known = known_heading(top)
    if known and sum(map(bool, known[0][1])) == 1 and len(Contents(top, known[0][0]).columns) > 1:
        known = None  # A title, such as "Players".
    if heading is None:
        heading = known[0][0] if known else unknown_heading(top)
    cells, contents = dict(top).get(heading, []), Contents(top, heading)
    named = columns_in(cells)
    says_games = bool({"player1", "player2", "score1", "score2"} & named.keys())
    seems_games = contents.look_like_games(surely=names_people(named))
    kind = kind or (GAMES if says_games or seems_games else PEOPLE)
    found = by_heading(cells, kind)
    doubts: list[str] = []
    if not is_complete(kind, set(found.values())):
        guessed = contents.as_games() if kind == GAMES else contents.as_people(has_heading=bool(heading))
        taken = {"player1" if meaning == "winner" else meaning for meaning in found.values()}
        unknown = [at for at, sort in enumerate(contents.sorts) if sort not in ("empty", "email") and at not in found]
        found = {at: meaning for at, meaning in guessed.items() if meaning not in taken} | found
        is_plain = len(contents.of_sort("text")) == 1 and len(contents.of_sort("figure", "result")) <= 1
        if heading or kind == GAMES or not is_plain:
            doubts = [] if says_games else ["kind", "heading"]
            doubts += [f"column{at + 1}" for at in unknown]
    return Layout(kind, heading, [found.get(at, UNUSED) for at in range(len(contents.sorts))]), doubts
