"""Games that two tables of one upload share, as a sheet does with its copy, or with one player's own."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date

from text.translation import gettext_noop as _
from tournaments.formats.events import Reading, Slip
from tournaments.formats.game_rows import ResultRow
from tournaments.formats.mirrors import EARLIER, is_scored, sides_in_order
from tournaments.formats.slips import LEAVE_OUT

Key = tuple[date | None, str, int | None, str, int | None]  # A score is None where any will do.


def keys_of(row: ResultRow, days: Mapping[str, date]) -> list[Key]:
    """The game itself, and then the game less each score. With no day, too many games share one score by chance."""
    day, ((one, left), (two, right)) = days.get(row.date), sides_in_order(row)
    loose: list[Key] = [(day, one, left, two, None), (day, one, None, two, right)]
    return [(day, one, left, two, right), *(loose if day else ())]


class EarlierGames:
    """Most uploads have one table, so a table's games are only indexed when another follows."""

    def __init__(self) -> None:
        self.games: dict[Key, tuple[ResultRow, str]] = {}  # Each with its table's name.
        self.last: tuple[list[ResultRow], Mapping[str, date], str] = [], {}, ""

    def index_last_table(self) -> None:
        rows, days, name = self.last
        for row in filter(is_scored, rows):
            self.games |= dict.fromkeys(keys_of(row, days), (row, name))

    def without_repeats(
        self, rows: list[ResultRow], days: Mapping[str, date], name: str, prefix: str, reading: Reading
    ) -> list[ResultRow]:
        """A table's rows, less those that the director says an earlier table has."""
        self.index_last_table()
        found: dict[str, dict[int, Slip]] = defaultdict(dict)
        for at, row in enumerate(rows if self.games else ()):
            keys = keys_of(row, days) if is_scored(row) else []
            if key := next((key for key in keys if key in self.games), None):
                other, table = self.games[key]
                topic, answer = ("elsewhere", LEAVE_OUT) if key == keys[0] else ("corrected", EARLIER)
                options = {answer: f"{other} ({table[-60:]}, {other.line})", "twice": str(row)}
                found[topic][at] = Slip(row.line, options)
        repeats: set[int] = set()
        for topic, slips in found.items():
            answers = reading.ask_about(topic, prefix, list(slips.values()))
            repeats.update(at for at, answer in zip(slips, answers, strict=True) if answer != "twice")
        for at in sorted(repeats):
            reading.note(_("this line is left out: %(text)s"), rows[at].line, text=str(rows[at]))
        kept = [row for at, row in enumerate(rows) if at not in repeats]
        self.last = kept, days, name
        return kept
