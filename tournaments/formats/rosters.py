"""A table with a row for each person."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import date

from text.names import name_key, speaking_order
from text.translation import gettext_noop as _
from tournaments.formats.dates import days_meant, is_ahead, read_dates
from tournaments.formats.events import FilePlayer, Reading, Slip
from tournaments.formats.extra_words import settle_extra_words
from tournaments.formats.layouts import DAYS, DETAILS, NAME_PARTS, UNUSED, times_across
from tournaments.formats.odd_names import LEAVE_OUT, PERSON, Record, settle_odd_names
from tournaments.formats.set_apart import ask_about_those_apart, usual_marks, what_sets_apart
from tournaments.formats.tables import DITTO, NO_VALUE, FileTable
from tournaments.formats.text import RATING, SCIENTIFIC, is_shortened, whole_number
from tournaments.formats.typed_lists import UNRATED, is_code

GONE = re.compile(
    r"(?:left|resigned|deceased|died|passed away|moved away|(?:former|ex).member|no longer a member"
    r"|inactive|not (?:active|current|(?:a |active |current )?member))"
    r"(?: the club)?(?: (?:in |on )?(?:\w+ )?\d.*)?",
    re.IGNORECASE,
)
# Only a remark or another address may follow, since a part of a mistyped address may be a stranger's.
FIRST_ADDRESS = re.compile(r"(?:mailto:|[^<@]*<)?([^\s,;:<>@]+@[\w.-]++)>?[\s,;/]*+(?:or )?(\(.*|- .*|[^@]+@.*)?")


def records_of(table: FileTable, understood: Collection[int]) -> Iterator[tuple[int, dict[str, str]]]:
    """Lists that stand side by side follow one another. A subheading gives the division of the rows below it."""
    meanings, rows = table.layout.meanings, list(table.rows)
    names = [at for at, meaning in enumerate(meanings) if meaning == "name"] or [0]
    usual = usual_marks(table, rows) if len(names) == 1 else {}  # Beside another list, whose mark is it?
    starts = [at - names[0] for at in names]
    for start, end in zip(starts, [*starts[1:], len(meanings)], strict=True):
        division = gone = ""
        for line, cells in rows:
            if isinstance(cells, dict):
                division, gone = cells.get("division", division), cells.get("gone", gone)
                continue
            row = dict(zip(meanings[start:end], cells[start:end], strict=False))
            row.pop(UNUSED, None)
            phones = [cells[at] for at in range(start, min(end, len(cells))) if meanings[at] == "phone" and cells[at]]
            if phones:
                row["phone"] = phones[0]
            spare = (table.remark_in(cells, at) for at in range(start, min(end, len(cells))) if meanings[at] == UNUSED)
            if remark := next(filter(GONE.fullmatch, spare), gone):
                row["gone"] = remark
            row["apart"] = "" if line in understood else what_sets_apart(table, cells, usual)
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


def in_full(text: str) -> str:
    """A number that a spreadsheet wrote as 7.700900123E+09 or 42.0 is written plainly again."""
    if SCIENTIFIC.fullmatch(text):
        return f"{float(text.replace(',', '.')):.0f}"
    return re.sub(r"^([0-9]+)\.0$", r"\1", text)


def why_gone(row: Record) -> str:
    """What says that someone has left. It is empty if the row has a date for that, which can simply be stored."""
    if days_meant(left := row["left_on"]):
        return ""
    return row["gone"] or (left if re.fullmatch(r"(?i)y|yes|x|true|.*\d{4}", left) else "")


def without_those_gone(rows: list[tuple[int, Record]], prefix: str, reading: Reading) -> list[tuple[int, Record]]:
    """Ask about those whom the list says have left, and those whom it sets apart in some other way."""
    gone = {at: f"{name_in(row)[:60]} ({why[:60]})" for at, (_line, row) in enumerate(rows) if (why := why_gone(row))}
    slips = [Slip(rows[at][0], {LEAVE_OUT: text, PERSON: ""}) for at, text in gone.items()]
    answers = dict(zip(gone, reading.ask_about("gone", prefix, slips), strict=True))
    unsettled = ((at, row) for at, (_line, row) in enumerate(rows) if at not in gone and not row["left_on"])
    apart = {at: f"{name_in(row)[:60]} ({row['apart']})" for at, row in unsettled if row["apart"]}
    slips = [Slip(rows[at][0], {PERSON: text, LEAVE_OUT: ""}) for at, text in apart.items()]
    answers |= zip(apart, ask_about_those_apart(slips, prefix, reading), strict=True)
    for at, text in (gone | apart).items():
        if answers[at] == LEAVE_OUT:
            reading.note(_("this line is left out: %(text)s"), rows[at][0], text=text)
    return [row for at, row in enumerate(rows) if answers.get(at) != LEAVE_OUT]


def settle_surnames(rows: list[tuple[int, Record]], prefix: str, reading: Reading) -> None:
    """A family's surname may be written once, or in a merged cell."""
    lacking, surname = [], ""
    for line, row in rows:
        if row["surname"].lower() not in DITTO or row["name"] or len(row["given"].split()) != 1:
            surname = row["surname"]
        elif surname:
            lacking.append((line, row, surname))
    slips = [
        Slip(line, {"as written": row["given"][:60], "surname above": f"{row['given']} {surname}"[:60]})
        for line, row, surname in lacking
    ]
    for (_line, row, surname), answer in zip(lacking, reading.ask_about("surname", prefix, slips), strict=True):
        row["surname"] = surname if answer == "surname above" else ""


def settle_joining_ahead(joined: list[FilePlayer], prefix: str, reading: Reading) -> None:
    ahead = [one for one in joined if is_ahead(date.fromisoformat(one.details["joined_on"]), reading.today)]
    slips = [Slip(one.line, {"as written": one.details["joined_on"], "no date": ""}) for one in ahead]
    for person, answer in zip(ahead, reading.ask_about("day", prefix, slips), strict=True):
        if answer == "no date":
            del person.details["joined_on"]


def read_roster(table: FileTable, reading: Reading, understood: Collection[int] = ()) -> list[FilePlayer]:
    """Dates in `details` are as 2024-12-31, where they can be read at all.

    `understood` are the lines whose remarks the caller asks about.
    """
    people, rows = [], list(records_of(table, understood))
    if table.layout.meanings.count("phone") > times_across(table.layout.meanings):
        reading.note(_("where a row has two phone numbers, the first is kept"), table.layout.heading or None)
    settle_extra_words(rows, table.prefix, reading)
    rows = settle_odd_names(rows, table, reading)
    settle_surnames(rows, table.prefix, reading)
    for line, row in without_those_gone(rows, table.prefix, reading):
        name = name_in(row)
        before, _comma, after = name.rpartition(",")
        if is_code(before, after.strip()):
            reading.note(_("this text is left out: %(text)s"), line, text=after.strip())
            name = before
        person = FilePlayer(speaking_order(name), line, rating_in(row["rating"], line), team=row["team"])
        person.division, person.category = row["division"], row["category"]
        if re.fullmatch(r"\D*\w\D*", row["rating"]) and not UNRATED.fullmatch(row["rating"].lower()):
            reading.note(_("this text is left out: %(text)s"), line, text=row["rating"][:60])
        if found := FIRST_ADDRESS.fullmatch(row["email"]):
            row["email"], rest = found.groups()
            if rest:
                reading.note(_("this text is left out: %(text)s"), line, text=rest[:60])
        for field in filter(row.get, DETAILS):
            if is_shortened(row[field]):
                reading.note(_("a spreadsheet has shortened %(text)s, so it is left out"), line, text=row[field])
            elif NO_VALUE.fullmatch(row[field]):
                reading.note(_("this text is left out: %(text)s"), line, text=row[field][:60])
            else:
                person.details[field] = in_full(row[field])
        people.append(person)
    dated = [(person, field) for person in people for field in DAYS if days_meant(person.details.get(field, ""))]
    days = read_dates([(person.details[field], person.line) for person, field in dated], reading)
    for person, field in dated:
        person.details[field] = days[person.details[field]].isoformat()
    settle_joining_ahead([person for person, field in dated if field == "joined_on"], table.prefix, reading)
    return people


def without_repeats(people: list[FilePlayer], prefix: str, reading: Reading) -> list[FilePlayer]:
    """A row that says nothing that an earlier one does not may have been pasted twice, or be a namesake's."""
    first: dict[object, int] = {}
    facts = [(name_key(person.name), person.rating, *person.details.items()) for person in people]
    repeats = [at for at, said in enumerate(facts) if first.setdefault(said, at) != at]
    slips = [Slip(people[at].line, {PERSON: people[at].name[:60], LEAVE_OUT: ""}) for at in repeats]
    answers = dict(zip(repeats, reading.ask_about("again", prefix, slips), strict=True))
    return [person for at, person in enumerate(people) if answers.get(at) != LEAVE_OUT]
