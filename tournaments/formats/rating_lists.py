"""Federations' rating lists: WESPA's fixed columns and NASPA's tabs."""

import re
from collections.abc import Iterable, Iterator

from text.translation import gettext_noop as _
from tournaments.formats.dates import days_meant
from tournaments.formats.events import FilePlayer, Reading, check_name, rating_or_none
from tournaments.formats.layouts import Row
from tournaments.formats.remarks import FormatError
from tournaments.formats.rosters import rating_in
from tournaments.formats.tables import is_aside

WESPA_HEADING = re.compile(r"NICK(?:state| +)NAME", re.IGNORECASE)
# From the end, as a long name pushes the columns along: games, rating, the day last played and perhaps a deviation.
WESPA_FIGURES = re.compile(r"\d (?P<rating>[ \d-]{0,4}\d) +\d{6,8}(?: +[\d.]+)?$")
# A name, a rating, a rank, an expiry and a count of games. Most rows have no rank, and `***` or nothing for an expiry.
NASPA_ROW = re.compile(
    r"(?P<name>[^\t]*[^\W\d][^\t]*)\t\d[\d,. E+]*\t[\d,. E+]*\t"
    r"(?P<expiry>\w+[-/. ]\w+,?[-/. ]\d+|[A-Za-z]+|\d{5}|\**)\t\d[\d,. E+]*"
)
NASPA_HEADING = re.compile(r"name\trating\trank\texpiry\tgames\s*", re.IGNORECASE)


def add_listed(person: FilePlayer, reading: Reading) -> None:
    """A director cannot mend a federation's file, so one damaged name among thousands is only left out."""
    try:
        check_name(person.name, person.line)
    except FormatError:
        reading.note(_("this line is left out: %(text)s"), person.line, text=person.name[:60])
    else:
        reading.people.append(person)


def is_wespa(lines: list[str]) -> bool:
    return any(WESPA_HEADING.match(line.strip()) for line in lines[:30])


def read_wespa(lines: list[str], reading: Reading) -> None:
    heading = next(number for number, line in enumerate(lines, 1) if WESPA_HEADING.match(line.strip()))
    reading.federation, reading.dated = "WESPA", days_meant(lines[heading - 1].split()[-1]).get("dmy")
    start = lines[heading - 1].upper().index("NAME")
    for number, line in enumerate(map(str.rstrip, lines), 1):
        if not line or WESPA_HEADING.match(line.strip()):
            continue
        if number < heading or not re.search(r"\d{3}", line) or is_aside([line.strip()]):
            reading.note(_("this line is left out: %(text)s"), number, text=" ".join(line.split())[:60])
            continue
        figures = WESPA_FIGURES.search(line[:200])
        if figures is None or line[start - 1 : start].strip():
            raise FormatError(_("this row does not have the columns of WESPA's list"), number)
        name = " ".join(line[start : figures.start()].rstrip("0123456789").split())
        rating = rating_in(figures["rating"].split()[-1], number)
        add_listed(FilePlayer(name, number, rating_or_none(rating)), reading)


def is_naspa(top: Iterable[Row]) -> bool:
    """Whether most of the first rows are NASPA's. Under a heading that is not NASPA's, they are a plain table."""
    rows = ["\t".join(cells).rstrip()[:400] for _line, cells in top if any(cells[1:]) and not is_aside(cells)]
    rows = rows[1:] if rows and NASPA_HEADING.fullmatch(rows[0]) else rows
    found = [NASPA_ROW.fullmatch(row) for row in rows]
    fitting = [bool(row and (row["name"].isupper() or row["expiry"])) for row in found]
    has_heading = not (rows and re.search(r"\d", rows[0]))
    return not has_heading and 2 * sum(fitting) > len(rows)


def tabbed_rows(lines: Iterable[str]) -> Iterator[Row]:
    """NASPA's own file quotes nothing, so a quotation mark in it is part of a name."""
    return ((number, [" ".join(cell.split()) for cell in line.split("\t")]) for number, line in enumerate(lines, 1))


def read_naspa(rows: Iterable[Row], reading: Reading) -> None:
    reading.federation = "NASPA"
    for number, cells in rows:
        if not any(cells) or NASPA_HEADING.fullmatch("\t".join(cells)):
            continue
        if cells[0] and any(cells[1:2]) and not is_aside(cells):
            add_listed(FilePlayer(cells[0], number, rating_or_none(rating_in(cells[1], number))), reading)
        else:
            reading.note(_("this line is left out: %(text)s"), number, text=" ".join(filter(None, cells))[:60])
