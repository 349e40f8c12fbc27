"""A list of players that is pasted into a form."""

from collections.abc import Mapping
from datetime import date

from tournaments.formats.events import Reading
from tournaments.formats.grids import text_grid
from tournaments.formats.layouts import PEOPLE, Layout
from tournaments.formats.picking import lay_out, table_of
from tournaments.formats.remarks import FormatError
from tournaments.formats.rosters import read_roster
from tournaments.formats.text import lines_of


def read_paste(
    text: str,
    answers: Mapping[str, str] | None = None,
    remembered: Mapping[str, Layout] | None = None,
    today: date | None = None,
) -> Reading:
    """What stops the reading is its `problem`."""
    reading = Reading({**(answers or {}), "kind": PEOPLE}, dict(remembered or {}), today)
    try:
        if (grid := text_grid(lines_of(text))).top:
            view = lay_out(grid, "", reading)
            table = table_of(grid, view, reading)
            reading.people = read_roster(table, reading)
            reading.note_unused(view, table.heading, ("expiry",))
    except FormatError as error:
        reading.problem = error
    return reading
