"""A grid becomes a table: as the director says, or said before for this heading, or else as Tilehall guesses."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from text.names import fold
from text.translation import gettext_noop as _
from tournaments.formats.events import Reading
from tournaments.formats.grids import ROWS_ABOVE
from tournaments.formats.guessing import guess, is_complete
from tournaments.formats.headings import label_in
from tournaments.formats.layouts import (
    GAMES,
    MEANINGS_OF,
    NAME_PARTS,
    NOTHING,
    PEOPLE,
    UNUSED,
    Grid,
    Layout,
    Row,
    TableView,
    heading_key,
    ranges_in,
)
from tournaments.formats.remarks import FormatError
from tournaments.formats.tables import CARRIED, FileTable, is_aside
from tournaments.formats.typed_lists import TYPED_MEANINGS

ROWS_SHOWN, MOST_SHOWN, MOST_TOLD, MOST_SAMPLES = 12, 40, 200, 8


def first_layout(grid: Grid, view: TableView, reading: Reading, heading: int | None, kind: str) -> Layout:
    """Before the director's word on single columns."""
    if grid.typed_from is not None:
        width = max(at for _line, cells in grid.top for at, cell in enumerate(cells, 1) if cell)
        width = len(TYPED_MEANINGS) if len(grid.top) == ROWS_ABOVE else width  # Later lines may have more.
        return Layout(kind or PEOPLE, grid.typed_from if heading is None else heading, TYPED_MEANINGS[:width])
    for line, cells in grid.top if reading.remembered else ():
        known = reading.remembered.get(heading_key(cells))
        if known and heading in (None, line) and kind in ("", known.kind):
            view.is_remembered = True
            width = len(guess(grid.top, line, known.kind)[0].meanings)
            return Layout(known.kind, line, (known.meanings + [UNUSED] * width)[:width])
    layout, view.doubts = guess(grid.top, heading, kind)
    return layout


def options_for(layout: Layout, rows: list[Row], question: str) -> dict[str, str]:
    """Each with a sample, and the present one first."""
    if question == "kind":
        return dict.fromkeys([layout.kind, *MEANINGS_OF], "")
    if question == "heading":
        return {str(layout.heading): "", "0": ""} | {str(line): ", ".join(cells)[:60] for line, cells in rows}
    at = int(question.removeprefix("column")) - 1
    sample = ", ".join(cells[at][:30] for line, cells in rows if line >= layout.heading and at < len(cells))[:80]
    return dict.fromkeys([UNUSED, *MEANINGS_OF[layout.kind]], "") | {layout.meanings[at]: sample}


def lay_out(grid: Grid, title: str, reading: Reading, *, unless_chosen: str = "") -> TableView:
    """`unless_chosen` is the kind of a table that nobody need be asked about."""
    prefix = f"table{len(reading.tables) + 1}." if reading.tables else ""
    answers = {key.removeprefix(prefix): answer for key, answer in reading.answers.items() if key.startswith(prefix)}
    lines = {str(line): line for line in (0, *dict(grid.top))}
    kind = answers["kind"] if answers.get("kind") in MEANINGS_OF else ""
    view = TableView(title, prefix, Layout(NOTHING, 0, []), [], skip=answers.get("skip", ""))
    layout = first_layout(grid, view, reading, lines.get(answers.get("heading", "")), kind)
    if unless_chosen and not (kind or view.is_remembered):
        layout = layout._replace(kind=unless_chosen)
    chosen = [answers.get(f"column{number}", "") for number in range(1, len(layout.meanings) + 1)]
    allowed = (UNUSED, *MEANINGS_OF[layout.kind])
    view.layout = layout = layout._replace(
        meanings=[
            next((meaning for meaning in pair if meaning in allowed), UNUSED)
            for pair in zip(chosen, layout.meanings, strict=True)
        ]
    )
    view.rows = grid.top[: ROWS_SHOWN + sum(line <= layout.heading for line, _cells in grid.top)]
    view.doubts = [] if layout.kind == NOTHING else view.doubts
    for question in view.doubts:
        options = options_for(layout, view.rows, question)
        present = layout.meanings[int(question[6:]) - 1] if question.startswith("column") else next(iter(options))
        reading.ask(prefix + question, {present: ""} | options)
    if any(chosen) and layout.heading and layout.kind != NOTHING and grid.typed_from is None:
        view.chosen_for = heading_key(dict(grid.top)[layout.heading])
        reading.remembered[view.chosen_for] = layout  # For the upload's other sheets.
    reading.tables.append(view)
    return view


def holds_data(cells: list[str], layout: Layout) -> bool:
    """A lone cell among games is a remark, and never a player with a bye. A figure is no part of a name."""
    filled = [(meaning, cell) for meaning, cell in zip(layout.meanings, cells, strict=False) if cell]
    if layout.kind == PEOPLE:
        names = [cell for meaning, cell in filled if meaning in NAME_PARTS]
        is_title = len(filled) == 1 and filled[0][1].endswith(":")
        return (
            bool(names)
            and not is_title
            and all(re.search(r"[^\W\d]|^#\d|^\W+$", name) for name in names)
            and any(map(fold, names))
        )
    if sum(map(bool, cells)) == 1:
        meaning, cell = filled[0] if filled else (UNUSED, "")
        return meaning in ("event", "division") or (meaning in CARRIED and cell[0].isdigit())
    meanings = {meaning for meaning, _cell in filled}
    return bool({"player1", "winner", "player2"} & meanings) or meanings <= set(CARRIED)


def rows_of(grid: Grid, view: TableView, reading: Reading) -> Iterator[Row]:
    """Those that hold data or a subheading. Of every other, the director is told."""
    layout, skipped = view.layout, ranges_in(view.skip)
    heading = dict(grid.top).get(layout.heading)
    headed = {at for at, cell in enumerate(heading or ()) if cell}
    # With no heading, lone cells above a table of several columns are its title.
    full = (line for line, cells in grid.top if sum(map(bool, cells)) > 1)
    start = layout.heading or (next(full, 0) if grid.typed_from is None else 0)
    for line, cells in chain(grid.top, grid.rest):
        if line == layout.heading:
            continue
        is_wanted = not any(line in lines for lines in skipped) and cells != heading
        is_label = bool(label_in(cells))
        if is_wanted and (is_label or (line >= start and not is_aside(cells) and holds_data(cells, layout))):
            for at, cell in () if is_label else enumerate(cells):
                if cell and at not in headed and len(view.samples.setdefault(at, {})) < MOST_SAMPLES:
                    view.samples[at][cell] = None
            yield line, cells
            continue
        if len(view.left_out) < MOST_TOLD:
            view.left_out.add(line)
            if line > view.rows[-1][0] and len(view.rows) < MOST_SHOWN:
                view.rows.append((line, cells))
            if cells != heading and re.search(r"\w", text := ", ".join(filter(None, cells))) and text[:4] != "sep=":
                reading.note(_("this line is left out: %(text)s"), line, text=text[:60])


def table_of(grid: Grid, view: TableView, reading: Reading) -> FileTable:
    layout = view.layout
    if not is_complete(layout.kind, set(layout.meanings)):
        if layout.kind == GAMES:
            raise FormatError(_("games need columns for two players and their scores"), layout.heading or 1)
        raise FormatError(_("no column holds the players' names"), layout.heading or 1)
    meanings = ["player1" if meaning == "winner" else meaning for meaning in layout.meanings]
    lists = max(meanings.count("name"), 1)
    for meaning, count in Counter(meanings).items():
        if meaning != UNUSED and count > lists:
            numbers = [at for at, other in enumerate(meanings, 1) if other == meaning]
            reason = _("columns %(one)d and %(other)d cannot mean the same")
            raise FormatError(reason, layout.heading or 1, one=numbers[0], other=numbers[1])
    return FileTable(layout, dict(grid.top).get(layout.heading, []), rows_of(grid, view, reading))
