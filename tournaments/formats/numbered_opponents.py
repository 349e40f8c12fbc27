"""Wall charts, which give each opponent by number. A numbering is believed only if it pairs the rows off."""

from itertools import groupby

from tournaments.formats.layouts import UNUSED, Label
from tournaments.formats.tables import FileTable

Line = tuple[int, list[str] | Label]
LEAST_MUTUAL = 0.75  # Of the opponents' numbers. The others are slips, which are then found by their players' names.


def bare(number: str) -> str:
    """Of "2." and "2.0"."""
    return number.removesuffix(".0").removesuffix(".")


def numbering_of(rows: list[list[str]], meanings: list[str]) -> dict[str, int]:
    """Each number's row, by an unused column or by the rows' order. It is empty unless just one numbering fits best."""
    rows = [list(map(bare, cells)) for cells in rows]
    opponents = [at for at, meaning in enumerate(meanings) if meaning == "player2"]
    given = [
        (own, at) for own, cells in enumerate(rows) for at in opponents if cells[at].isdecimal() and cells[at] != "0"
    ]

    def mutual(numbers: tuple[str, ...]) -> int:
        places = {number: place for place, number in enumerate(numbers)}
        met = [(own, at, places.get(rows[own][at], own)) for own, at in given]
        return sum(other != own and rows[other][at] == numbers[own] for own, at, other in met)

    columns = {tuple(cells[at] for cells in rows) for at, meaning in enumerate(meanings) if meaning == UNUSED}
    columns.add(tuple(map(str, range(1, len(rows) + 1))))
    fits = {numbers: mutual(numbers) for numbers in columns if len(set(numbers)) == len(rows)}
    most = max(fits.values())
    best = [numbers for numbers, fit in fits.items() if fit == most and fit > LEAST_MUTUAL * len(given)]
    return {number: place for place, number in enumerate(best[0])} if len(best) == 1 else {}


def named(part: list[tuple[int, list[str]]], meanings: list[str]) -> list[Line]:
    rows = [cells + [""] * (len(meanings) - len(cells)) for _line, cells in part]
    names = {number: rows[place][meanings.index("player1")] for number, place in numbering_of(rows, meanings).items()}
    if names:
        names.setdefault("0", "Bye")
    for cells in rows:
        for at in (at for at, meaning in enumerate(meanings) if meaning == "player2"):
            cells[at] = names.get(bare(cells[at]), cells[at])
    return [(line, cells) for (line, _written), cells in zip(part, rows, strict=True)]


def with_opponents_named(table: FileTable) -> list[Line]:
    """The numbers may start again under each subheading, and in each event or division."""
    meanings = table.layout.meanings
    if meanings.count("player1") != 1:
        return list(table.rows)
    dividing = [at for at, meaning in enumerate(meanings) if meaning in ("event", "division")]
    lines: list[Line] = []
    for _part, found in groupby(
        table.rows, lambda row: [row[1][at : at + 1] for at in dividing] if isinstance(row[1], list) else None
    ):
        part = list(found)
        rows = [(line, cells) for line, cells in part if isinstance(cells, list)]
        lines += named(rows, meanings) if rows else part
    return lines
