"""A history of games as the rating systems take it: every row is kept, in the file's order."""

from collections.abc import Mapping

from ratings.systems.interface import FURTHEST_SCORE, RatedEvent, RatedGame
from tournaments.formats.events import Reading, check_size
from tournaments.formats.remarks import FormatError
from tournaments.formats.tables import ALONE, FileTable, sheets, table_in, text_table
from tournaments.formats.text import lines_of, read_dates, round_number, whole_number
from tournaments.formats.uploads import is_workbook

COLUMNS = ("date", "player1", "score1", "player2", "score2")


def table_of(content: bytes, reading: Reading) -> FileTable:
    if is_workbook(content):
        table = next(filter(None, (table_in(iter(rows)) for _title, rows in sheets(content))), None)
    else:
        table = text_table(lines_of(reading.decode(content)))
    if table is None or set(COLUMNS) - table.columns.keys():
        missing = [name for name in COLUMNS if not table or name not in table.columns]
        raise FormatError("no column is called %(name)s", table.line if table else 1, name=", ".join(missing))
    return table


def read_history(content: bytes, dates: str = "") -> list[RatedEvent]:
    """In order of play. A game's id is its row, from 0. `dates` is dmy or mdy, for a file that could be either."""
    reading = Reading({"dates": dates})
    rows = [(line, row) for line, row in table_of(content, reading).records() if not row[ALONE]]
    first_lines = {row["date"]: line for line, row in reversed(rows)}
    days = read_dates(sorted(first_lines.items(), key=lambda row: row[1]), reading)
    if "dates" in reading.unanswered:
        either = " or ".join(f"{order} ({sample})" for order, sample in reading.questions["dates"].items())
        raise FormatError("the dates can be read in two ways; choose --dates %(either)s", None, either=either)
    divisions: dict[tuple[int, str, str], list[RatedGame]] = {}
    for number, (line, row) in enumerate(rows):
        key = (days[row["date"]].toordinal(), row["event"], row["division"])
        divisions.setdefault(key, []).append(game_in(row, line, number))
    events = [RatedEvent(games, key[0]) for key, games in divisions.items()]
    for event in events:
        check_size(len(event.players()), rows[event.games[0].id][0])
    return sorted(events, key=lambda event: event.day)


def game_in(row: Mapping[str, str], line: int, number: int) -> RatedGame:
    if empty := [name for name in COLUMNS if not row[name]]:
        raise FormatError("%(name)s is empty", line, name=empty[0])
    if row["player1"] == row["player2"]:
        raise FormatError("%(name)s is on both sides", line, name=row["player1"])
    score1, score2 = (whole_number(row[name], line) for name in ("score1", "score2"))
    if max(abs(score1), abs(score2)) > FURTHEST_SCORE:
        raise FormatError("a score is beyond %(score)d", line, score=FURTHEST_SCORE)
    round_ = round_number(row["round"] or "1", line)
    return RatedGame.by_score(row["player1"], row["player2"], score1, score2, round_, number)
