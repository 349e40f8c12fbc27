"""What a table's columns hold, whatever their heading calls them."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import combinations, pairwise

from text.names import name_key
from tournaments.formats.dates import days_meant, is_only_a_date
from tournaments.formats.headings import label_in
from tournaments.formats.layouts import UNUSED, Row
from tournaments.formats.outcomes import RESULT_WORDS, plain_mark
from tournaments.formats.tables import is_aside
from tournaments.formats.text import BOTH_SCORES, RATING
from tournaments.formats.typed_lists import UNRATED, is_code, is_surname_first

LOWEST_USUAL_RATING, HIGHEST_USUAL_RATING, BIRTH_YEARS = 500, 3000, range(1920, 2036)
SORTS: dict[str, Callable[[str], object]] = {
    "email": lambda cell: "@" in cell[1:],
    "result": BOTH_SCORES.fullmatch,
    "small": re.compile(r"-?\d\d?(?:[.,]\d\d?)?\.?").fullmatch,
    "figure": lambda cell: RATING.fullmatch(cell) and len(cell) <= 7 and not re.match(r"0|\d{5}|[4-9]\d{3}", cell),
    "date": lambda cell: not cell.isdigit() and (days_meant(cell) or (cell[-1].isalnum() and is_only_a_date(cell))),
    "text": re.compile(r"[^\W\d_]").search,
}


def sort_of(cells: list[str]) -> str:
    """What most of a column's cells are. A 0 or a dash stands for nothing."""
    filled = [cell for cell in cells if cell not in ("", "0") and not UNRATED.fullmatch(cell.lower())]
    sorts = Counter(next((sort for sort, fits in SORTS.items() if fits(cell)), "number") for cell in filled)
    return sorts.most_common(1)[0][0] if sorts else "empty"


def mostly(cells: list[str], fits: Callable[[str], object]) -> bool:
    """Whether more than half of the cells that are not empty fit."""
    filled = list(filter(None, cells))
    return 2 * sum(bool(fits(cell)) for cell in filled) > len(filled)


def is_part_of(part: str, name: str) -> bool:
    return name_key(part) == name_key(name) or (len(part) > 1 and name_key(part) in name_key(name).split())


def instead_of_ratings(cells: list[str]) -> str:
    """What a column of numbers with no heading more likely means. It is empty if they look like ratings."""
    written = [found[0] for cell in cells if (found := re.match(r"[0-9]+", re.sub(r"[,. ](?=\d{3}$)", "", cell)))]
    numbers = [int(number) for number in written if int(number)]
    if any(number.startswith("0") and int(number) for number in written):
        return "federation_numbers"
    if len(numbers) < 2:
        return UNUSED if numbers and numbers[0] < 100 else ""
    is_uneven = len({later - earlier for earlier, later in pairwise(numbers)}) > 1
    # Years seldom fall in round tens, as a director's own seeding does.
    is_seeded = numbers == sorted(numbers, reverse=True) and not any(number % 10 for number in numbers)
    if not is_seeded and all(number in BIRTH_YEARS for number in numbers):
        return "birth_year"
    widest = (10 if is_uneven else 2) * len(numbers)  # Members who have left leave gaps.
    is_serial = len(numbers) > 2 and numbers == sorted(set(numbers)) and numbers[-1] - numbers[0] < widest
    if is_serial or 2 * sum(number > HIGHEST_USUAL_RATING for number in numbers) > len(numbers):
        return UNUSED
    return UNUSED if max(numbers) < LOWEST_USUAL_RATING else ""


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

        texts = [at for at in self.of_sort("text")[:10] if not (self.tells_results(at) or self.holds_countries(at))]
        for at in reversed(texts[2:]):  # A third column of the same names says who won, or who started.
            if self.names_a_side(at, [self.columns[other] for other in texts if other < at]):
                texts.remove(at)
        return max(combinations(texts, 2), key=merit, default=None)

    def look_like_games(self, *, surely: bool = False) -> bool:
        pair = self.opponents()
        if pair is None or not (len(self.of_scores()) >= 2 or self.of_sort("result")):
            return False
        may_be = not surely and not any(map(self.holds_spreads, range(len(self.columns))))  # As standings have.
        return self.shared(pair) > 1 or (may_be and all(self.likeness_to_names(at)[0] for at in pair))

    def of_scores(self) -> list[int]:
        """The columns whose figures could all be games' scores."""
        return [
            at
            for at in self.of_sort("figure")
            if sum(len(cell.removesuffix(".0")) > 3 for cell in self.columns[at]) < 2 and not self.holds_spreads(at)
        ]

    def names_a_side(self, at: int, sides: list[list[str]]) -> bool:
        """Whether a column mostly repeats one of each row's names, or a part of one. `sides` are columns of names."""
        rows = [(cell, names) for cell, *names in zip(self.columns[at], *sides, strict=True) if cell]
        return 2 * sum(any(is_part_of(cell, name) for name in names) for cell, names in rows) > len(rows)

    def counts_wins(self, at: int) -> bool:
        """Whether a column of small numbers stands after the names and only falls, as in a table of places."""
        wins = [float(cell.rstrip(".").replace(",", ".")) for cell in self.columns[at] if SORTS["small"](cell)]
        return "text" in self.sorts[:at] and len(set(wins)) > 1 and wins == sorted(wins, reverse=True)

    def holds_usual_scores(self, at: int) -> bool:
        return mostly(self.columns[at], re.compile(r"[2-6]\d\d(?:\.0)?").fullmatch)

    def holds_spreads(self, at: int) -> bool:
        return any(cell.startswith("+") for cell in self.columns[at])

    def holds_countries(self, at: int) -> bool:
        """Whether a column has only codes such as NZL, before one of whole names."""
        are_codes = all(re.fullmatch("[A-Z]{2,3}|", cell) for cell in self.columns[at])
        return are_codes and any(" " in cell for column in self.columns[at + 1 : at + 2] for cell in column)

    def tells_results(self, at: int) -> bool:
        """Whether a column mostly holds marks such as W and L."""
        return mostly(self.columns[at], lambda cell: plain_mark(cell) in RESULT_WORDS)

    @property
    def has_surnames_first(self) -> bool:
        """Whether the first two columns are one name, split at its comma."""
        if self.sorts[:2] != ["text", "text"]:
            return False
        pairs = [pair for pair in zip(*self.columns[:2], strict=True) if SORTS["text"](pair[1])]
        return 2 * sum(is_surname_first(*pair) and not is_code(*pair) for pair in pairs) > len(pairs)

    def as_games(self) -> dict[int, str]:
        found = dict(zip(self.opponents() or (), ("player1", "player2"), strict=False))
        figures = self.of_scores()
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
        texts = [at for at in self.of_sort("text") if not self.holds_countries(at)]
        figures = [at for at in self.of_sort("figure") if not self.holds_spreads(at)]
        if len(figures) == 1 and not has_heading and not any(map(self.counts_wins, self.of_sort("small"))):
            found[figures[0]] = instead_of_ratings(self.columns[figures[0]]) or "rating"
        if len(texts) > 1 and texts[1] == texts[0] + 1 and not any(self.likeness_to_names(at)[1] for at in texts):
            return found | {texts[0]: "given", texts[1]: "surname"}
        return found | ({max(texts, key=self.likeness_to_names): "name"} if texts else {})
