"""A table with a row for each person."""

import re
from collections import defaultdict
from collections.abc import Iterator

from text.names import speaking_order
from text.translation import gettext_noop as _
from tournaments.formats.events import FilePlayer, Reading
from tournaments.formats.headings import label_in
from tournaments.formats.layouts import DAYS, DETAILS, NAME_PARTS, UNUSED
from tournaments.formats.tables import FileTable
from tournaments.formats.text import RATING, days_meant, read_dates, whole_number
from tournaments.formats.typed_lists import is_code


def records_of(table: FileTable) -> Iterator[tuple[int, dict[str, str]]]:
    """Lists that stand side by side follow one another. A subheading gives the division of the rows below it."""
    meanings, rows = table.layout.meanings, list(table.rows)
    names = [at for at, meaning in enumerate(meanings) if meaning == "name"] or [0]
    starts = [at - names[0] for at in names]
    for start, end in zip(starts, [*starts[1:], len(meanings)], strict=True):
        division = ""
        for line, cells in rows:
            if label := label_in(cells):
                division = label.get("division", division)
                continue
            row = dict(zip(meanings[start:end], cells[start:end], strict=False))
            row.pop(UNUSED, None)
            if any(row.get(part) for part in NAME_PARTS):
                yield line, defaultdict(str, row | {"division": row.get("division") or division})


def name_in(row: dict[str, str]) -> str:
    surname, leading = row["surname"], row["leading surname"]
    name = ((surname or leading) and row["given"]) or row["name"] or row["given"]
    if f" {surname or leading} " in f" {name} " and name != (surname or leading):  # The name is whole already.
        return name
    return f"{leading} {name} {surname}".strip()


def rating_in(text: str, line: int) -> int | None:
    """Decimals are rounded, and the mark of a provisional rating is dropped."""
    if not re.search(r"\d", text):
        return None
    found = RATING.fullmatch(text)
    if found and found["decimal"]:
        return round(float(found["decimal"].replace(",", "."))) or None
    return whole_number(found["whole"] if found else text, line) or None


def read_roster(table: FileTable, reading: Reading) -> list[FilePlayer]:
    """Dates in `details` are as 2024-12-31, where they can be read at all."""
    people = []
    for line, row in records_of(table):
        name = name_in(row)
        before, _comma, after = name.rpartition(",")
        if is_code(before, after.strip()):
            reading.note(_("this text is left out: %(text)s"), line, text=after.strip())
            name = before
        person = FilePlayer(speaking_order(name), line, rating_in(row["rating"], line), team=row["team"])
        person.division, person.category = row["division"], row["category"]
        person.details = {field: row[field] for field in DETAILS if row[field]}
        people.append(person)
    dated = [(person, field) for person in people for field in DAYS if days_meant(person.details.get(field, ""))]
    days = read_dates([(person.details[field], person.line) for person, field in dated], reading)
    for person, field in dated:
        person.details[field] = days[person.details[field]].isoformat()
    return people
