"""Fitting the weekly sheet on one page, in the largest type that has room. The sizes here are `weekly-sheet.css`'s."""

from collections.abc import Iterator
from itertools import chain, groupby
from math import ceil
from typing import NamedTuple

from django.utils.translation import gettext as _

from nights.queries.honours import HonourRoll, holders_of
from nights.queries.weekly_sheet import SheetRow, WeeklySheet

# In points: A4's width and Letter's height, less the margins, and the height of the heading.
WIDTH, HEIGHT, HEADING = 538, 732, 62
LINE, LETTER = 1.25, 0.55  # As shares of the type's size. Cyrillic letters are the widest.
FIGURES_IN_A_ROW = 22  # The width of a half table's figures, in letters.
HONOURS_ACROSS, MOST_NAMED = 3, 3
FEWEST_TO_SPLIT = 13  # Rows of the table.
RUN_IN = 0  # In place of a number of places: only the leaders, in one paragraph.
# The type's size, and how many places of each honour are shown, from the best looking to the one that holds most.
STYLES = ((14, 3), (12.5, 3), (12.5, 2), (12.5, 1), (11, 2), (11, 1), (11, RUN_IN))


class HonourLine(NamedTuple):
    names: str
    figure: str


class PageFit(NamedTuple):
    size: float
    places: int
    tables: list[list[SheetRow]]  # Side by side.
    with_games: bool
    paragraph: list[str]  # The news and the night's bests, as far as they fit.
    honours: list[tuple[str, list[HonourLine]]]
    left_out: int  # Rows of the table.

    @property
    def lists_news(self) -> bool:
        """Each piece on a line of its own."""
        return self.size > STYLES[-1][0]


def honour_lines(roll: HonourRoll, places: int) -> Iterator[HonourLine]:
    """Where many are level, one line counts them, so that none is singled out."""
    top = [line for line in roll.lines if line.place <= max(places, 1)]
    for _place, level in groupby(top, lambda line: line.place):
        lines = list(level)
        names = [f"{player}, {word}" if word else str(player) for player, word in holders_of(lines)]
        many = _("Shared by %(count)d") % {"count": len(names)}
        yield from (HonourLine(name, lines[0].written) for name in (names if len(names) <= MOST_NAMED else [many]))


def lines_for(text: str, letters: float) -> int:
    """A line that wraps loses part of a word."""
    return 1 if len(text) <= letters else ceil(len(text) / (letters - 4))


def lines_of_honours(fit: PageFit, letters: float) -> float:
    if fit.places == RUN_IN:
        return lines_for(" ".join(f"{title}: {'. '.join(chain(*own))}." for title, own in fit.honours), letters - 3)
    narrow = letters / HONOURS_ACROSS - 2
    boxes = [
        lines_for(title, narrow - 2) + sum(lines_for(line.names, narrow - 5) for line in own) + 0.25
        for title, own in fit.honours
    ]
    return sum(max(boxes[at : at + HONOURS_ACROSS]) for at in range(0, len(boxes), HONOURS_ACROSS))


def height_of(sheet: WeeklySheet, fit: PageFit) -> float:
    """The fractions are for the gaps and rules around headings, paragraphs and rows."""
    letters = WIDTH / (LETTER * fit.size)
    paragraphs = [*sheet.note.splitlines(), *(fit.paragraph if fit.lists_news else [" ".join(fit.paragraph)])]
    lines = sum(lines_for(text, letters) for text in paragraphs) + 0.8
    lines += 1.06 * len(fit.tables[0]) + 1.9 + bool(fit.left_out or sheet.has_unplaced)
    if fit.with_games and sheet.games:
        halves = [lines_for(game.scoreline, letters / 2 - 2) for game in sheet.games]
        lines += 1.9 + (sum(halves) + max(halves)) / 2
    return HEADING + LINE * fit.size * (lines + 1.9 + lines_of_honours(fit, letters))


def fits_from_the_best(sheet: WeeklySheet) -> Iterator[PageFit]:
    rows, paragraph = sheet.rows, sheet.paragraph
    longest = max((len(str(row.season.player)) for row in rows), default=0)

    def fit(size: float, places: int, shown: list[SheetRow], across: int, *, with_games: bool) -> PageFit:
        half = ceil(len(shown) / across)
        tables = [shown[:half], shown[half:]][:across]
        honours = [(roll.title, list(honour_lines(roll, places))) for roll in sheet.honours]
        return PageFit(size, places, tables, with_games, paragraph, honours, len(rows) - len(shown))

    for with_games in (True, False):
        for size, places in STYLES:
            yield fit(size, places, rows, 1, with_games=with_games)
            has_room = size == STYLES[-1][0] or longest + FIGURES_IN_A_ROW <= WIDTH / (LETTER * size) / 2
            if has_room and len(rows) >= FEWEST_TO_SPLIT:
                yield fit(size, places, rows, 2, with_games=with_games)
    while len(paragraph) > 1 and len(" ".join(paragraph)) > 250:
        paragraph = paragraph[:-1]
        yield fit(*STYLES[-1], rows, 2, with_games=False)
    # The last to go are those who played tonight, and the top of the table.
    by_claim = sorted(range(len(rows)), key=lambda at: (rows[at].tonight is None and at >= 10, at))
    for count in range(min(len(rows), 100), -1, -1):
        yield fit(*STYLES[-1], [rows[at] for at in sorted(by_claim[:count])], 2, with_games=False)


def fit_of(sheet: WeeklySheet) -> PageFit:
    for fit in fits_from_the_best(sheet):
        if height_of(sheet, fit) <= HEIGHT:
            break
    return fit
