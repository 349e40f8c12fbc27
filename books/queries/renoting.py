"""The bingos and best words that a book adds to, or corrects in, what the club's nights have."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple
from uuid import UUID

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from books.entries import Entries
from books.queries.held import HighlightsHistory
from books.queries.recognising import Sameness
from clubs.models import Club
from games.scores import highlights_line
from nights.models import Attendance
from text.names import fold
from tournaments.formats.events import FileHighlights, KeptFigures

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


def filled_in(typed: FileHighlights, written: FileHighlights) -> FileHighlights:
    """What someone typed at the night stays. The book gives the bingos, the word or the word's points that it lacks."""
    lacks_points = typed.best_word_score is None and fold(typed.best_word) in ("", fold(written.best_word))
    return written.over(typed, KeptFigures(bingos=typed.bingos is None, words=lacks_points))


def seats_in(club: Club, known: Sequence[Sameness]) -> Iterator[tuple[Renoting, FileHighlights]]:
    """Each seat of the nights' games, with what it is to have, and then with what the book has for it."""
    history = HighlightsHistory(club)
    for same in (same for same in known if same.held.is_at_a_night):
        for side, written in enumerate(same.ours.meeting.highlights):
            seat, present = same.held.seats[same.seat_of(side)], same.held.highlights[same.seat_of(side)] or NONE
            in_the_book = (written or NONE).over(present, same.ours.keeps)
            new = filled_in(history.typed_here(seat, present), in_the_book)
            yield Renoting(same.held.day, seat, same.ours.names[side], present, new), in_the_book


def seats_renoted(club: Club, known: Sequence[Sameness]) -> Iterator[Renoting]:
    return (change for change, _written in seats_in(club, known) if change.after != change.before)


def seats_kept(club: Club, known: Sequence[Sameness]) -> Iterator[Renoting]:
    """Those that keep a figure which was typed at the night, although the book has another."""
    for change, written in seats_in(club, known):
        figures = [(change.after.bingos, written.bingos), (change.after.best_word_score, written.best_word_score)]
        if any(other not in (None, kept) for kept, other in figures):
            yield change._replace(after=written)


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
