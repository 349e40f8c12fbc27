"""A list of players that is pasted into a form."""

import re
from collections.abc import Mapping
from datetime import date

from text.translation import gettext_noop as _
from tournaments.formats.events import FilePlayer, Reading, Slip
from tournaments.formats.grids import text_grid
from tournaments.formats.layouts import PEOPLE, Layout
from tournaments.formats.odd_names import LEAVE_OUT, PERSON
from tournaments.formats.picking import lay_out, table_of
from tournaments.formats.remarks import FormatError
from tournaments.formats.rosters import read_roster
from tournaments.formats.text import lines_of

WITHDRAWN = re.compile(
    r"\b(?:withdrawn|withdrew|withdrawals|cancell?ed|cancellations|scratched|reserves?|wait(?:ing )?list|apologies"
    r"|not (?:coming|playing)|(?:can.?t|cannot) (?:come|play|make it)|(?:dropped|pulled) out)\b",
    re.IGNORECASE,
)


def without_withdrawn(people: list[FilePlayer], lines: list[str], heading: int, reading: Reading) -> list[FilePlayer]:
    """Ask about those whose own line says so, and those who stand under a label such as "Reserves"."""
    listed = {person.line for person in people}
    marked, is_under_label = set(), False
    for line, text in enumerate(lines[heading:], heading + 1):
        if line not in listed and text.strip():
            is_under_label = bool(WITHDRAWN.search(text))
        elif is_under_label or WITHDRAWN.search(text):
            marked.add(line)
    gone = [at for at, person in enumerate(people) if person.line in marked]
    slips = [Slip(people[at].line, {LEAVE_OUT: people[at].name[:60], PERSON: ""}) for at in gone]
    answers = zip(gone, reading.ask_about("withdrawn", "", slips), strict=True)
    left_out = {at for at, answer in answers if answer == LEAVE_OUT}
    for at in sorted(left_out):
        reading.note(_("this line is left out: %(text)s"), people[at].line, text=people[at].name[:60])
    return [person for at, person in enumerate(people) if at not in left_out]


def read_paste(
    text: str,
    answers: Mapping[str, str] | None = None,
    remembered: Mapping[str, Layout] | None = None,
    today: date | None = None,
) -> Reading:
    """What stops the reading is its `problem`."""
    reading = Reading({**(answers or {}), "kind": PEOPLE}, dict(remembered or {}), today)
    try:
        if (grid := text_grid(lines := lines_of(text))).top:
            view = lay_out(grid, "", reading)
            table = table_of(grid, view, reading)
            withdrawn = {line for line, text in enumerate(lines, 1) if WITHDRAWN.search(text)}
            people = read_roster(table, reading, withdrawn)
            reading.people = without_withdrawn(people, lines, view.layout.heading, reading)
            reading.note_unused(view, table.heading, ("expiry",))
    except FormatError as error:
        reading.problem = error
    return reading
