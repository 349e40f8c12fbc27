"""Two rows of a table that may be one game: its two sides that do not agree, or a score and its correction."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date

from text.translation import gettext_noop as _
from tournaments.formats.events import Reading, Slip
from tournaments.formats.game_rows import ResultRow
from tournaments.formats.highlight_cells import NEITHER
from tournaments.formats.slips import is_game
from tournaments.formats.spellings import player_key

EARLIER, LATER = "earlier row", "later row"
MOST_REMATCHES = 20  # With more for each repeated score, chance explains it.
Pair = tuple[int, int]  # The places of two rows in the table, the earlier first.


def is_scored(row: ResultRow) -> bool:
    """Byes, forfeits and tallies of wins have the same figures again and again."""
    return min(row.score1 or 0, row.score2 or 0) >= 10 and is_game(row)


def sides_in_order(row: ResultRow) -> list[tuple[str, int | None]]:
    """Each player and their score, the same whoever is written first."""
    return sorted([(player_key(row.player1), row.score1), (player_key(row.player2), row.score2)])


def looks_corrected(earlier: ResultRow, later: ResultRow) -> bool:
    """One of the two has the same score in both. With no day to tie the rows together, the winner must differ too."""
    before, after = sides_in_order(earlier), sides_in_order(later)
    winners = {max(sides, key=lambda side: side[1] or 0)[0] for sides in (before, after)}
    return len(set(before) & set(after)) == 1 and (bool(later.date) or len(winners) == 2)


def corrections(rows: list[ResultRow], days: Mapping[str, date]) -> list[Pair]:
    """Among those who meet just twice on one occasion. Games with a round are told apart by it, or are a match."""
    meetings: dict[object, list[int]] = defaultdict(list)
    for at, row in enumerate(rows):
        if not row.round and is_scored(row):
            (one, _left), (two, _right) = sides_in_order(row)
            meetings[row.event, days.get(row.date), row.division, one, two].append(at)
    twice = [(games[0], games[1]) for games in meetings.values() if len(games) == 2]
    pairs = [(earlier, later) for earlier, later in twice if looks_corrected(rows[earlier], rows[later])]
    return pairs if MOST_REMATCHES * len(pairs) > len(twice) else []


def rows_at_odds(rows: list[ResultRow], days: Mapping[str, date]) -> list[Pair]:
    """In a table that lists most games once, two players who meet again with other scores have played again."""
    played = [at for at, row in enumerate(rows) if None not in (row.score1, row.score2) and is_game(row)]
    taken: set[int] = set()

    def pair_off(*, by_first: bool, by_second: bool) -> list[Pair]:
        """Pair the rows that are left, where they agree on the scores asked for."""
        waiting: dict[object, list[int]] = defaultdict(list)
        pairs = []
        for at in (at for at in played if at not in taken):
            row = rows[at]
            when = (row.event, days.get(row.date), row.division, row.round)
            one, two = player_key(row.player1), player_key(row.player2)
            if earlier := waiting.get((when, two, by_first and row.score2, one, by_second and row.score1)):
                pairs.append((earlier.pop(), at))
            else:
                waiting[when, one, by_first and row.score1, two, by_second and row.score2].append(at)
        taken.update(at for pair in pairs for at in pair)
        return pairs

    agreeing = pair_off(by_first=True, by_second=True)
    close = pair_off(by_first=True, by_second=False) + pair_off(by_first=False, by_second=True)
    # In a long book of two people's games, many share one score by chance.
    is_two_sided = 2 * len(taken) > len(played) and len(close) <= len(agreeing) + 2
    return sorted(close + pair_off(by_first=False, by_second=False)) if is_two_sided else corrections(rows, days)


def with_others_highlights(kept: ResultRow, other: ResultRow) -> ResultRow:
    """`other` tells the same game. Each player's own row knows their highlights best."""
    is_turned = player_key(kept.player1) != player_key(other.player1)
    (one, two), (own, theirs) = kept.highlights, other.highlights[::-1] if is_turned else other.highlights
    return kept._replace(highlights=(one or own, (theirs or two) if is_turned else (two or theirs)))


def settle_mirrors(rows: list[ResultRow], days: Mapping[str, date], prefix: str, reading: Reading) -> list[ResultRow]:
    """The rows, less each one that the director says is the wrong telling of a game."""
    pairs = rows_at_odds(rows, days)
    slips = [
        Slip(rows[later].line, {EARLIER: str(rows[earlier]), LATER: str(rows[later]), "twice": ""})
        for earlier, later in pairs
    ]
    answers = reading.ask_about("sides", prefix, slips)
    wrong = set()
    for pair, answer in zip(pairs, answers, strict=True):
        if answer != "twice":
            kept, dropped = pair if answer == EARLIER else pair[::-1]
            rows[kept] = with_others_highlights(rows[kept], rows[dropped])
            wrong.add(dropped)
    for at in sorted(wrong):
        reading.note(_("this line is left out: %(text)s"), rows[at].line, text=str(rows[at]))
    return [row for at, row in enumerate(rows) if at not in wrong]


def with_highlights_shared(rows: list[ResultRow], days: Mapping[str, date]) -> list[ResultRow]:
    """Of a game that is listed as each player saw it, only the first row is kept. It needs the second's highlights."""
    waiting: dict[object, list[int]] = defaultdict(list)
    for at, row in enumerate(rows if any(row.highlights != NEITHER for row in rows) else ()):
        when = (row.event, days.get(row.date), row.division, row.round)
        one, two = (player_key(row.player1), row.score1), (player_key(row.player2), row.score2)
        if earlier := waiting.get((when, two, one)):
            first = earlier.pop(0)
            rows[first] = with_others_highlights(rows[first], row)
        else:
            waiting[when, one, two].append(at)
    return rows
