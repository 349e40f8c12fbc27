"""A grid becomes a table: as the director says, or said before for this heading, or else as Tilehall guesses."""

from collections import Counter

from text.translation import gettext_noop as _
from tournaments.formats.events import Reading
from tournaments.formats.grids import ROWS_ABOVE
from tournaments.formats.guessing import guess, guess_typed, is_readable
from tournaments.formats.layouts import (
    GAMES,
    MEANINGS_OF,
    NOTHING,
    OF_HIGHLIGHTS,
    OF_PLAYERS,
    OF_SCORES,
    OWN_BINGOS,
    OWN_SCORES,
    OWN_WORD,
    SCORES_AGAINST,
    UNUSED,
    Grid,
    Layout,
    Row,
    TableView,
    heading_key,
    times_across,
)
from tournaments.formats.remarks import FormatError
from tournaments.formats.sifting import rows_of
from tournaments.formats.tables import FileTable
from tournaments.formats.typed_games import GAME_MEANINGS
from tournaments.formats.typed_lists import TYPED_MEANINGS

ROWS_SHOWN = 12


def with_highlights_as_before(layout: Layout, grid: Grid, reading: Reading) -> Layout:
    """A new year's sheet may have too few rows to show what a column holds, so it follows one with its heading."""
    key = heading_key(dict(grid.top).get(layout.heading, []))
    earlier = next((view.layout for view in reading.tables if view.heading_key == key), layout)
    known = {at: meaning for at, meaning in enumerate(earlier.meanings) if meaning in OF_HIGHLIGHTS}
    meanings = [known.get(at, own) if own == UNUSED else own for at, own in enumerate(layout.meanings)]
    return layout._replace(meanings=meanings) if layout.kind == GAMES else layout


def first_layout(grid: Grid, view: TableView, reading: Reading, heading: int | None, kind: str) -> Layout:
    """Before the director's word on single columns."""
    if grid.has_typed_games and kind in ("", GAMES):
        view.doubts = ["kind"]  # Two lists of names and low ratings, side by side, look the same.
        return Layout(GAMES, heading or 0, GAME_MEANINGS)
    if grid.typed_from is not None:
        width = max(at for _line, cells in grid.top for at, cell in enumerate(cells, 1) if cell)
        width = len(TYPED_MEANINGS) if len(grid.top) == ROWS_ABOVE else width  # Later lines may have more.
        layout = Layout(kind, grid.typed_from if heading is None else heading, TYPED_MEANINGS[:width])
        layout, view.doubts = guess_typed(grid.top, layout)
        return layout
    for line, cells in grid.top if reading.remembered else ():
        known = reading.remembered.get(heading_key(cells))
        if known and heading in (None, line) and kind in ("", known.kind):
            view.is_remembered = True
            width = len(guess(grid.top, line, known.kind)[0].meanings)
            return Layout(known.kind, line, (known.meanings + [UNUSED] * width)[:width])
    layout, view.doubts = guess(grid.top, heading, kind)
    return with_highlights_as_before(layout, grid, reading)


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
    if layout.kind == NOTHING and (kind or unless_chosen):
        view.doubts = []
    for question in view.doubts:
        options = options_for(layout, view.rows, question)
        present = layout.meanings[int(question[6:]) - 1] if question.startswith("column") else next(iter(options))
        reading.ask(prefix + question, {present: ""} | options)
    if layout.heading and layout.kind != NOTHING and grid.typed_from is None:
        view.heading_key = heading_key(dict(grid.top)[layout.heading])
    if any(chosen) and view.heading_key:
        view.chosen_for = view.heading_key
    if (kind or any(chosen)) and view.heading_key:
        reading.remembered[view.heading_key] = layout  # For the upload's other sheets.
    reading.tables.append(view)
    return view


def table_of(grid: Grid, view: TableView, reading: Reading) -> FileTable:
    layout = view.layout
    if not is_readable(layout.kind, layout.meanings):
        if layout.kind == GAMES and {"player1", "player2", "winning score"} <= set(layout.meanings):
            raise FormatError(_("a winning score needs a losing one, and a column that says who won"), layout.heading)
        if layout.kind == GAMES:
            raise FormatError(_("games need columns for two players and their scores"), layout.heading or 1)
        raise FormatError(_("no column holds the players' names"), layout.heading or 1)
    meanings = layout.meanings
    if {OWN_SCORES, SCORES_AGAINST} & set(meanings) and not layout.heading:
        raise FormatError(_("a column of one player's scores needs their name as its heading"))
    lists = times_across(meanings)
    for meaning, count in Counter(meanings).items():
        if meaning not in (UNUSED, OWN_SCORES, OWN_BINGOS, OWN_WORD, SCORES_AGAINST, "phone") and count > lists:
            numbers = [at for at, other in enumerate(meanings, 1) if other == meaning]
            reason = _("columns %(one)d and %(other)d cannot mean the same")
            raise FormatError(reason, layout.heading or 1, one=numbers[0], other=numbers[1])
    uneven = {meaning for meaning in (*OF_PLAYERS, *OF_SCORES) if 0 < meanings.count(meaning) < lists}
    shared = {meaning for meaning in uneven if meanings.count(meaning) == 1}
    if layout.kind == GAMES and uneven and (uneven != shared or shared not in ({"player1"}, {"player1", "player2"})):
        raise FormatError(_("games need columns for two players and their scores"), layout.heading or 1)
    unheaded = [""] * len(meanings) if grid.has_typed_games else []  # So that a remark in one is asked about.
    return FileTable(layout, dict(grid.top).get(layout.heading, unheaded), rows_of(grid, view, reading), view.prefix)
