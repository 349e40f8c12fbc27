"""A series' table, worked out from its events' standings."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from uuid import UUID

from django.db.models import Q, QuerySet

from clubs.models import Viewer
from ratings.queries.associations import partners_of
from series.models import Series, SeriesEvent
from text.figures import shared_places
from text.names import name_key
from tournaments.models import Division, Entrant, Tournament, Trait
from tournaments.standings.player_events import Placing, kept_placings
from web.sorting import by_name


def shown(points: Fraction) -> Decimal:
    """Sums are exact, and only what is shown is rounded."""
    hundredths = int(points * 100 + Fraction(1, 2))
    return Decimal(hundredths) / 100


@dataclass(slots=True)
class Earning:
    """What one event gave one player."""

    division: Division
    place: int
    shared_by: int
    for_place: Fraction
    weight: Decimal
    counts: bool = True

    @property
    def exact(self) -> Fraction:
        return self.for_place * Fraction(self.weight)

    @property
    def points(self) -> Decimal:
        return shown(self.exact)

    @property
    def place_points(self) -> Decimal:
        return shown(self.for_place)


@dataclass(slots=True)
class SeriesRow:
    player: UUID
    name: str
    category: str = ""
    earnings: list[Earning] = field(default_factory=list)
    exact: Fraction = Fraction()
    rank: int = 0
    qualifies: bool = False

    @property
    def points(self) -> Decimal:
        return shown(self.exact)


def events_of(series: Series, viewer: Viewer) -> QuerySet[SeriesEvent]:
    """An event that has been made private counts only for the staff of the series' club, and only if it is theirs."""
    seen = Q(tournament__is_public=True, tournament__club__is_public=True)
    if Series.objects.staffed_by(viewer).filter(pk=series.pk).exists():
        seen |= Q(tournament__club=series.club_id)
    return series.events.filter(seen).select_related("tournament__club")


def on_offer(series: Series) -> QuerySet[Tournament]:
    """The club's own events, and the public ones of the clubs that share an association with it."""
    theirs = Q(club__in=partners_of(series.club).filter(is_public=True), is_public=True)
    return Tournament.objects.filter(Q(club=series.club_id) | theirs).having(Trait.REAL).select_related("club")


def points_for(points: Sequence[Fraction], place: int, shared_by: int) -> Fraction:
    """Players who tie share the points of the places that they fill."""
    return sum(points[place - 1 : place - 1 + shared_by], Fraction()) / shared_by


def places_of(placed: Mapping[str, Placing]) -> dict[str, int]:
    """Among those who played a game. In the standings, whoever never came can be above someone who lost."""
    ranks = sorted((placing.rank, player) for player, placing in placed.items() if placing.has_played)
    places = shared_places(rank for rank, _player in ranks)
    return {player: place for (_rank, player), place in zip(ranks, places, strict=True)}


def earnings_in(series: Series, events: Sequence[SeriesEvent]) -> list[SeriesRow]:
    finished = {event.tournament_id: event for event in events if event.tournament.finished_at}
    divisions = Division.objects.filter(tournament__in=list(finished)).select_related("tournament")
    placings = kept_placings(divisions.order_by("tournament__starts_on", "tournament__created_at"))
    entered = defaultdict(list)
    entrants = Entrant.objects.filter(division__tournament__in=list(finished))
    for division_id, player, name, category in entrants.values_list("division", "player", "player__name", "category"):
        entered[division_id].append((player, name, category))
    points, rows = [Fraction(figure) for figure in series.points], dict[UUID, SeriesRow]()
    for division, placed in placings.items():
        event, places = finished[division.tournament_id], places_of(placed)
        tied, weight = Counter(places.values()), event.weight * event.weight_of(division)
        for player, name, category in entered[division.pk]:
            if place := places.get(player.hex):
                row = rows.setdefault(player, SeriesRow(player, name))
                row.category = category or row.category
                row.earnings.append(
                    Earning(division, place, tied[place], points_for(points, place, tied[place]), weight)
                )
    return list(rows.values())


def series_table(series: Series, events: Sequence[SeriesEvent]) -> list[SeriesRow]:
    rows, spellings = earnings_in(series, events), dict[str, str]()
    for row in rows:
        row.category = spellings.setdefault(name_key(row.category), row.category)
        best_first = sorted(row.earnings, key=lambda earning: -earning.exact)
        for dropped in best_first[series.best or len(best_first) :]:
            dropped.counts = False
        row.exact = sum((earning.exact for earning in row.earnings if earning.counts), Fraction())
    rows.sort(key=lambda row: (-row.exact, by_name(row.name), row.player))
    # Whoever has too few events is passed over, and all who tie for the last qualifying place are in.
    for row in ranked([row for row in rows if len(row.earnings) >= series.fewest_events and row.exact]):
        row.qualifies = row.rank <= series.qualifiers
    return ranked(rows)


def ranked(rows: list[SeriesRow]) -> list[SeriesRow]:
    for row, place in zip(rows, shared_places(row.exact for row in rows), strict=True):
        row.rank = place
    return rows


def in_category(rows: list[SeriesRow], category: str) -> list[SeriesRow]:
    """Ranked among themselves. With no category, everyone."""
    return ranked([row for row in rows if name_key(row.category) == name_key(category)]) if category else rows
