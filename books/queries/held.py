"""The games that a club has, in the form in which a book's are set against them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from books.models import ImportedNight, MovedGame
from clubs.models import Club
from games.models import Game, Result, Seat
from games.queries.seats import has_third_seat
from tournaments.formats.events import FileHighlights
from tournaments.models import Import

SOURCE = "pairing__round__division__tournament__source__batch"
NOTED = [f"highlights__{name}" for name in FileHighlights._fields]
Scores = tuple[int, int]


@dataclass(frozen=True, slots=True, eq=False)
class HeldGame:
    pk: int
    day: date
    is_at_a_night: bool
    is_imported: bool  # From a book.
    corrections: int  # How often books have changed its scores, date or players.
    # The rest are by seat.
    players: tuple[str, str]
    scores: Scores | None  # As they stand.
    versions: set[Scores]  # With those that were corrected or dropped since, which a book may still have.
    seats: tuple[int, int]
    highlights: tuple[FileHighlights | None, FileHighlights | None]


def games_in(club: Club) -> QuerySet[Game]:
    """Less those of an import that is not stored yet, or has been undone."""
    unstored = club.imports.exclude(stage=Import.Stage.DONE).values("pk")
    going = club.games.filter(Q(imported__batch__in=unstored) | Q(**{f"{SOURCE}__in": unstored}))
    return club.games.filter(is_practice=False).exclude(pk__in=going.values("pk"))


def highlights_in(figures: Sequence[Any]) -> FileHighlights | None:
    """A seat that has no row of highlights has None even for its word."""
    return FileHighlights(*figures) if figures and figures[1] is not None else None


class HighlightsHistory:
    """Tells the bingos and words that someone typed here from those that the club's standing imports gave."""

    def __init__(self, club: Club) -> None:
        self.given: dict[int, FileHighlights] = {}  # By seat: how the latest import left it.
        self.typed_before: dict[int, FileHighlights] = {}  # By seat: what had been typed when an import added to it.
        records = ImportedNight.objects.filter(batch__club=club, batch__stage=Import.Stage.DONE)
        for given, replaced in records.order_by("batch__stored_at").values_list("highlights", "replaced"):
            for seat, before in replaced.items():
                self.typed_before[int(seat)] = self.typed_here(int(seat), FileHighlights(*before))
            self.given |= {int(seat): FileHighlights(*after) for seat, after in given.items()}

    def typed_here(self, seat: int, present: FileHighlights) -> FileHighlights:
        """Of the figures that the seat has now. If someone has changed one since an import, all count as typed."""
        return self.typed_before.get(seat, FileHighlights()) if present == self.given.get(seat) else present


def highlights_by_night(seats: QuerySet[Seat]) -> dict[UUID, dict[str, list[Any]]]:
    """As `ImportedNight.highlights` has them."""
    found: dict[UUID, dict[str, list[Any]]] = defaultdict(dict)
    noted = seats.filter(highlights__is_from_sheet=False).values_list("game__night_game__night", "pk", *NOTED)
    for night, seat, *own in noted:
        found[night][str(seat)] = own
    return found


def versions_in(history: list[Scores | None], *, is_dropped: bool) -> set[Scores]:
    """Less those that were taken back again, as by an undo: the club has not ruled against them."""
    if not is_dropped:
        history = history[: history.index(history[-1]) + 1] if history[-1] else []
    return {scores for scores in history if scores}


def revisions_by_imports(club: Club) -> set[tuple[int, int]]:
    """Each game that a standing import corrected, with the revision that it made."""
    records = ImportedNight.objects.filter(batch__club=club, batch__stage=Import.Stage.DONE)
    return {(game, revision) for made in records.values_list("corrections", flat=True) for game, revision in made}


def held_games(club: Club, first: date, last: date) -> list[HeldGame]:
    """Those of its nights come first, so that they are preferred to a league's copies."""
    games = games_in(club).filter(played_on__range=(first, last))
    history: dict[int, list[Any]] = defaultdict(list)
    rescored = revisions_by_imports(club)
    moves = MovedGame.objects.filter(batch__club=club, batch__stage=Import.Stage.DONE)
    corrections = Counter([*(game for game, _revision in rescored), *moves.values_list("game", flat=True)])
    revised = Result.objects.filter(game__in=games.filter(revision__gt=1))
    for game, revision, scores in revised.values_list("game", "revision", "scores"):
        if (game, revision) in rescored:  # The book replaced the earlier scores, so it may bring them back.
            history[game].clear()
        history[game].append(None if None in scores else tuple(scores))
    seats = Seat.objects.filter(~has_third_seat(), game__in=games).order_by("game", "position")
    of_game = ("game", "game__played_on", "game__night_game", "game__imported")
    held = []
    for (pk, day, night, imported), rows in groupby(
        seats.values_list(*of_game, "player", "score", "pk", *NOTED), lambda row: row[:4]
    ):
        players, scores, ids, noted = zip(*((*row[4:7], highlights_in(row[7:])) for row in rows), strict=True)
        standing = None if None in scores else scores
        every = versions_in(history[pk] or [standing], is_dropped=not (standing or night))
        sides = ((str(players[0]), str(players[1])), standing, every, ids, noted)
        held.append(HeldGame(pk, day, bool(night), bool(imported), corrections[pk], *sides))
    return sorted(held, key=lambda game: not game.is_at_a_night)


def stamps_of(games: QuerySet[Game]) -> dict[date, set[tuple[int, int]]]:
    """By day, what changes if a game is added or gets another result."""
    stamps = defaultdict(set)
    for day, pk, revision in games.values_list("played_on", "pk", "revision"):
        stamps[day].add((pk, revision))
    return stamps
