"""Why a rating changed: the period is rated again in memory, from the stored states before it."""

from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.shortcuts import get_object_or_404

from clubs.models import Club, Player, Viewer
from games.models import Game
from ratings.events import name_of
from ratings.models import Period, Pool, RatingChange
from ratings.queries.ledger import Ledger, earlier_than, players_in, steps_of
from ratings.systems.interface import logistic


class Line(NamedTuple):
    game: int
    round: int
    opponent: UUID
    opponent_name: str
    opponent_rating: int | None
    score: int
    against: int
    result: float
    expected: float
    share: float | None  # None where a first rating has nothing to change from.


@dataclass(frozen=True, slots=True)
class Explanation:
    rated: RatingChange
    games: list[Line]
    is_stale: bool = False  # A replay is due, so the games may not fit the figure.

    @property
    def rest(self) -> float | None:
        """What no single game gave: bonuses, limits, experience, time away and rounding."""
        if self.rated.change is None or self.is_stale:
            return None
        return round(self.rated.change - sum(line.share or 0 for line in self.games), 1)

    @property
    def wins(self) -> float:
        return sum(line.result for line in self.games)

    @property
    def expected_wins(self) -> float:
        return sum(line.expected for line in self.games)


def explain(player_id: UUID, period_id: int, viewer: Viewer) -> Explanation:
    """A private event's games are left out, except for its club's staff."""
    changes = RatingChange.objects.filter(
        Player.objects.visible_to(viewer).holds_its_player(), period__pool__in=Pool.objects.visible_to(viewer)
    )
    change = get_object_or_404(changes.select_related("period__pool", "player"), player=player_id, period=period_id)
    period, pool, key = change.period, change.period.pool, player_id.hex
    period.name = name_of(period)
    if not Club.objects.visible_to(viewer).filter(pk=period.club_id).exists():
        period.name = period.url = ""
    own = Game.objects.visible_to(viewer).filter(period_game__period=period, seats__player=player_id)
    seen = set(own.values_list("pk", flat=True))
    is_stale = pool.stale_from is not None and pool.stale_from <= change.played_on
    has_shares = change.before is not None and not is_stale
    lines = []
    for step in steps_of(Period.objects.filter(pk=period_id), pool.rated_by) if seen else ():
        ledger = Ledger.after(pool, earlier_than(period), pool.rated_by, players_in([step]))
        for games in step.divisions:
            event, before = ledger.event(games, step.day), dict(ledger.states)
            forecast = pool.shown_system.forecast(before, event)
            for game, log_odds, shares in zip(games, forecast, ledger.rate(event).shares, strict=True):
                if game.id in seen and key in game[:2]:
                    seat = int(game.second == key)
                    other = game.first if seat else game.second
                    rating = round(before[other].rating) if other in before else None
                    outcome = (game.score2, game.score1, 1 - game.result) if seat else game[2:5]
                    expected = logistic(-log_odds if seat else log_odds)
                    share = round(float(shares[seat]), 1) if has_shares else None
                    lines.append(Line(game.id, game.round, UUID(other), "", rating, *outcome, expected, share))
    names = dict(Player.objects.filter(pk__in=[line.opponent for line in lines]).values_list("pk", "name"))
    named = [line._replace(opponent_name=names[line.opponent]) for line in lines]
    return Explanation(change, sorted(named, key=lambda line: line.round), is_stale)
