"""Federations' rating lists: WESPA's fixed columns and NASPA's tabs."""

import re

from tournaments.formats.events import FilePlayer, Reading, rating_or_none
from tournaments.formats.text import days_meant, whole_number

NASPA_ROW = re.compile(r"[^\t\d]+\t\d+\t[^\t]*\t(?:\d{4}-\d\d-\d\d|[A-Za-z]+)\t\d+\s*")


def read_wespa(lines: list[str], reading: Reading) -> None:
    (_heading, title), *rows = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    reading.federation, reading.dated = "WESPA", days_meant(title.split()[-1]).get("dmy")
    for number, line in rows:
        rating = whole_number(line[35:39].strip(), number)
        reading.people.append(FilePlayer(" ".join(line[9:29].split()), number, rating_or_none(rating)))


def read_naspa(lines: list[str], reading: Reading) -> None:
    """Without a heading. With one, it is a table like any other."""
    reading.federation = "NASPA"
    for number, line in enumerate(lines, 1):
        if line.strip():
            name, rating, *_rest = [*line.split("\t"), ""]
            reading.people.append(
                FilePlayer(name.strip(), number, rating_or_none(whole_number(rating.strip(), number)))
            )
