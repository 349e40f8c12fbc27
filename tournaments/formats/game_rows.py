"""A table's rows as games: two players, their scores, and whatever else the row says of the result."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from text.translation import gettext_noop as _
from tournaments.formats.dates import days_meant
from tournaments.formats.headings import player_heading
from tournaments.formats.layouts import OWN_SCORES, UNUSED, times_across
from tournaments.formats.outcomes import (
    FIRST,
    SECOND,
    TICKED,
    TICKS,
    TIE,
    side_conceding,
    side_meant,
    side_reported,
    sign_of,
)
from tournaments.formats.remarks import FormatError
from tournaments.formats.tables import CARRIED, FileTable
from tournaments.formats.text import BOTH_SCORES, plain, whole_number

DASHES = "-–—"
NOBODY = {plain(word) for word in ("bye", "forfeit", "бай", "пропуск", "bay", "miễn đấu")}
CONCEDED = re.compile(r"resign(?:ed|s|ation)|conceded|(?:los[st]|won|win) on time|out of time|timed out", re.IGNORECASE)
REVERSED = re.compile(r"wrong way a?round|scores? (?:reversed|swapped)", re.IGNORECASE)
# A remark that the scores beside it are no ordinary result.
NO_GAME = re.compile(
    r"\b(?:void(?:ed)?|cancell?ed|abandoned|postponed|annulled|forfeit(?:ed)?|walkover|w/o|no.show|not played|unplayed"
    rf"|unfinished|disqualified|duplicate|ignore|(?:do(?:es)? not|don.t|doesn.t) count|{CONCEDED.pattern}"
    r"|friendly|not rated|отменена|не сыграна|неявка|iptal|hủy)\b",
    re.IGNORECASE,
)
PENALTY = re.compile("penalt|overtime|handicap|adjust|штраф|ceza", re.IGNORECASE)  # The scores may lack it.
Record = dict[str, str]  # A row's cells, by their meanings.


class ResultRow(NamedTuple):
    """A history has too many rows to keep each in a dictionary."""

    line: int
    player1: str
    score1: int | None
    player2: str
    score2: int | None
    event: str
    date: str
    division: str
    round: str
    starter: int  # 1 or 2, or 0 if the table does not say.
    other_winner: int | None  # The side that another cell gives the game to, against the scores.
    objection: str  # A cell that contradicts the scores.
    further_player: str
    conceded: tuple[str, str] = ("", "")  # By side; see `FileRound`.

    def __str__(self) -> str:
        scores = "–" if self.score1 is None else f"{self.score1}–{self.score2}"
        return f"{self.player1[:60]} {scores} {self.player2[:60]}"


@lru_cache(maxsize=4096)
def is_nobody(name: str) -> bool:
    return not name.strip(DASHES) or plain(name) in NOBODY


def by_own_columns(cells: list[str], players: dict[int, str]) -> Record:
    """Where each player has a column, a game is between those who have a score in its row."""
    scored = [(name, cells[at]) for at, name in players.items() if at < len(cells) and cells[at].strip(DASHES)]
    if len(scored) == 1:  # It is refused for its missing score, and not taken for a bye.
        scored += [(name, "") for name in players.values() if name != scored[0][0]][:1]
    record: Record = {}
    for side, (name, score) in enumerate(scored[:3], 1):
        record |= {f"player{side}": name, f"score{side}": score}
    return record


def block_of(meanings: list[str], number: int) -> list[str]:
    """The meanings with those of the other blocks blanked. A column that comes only once serves every block."""
    return [
        meaning if meaning == UNUSED or meanings.count(meaning) == 1 or meanings[:at].count(meaning) == number else ""
        for at, meaning in enumerate(meanings)
    ]


def records_in(table: FileTable) -> Iterator[tuple[int, Record]]:
    """Blocks of games that stand side by side follow one another, within each date."""
    layout = table.layout
    if times_across(layout.meanings) == 1:
        return records_in_block(table)
    rows, by_date = list(table.rows), dict[str, list[tuple[int, Record]]]()
    for number in range(times_across(layout.meanings)):
        block = table._replace(layout=layout._replace(meanings=block_of(layout.meanings, number)), rows=iter(rows))
        for line, row in records_in_block(block):
            by_date.setdefault(row["date"], []).append((line, row))
    return chain.from_iterable(by_date.values())


def records_in_block(table: FileTable) -> Iterator[tuple[int, Record]]:
    """A merged cell is empty but for its first row, so each of CARRIED holds until the next."""
    columns, meanings = table.columns, table.layout.meanings
    columns = {"player1": columns.get("winner", -1), "player2": columns.get("loser", -1)} | columns
    headed = enumerate(zip(meanings, table.heading, strict=False))
    own = {at: player_heading(cell) or cell for at, (meaning, cell) in headed if meaning == OWN_SCORES}
    unused = [at for at, meaning in enumerate(meanings) if meaning == UNUSED]
    fines = [at for at in unused if at < len(table.heading) and PENALTY.search(table.heading[at])]
    tallies = [at for at in unused if at < len(table.heading) and table.heading[at].lower() in TICKED]
    held = dict.fromkeys((*CARRIED, "year"), "")
    for line, cells in table.rows:
        if isinstance(cells, dict):
            held |= ({"division": "", "round": ""} if "event" in cells else {}) | cells
            continue
        row = {name: cells[at] if 0 <= at < len(cells) else "" for name, at in columns.items()}
        if own:
            row |= by_own_columns(cells, own)
        if unused:
            row["remarks"] = ", ".join(cells[at][:200] for at in unused if at < len(cells))
        if fined := [at for at in fines if at < len(cells) and re.search("[1-9]", cells[at])]:
            row["penalties"] = f"{table.heading[fined[0]]}: {cells[fined[0]]}"
        marked = [at for at in tallies if at < len(cells) and cells[at].strip(f"0.{DASHES}")]
        if len(marked) == 1 and cells[marked[0]].lower() in TICKS:  # Marks in both are running totals.
            row["ticked"] = table.heading[marked[0]]
        if held["event"] and row.get("event") not in ("", None, held["event"]):
            held |= {"division": "", "round": ""}
        held |= {name: row[name] for name in held if row.get(name)}
        if row["player1"] or row["player2"]:
            yield line, row | held


def players_of(row: Record) -> tuple[str, str]:
    return row["player1"], row["player2"]


def number_in(row: Record, meaning: str, line: int) -> int | None:
    text = row.get(meaning, "")
    return whole_number(text, line) if text.strip(DASHES) else None


def sides_said(row: Record) -> dict[str, int | None]:
    """Who won, by each cell that says so."""
    said = {}
    for meaning, turn in (("winner", 1), ("loser", -1), ("result", 1), ("ticked", 1)):
        if (cell := row.get(meaning, "")).strip(DASHES):
            side = side_meant(cell, *players_of(row))
            said[cell] = None if side is None else side * turn
    return said


def scores_in(row: Record, line: int, winner: int | None, *, is_first_left: bool) -> tuple[int | None, int | None]:
    """The first player's, and the second's."""
    if "both scores" in row and not row.get("score1"):
        found = BOTH_SCORES.fullmatch(row["both scores"])
        if found is None:
            if row["both scores"].strip(DASHES) and not any(map(is_nobody, players_of(row))):
                raise FormatError(_("%(text)r is not two scores, such as 400-350"), line, text=row["both scores"][:60])
            return number_in(row, "both scores", line), None
        left, right = (whole_number(score, line) for score in found.groups())
        return (left, right) if is_first_left else (right, left)
    if "score1" in row:
        one, two = number_in(row, "score1", line), number_in(row, "score2", line)
        if "score2" not in row and one is not None and (spread := number_in(row, "spread", line)) is not None:
            two = one - (abs(spread) * winner if winner else spread)
        return one, two
    high, low = number_in(row, "winning score", line), number_in(row, "losing score", line)
    if "losing score" not in row and high is not None and (spread := number_in(row, "spread", line)) is not None:
        low = high - abs(spread)
    if high != low and not winner and not any(map(is_nobody, players_of(row))):
        if cell := next(iter(sides_said(row)), ""):
            raise FormatError(_("%(text)r does not say which of the two players won"), line, text=cell[:60])
        raise FormatError(_("nothing says which of the two players won"), line)
    return (low, high) if winner == SECOND or is_nobody(row["player1"]) else (high, low)


class Habits(NamedTuple):
    """What holds for a whole table."""

    is_ranked: bool  # The winner is listed first, whoever started, and so is one player of a tie.
    is_signed: bool  # Its spreads are the first player's, and not the winner's.


def against_scores(row: Record, said: dict[str, int | None], margin: int, habits: Habits) -> tuple[int | None, str]:
    """The side that a cell gives the game to though the scores do not, and any cell that contradicts them."""
    for cell, side in said.items():
        is_listed_tie = habits.is_ranked and margin == 0 and cell in players_of(row)
        if side != sign_of(margin) and not is_listed_tie:
            return side or None, cell
    if spread := re.fullmatch(r"([-+−]?)(\d{1,4})(?:\.0+)?", row.get("spread", "")):
        if int(spread[2]) != abs(margin):
            return None, spread[0]
        if margin and habits.is_signed and (spread[1] in ("", "+")) != (margin > 0):
            return -sign_of(margin), spread[0]
    remarks = row.get("remarks", "")
    if margin and REVERSED.search(remarks):
        return -sign_of(margin), remarks
    if (
        ("won" in remarks or "wins" in remarks)
        and margin
        and side_reported(remarks, *players_of(row)) == -sign_of(margin)
    ):
        return -sign_of(margin), remarks
    remark = NO_GAME.search(remarks)
    if remark and CONCEDED.fullmatch(remark[0]) and side_conceding(remarks, *players_of(row)) == -sign_of(margin):
        remark = None  # Whoever gave up was behind, so the scores name the winner.
    return None, remark[0] if remark else row.get("penalties", "")


def starter_in(row: Record, habits: Habits) -> int:
    if "starter" in row:
        return {FIRST: 1, SECOND: 2}.get(side_meant(row["starter"], *players_of(row)) or TIE, 0)
    return int(not habits.is_ranked and OWN_SCORES not in row)


def date_in(row: Record) -> str:
    if row["year"] and row["date"] and not days_meant(row["date"]):
        return f"{row['date']} {row['year']}"
    return row["date"]


def result_rows(table: FileTable) -> Iterator[ResultRow]:
    columns = table.columns
    records = list(records_in(table)) if "spread" in columns else records_in(table)
    habits = Habits(
        is_ranked=not {"player1", OWN_SCORES} & columns.keys(),
        is_signed="spread" in columns and any(row["spread"].startswith(("-", "−")) for _line, row in records),
    )
    is_first_left = columns.get("player1", columns.get("winner", 0)) <= columns.get("player2", columns.get("loser", 0))
    says_more = bool({"winner", "loser", "result", "spread", UNUSED} & set(table.layout.meanings))
    for line, row in records:
        first, second = players_of(row)
        said = sides_said(row) if says_more else {}
        winner = next((side for side in said.values() if side is not None), None)
        one, two = scores_in(row, line, winner, is_first_left=is_first_left)
        against: tuple[int | None, str] = (None, "")
        if says_more and one is not None and two is not None and not (is_nobody(first) or is_nobody(second)):
            against = against_scores(row, said, one - two, habits)
        where = (row["event"], date_in(row), row["division"], row["round"])
        third = row.get("player3", "").strip(DASHES)
        yield ResultRow(line, first, one, second, two, *where, starter_in(row, habits), *against, third)
