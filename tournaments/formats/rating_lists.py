"""Federations' rating lists: WESPA's fixed columns and NASPA's tabs."""

import re

from text.translation import gettext_noop as _
from tournaments.formats.events import FilePlayer, Reading, rating_or_none
from tournaments.formats.rosters import rating_in
from tournaments.formats.tables import is_aside
from tournaments.formats.text import days_meant, whole_number

NASPA_ROW = re.compile(r"[^\t\d]+\t\d[\d,. ]*\t[^\t]*\t(?:\w+[-/. ]\w+,?[-/. ]\d+|[A-Za-z]+)\t\d+(?:\.0+)?\s*")


def read_wespa(lines: list[str], reading: Reading) -> None:
    (_heading, title), *rows = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    reading.federation, reading.dated = "WESPA", days_meant(title.split()[-1]).get("dmy")
    for number, line in rows:
        rating = whole_number(line[35:39].strip(), number)
        reading.people.append(FilePlayer(" ".join(line[9:29].split()), number, rating_or_none(rating)))


def is_naspa(lines: list[str]) -> bool:
    """Whether most of the first lines are NASPA's rows, with no heading. With one, it is a table like any other."""
    rows = [line for line in lines[:30] if line.count("\t") > 1 and line.strip() and not is_aside(line.split("\t"))]
    fitting = [bool(NASPA_ROW.fullmatch(line)) for line in rows]
    return bool(rows) and fitting[0] and 2 * sum(fitting) >= len(rows)


def read_naspa(lines: list[str], reading: Reading) -> None:
    reading.federation = "NASPA"
    for number, line in enumerate(lines, 1):
        cells = [cell.strip() for cell in line.split("\t")]
        if any(cells[1:2]) and not is_aside(cells):
            reading.people.append(FilePlayer(cells[0], number, rating_or_none(rating_in(cells[1], number))))
        elif any(cells):
            reading.note(_("this line is left out: %(text)s"), number, text=" ".join(line.split())[:60])
