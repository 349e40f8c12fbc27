"""A pool's list, today or as of any date, and its biggest movers."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Exists, OuterRef, Q

from clubs.models import Club, Membership, Player, Viewer
from ratings.models import ACTIVE_DAYS, PROVISIONAL_GAMES, NationalList, NationalRating, Pool, Rating, RatingChange
from ratings.models.figures import read_state
from text.figures import shared_places

MOVERS, MOVERS_DAYS = 5, 365


class ListFilter(NamedTuple):
    """Whom a list shows. None is everyone."""

    as_of: date | None = None
    members_of: Club | None = None
    active: bool | None = None
    provisional: bool | None = None


@dataclass(slots=True)
class ListRow:
    player: UUID
    name: str
    rating: int
    deviation: int
    change: int | None
    games: int
    last_played: date | None
    rank: int = 0
    national: list[int | None] = field(default_factory=list)

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


def shown_to(viewer: Viewer, club: Club | None) -> Exists:
    members = Membership.objects.filter(player=OuterRef("player"), club__in=Club.objects.visible_to(viewer))
    return Exists(members.filter(club=club) if club else members)


def shown_for(viewer: Viewer, club: Club, pool: Pool) -> Exists:
    """On a club's own pages: its members, or everyone if it is the association."""
    return shown_to(viewer, None if pool.is_shared and pool.club_id == club.pk else club)


def rows_today(pool: Pool, shown: Exists, most: int | None = None) -> list[ListRow]:
    ratings = Rating.objects.filter(shown, pool=pool, games__gt=0).order_by("-rating", "player__sort_name", "player_id")
    columns = ("player", "player__name", "rating", "deviation", "last_change", "games", "last_played")
    return [ListRow(*row) for row in ratings.values_list(*columns)[:most]]


def rows_as_of(pool: Pool, shown: Exists, day: date) -> list[ListRow]:
    changes = RatingChange.objects.filter(shown, period__pool=pool, played_on__lte=day)
    columns = ("player", "player__sort_name", "player__name", "before", "after", "deviation", "exact")
    latest = {row[0]: row for row in changes.values_list(*columns).iterator()}
    rows = []
    for player, _key, name, before, after, deviation, exact in sorted(
        latest.values(), key=lambda row: (-row[4], row[1])
    ):
        if (state := read_state(exact)).day:
            change = None if before is None else after - before
            rows.append(ListRow(player, name, after, deviation, change, state.games, date.fromordinal(int(state.day))))
    return rows


def ranked(rows: list[ListRow]) -> list[ListRow]:
    for row, place in zip(rows, shared_places(row.rating for row in rows), strict=True):
        row.rank = place
    return rows


def active_since(day: date) -> date:
    return max(day, date.min + timedelta(ACTIVE_DAYS)) - timedelta(ACTIVE_DAYS)


def rating_list(pool: Pool, viewer: Viewer, choice: ListFilter) -> list[ListRow]:
    shown, since = shown_to(viewer, choice.members_of), active_since(choice.as_of or pool.club.today())
    rows = rows_as_of(pool, shown, choice.as_of) if choice.as_of else rows_today(pool, shown)
    return ranked(
        [
            row
            for row in rows
            if choice.provisional in (None, row.provisional)
            and choice.active in (None, (row.last_played or date.min) >= since)
        ]
    )


def add_national(rows: list[ListRow], lists: list[NationalList]) -> None:
    held = NationalRating.objects.filter(~Q(player__privacy=Player.Privacy.HIDDEN), national_list__in=lists)
    ratings = {
        (list_id, player): rating for list_id, player, rating in held.values_list("national_list", "player", "rating")
    }
    for row in rows:
        row.national = [ratings.get((word_list.pk, row.player)) for word_list in lists]


def movers(pool: Pool, viewer: Viewer, choice: ListFilter, days: int = MOVERS_DAYS) -> dict[str, list[dict[str, Any]]]:
    """Who rose and fell most by playing, in the days up to the list's date. A first rating is no move."""
    end = choice.as_of or pool.club.today()
    start = max(end, date.min + timedelta(days)) - timedelta(days)
    changes = RatingChange.objects.filter(shown_to(viewer, choice.members_of), period__pool=pool)
    by_playing = Q(games__gt=0) | Q(period__adjustment__previous__gt="")  # Also in an association that was left.
    recent = changes.filter(by_playing, played_on__gt=start, played_on__lte=end)
    found: dict[UUID, dict[str, Any]] = {}
    for player, name, before, after in recent.values_list("player", "player__name", "before", "after"):
        row = found.setdefault(player, {"player": player, "name": name, "change": 0})
        row.update(rating=after, change=row["change"] + (0 if before is None else after - before))
    ordered = sorted(found.values(), key=lambda row: (-row["change"], row["name"]))
    return {
        "up": [row for row in ordered[:MOVERS] if row["change"] > 0],
        "down": [row for row in ordered[::-1][:MOVERS] if row["change"] < 0],
    }
