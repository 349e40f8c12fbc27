"""From lines of text, or a sheet's rows, to a grid of cells."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from tournaments.formats import typed_games, typed_lists
from tournaments.formats.contents import Contents
from tournaments.formats.guessing import known_heading, unknown_heading
from tournaments.formats.headings import columns_in, label_in
from tournaments.formats.layouts import Grid, Row
from tournaments.formats.remarks import FormatError
from tournaments.formats.tables import is_aside, split_rows
from tournaments.formats.text import RATING

SEPARATORS, ROWS_ABOVE = "\t;|,", 30


def grid_of(rows: Iterable[Row]) -> Grid:
    filled = (row for row in rows if any(row[1]))
    return Grid(list(islice(filled, ROWS_ABOVE)), filled)


def columns_named(grid: Grid) -> int:
    """By a known heading of more than one cell."""
    known = known_heading(grid.top)
    return known[1] if known and sum(map(bool, known[0][1])) > 1 else 0


def rows_split(grid: Grid) -> int:
    """How many rows have several cells, if most do."""
    rows = [cells for _line, cells in grid.top if not is_aside(cells) and not label_in(cells)]
    split = sum(sum(map(bool, cells)) > 1 for cells in rows)
    return split if 2 * split >= len(rows) else 0


def is_typed(grid: Grid, *, by_commas: bool) -> bool:
    """With no more than a name and a rating on each line, the lines need not even share a separator."""
    if not rows_split(grid):
        return True
    contents = Contents(grid.top)
    names = 2 if by_commas and contents.has_surnames_first else 1
    others = len(contents.sorts) - len(contents.of_sort("empty", "email")) - names
    is_short = len(contents.of_sort("text")) <= names and others <= 1 + by_commas * bool(contents.of_sort("small"))
    return is_short and len(contents.of_sort("figure", "result")) <= 1 and not unknown_heading(grid.top)


def typed_grid(lines: list[tuple[int, str]], *, surname_first: bool = False) -> Grid:
    def is_heading(text: str) -> bool:
        return bool(typed_lists.HEADING.fullmatch(text.strip()) or "name" in columns_in([text]))

    if typed_lists.is_a_table([text for _line, text in lines[: 2 * ROWS_ABOVE]]):
        return grid_of((line, typed_lists.words_and_figures(text)) for line, text in lines)
    heading = next(
        (line for line, text in lines[:ROWS_ABOVE] if is_heading(text) and not any(map(str.isdigit, text))), 0
    )
    grid = grid_of((line, typed_lists.cells_of(text, surname_first=surname_first)) for line, text in lines)
    return grid._replace(typed_from=heading)


def with_whole_names(grid: Grid) -> Grid:
    """Under a heading, a row that is one cell too long may have "Quill, Ada" without quotation marks."""
    known = known_heading(grid.top)
    columns = columns_in(known[0][1]) if known else {}
    if not known or "name" not in columns or "player2" in columns:
        return grid
    at, width = columns["name"], len(known[0][1])

    def mended(rows: Iterable[Row]) -> Iterator[Row]:
        for line, cells in rows:
            if len(cells) == width + 1 and cells[-1] and cells[at + 1] and not RATING.fullmatch(cells[at + 1]):
                name = cells[at : at + 2]
                if typed_lists.is_surname_first(*name) or at + 1 < width:
                    cells = [*cells[:at], ", ".join(name), *cells[at + 2 :]]
            yield line, cells

    return Grid(list(mended(grid.top)), mended(grid.rest))


def text_grid(lines: list[str]) -> Grid:
    """The separator is the one that gives a known heading, or else splits the most rows."""
    grids, faults = {}, []
    for separator in SEPARATORS:
        try:
            grids[separator] = grid_of(split_rows(lines, separator))
        except FormatError as fault:
            faults.append(fault)
    if faults and not any(map(columns_named, grids.values())):
        raise faults[0]
    separator, grid = max(grids.items(), key=lambda found: (columns_named(found[1]), rows_split(found[1])))
    by_commas = separator == ","
    if columns_named(grid):
        return with_whole_names(grid) if by_commas else grid
    if typed_games.are_games(lines[: 4 * ROWS_ABOVE]):
        return grid_of(typed_games.typed_rows(lines))._replace(has_typed_games=True)
    people = [(line, person) for line, text in enumerate(lines, 1) for person in typed_lists.recipients_in(text)]
    if len(people) > len(lines):
        return typed_grid(people)
    is_split = by_commas and Contents(grid.top).has_surnames_first
    # People type a space in "Quill, Ada". A spreadsheet writes none, and its columns may be in either order.
    if (
        is_split
        and rows_split(grid)
        and not any(re.search(r", +[^\W\d]", lines[line - 1]) for line, _cells in grid.top)
    ):
        return grid
    if is_typed(grid, by_commas=by_commas):
        return typed_grid(list(enumerate(lines, 1)), surname_first=is_split)
    return grid


def sheet_grid(rows: list[Row]) -> Grid:
    grid = grid_of(rows)
    if columns_named(grid) or not is_typed(grid, by_commas=False):
        return grid
    return typed_grid([(line, "\t".join(cells)) for line, cells in rows], surname_first=True)
