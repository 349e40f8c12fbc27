"""How far a division has come, for the heading of its standings."""

from collections import Counter
from collections.abc import Mapping

from django.utils.translation import gettext as _

from tournaments.standings.scorecards import OPEN, PLAYED, Scorecard


def progress_label(cards: Mapping[int, Scorecard], after_round: int | None = None) -> str:
    """Says "After round 2" only once every final score up to it is in. Otherwise it counts the results."""
    lines = [line for card in cards.values() for line in card.lines_until(after_round or None)]
    decided = {line.round for line in lines if line.is_decided}
    # A penalty counts as soon as it is given, so its round has begun to count too.
    decided |= {penalty.round for card in cards.values() for penalty in card.penalties if not after_round}
    reached = after_round or max(decided, default=0)
    if not decided:
        return _("No results yet")
    missing = Counter(
        line.round for line in lines if (line.kind == OPEN or line.is_provisional) and line.round <= reached
    )
    if not missing:
        return _("After round %(round)d") % {
            "round": max((line.round for line in lines if line.round <= reached), default=reached)
        }
    seats = Counter(line.round for line in lines if line.opponent and line.round <= reached)
    return " · ".join(
        _("Round %(round)d: %(entered)d of %(games)d results in")
        % {"round": number, "entered": (seats[number] - missing[number]) // 2, "games": seats[number] // 2}
        for number in sorted({*missing, max(seats)})
    )


def fixtures_label(cards: Mapping[int, Scorecard]) -> str:
    """A league's games are played in any order, so they are only counted."""
    lines = [line for card in cards.values() for line in card.lines]
    played, missed = sum(line.kind == PLAYED for line in lines) // 2, sum(not line.opponent for line in lines) // 2
    label = _("Fixtures played: %(played)d of %(games)d") % {"played": played, "games": len(lines) // 2}
    not_played = _("Settled as not played: %(count)d") % {"count": missed}
    return f"{label} · {not_played}" if missed else label
