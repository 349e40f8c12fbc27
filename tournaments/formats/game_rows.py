"""A table's rows as games: two players, their scores, and whatever else the row says of the result."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from text.translation import gettext_noop as _
from tournaments.formats.dates import YEAR_OR_SEASON, days_meant
from tournaments.formats.highlight_cells import IN_ALL, NEITHER, Both, highlights_in
from tournaments.formats.layouts import OF_HIGHLIGHTS, OWN_SCORES, UNUSED
from tournaments.formats.outcomes import (
    FIRST,
    SECOND,
    TIE,
    side_conceding,
    side_meant,
    side_reported,
    sign_of,
)
from tournaments.formats.records import DASHES, Record, is_nobody, records_in
from tournaments.formats.remarks import FormatError
from tournaments.formats.tables import FileTable
from tournaments.formats.text import BOTH_SCORES, whole_number

CONCEDED = re.compile(r"resign(?:ed|s|ation)|conceded|(?:los[st]|won|win) on time|out of time|timed out", re.IGNORECASE)
REVERSED = re.compile(r"wrong way a?round|scores? (?:reversed|swapped)", re.IGNORECASE)
# A remark that the scores beside it are no ordinary result.
NO_GAME = re.compile(
    r"\b(?:void(?:ed)?|cancell?ed|abandoned|postponed|annulled|forfeit(?:ed)?|walkover|w/o|no.show|not played|unplayed"
    rf"|unfinished|disqualified|duplicate|ignore|(?:do(?:es)? not|don.t|doesn.t) count|{CONCEDED.pattern}"
    r"|friendly|not rated|отменена|не сыграна|неявка|iptal|hủy)\b",
    re.IGNORECASE,
)
WALKOVER = re.compile(r"w/?o|walk.?over|ff?|forfeit(?:ed)?|no.show|неявка", re.IGNORECASE)  # In a score's place.
FORFEIT_SPREAD = "50"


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
    is_walkover: bool = False  # A word stands for a score, and may mark the winner or the loser.
    apart: str = ""  # What an unused column says of this row, unlike the others.
    year: str = ""
    written: str = ""  # Its cells, if it is among the first rows.
    conceded: tuple[str, str] = ("", "")  # By side; see `FileRound`.
    highlights: Both = NEITHER
    in_all: Both = NEITHER  # For all the games of its line together.
    unread: str = ""  # Cells of bingos or words that mean nothing to us.

    def __str__(self) -> str:
        scores = "–".join("?" if score is None else str(score) for score in (self.score1, self.score2))
        is_unplayed = self.score1 is None and self.score2 is None
        return f"{self.player1[:60]} {'–' if is_unplayed else scores} {self.player2[:60]}"


def players_of(row: Record) -> tuple[str, str]:
    return row["player1"], row["player2"]


def without_words(row: Record) -> Record:
    """A score's place may say "Bye", or "W/O". The side with such a word is taken to have forfeited, until asked."""
    for own, other in ("12", "21"):
        cell = row.get(f"score{own}", "")
        if not cell[:1].isalpha():
            continue
        absent = [f"player{side}" for side in "12" if is_nobody(row[f"player{side}"])]
        if absent and (is_nobody(cell) or WALKOVER.fullmatch(cell)):
            row = row | {f"score{own}": "", absent[0]: "Bye"}
        elif WALKOVER.fullmatch(cell):
            spread = row.get(f"score{other}", "").lstrip("+0")
            spread = spread if spread.isdigit() else FORFEIT_SPREAD
            return row | {f"score{own}": "0", f"score{other}": spread, "walkover": cell}
    return row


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


def pair_in(row: Record, first: str, second: str, line: int, winner: int | None) -> tuple[int | None, int | None]:
    """The scores with two meanings. If the table has no column for one of them, the spread gives it."""
    one, two = number_in(row, first, line), number_in(row, second, line)
    if (first in row and second in row) or (spread := number_in(row, "spread", line)) is None:
        return one, two
    lead = abs(spread) * winner if winner else spread
    if one is not None:
        return one, one - lead
    return None if two is None else two + lead, two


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
    if "score1" in row or ("score2" in row and "winning score" not in row):
        return pair_in(row, "score1", "score2", line, winner)
    high, low = pair_in(row, "winning score", "losing score", line, FIRST)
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
    """A season, such as 2021/22, does not say which of its years a date is in."""
    is_season = any(second for _first, second in YEAR_OR_SEASON.findall(row["year"]))
    if row["year"] and row["date"] and not (is_season or days_meant(row["date"])):
        return f"{row['date']} {row['year']}"
    return row["date"]


def with_highlights(game: ResultRow, row: Record) -> ResultRow:
    unread: list[str] = []
    scores = {"1": game.score1, "2": game.score2}
    own, in_all = highlights_in(row, scores, unread), highlights_in(row, scores, unread, IN_ALL)
    return game._replace(highlights=own, in_all=in_all, unread=", ".join(unread)[:60])


def result_rows(table: FileTable) -> Iterator[ResultRow]:
    columns = table.columns
    records = list(records_in(table)) if "spread" in columns else records_in(table)
    habits = Habits(
        is_ranked=not {"player1", OWN_SCORES} & columns.keys(),
        is_signed="spread" in columns and any(row["spread"].startswith(("-", "−")) for _line, row in records),
    )
    is_first_left = columns.get("player1", columns.get("winner", 0)) <= columns.get("player2", columns.get("loser", 0))
    says_more = bool({"winner", "loser", "result", "spread", UNUSED} & set(table.layout.meanings))
    has_highlights = not columns.keys().isdisjoint(OF_HIGHLIGHTS)
    for line, written in records:
        row = without_words(written)
        first, second = players_of(row)
        said = sides_said(row) if says_more else {}
        winner = next((side for side in said.values() if side is not None), None)
        one, two = scores_in(row, line, winner, is_first_left=is_first_left)
        against: tuple[int | None, str] = (None, "")
        if says_more and one is not None and two is not None and not (is_nobody(first) or is_nobody(second)):
            against = against_scores(row, said, one - two, habits)
        where = (row["event"], date_in(row), row["division"], row["round"])
        third = row.get("player3", "").strip(DASHES)
        starter, walkover, apart = starter_in(row, habits), "walkover" in row, row.get("apart", "")
        year, text = row["year"], row.get("written", "")
        game = ResultRow(line, first, one, second, two, *where, starter, *against, third, walkover, apart, year, text)
        yield with_highlights(game, row) if has_highlights else game
