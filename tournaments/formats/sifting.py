"""Sorting a table's lines into data, subheadings, and those that are left out."""

import re
from itertools import chain

from text.names import fold
from text.translation import gettext_noop as _
from tournaments.formats.dates import days_in, is_only_a_date
from tournaments.formats.events import MOST_ASKED_APART, Reading, Slip
from tournaments.formats.guessing import by_heading, is_complete
from tournaments.formats.headings import TOTALS, label_in, meaning_of
from tournaments.formats.layouts import (
    GAMES,
    NAME_PARTS,
    OF_PLAYERS,
    OWN_SCORES,
    PEOPLE,
    UNUSED,
    Grid,
    Label,
    Layout,
    Lines,
    Row,
    TableView,
    ranges_in,
)
from tournaments.formats.looks import HIDDEN, STRUCK
from tournaments.formats.odd_names import LEAVE_OUT
from tournaments.formats.remarks import FormatError
from tournaments.formats.set_apart import MOST_APART
from tournaments.formats.tables import CARRIED, NOT_WORKED_OUT, is_aside
from tournaments.formats.text import A_SCORE

MOST_SHOWN, MOST_TOLD, MOST_SAMPLES = 40, 200, 8
NO_GAMES, NOTED = "no games", "noted"
ANSWERS_TO_MARKS = {STRUCK: (LEAVE_OUT, "count"), HIDDEN: ("count", LEAVE_OUT), NOTED: ("count", LEAVE_OUT)}
EXAMPLE = re.compile(r"[Ee]\.g\.? |eg:? |(?i:example|sample)(?::|$)")
DIGIT = re.compile(r"\d")
PAST_MEMBERS = re.compile(
    r"(?:(?:past|former|old|ex|previous|lapsed|inactive|non)[ -](?:members?|players)\b.*"
    r"|lapsed|leavers|left(?: the club)?|resigned|deceased|inactive|no longer (?:members|playing))\W*",
    re.IGNORECASE,
)
OTHER_MEMBERS = re.compile(r"\b(?:members|players|juniors|adults|committee)\b", re.IGNORECASE)
SPLIT_DATE = re.compile(r"\b(?:19|20)\d\d$|day,|night,")  # Unlike "May, 12", which may be a player and a score.


def text_of(cells: list[str]) -> str:
    return ", ".join(filter(None, cells))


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
    return not meanings.isdisjoint((*OF_PLAYERS, OWN_SCORES)) or meanings <= set(CARRIED)


def subheading_in(cells: list[str], layout: Layout) -> Label:
    """Among games, a date on a line of its own is a subheading too, even where its commas have split it."""
    if label := label_in(cells):
        return label
    if len(written := list(filter(None, cells))) == 2 and meaning_of(written[0]) == ("date", 0):  # "Date:", and one.
        written = written[1:]
    filled, text = len(written), text_of(written)
    if layout.kind != GAMES or filled > 3 or (filled > 1 and not SPLIT_DATE.search(text)):
        return {}
    return {"date": text} if is_only_a_date(text) else {}


def section_in(cells: list[str]) -> Label:
    """Among people, a label says that those below it have gone, or that they have not. It is empty for other rows."""
    text = text_of(cells)[:100] if sum(map(bool, cells)) == 1 else ""
    if PAST_MEMBERS.fullmatch(text):
        return {"gone": text}
    return {"gone": ""} if OTHER_MEMBERS.search(text) else {}


def heads_totals(cells: list[str]) -> bool:
    """A word such as "Averages" that has no figures beside it may have them in the rows below."""
    text = text_of(cells)[:60]
    return sum(map(bool, cells)) == 1 and bool(TOTALS.fullmatch(text.strip(" :"))) and not DIGIT.search(text)


def repeats_heading(line: int, cells: list[str], heading: list[str], layout: Layout) -> bool:
    """A heading may come again, above each part of a table. With its columns changed, the rows would be misread."""
    if not heading or any(cell[:1].isdigit() for cell in cells):
        return cells == heading
    if list(map(fold, filter(None, cells))) == list(map(fold, filter(None, heading))):
        return True
    found = by_heading(cells, layout.kind)
    if len(found) < 2 or not is_complete(layout.kind, found.values()):
        return False
    if line > layout.heading and not found.items() <= by_heading(heading, layout.kind).items():
        raise FormatError(_("another heading begins here, with other columns; send each table by itself"), line)
    return line > layout.heading


class Sieve:
    """Of every line that is left out, the director is told."""

    def __init__(self, grid: Grid, view: TableView, reading: Reading) -> None:
        self.view, self.layout, self.reading = view, view.layout, reading
        self.heading = dict(grid.top).get(self.layout.heading, [])
        self.headed = {at for at, cell in enumerate(self.heading) if cell}
        # With no heading, lone cells above a table of several columns are its title.
        full = (line for line, cells in grid.top if sum(map(bool, cells)) > 1)
        self.start = self.layout.heading or (next(full, 0) if grid.typed_from is None else 0)

    def leave_out(self, line: int, cells: list[str], *, is_told: bool = True) -> None:
        view, text = self.view, text_of(cells)
        if len(view.left_out) < MOST_TOLD:
            view.left_out.add(line)
            if line > view.rows[-1][0] and len(view.rows) < MOST_SHOWN:
                view.rows.append((line, cells))
            if is_told and re.search(r"\w", text) and text[:4] != "sep=":
                self.reading.note(_("this line is left out: %(text)s"), line, text=text[:60])

    def take(self, line: int, cells: list[str]) -> Row:
        if NOT_WORKED_OUT in cells and any(
            cell == NOT_WORKED_OUT and meaning != UNUSED
            for cell, meaning in zip(cells, self.layout.meanings, strict=False)
        ):
            raise FormatError(_("a formula has no value stored; open the workbook, save it, and send it again"), line)
        for at, cell in enumerate(cells):
            if cell and at not in self.headed and len(self.view.samples.setdefault(at, {})) < MOST_SAMPLES:
                self.view.samples[at][cell] = None
        return line, cells

    def lines_of(self, grid: Grid) -> Lines:
        """A line of text among games comes as the label of a `title`, whose meaning is still to be asked."""
        skipped, layout = ranges_in(self.view.skip), self.layout
        for line, cells in chain(grid.top, grid.rest):
            if line == layout.heading:
                continue
            if layout.kind == PEOPLE and (section := section_in(cells)):
                yield line, section
            if any(line in lines for lines in skipped):
                self.leave_out(line, cells)
            elif repeats_heading(line, cells, self.heading, layout):
                self.leave_out(line, cells, is_told=False)
            elif (label := subheading_in(cells, layout)) and not (
                "date" in label and "date" in layout.meanings and line < self.start
            ):
                yield line, label
            elif layout.kind == GAMES and heads_totals(cells):
                yield line, {"title": text_of(cells)}
            elif is_aside(cells):
                self.leave_out(line, cells)
            elif line >= self.start and holds_data(cells, layout):
                yield self.take(line, cells)
            elif layout.kind == GAMES and sum(map(bool, cells)) == 1:
                yield line, {"title": text_of(cells)}
            else:
                self.leave_out(line, cells)

    def with_marks_settled(self, grid: Grid) -> Lines:
        """A row that is struck through, hidden or noted may not count. The rows below still need its round or date."""
        lines = list(self.lines_of(grid))
        examples = {line: cell[:60] for line, cells in grid.top for cell in cells if EXAMPLE.match(cell)}
        notes = examples | dict(grid.notes)
        marks = dict.fromkeys(notes, NOTED) | dict(grid.marks)
        for line in sorted(grid.notes.keys() - (line for line, cells in lines if isinstance(cells, list)))[:MOST_TOLD]:
            self.reading.note(_("this text is left out: %(text)s"), line, text=notes[line])

        def shown(line: int, cells: list[str]) -> str:
            return text_of(cells)[:60] + (f" ({notes[line]})" if line in notes else "")

        for mark, answers in ANSWERS_TO_MARKS.items():
            marked = [
                (at, line, cells)
                for at, (line, cells) in enumerate(lines)
                if marks.get(line) == mark and isinstance(cells, list)
            ]
            slips = [Slip(line, {answers[0]: shown(line, cells), answers[1]: ""}) for _at, line, cells in marked]
            most_apart = MOST_APART if mark == NOTED else MOST_ASKED_APART  # Each note says something else.
            given = self.reading.ask_about(mark, self.view.prefix, slips, most_apart)
            for (at, line, cells), answer in zip(marked, given, strict=True):
                if answer == LEAVE_OUT:
                    self.leave_out(line, cells)
                    meant = zip(self.layout.meanings, cells, strict=False)
                    lines[at] = line, [cell if meaning in (*CARRIED, "year") else "" for meaning, cell in meant]
        return iter(lines)

    def with_titles_settled(self, grid: Grid) -> Lines:
        """A title above the first game, or a remark below the last, divides nothing. One between games may."""
        lines = list(self.with_marks_settled(grid))
        games = [at for at, (_line, cells) in enumerate(lines) if isinstance(cells, list)] or [0]
        titles = {
            at: cells["title"]
            for at, (_line, cells) in enumerate(lines)
            if isinstance(cells, dict) and "title" in cells
        }
        fewest = 1 if grid.has_typed_games else 2  # Among typed games, one score may be all that a slip has left.
        unread = [at for at, title in titles.items() if len(A_SCORE.findall(title)) >= fewest]
        slips = [Slip(lines[at][0], {LEAVE_OUT: titles[at][:80]}) for at in unread]
        self.reading.ask_about("unread", self.view.prefix, slips)
        plain = sorted(titles.keys() - set(unread))
        between = [at for at in plain if games[0] < at < games[-1]]
        dividing = {*between, *[at for at in plain if at < games[0]][-1:]} if between else set()
        meaning = self.meaning_of([titles[at] for at in between]) if between else "remarks"
        is_among_games = True
        for at, (line, cells) in enumerate(lines):
            if meaning == NO_GAMES and isinstance(cells, dict) and (at in dividing or at not in titles):
                is_among_games = at < games[0] or at not in titles  # The next round or date brings games again.
            if isinstance(cells, list) and not is_among_games:
                self.leave_out(line, cells)
            elif at not in titles:
                yield line, cells
            elif at in dividing and meaning in CARRIED and (meaning != "date" or days_in(titles[at])):
                yield line, {meaning: titles[at]}
            else:
                self.leave_out(line, [titles[at]])

    def meaning_of(self, titles: list[str]) -> str:
        are_dated = all(DIGIT.search(title) and days_in(title) for title in titles)
        meanings = [meaning for meaning in CARRIED if meaning != "date" or are_dated]
        options = {"remarks": "; ".join(title[:40] for title in titles[:3])} | dict.fromkeys([*meanings, NO_GAMES], "")
        return self.reading.ask(f"subheadings:{self.view.prefix}all", options)


def rows_of(grid: Grid, view: TableView, reading: Reading) -> Lines:
    return Sieve(grid, view, reading).with_titles_settled(grid)
