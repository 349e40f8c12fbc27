"""Rows of games that may not mean what they say. Each is asked about, and read as it is written until then."""

import re
from collections import defaultdict
from collections.abc import Mapping
from datetime import date, timedelta

from text.translation import gettext_noop as _
from tournaments.formats.events import CONCESSIONS, FORFEIT, HIGHEST_SCORE, Reading, Slip
from tournaments.formats.game_rows import CONCEDED, ResultRow
from tournaments.formats.outcomes import FIRST, sign_of
from tournaments.formats.records import is_nobody
from tournaments.formats.set_apart import ask_about_those_apart
from tournaments.formats.spellings import player_key
from tournaments.formats.tables import DITTO
from tournaments.formats.typed_games import is_a_name

LEAVE_OUT, SWAP, TO_BE_PLAYED = "leave out", "swap", "to be played"
OTHER_FORFEIT, APART = "other forfeit", "apart"
HIGHEST_LIKELY, HIGHEST_BYE = 900, 150
# In a player's place: a mark, a number, a word for whoever came, or two names.
NO_ONE_PLAYER = re.compile(
    r"^(?:[\W_]+|\d{1,3}|me|(?:my)?self|you|a\.? ?n\.? other|(?:a |the )?(?:visitor|guest|unknown|anon|tb[acd]|spare"
    r"|sub|reserve|stand.in|newcomer|computer|гость|misafir|khách)(?: ?#?\d\d?)?)$|\w['’]s \w|\w\w ?[/&+] ?\w\w",
    re.IGNORECASE,
)
STILL_ON = timedelta(3)  # How long after its date an event's last round may well be waiting for its scores.
Found = dict[str, dict[int, dict[str, str]]]  # By topic, then by a row's place in the table, the possible answers.


def swapped(row: ResultRow) -> ResultRow:
    return row._replace(score1=row.score2, score2=row.score1)


def other_winner(row: ResultRow) -> int:
    """The side that won, if the scores do not decide. It is 0 for equal scores, unless a cell names a winner."""
    return row.other_winner or sign_of((row.score2 or 0) - (row.score1 or 0))


def concessions(row: ResultRow) -> dict[str, str]:
    """Each with the name of whoever then lost."""
    return dict.fromkeys(CONCESSIONS, (row.player2 if other_winner(row) == FIRST else row.player1)[:60])


def is_tally(row: ResultRow) -> bool:
    """Such as 1–0 for a win, or 2–1 for a match."""
    low, high = sorted((row.score1 or 0, row.score2 or 0))
    return low >= 0 and 0 < high < 10


def looks_forfeited(row: ResultRow) -> bool:
    """Such as 100–0, or +50 against -50."""
    low, high = sorted((row.score1 or 0, row.score2 or 0))
    return high >= 10 and low in (0, -high) and None not in (row.score1, row.score2)


def forfeits(row: ResultRow) -> dict[str, str]:
    """The possible answers. Each forfeit has the name of whoever then lost."""
    behind, ahead = (row.player1, row.player2) if (row.score1 or 0) <= 0 else (row.player2, row.player1)
    other = {OTHER_FORFEIT: ahead[:60]} if row.is_walkover else {"scores": str(row)}
    return {FORFEIT: behind[:60], **other, LEAVE_OUT: ""}


def forfeited(row: ResultRow) -> ResultRow:
    """By the player with the lower score."""
    return row._replace(conceded=(FORFEIT, "") if (row.score1 or 0) <= 0 else ("", FORFEIT))


def readings_of(row: ResultRow) -> dict[str, str]:
    """The possible answers about a row with a remark, which may mean anything."""
    if is_game(row) and (row.score1 is None) != (row.score2 is None):
        return {LEAVE_OUT: f"{row} ({row.apart})"}
    as_written = {"scores": f"{row} ({row.apart})"}
    if not (is_game(row) and other_winner(row)):
        return as_written | {LEAVE_OUT: ""}
    return as_written | {SWAP: str(swapped(row)), **concessions(row), LEAVE_OUT: ""}


def is_game(row: ResultRow) -> bool:
    return not (is_nobody(row.player1) or is_nobody(row.player2))


def lacks_a_digit(row: ResultRow) -> bool:
    """A score of two digits, against an ordinary one."""
    low, high = sorted((row.score1 or 0, row.score2 or 0))
    return 10 <= low < 70 and high >= 300


def descriptions_in(rows: list[ResultRow]) -> set[str]:
    """What stands in a player's place and is no name. Among names, "New lady" shows by its small letter."""
    written = {name for row in rows for name in (row.player1, row.player2) if not is_nobody(name)}
    names = {name for name in written if is_a_name(name) or not name[0].isupper()}
    known = set(map(player_key, names))
    odd = {name for name in written - names if player_key(name) not in known}
    return {name for name in written if NO_ONE_PLAYER.search(name[:200])} | (odd if len(odd) < len(names) else set())


def unplayed_for_good(
    rows: list[ResultRow], days: Mapping[str, date], numbers: Mapping[str, int], today: date | None
) -> set[int]:
    """The rows with no scores that would keep an event open, although play has gone on without them."""
    blank = [at for at, row in enumerate(rows) if row.score1 is None and row.score2 is None and is_game(row)]
    reached: dict[tuple[str, str], int] = {}
    for row in rows if blank else ():
        if row.score1 is not None and is_game(row):
            reached[row.event, row.division] = max(reached.get((row.event, row.division), 0), numbers.get(row.round, 0))
    latest = max((days[row.date] for row in rows if row.date and row.score1), default=None) if blank else None

    def is_passed(row: ResultRow) -> bool:
        if day := days.get(row.date):
            is_long_ago = today is not None and day < today - STILL_ON
            if is_long_ago or (latest and day < latest):
                return True
        last = reached.get((row.event, row.division))
        if row.round in numbers:
            return last is not None and numbers[row.round] < last and not day
        return last is not None and not (day or row.round)

    return {at for at in blank if is_passed(rows[at])}


def find_slips(
    rows: list[ResultRow], days: Mapping[str, date], numbers: Mapping[str, int], today: date | None
) -> Found:
    found: Found = defaultdict(dict)
    unplayed, seen = unplayed_for_good(rows, days, numbers, today), set()
    descriptions = descriptions_in(rows)
    has_gaps = not all(row.player1 and row.player2 for row in rows)
    playing = {player_key(name) for row in rows if has_gaps and is_game(row) for name in (row.player1, row.player2)}
    for at, row in enumerate(rows):
        alone = "" if row.player1 and row.player2 else row.player1 or row.player2
        if alone and (figure := abs((row.score1 or 0) - (row.score2 or 0))) > HIGHEST_BYE:  # It is a game's score.
            found["alone"][at] = {LEAVE_OUT: f"{alone[:60]} {figure}", "bye": ""}
        elif alone and player_key(alone) not in playing:
            found["alone"][at] = {"bye": alone[:60], LEAVE_OUT: ""}
        elif row.further_player:
            found["crowded"][at] = {LEAVE_OUT: f"{row}, {row.further_player[:60]}"}
        elif row.score1 == row.score2 == 0 and is_game(row):
            found["nil"][at] = {LEAVE_OUT: str(row), TO_BE_PLAYED: "", "tie": ""}
        elif at in unplayed:
            found["unplayed"][at] = {TO_BE_PLAYED: str(row), LEAVE_OUT: ""}
        elif row.is_walkover:
            found["walkover"][at] = forfeits(row)
        elif row.other_winner and row.score1 != row.score2:
            found["winner"][at] = {"scores": str(row), SWAP: str(swapped(row)), **concessions(row), LEAVE_OUT: ""}
        elif row.objection and (row.other_winner or CONCEDED.fullmatch(row.objection)) and other_winner(row):
            found["conceded"][at] = {"scores": str(row), **concessions(row), LEAVE_OUT: ""}
        elif looks_forfeited(row) and is_game(row):
            found["forfeit"][at] = forfeits(row)
        elif row.objection:
            found["objection"][at] = {"scores": f"{row} ({row.objection[:60]})", LEAVE_OUT: ""}
        elif HIGHEST_LIKELY < max(row.score1 or 0, row.score2 or 0) <= HIGHEST_SCORE and is_game(row):
            found["high"][at] = {"scores": str(row), LEAVE_OUT: ""}
        elif is_tally(row) and is_game(row):
            found["tally"][at] = {"scores": str(row), LEAVE_OUT: ""}
        elif lacks_a_digit(row) and is_game(row):
            found["low"][at] = {"scores": str(row), LEAVE_OUT: ""}
        elif is_game(row) and (row.player1 in descriptions or row.player2 in descriptions):
            found["nameless"][at] = {"as written": str(row), LEAVE_OUT: ""}
        elif row.score1 is not None and row.round not in numbers and is_game(row):
            # In a numbered round, a game can only count once.
            game = (player_key(row.player1), row.score1, player_key(row.player2), row.score2)
            if (key := (*game, row.event, days.get(row.date), row.division, row.round)) in seen:
                found["twice"][at] = {"twice": str(row), LEAVE_OUT: ""}
            seen.add(key)
    asked = {at for slips in found.values() for at in slips}
    found[APART] = {at: readings_of(row) for at, row in enumerate(rows) if row.apart and at not in asked}
    return found


def settle_dittos(rows: list[ResultRow], prefix: str, reading: Reading) -> list[ResultRow]:
    """A player's name may be written once, above the rest of their games. A row with two scores is no bye."""
    filled: dict[int, ResultRow] = {}
    for at, row in enumerate(rows):
        if at and row.score1 and row.score2 and (row.player1.lower() in DITTO or row.player2.lower() in DITTO):
            above = filled.get(at - 1, rows[at - 1])
            filled[at] = row._replace(
                player1=above.player1 if row.player1.lower() in DITTO else row.player1,
                player2=above.player2 if row.player2.lower() in DITTO else row.player2,
            )
    slips = [Slip(row.line, {"row above": str(row), LEAVE_OUT: ""}) for row in filled.values()]
    answers = dict(zip(filled, reading.ask_about("ditto", prefix, slips), strict=True))
    for at in (at for at in filled if answers[at] == LEAVE_OUT):
        reading.note(_("this line is left out: %(text)s"), rows[at].line, text=str(rows[at]))
    return [filled.get(at, row) for at, row in enumerate(rows) if answers.get(at) != LEAVE_OUT]


def settle_slips(
    rows: list[ResultRow], days: Mapping[str, date], numbers: Mapping[str, int], prefix: str, reading: Reading
) -> list[ResultRow]:
    """The rows as the director says that they are meant. `days` and `numbers` are by the texts of dates and rounds."""
    left_out = set()
    for topic, found in find_slips(rows, days, numbers, reading.today).items():
        slips = [Slip(rows[at].line, options) for at, options in found.items()]
        given = (
            ask_about_those_apart(slips, prefix, reading) if topic == APART else reading.ask_about(topic, prefix, slips)
        )
        for at, answer in zip(found, given, strict=True):
            row = rows[at]
            if answer == LEAVE_OUT:
                left_out.add(at)
                reading.note(_("this line is left out: %(text)s"), row.line, text=str(row))
            elif answer == SWAP:
                rows[at] = swapped(row)
            elif answer in (FORFEIT, OTHER_FORFEIT):
                rows[at] = forfeited(row if answer == FORFEIT else swapped(row))
            elif answer in CONCESSIONS:
                rows[at] = row._replace(conceded=("", answer) if other_winner(row) == FIRST else (answer, ""))
            elif answer == TO_BE_PLAYED:
                rows[at] = row._replace(score1=None, score2=None)
            elif topic == "winner":
                reading.note(_("the winner has the lower score, and the scores decide"), row.line)
    return [row for at, row in enumerate(rows) if at not in left_out]
