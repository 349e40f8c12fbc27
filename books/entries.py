"""A book as it is written: its games by date, and who else came."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from statistics import median

from games.scores import scoreline
from text.names import name_key
from tournaments.files.queries.names import names_of
from tournaments.formats.events import FileEvent, FileHighlights, KeptFigures, Meeting

FEWEST_DATES, FEWEST_DAYS, MOST_GAMES_EACH = 3, 13, 6


@dataclass(frozen=True, slots=True, eq=False)
class BookGame:
    day: date
    names: tuple[str, str]
    keys: tuple[str, str]  # Of the names.
    scores: tuple[int, int]
    meeting: Meeting
    event: int  # Its event's `id`.
    keeps: KeptFigures

    def __str__(self) -> str:
        return scoreline(self.names, self.scores)

    @property
    def digest(self) -> str:
        sides = sorted(zip(self.keys, self.scores, strict=True))
        return hashlib.sha256(repr((self.day, sides)).encode()).hexdigest()[:24]


@dataclass(slots=True)
class Entries:
    games: list[BookGame] = field(default_factory=list)  # In order of play.
    # These two are by day, and then by a name's key.
    sat_out: dict[date, list[str]] = field(default_factory=lambda: defaultdict(list))
    cards: dict[date, dict[str, FileHighlights]] = field(default_factory=lambda: defaultdict(dict))
    unplayed: int = 0


def entries_in(events: Sequence[FileEvent]) -> Entries:
    """An event whose date is still to be given stands on a day that has no games."""
    entries = Entries()
    for event in events:
        first = event.played_on or date.min
        for division in event.divisions:
            names = names_of(division.people)
            keys = list(map(name_key, names))
            for game in sorted(division.meetings(), key=lambda game: game.round):
                one, two = game.first - 1, game.second - 1
                if game.scores:
                    sides = (names[one], names[two]), (keys[one], keys[two])
                    entries.games.append(BookGame(game.day or first, *sides, game.scores, game, id(event), event.keeps))
                else:
                    entries.unplayed += 1
            for key, person in zip(keys, division.people, strict=True):
                for bye in (entry for entry in person.entries.values() if not entry.opponent and entry.half_wins):
                    entries.sat_out[bye.day or first].append(key)
                for day, card in person.card.items():
                    entries.cards[day or first][key] = card
    entries.games.sort(key=lambda game: game.day)
    return entries


def looks_like_a_book(events: Sequence[FileEvent], *, club_has_nights: bool) -> bool:
    """A few games each on many dates. A club that has nights may also send just one evening's games."""
    if not all(event.is_only_dated and event.played_on for event in events):
        return False
    days = sorted({event.played_on for event in events if event.played_on})
    if len(days) >= FEWEST_DATES and (days[-1] - days[0]).days >= FEWEST_DAYS:
        each = [len(one.entries) for event in events for division in event.divisions for one in division.people]
        return median(each) <= MOST_GAMES_EACH
    return club_has_nights and not any(event.has_numbered_rounds for event in events)


def digest_of_book_name(key: str) -> str:
    return hashlib.sha256(f"name {key}".encode()).hexdigest()[:24]
