"""AUPAIR's and WESPA's results file (`.TOU`). Real ones stray from the columns, so rows are split on white space."""

import re
from string import ascii_uppercase

from text.likeness import NAMESAKE
from text.translation import gettext_noop as _
from tournaments.formats import events
from tournaments.formats.dates import days_meant
from tournaments.formats.events import (
    CONCESSIONS,
    FileDivision,
    FileEvent,
    FilePlayer,
    FileRound,
    Reading,
    Slip,
    half_wins_for,
)
from tournaments.formats.mending import mend
from tournaments.formats.remarks import FormatError
from tournaments.formats.writing import in_ascii, names_apart

HEADER = re.compile(r"\*[A-Z] ?(\d{1,2}[./-]\d{1,2}[./-]\d{2,4})\b(.*)", re.IGNORECASE)
END = "*** END OF FILE ***"
FIGURE, OPPONENT = re.compile(r"[-+0-9]+"), re.compile(r"\+?[0-9]{1,5}")
SCORE = re.compile(r"(?P<digit>[012](?=[0-9]{3}$)|[12](?=-))?(?P<points>-?[0-9]{1,3})")
NAME_WIDTH = 20


def read_tou(lines: list[str], name: str, reading: Reading) -> FileEvent:
    event, after_heading = FileEvent(name), False
    for number, line in enumerate(map(str.strip, lines), 1):
        if line.startswith("**") and "END OF FILE" in line.upper():
            break
        if header := HEADER.fullmatch(line):
            if not event.divisions:
                event.name, event.played_on = header[2].strip() or name, days_meant(header[1], reading.today).get("dmy")
        elif line.startswith("*"):
            event.divisions.append(FileDivision(line[1:].strip()))
            after_heading = True
        elif line:
            if not event.divisions:
                raise FormatError(_("a player comes before any division"), number)
            who, words = split_row(line)
            if not (after_heading and (not who or len(words) == 1)):  # That would be the division's high word.
                people = event.divisions[-1].people
                people.append(read_row(who, words, len(people) + 1, number))
                events.check_size(len(people), number)
            after_heading = False
    else:
        raise FormatError(_("the file is cut short: %(text)s is missing"), len(lines), text=END)
    for division in event.divisions:
        mend(division, reading)
        settle_concessions(division, f"event{len(reading.events) + 1}.", reading)
        follow_scores(division, reading)
    return event


def split_row(line: str) -> tuple[str, list[str]]:
    words = re.sub(r"\+ +(?=\d)", "+", line).split()
    cut = len(words)
    while cut and FIGURE.fullmatch(words[cut - 1]):
        cut -= 1
    name, figures = re.sub(r" ?@\d+$", "", " ".join(words[:cut])), words[cut:]
    if len(figures) % 2:  # tsh pads a winning score under 100 with a space, which splits it.
        for at in range(0, min(len(figures) - 2, 2 * events.MOST_ROUNDS), 2):
            if at + 2 < len(figures) and figures[at] in ("1", "2") and re.fullmatch(r"[0-9]{1,2}", figures[at + 1]):
                figures[at : at + 2] = [figures[at] + figures[at + 1].zfill(3)]
    return name, figures


def read_row(name: str, words: list[str], own: int, line: int) -> FilePlayer:
    if not name or len(words) % 2:
        raise FormatError(_("expected a name, then a score and an opponent for each round"), line)
    person = FilePlayer(name, line)
    for round_, (written, opponent) in enumerate(zip(words[::2], words[1::2], strict=True), 1):
        events.check_round(round_, line)
        score = SCORE.fullmatch(written)
        if not (score and OPPONENT.fullmatch(opponent)):
            raise FormatError(_("%(text)r is not a score and an opponent"), line, text=f"{written} {opponent}"[:20])
        digit, points = int(score["digit"] or 0), int(score["points"])
        if digit == 1 and points > 900:  # WESPA's tools write a win with -10 as 1990.
            digit, points = 2, points - 1000
        if int(opponent) in (own, 0):
            person.entries[round_] = FileRound(0, 0, half_wins=digit)
        else:
            person.entries[round_] = FileRound(int(opponent), points, opponent[0] == "+", digit)
    return person


def settle_concessions(division: FileDivision, prefix: str, reading: Reading) -> None:
    """Ask about each game that both of its rows give to a player who did not have the higher score."""
    losses, slips = [], []
    for person in division.people:
        for round_, entry in person.entries.items():
            if entry.opponent and not entry.half_wins:
                winner = division.people[entry.opponent - 1]
                other = winner.entries[round_]
                if other.half_wins == 2 and (entry.score or 0) >= (other.score or 0):
                    game = f"{person.name} {entry.score}–{other.score} {winner.name}"
                    losses.append((person, round_))
                    slips.append(Slip(person.line, {"scores": game} | dict.fromkeys(CONCESSIONS, person.name)))
    for (person, round_), answer in zip(losses, reading.ask_about("conceded", prefix, slips), strict=True):
        if answer in CONCESSIONS:
            person.entries[round_] = person.entries[round_]._replace(conceded=answer)


def follow_scores(division: FileDivision, reading: Reading) -> None:
    for person in division.people:
        for round_, entry in person.entries.items():
            if entry.opponent:
                other = division.people[entry.opponent - 1].entries[round_]
                margin = (entry.score or 0) - (other.score or 0)
                if entry.half_wins != half_wins_for(margin) and not (entry.conceded or other.conceded):
                    note = _("the result of %(name)s in round %(round)d contradicts the scores, which stand")
                    reading.note(note, person.line, name=person.name, round=round_)
                person.entries[round_] = entry._replace(half_wins=0)


def tou_name(name: str, count: int) -> str:
    """WESPA's importer drops all but A to Z, so namesakes are told apart by letters."""
    mark = (
        f" {ascii_uppercase[count // 26 % 26] * (count > 26)}{ascii_uppercase[(count - 1) % 26]}" if count > 1 else ""
    )
    name = (in_ascii(NAMESAKE.sub("", name)).lstrip("*") or "_")[: NAME_WIDTH - len(mark)].strip()
    # Readers take a word with no letter for the first score, so it is joined to its neighbour.
    name = re.sub(r" (?=[^A-Za-z ]+(?: |$))|@(?=\d+$)", "_", name)
    return re.sub(r"^([^A-Za-z ]+) ", r"\1_", re.sub(r"^(?=[-+0-9]+$)", "_", name)) + mark


def wespa_key(name: str) -> str:
    return re.sub("[^A-Z]", "", name.upper())


def tou_names(event: FileEvent) -> list[list[str]]:
    return names_apart(event, tou_name, wespa_key)


def written_rounds(division: FileDivision) -> list[int]:
    """For each player. A row stops only before a game that is still on.

    WESPA's importer fills a short row with byes worth half a win, so a withdrawn player's row runs to the end.
    """
    scored = [
        max((round_ for round_, entry in person.entries.items() if entry.score is not None), default=0)
        for person in division.people
    ]
    last = max(scored, default=0)
    return [
        own if not own or own < max(person.entries) else last
        for person, own in zip(division.people, scored, strict=True)
    ]


def write_tou(event: FileEvent) -> bytes:
    lines = [f"*M{event.played_on:%d.%m.%Y} {in_ascii(event.name)}"]
    for division, names in zip(event.divisions, tou_names(event), strict=True):
        lines += [f"*{in_ascii(division.name).lstrip('*')}", f"{0:>39}"]
        present = {number: rounds for number, rounds in enumerate(written_rounds(division), 1) if rounds}
        rows = {number: row for row, number in enumerate(present, 1)}
        for number, rounds in present.items():
            cells = (cell(division, number, round_, rows) for round_ in range(1, rounds + 1))
            lines.append(names[number - 1].ljust(NAME_WIDTH) + "".join(cells))
    return "\r\n".join([*lines, END, ""]).encode("ascii")


def cell(division: FileDivision, number: int, round_: int, rows: dict[int, int]) -> str:
    person = division.people[number - 1]
    entry = person.entries.get(round_)
    if entry and entry.score is None:  # WESPA would take any mark in its place for a forfeit.
        reason = _("this format cannot skip the game of %(name)s in round %(round)d, which has no result yet")
        raise FormatError(reason, None, name=person.name, round=round_)
    if entry is None or entry.score is None or not entry.opponent:
        digit = entry.half_wins if entry else 0
        return f" {('0000', '1000', '2001')[digit]} {'+' * (digit == 2) + str(rows[number]):>3}"
    digit = half_wins_for(entry.score - (division.people[entry.opponent - 1].entries[round_].score or 0))
    if entry.score > (900 if digit == 1 else 999) or (digit and entry.score < (-99 if digit == 2 else 0)):
        reason = _("this format cannot hold the score of %(name)s in round %(round)d")
        raise FormatError(reason, None, name=person.name, round=round_)
    # A win with -10 is 1990. WESPA's importer takes "2 -100" for such a win, whatever the 2 is, unless they are apart.
    score = f"{1000 * digit + entry.score:>{4 + (entry.score <= -100)}}"
    return f" {score} {'+' * entry.starts + str(rows[entry.opponent]):>3}"
