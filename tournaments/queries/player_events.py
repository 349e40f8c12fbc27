"""What only tournaments know for a player's page: placings, byes, and the rating that an event is heading for."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID

from django.core.cache import cache

from clubs.models import Player, Viewer
from games.models import Game, Seat
from ratings.events import EventFacts
from ratings.queries.estimates import Estimate, estimate_ratings
from tournaments.models import Division, Entrant, Round, Tournament, Unplayed

KEPT_SECONDS, ESTIMATE_SECONDS = 24 * 3600, 60


@dataclass(slots=True)
class Tally:
    half_wins: int = 0
    rounds: int = 0
    spread: int = 0
    byes: int = 0

    def add(self, half_wins: int, spread: int) -> None:
        self.half_wins += half_wins
        self.rounds += 1
        self.spread += spread


def tallies(divisions: Collection[UUID]) -> dict[UUID, dict[str, Tally]]:
    """Every entrant's totals, in three queries however many divisions there are."""
    found: dict[UUID, dict[str, Tally]] = defaultdict(dict)
    for division, player in Entrant.objects.filter(division__in=divisions).values_list("division", "player"):
        found[division][player.hex] = Tally()
    seats = Seat.objects.filter(
        game__pairing__round__division__in=divisions, game__pairing__is_forfeited=False, place__isnull=False
    )
    columns = ("game__pairing__round__division", "player", "score", "place")
    rows = list(seats.order_by("game_id", "position").values_list(*columns))
    for one, two in zip(rows[::2], rows[1::2], strict=True):
        for (division, player, score, place), (*_theirs, against, their_place) in ((one, two), (two, one)):
            tally = found[division].setdefault(player.hex, Tally())
            tally.add(1 + (their_place or 0) - (place or 0), (score or 0) - (against or 0))
    unplayed = Unplayed.objects.filter(round__division__in=divisions, round__state__in=Round.PUBLIC_STATES)
    for division, player, kind, half_wins, spread in unplayed.values_list(
        "entrant__division", "entrant__player", "kind", "half_wins", "spread"
    ):
        tally = found[division].setdefault(player.hex, Tally())
        tally.add(half_wins, spread)
        tally.byes += kind == Unplayed.Kind.BYE
    return found


def finished_events(player: Player, viewer: Viewer) -> list[EventFacts]:
    finished = Tournament.objects.visible_to(viewer).exclude(finished_at=None)
    entered = Division.objects.filter(entrants__player=player, tournament__in=finished).select_related("tournament")
    # Every change to a tournament raises its version, so a kept tally is never stale.
    divisions = {f"tallies:{each.pk}:{each.tournament.version}": each for each in entered}
    kept = cache.get_many(divisions)
    if missing := {each.pk: key for key, each in divisions.items() if player.pk.hex not in kept.get(key, ())}:
        fresh = {missing[division]: field for division, field in tallies(missing).items()}
        cache.set_many(fresh, KEPT_SECONDS)
        kept.update(fresh)
    events = []
    for key, division in divisions.items():
        event, field, own = division.tournament, kept[key], kept[key][player.pk.hex]
        ahead = sum((each.half_wins, each.spread) > (own.half_wins, own.spread) for each in field.values())
        named = (event.subject, event.name, event.get_absolute_url(), event.starts_on)
        record = (own.half_wins, 2 * own.rounds - own.half_wins, own.spread)
        events.append(EventFacts(*named, *record, division.name, ahead + 1, len(field), own.byes))
    return events


def estimates(division: Division) -> dict[UUID, Estimate]:
    """The ratings if the tournament ended now. Empty if it is unrated."""
    event = division.tournament
    if not event.is_rated:
        return {}
    games = Game.objects.filter(pairing__round__division=division, pairing__is_forfeited=False)
    key = f"estimates:{division.pk}:{event.version}"
    if (found := cache.get(key)) is None:
        about = {"subject": event.subject, "played_on": event.starts_on, "pool": event.pool}
        found = estimate_ratings(event.club, games, round_="pairing__round__number", **about)  # type: ignore[arg-type]
        cache.set(key, found, ESTIMATE_SECONDS)
    return dict(found)
