"""The bingos and best words that a book adds to, or corrects in, what the club's nights have."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple
from uuid import UUID

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from books.entries import Entries
from books.queries.held import given_by_imports
from books.queries.recognising import Sameness
from clubs.models import Club
from games.scores import highlights_line
from nights.models import Attendance
from tournaments.formats.events import FileHighlights

NONE = FileHighlights()
MOST_TOLD = 10


class Renoting(NamedTuple):
    day: date  # Of the club's night.
    row: int  # The id of a seat or, for a card, of an attendance.
    name: str  # As the book has it.
    before: FileHighlights
    after: FileHighlights

    def __str__(self) -> str:
        return f"{date_format(self.day)}, {self.name}: {told(self.before)} → {told(self.after)}"

    @property
    def as_a_difference(self) -> str:
        versions = f"{_('The club has')}: {told(self.before)}. {_('The file has')}: {told(self.after)}."
        return f"{date_format(self.day)}, {self.name}. {versions}"


def told(noted: FileHighlights) -> str:
    return highlights_line(*noted) or _("none")


def latest_of(changes: Iterable[Renoting]) -> list[Renoting]:
    return sorted(changes, key=lambda change: change.day, reverse=True)[:MOST_TOLD]


def seats_that_differ(club: Club, known: Sequence[Sameness]) -> Iterator[tuple[Renoting, bool]]:
    """Each with whether its figures were given at the night, and not by an import."""
    given = given_by_imports(club) if known else {}
    for same in (same for same in known if same.held.is_at_a_night):
        for side, written in enumerate(same.ours.meeting.highlights):
            seat, present = same.held.seats[same.seat_of(side)], same.held.highlights[same.seat_of(side)]
            new = (written or NONE).over(present or NONE, same.ours.keeps)
            if new != (present or NONE):
                change = Renoting(same.held.day, seat, same.ours.names[side], present or NONE, new)
                yield change, present not in (None, given.get(seat))


def seats_renoted(club: Club, known: Sequence[Sameness]) -> Iterator[Renoting]:
    return (change for change, is_own in seats_that_differ(club, known) if not is_own)


def seats_kept(club: Club, known: Sequence[Sameness]) -> Iterator[Renoting]:
    """What someone gave at the night stays. These are the seats for which the book has another figure."""
    for change, is_own in seats_that_differ(club, known):
        figures = (
            (getattr(change.before, name), getattr(change.after, name)) for name in ("bingos", "best_word_score")
        )
        if is_own and any(written not in (None, present) for present, written in figures):
            yield change


def cards_renoted(club: Club, entries: Entries, players: Mapping[str, UUID]) -> Iterator[Renoting]:
    """Only a book gives the figures of a whole night, so they always follow it. `players` are by a name's key."""
    written = {
        (game.day, players[key]): (name, entries.cards[game.day].get(key, NONE), game.keeps)
        for game in entries.games
        for key, name in zip(game.keys, game.names, strict=True)
        if key in players and any(game.keeps)
    }
    came = Attendance.objects.filter(night__club=club, night__played_on__in={day for day, _player in written})
    for pk, day, player, *figures in came.values_list("pk", "night__played_on", "player", *FileHighlights._fields):
        if (day, player) in written:
            name, card, keeps = written[day, player]
            present = FileHighlights(*figures)
            if (new := card.over(present, keeps)) != present:
                yield Renoting(day, pk, name, present, new)
