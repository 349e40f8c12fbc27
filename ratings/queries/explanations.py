"""Why a rating changed: the period is rated again in memory, from the stored states before it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _

from clubs.models import Club, Player, Viewer
from games.models import Game
from ratings.events import name_of
from ratings.models import Period, Pool, RatingChange
from ratings.queries.ledger import Ledger, earlier_than, players_in, steps_of
from ratings.systems.interface import Known, RatedEvent, Reason, Reasons, System, logistic, sides_of
from ratings.systems.tilehall import LEAST_SURPLUS
from text.figures import halves


class GameShare(NamedTuple):
    game: int
    round: int  # In an event without rounds, the player's first, second or third game.
    opponent: UUID
    opponent_name: str
    opponent_rating: int | None
    score: int
    against: int
    result: float
    expected: float
    expected_spread: int | None  # The spread that would have moved nothing, in a system that goes by it.
    share: float | None  # None where a first rating has nothing to change from.

    @property
    def why(self) -> str:
        if self.expected_spread is None or self.share is None:
            return ""
        return against_expected(self.score - self.against - self.expected_spread)


class Part(NamedTuple):
    """A share of the change that no single game gave."""

    reason: str
    why: str
    share: float


@dataclass(frozen=True, slots=True)
class Explanation:
    rated: RatingChange
    games: list[GameShare]
    is_stale: bool = False  # A replay is due, so the games may not fit the figure.
    has_rounds: bool = True
    other_shares: Mapping[Reason, float] = field(default_factory=dict)

    @property
    def rest(self) -> float | None:
        """What no single game gave."""
        if self.rated.change is None or self.is_stale:
            return None
        return round(self.rated.change - sum(line.share or 0 for line in self.games), 1)

    @property
    def parts(self) -> list[Part]:
        """The rest, reason by reason."""
        if self.rest is None or not self.games:
            return []
        parts = [Part(reason, worded(reason, share), round(share, 1)) for reason, share in self.other_shares.items()]
        left = round(self.rest - sum(part.share for part in parts), 1)
        parts.append(Part("other", _("Rounding") if parts else _("Bonuses, limits and rounding"), left))
        return [part for part in parts if part.share]

    @property
    def counts_spread(self) -> bool:
        return self.rated.period.pool.rated_by in ("tilehall", "coco")

    @property
    def wins(self) -> float:
        return sum(line.result for line in self.games)

    @property
    def half_wins(self) -> int:
        return round(2 * self.wins)

    @property
    def expected_wins(self) -> float:
        return sum(line.expected for line in self.games)

    @property
    def headline(self) -> str:
        """Wins against expected wins, which is what members judge a rating by."""
        figures = {"wins": halves(self.half_wins), "games": len(self.games)}
        figures["expected"] = floatformat(self.expected_wins, 1)
        told = _("Won %(wins)s of %(games)d. The ratings before the event expected %(expected)s.") % figures
        if not self.rated.change or not self.counts_spread or abs(self.wins - self.expected_wins) >= LEAST_SURPLUS:
            return told
        if any(part.reason in (Reason.WINS, Reason.SWEEP) for part in self.parts):
            return told + " " + _("That is close, so the scores count as well as the wins.")
        return told + " " + _("That is close, so the change comes from the scores.")


def against_expected(points: int) -> str:
    if not points:
        return _("just the expected spread")
    if points > 0:
        return _("%(points)d better than the expected spread") % {"points": points}
    return _("%(points)d worse than the expected spread") % {"points": -points}


def worded(reason: Reason, share: float) -> str:
    gain, loss = {
        Reason.OPPONENTS: (
            _("The opponents did better in their other games than their ratings suggested."),
            _("The opponents did worse in their other games than their ratings suggested."),
        ),
        Reason.SCORING: (
            _("These games had higher scores than expected, which is a sign of strength."),
            _("These games had lower scores than expected, which counts a little against both players."),
        ),
        Reason.EXPERIENCE: (
            _("Most ratings rise during their first hundred games, and a little is added for that."),
            _("Time away costs a little."),
        ),
        Reason.SWEEP: (_("Winning every game always earns points."), _("Losing every game always costs points.")),
        Reason.WINS: (
            _("A rating follows wins, so this is added to what the scores gave."),
            _("A rating follows wins, so this is taken from what the scores gave."),
        ),
    }[reason]
    return gain if share > 0 else loss


def lines_of(player: str, system: System, before: Known, event: RatedEvent, reasons: Reasons) -> Iterator[GameShare]:
    forecast, shares = system.forecast(before, event), system.rate(before, event).shares
    spreads = reasons.expected_spreads
    for side in sides_of(enumerate(event.games))[player]:
        game, sign, spread = event.games[side.game], -1 if side.seat else 1, spreads[side.game]
        yield GameShare(
            game=game.id,
            round=game.round,
            opponent=UUID(side.opponent),
            opponent_name="",
            opponent_rating=round(before[side.opponent].rating) if side.opponent in before else None,
            score=side.score,
            against=side.against,
            result=side.result,
            expected=logistic(sign * forecast[side.game]),
            expected_spread=None if spread is None else round(sign * spread),
            share=round(float(shares[side.game][side.seat]), 1),
        )


def rated_again(period: Period, player: str) -> tuple[list[GameShare], Mapping[Reason, float]]:
    """The player's games, and the shares that no single game gave."""
    pool, system = period.pool, period.pool.shown_system
    for step in steps_of(Period.objects.filter(pk=period.pk)):
        ledger = Ledger.after(pool, earlier_than(period), pool.rated_by, players_in([step]))
        for games in step.divisions:
            event = ledger.event(games, step.day)
            if player in event.players():
                reasons = system.reasons(ledger.states, event)
                return list(lines_of(player, system, ledger.states, event, reasons)), reasons.parts.get(player, {})
    return [], {}


def explain(player_id: UUID, period_id: int, viewer: Viewer) -> Explanation:
    """A private event's games are left out, except for its club's staff."""
    changes = RatingChange.objects.filter(
        Player.objects.visible_to(viewer).holds_its_player(), period__pool__in=Pool.objects.visible_to(viewer)
    )
    change = get_object_or_404(changes.select_related("period__pool", "player"), player=player_id, period=period_id)
    period, pool = change.period, change.period.pool
    period.name = name_of(period)
    if not Club.objects.visible_to(viewer).filter(pk=period.club_id).exists():
        period.name = period.url = ""
    own = Game.objects.visible_to(viewer).filter(period_game__period=period, seats__player=player_id)
    seen = set(own.values_list("pk", flat=True))
    is_stale = pool.stale_from is not None and pool.stale_from <= change.played_on
    has_shares, has_rounds = change.before is not None and not is_stale, period.has_rounds
    lines, other_shares = rated_again(period, player_id.hex) if seen else ([], {})
    names = dict(Player.objects.filter(pk__in=[line.opponent for line in lines]).values_list("pk", "name"))
    shown = [
        line._replace(
            opponent_name=names[line.opponent],
            round=line.round if has_rounds else number,
            share=line.share if has_shares else None,
        )
        for number, line in enumerate(sorted(lines, key=lambda line: (line.round, line.game)), 1)
        if line.game in seen
    ]
    return Explanation(change, shown, is_stale, has_rounds, other_shares)
