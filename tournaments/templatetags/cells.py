"""The cells of the wall chart and of scorecards. A large event has 30,000, which a template takes seconds to draw.

They are written as HTML here, so every name and translation must go through `escape`.
"""

from collections.abc import Iterable
from html import escape

from django import template
from django.utils.formats import date_format
from django.utils.safestring import mark_safe
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from text.figures import halves, signed
from tournaments.models import Unplayed
from tournaments.standings.charts import Cell
from tournaments.standings.scorecards import PLAYED

register = template.Library()


def wall_cell(cell: Cell) -> str:
    if (line := cell.line) is None:
        return "<td><span>–</span></td>"
    said = f"<span>{escape(str(cell.opponent or line.label))}</span>"
    if line.is_decided:
        said += f"{line.scores if cell.opponent else ''} <b>{halves(cell.half_wins)} {signed(cell.spread)}</b>"
    return f'<td class="win">{said}</td>' if line.half_wins == 2 else f"<td>{said}</td>"


@register.filter
def wall_cells(cells: Iterable[Cell]) -> str:
    return mark_safe("".join(map(wall_cell, cells)))


def badge(text: str) -> str:
    return f' <span class="badge warn">{escape(text)}</span>'


def opponent_on_card(cell: Cell, turns: tuple[str, str], blank: bool) -> str:
    if (line := cell.line) is None:
        said = "" if blank or not cell.round else f'<span class="soft">{escape(_("did not play"))}</span>'
    elif line.missed:
        said = f'{escape(str(cell.opponent))} <span class="soft small">{escape(line.label)}</span>'
    elif cell.opponent:
        said = f'{escape(str(cell.opponent))} <span class="soft small">{turns[not line.started]}</span>'
    else:
        said = escape(capfirst(line.label))
    if line and line.is_provisional:
        said += badge(_("provisional"))
    if line and not line.counts and line.kind not in (Unplayed.Kind.BYE, Unplayed.Kind.VOID):
        said += badge(_("does not count"))
    for penalty in cell.penalties:
        said += badge(_("adjusted %(spread)s") % {"spread": signed(penalty.spread)})
    return said


def card_row(cell: Cell, turns: tuple[str, str], blank: bool) -> str:
    line = cell.line
    won = " won" if line and line.half_wins == 2 else ""
    scores = line.scores if line and line.kind == PLAYED else ""
    counts = (line and line.is_decided) or cell.penalties
    wins, spread = (halves(cell.half_wins), signed(cell.spread)) if counts else ("", "")
    when = cell.round or (escape(date_format(line.played_on, "j M")) if line and line.played_on else "")
    return (
        f'<tr><td class="soft">{when}</td> <td class="name">{opponent_on_card(cell, turns, blank)}</td> '
        f'<td class="figure{won}">{scores}</td> <td class="figure">{wins}</td> <td class="figure">{spread}</td></tr>\n'
    )


@register.simple_tag
def card_rows(cells: Iterable[Cell], blank: object) -> str:
    """`blank` leaves the rounds that have no line empty, to be written in."""
    turns = escape(_("first")), escape(_("second"))
    return mark_safe("".join(card_row(cell, turns, bool(blank)) for cell in cells))
