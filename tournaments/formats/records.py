"""A table's cells by their meanings, with one record for each game, however the table is laid out."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from text.translation import gettext_noop as _
from tournaments.formats.cross_tables import row_name_for
from tournaments.formats.headings import player_heading
from tournaments.formats.highlight_cells import IN_ALL
from tournaments.formats.highlight_columns import kind_and_rest
from tournaments.formats.layouts import (
    OF_A_SIDE,
    OF_HIGHLIGHTS,
    OF_SCORES,
    OWN_BINGOS,
    OWN_SCORES,
    OWN_WORD,
    SCORES_AGAINST,
    UNUSED,
    times_across,
)
from tournaments.formats.numbered_opponents import with_opponents_named
from tournaments.formats.outcomes import TICKED, TICKS
from tournaments.formats.remarks import FormatError
from tournaments.formats.set_apart import usual_marks, what_sets_apart
from tournaments.formats.spellings import player_key
from tournaments.formats.tables import CARRIED, DITTO, FileTable
from tournaments.formats.text import BOTH_SCORES, plain

DASHES = "-–—"
NOBODY = {plain(word) for word in ("bye", "forfeit", "бай", "пропуск", "bay", "miễn đấu")}
# The heading of points that the scores may lack.
PENALTY = re.compile(r"penalt|overtime|handicap|adjust|deduct|\b(?:adj|pen)\W*[12ab]?$|штраф|ceza", re.IGNORECASE)
ROWS_TO_CHECK, LONGEST_TO_CHECK = 200, 160  # The rows whose text is kept for the preview, and its length.
REMARKS = ("remarks", "apart", "penalties")  # What a record holds of the unused columns.
Record = dict[str, str]  # A row's cells, by their meanings.
Records = Iterator[tuple[int, Record]]  # Each with its line.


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


def own_highlights(row: Record, cells: list[str], columns: dict[int, tuple[str, str]]) -> Record:
    """`columns` has the meaning of each, and the name in its heading."""
    sides = {plain(row.get(f"player{side}", "")): side for side in "12"}
    return {
        meaning.removeprefix("own ") + sides[name]: cells[at]
        for at, (meaning, name) in columns.items()
        if name in sides and at < len(cells)
    }


def as_second(row: Record) -> Record:
    """What a row that has one player says of them, for their opponent's row."""
    meanings = ("score", *OF_A_SIDE, *(IN_ALL + meaning for meaning in OF_A_SIDE))
    return {f"{meaning}2": row[f"{meaning}1"] for meaning in meanings if f"{meaning}1" in row}


def block_of(meanings: list[str], number: int) -> list[str]:
    """The meanings with those of the other blocks blanked. A column that comes only once serves every block."""
    return [
        meaning if meaning == UNUSED or meanings.count(meaning) == 1 or meanings[:at].count(meaning) == number else ""
        for at, meaning in enumerate(meanings)
    ]


def records_in(table: FileTable) -> Records:
    if SCORES_AGAINST in table.columns:
        return with_both_sides(records_in_grid(table))
    if "table" in table.columns and not {"player2", "loser"} & table.columns.keys():
        return with_tables_joined(records_in_block(table))
    is_one_sided = "score1" in table.columns and not {"score2", "spread"} & table.columns.keys()
    return with_both_sides(records_in_blocks(table)) if is_one_sided else records_in_blocks(table)


def with_both_sides(records: Records) -> Records:
    """Where a row has only its own player's score, the opponent's row has the other, and the two become one."""
    games = []
    waiting: dict[tuple[str, ...], list[Record]] = defaultdict(list)
    for line, row in records:
        if "score2" not in row:
            when = tuple(row[name] for name in CARRIED)
            one, two = player_key(row["player1"]), player_key(row["player2"])
            if earlier := waiting[*when, two, one]:
                earlier.pop(0).update(as_second(row))
                continue
            row.setdefault("starter", "")  # Each player is first in a row of their own.
            waiting[*when, one, two].append(row)
        games.append((line, row))
    for line, row in games:
        names = {"name": row["player1"][:60], "other": row["player2"][:60]}
        if "score2" not in row and row["score1"].isdigit() and not any(map(is_nobody, names.values())):
            reason = _("no row has the score of %(other)s against %(name)s; check how both names are spelt")
            raise FormatError(reason, line, **names)
    return iter(games)


def with_tables_joined(records: Records) -> Records:
    """Where a row has one player, their opponent is whoever else was at that table in that round."""
    tables: dict[tuple[str, ...], list[tuple[int, Record]]] = defaultdict(list)
    table = ""
    for line, row in records:
        table = row["table"] or table  # A merged cell is empty in its second row.
        tables[table, *(row[name] for name in CARRIED)].append((line, row))
    for (line, game), *others in tables.values():
        for side, (_line, row) in enumerate(others[:2], 2):
            game |= {f"player{side}": row["player1"], f"score{side}": row["score1"]}
            game |= as_second(row) if side == 2 else {}
            game |= {name: f"{game.get(name, '')} {row[name]}".strip() for name in REMARKS if row.get(name)}
        yield line, {"starter": ""} | game


def records_in_grid(table: FileTable) -> Records:
    """A cell has the score of its row's player against its column's, or both scores in that order."""
    rows = list(records_in_block(table))
    names = [row["player1"] for _line, row in rows]
    opponents = {
        f"against {at}": row_name_for(cell, names) or cell
        for at, (meaning, cell) in enumerate(zip(table.layout.meanings, table.heading, strict=False))
        if meaning == SCORES_AGAINST
    }
    seen: dict[tuple[str, str], str] = {}
    for line, row in rows:
        for column, opponent in opponents.items():
            if row[column].strip(DASHES) and opponent != row["player1"]:
                both = BOTH_SCORES.fullmatch(row[column])
                if both and both[1] != both[2] and seen.get((opponent, row["player1"])) == both[0]:
                    reason = _("both players' rows say %(text)s; put the score of each row's own player first")
                    raise FormatError(reason, line, text=both[0][:20])
                seen[row["player1"], opponent] = row[column]
                scores = {"score1": both[1], "score2": both[2]} if both else {"score1": row[column]}
                yield line, row | scores | {"player2": opponent, "starter": ""}


def records_in_blocks(table: FileTable) -> Records:
    """Blocks of games that stand side by side follow one another, within each date."""
    layout = table.layout
    if times_across(layout.meanings) == 1:
        return records_in_block(table)
    rows, by_date = with_opponents_named(table), dict[str, list[tuple[int, Record]]]()
    is_match = layout.meanings.count("player2") == 1
    in_all, counted = [meaning for meaning in OF_HIGHLIGHTS if layout.meanings.count(meaning) == 1], set()
    for number in range(times_across(layout.meanings)):
        block = table._replace(layout=layout._replace(meanings=block_of(layout.meanings, number)), rows=iter(rows))
        for line, row in records_in_block(block):
            if layout.meanings.count("player1") == 1:  # The row is one player's, who may have missed this round.
                signs = OF_SCORES if is_match and number else ("player2", *OF_SCORES)  # A match may end early.
                if not any(row.get(name, "").strip(DASHES) for name in signs):
                    continue
                row.setdefault("starter", "")
            totals = {IN_ALL + meaning: row.pop(meaning) for meaning in in_all}
            if (row["date"], line) not in counted and not is_nobody(row["player2"]):
                row |= totals
                counted.add((row["date"], line))
            by_date.setdefault(row["date"], []).append((line, row))
    return chain.from_iterable(by_date.values())


def records_in_block(table: FileTable) -> Records:
    """A merged cell is empty but for its first row, so each of CARRIED holds until the next."""
    columns, meanings = table.columns, table.layout.meanings
    columns = {"player1": columns.get("winner", -1), "player2": columns.get("loser", -1)} | columns
    columns |= {f"against {at}": at for at, meaning in enumerate(meanings) if meaning == SCORES_AGAINST}
    headed = enumerate(zip(meanings, table.heading, strict=False))
    own = {at: player_heading(cell) or cell for at, (meaning, cell) in headed if meaning == OWN_SCORES}
    named = {
        at: (meanings[at], plain(kind_and_rest(cell)[1] or cell))
        for at, cell in enumerate(table.heading[: len(meanings)])
        if meanings[at] in (OWN_BINGOS, OWN_WORD)
    }
    unused = [at for at, meaning in enumerate(meanings) if meaning == UNUSED]
    fines = [at for at in unused if at < len(table.heading) and PENALTY.search(table.heading[at])]
    tallies = [at for at in unused if at < len(table.heading) and table.heading[at].lower() in TICKED]
    held = dict.fromkeys((*CARRIED, "year"), "")
    lines = list(table.rows)
    usual = {at: mark for at, mark in usual_marks(table, lines).items() if at not in tallies}
    for count, (line, cells) in enumerate(lines):
        if isinstance(cells, dict):
            held |= ({"division": "", "round": ""} if "event" in cells else {}) | cells
            continue
        row = {name: cells[at] if 0 <= at < len(cells) else "" for name, at in columns.items()}
        row |= {name: "" for name in (*held, "table") if name in row and row[name].lower() in DITTO}
        if count < ROWS_TO_CHECK:
            row["written"] = " | ".join(filter(None, cells))[:LONGEST_TO_CHECK]
        if own:
            row |= by_own_columns(cells, own)
        if named:
            row |= own_highlights(row, cells, named)
        if unused:
            row["remarks"] = ", ".join(table.remark_in(cells, at)[:200] for at in unused if at < len(cells))
        if usual:
            row["apart"] = what_sets_apart(table, cells, usual)
        if fined := [at for at in fines if at < len(cells) and re.search("[1-9]", cells[at])]:
            row["penalties"] = f"{table.heading[fined[0]]}: {cells[fined[0]]}"
        marked = [at for at in tallies if at < len(cells) and cells[at].strip(f"0.{DASHES}")]
        if len(marked) == 1 and cells[marked[0]].lower() in TICKS:  # Marks in both are running totals.
            row["ticked"] = table.heading[marked[0]]
        if held["event"] and row.get("event") not in ("", None, held["event"]):
            held |= {"division": "", "round": ""}
        if held["year"] and row.get("year") not in ("", None, held["year"]) and "date" in row:
            held["date"] = ""
        held |= {name: row[name] for name in held if row.get(name)}
        if row["player1"] or row["player2"]:
            yield line, row | held
