"""Figures as directors write them."""

from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal


def rounded(number: float, places: int = 0) -> float:
    """As a spreadsheet does it: 356.95 is 357.0, and a half goes away from zero."""
    return float(Decimal(repr(number)).quantize(Decimal(10) ** -places, ROUND_HALF_UP))


def signed(number: float | None) -> str:
    """+24, −24 or 0, with a true minus so that columns line up."""
    if number is None:
        return ""
    whole = number if isinstance(number, int) else int(rounded(float(number)))
    return f"{whole:+d}".replace("-", "−") if whole else "0"


def halves(count: int) -> str:
    """Wins are counted in halves, for ties: 7 reads 3½."""
    whole, half = divmod(count, 2)
    return f"{whole or ''}½" if half else str(whole)


def won_lost(half_wins: int, half_losses: int, spread: int) -> str:
    """3½–1½ +120."""
    return f"{halves(half_wins)}–{halves(half_losses)} {signed(spread)}"


def shared_places(merits: Iterable[object]) -> list[int]:
    """The place of each in a list that is in order already. Equals share the better place."""
    first_at: dict[object, int] = {}
    return [first_at.setdefault(merit, place) for place, merit in enumerate(merits, 1)]
