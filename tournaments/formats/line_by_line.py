"""A table's games beside the lines that they were read from, for the director to check.

People lay results out in more ways than any reader can know. So only a plain table is taken on trust.
"""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date

from tournaments.formats.events import LineRead
from tournaments.formats.game_rows import ResultRow
from tournaments.formats.headings import only_describes
from tournaments.formats.layouts import UNUSED, TableView, times_across
from tournaments.formats.records import is_nobody
from tournaments.formats.set_apart import OF_REMARKS
from tournaments.formats.tables import FileTable


def is_plain(table: FileTable, view: TableView) -> bool:
    """Under its heading, each row is one game of two players, and nothing that could be part of a game is left out."""
    meanings = table.layout.meanings
    is_game_in_each_row = times_across(meanings) == 1 and not {"player2", "loser"}.isdisjoint(meanings)
    unused = [heading for meaning, heading in zip(meanings, table.heading, strict=False) if meaning == UNUSED]
    is_all_known = all(only_describes(heading) or OF_REMARKS.search(heading) for heading in unused)
    is_whole = max(view.left_out, default=0) < table.layout.heading
    return is_game_in_each_row and is_all_known and is_whole and not view.samples


def lines_read(rows: Iterable[ResultRow], days: Mapping[str, date]) -> Iterator[LineRead]:
    """Of the rows whose text was kept."""
    for row in rows:
        if row.written:
            names = tuple("" if is_nobody(name) else name for name in (row.player1, row.player2))
            lead = bool(row.conceded[1]) - bool(row.conceded[0]) or (row.score1 or 0) - (row.score2 or 0)
            wins = (lead > 0, lead < 0)
            sides = list(zip(names, (row.score1, row.score2), wins, strict=True))
            yield LineRead(row.line, row.written, days.get(row.date), row.round, sides)
