"""For a rating report: what the system expected of each player, and why their rating moved as it did."""

from collections.abc import Iterator
from typing import NamedTuple
from uuid import UUID

from ratings.models import Period
from ratings.queries.explanations import against_expected, worded
from ratings.queries.ledger import Ledger, earlier_than, players_in, steps_of
from ratings.systems.interface import Known, RatedEvent, System, logistic, sides_of
from text.figures import signed

LEAST_TOLD = 2  # Rating points. A smaller part is not worth a sentence on paper.


class RatingSummary(NamedTuple):
    expected_wins: float
    why: str  # Empty in a system that goes by wins alone.


def expected_in(system: System, before: Known, event: RatedEvent) -> dict[str, float]:
    forecast = system.forecast(before, event)
    return {
        player: sum(logistic(-forecast[side.game] if side.seat else forecast[side.game]) for side in sides)
        for player, sides in sides_of(enumerate(event.games)).items()
        if player in before
    }


def summaries_in(system: System, before: Known, event: RatedEvent) -> Iterator[tuple[UUID, RatingSummary]]:
    reasons, expected = system.reasons(before, event), expected_in(system, before, event)
    for player, sides in sides_of(enumerate(event.games)).items():
        if player not in before:
            continue
        surprises = [
            side.score - side.against - round(-spread if side.seat else spread)
            for side in sides
            if (spread := reasons.expected_spreads[side.game]) is not None
        ]
        told = [f"{against_expected(sum(surprises))}."] if surprises else []
        parts = sorted(reasons.parts.get(player, {}).items(), key=lambda part: -abs(part[1]))
        told += [
            f"{worded(reason, share)} ({signed(round(share))})"
            for reason, share in parts[:2]
            if abs(share) >= LEAST_TOLD
        ]
        yield UUID(player), RatingSummary(expected[player], " ".join(told))


def rated_events(subject: str) -> Iterator[tuple[System, Known, RatedEvent]]:
    """Each division that was rated, with what was known of its players before it."""
    for period in Period.objects.filter(subject=subject, is_withdrawn=False).select_related("pool"):
        pool = period.pool
        for step in steps_of(Period.objects.filter(pk=period.pk)):
            ledger = Ledger.after(pool, earlier_than(period), pool.rated_by, players_in([step]))
            for games in step.divisions:
                yield pool.shown_system, ledger.states, ledger.event(list(games), step.day)


def summaries(subject: str) -> dict[UUID, RatingSummary]:
    """Empty until the event is rated. A first rating has no summary."""
    return {player: summary for rated in rated_events(subject) for player, summary in summaries_in(*rated)}


def rated_expectations(subject: str) -> dict[UUID, float]:
    """The summaries' expected wins, without the work of finding their reasons."""
    return {UUID(player): wins for rated in rated_events(subject) for player, wins in expected_in(*rated).items()}
