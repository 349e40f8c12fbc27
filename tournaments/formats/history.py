"""A history of games as the rating systems take it: every row is kept, in the file's order."""

from collections.abc import Mapping

from ratings.systems.interface import FURTHEST_SCORE, RatedEvent, RatedGame
from tournaments.formats.dates import read_dates
from tournaments.formats.events import Reading, check_size
from tournaments.formats.grids import columns_named, sheet_grid, text_grid
from tournaments.formats.guessing import known_heading
from tournaments.formats.headings import columns_in
from tournaments.formats.picking import lay_out, table_of
from tournaments.formats.records import records_in
from tournaments.formats.remarks import FormatError
from tournaments.formats.tables import FileTable
from tournaments.formats.text import lines_of, round_number, whole_number
from tournaments.formats.workbooks import is_workbook, sheets

COLUMNS = ("date", "player1", "score1", "player2", "score2")


def history_table(content: bytes, reading: Reading) -> FileTable:
    """Its heading must be a known one, as there is nobody to ask."""
    if is_workbook(content):
        grids = [sheet_grid(sheet.rows) for sheet in sheets(content) if not sheet.is_hidden]
    else:
        grids = [text_grid(lines_of(reading.decode(content)))]
    grid = next(filter(columns_named, grids), None)
    line, named = 1, {}
    if grid and (known := known_heading(grid.top)):
        line, named = known[0][0], columns_in(known[0][1])
    missing = [name for name in COLUMNS if name not in named]
    if grid is None or missing:
        raise FormatError("no column is called %(name)s", line, name=", ".join(missing))
    return table_of(grid, lay_out(grid, "", reading), reading)


def read_history(content: bytes, dates: str = "") -> list[RatedEvent]:
    """In order of play. A game's id is its row, from 0. `dates` is dmy or mdy, for a file that could be either."""
    reading = Reading({"dates": dates})
    rows = list(records_in(history_table(content, reading)))
    first_lines = {row["date"]: line for line, row in reversed(rows)}
    days = read_dates(sorted(first_lines.items(), key=lambda row: row[1]), reading)
    if "dates" in reading.unanswered:
        either = " or ".join(f"{order} ({sample})" for order, sample in reading.questions["dates"].items())
        raise FormatError("the dates can be read in two ways; choose --dates %(either)s", None, either=either)
    if "year" in reading.unanswered:
        raise FormatError("the dates need their years", None)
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
