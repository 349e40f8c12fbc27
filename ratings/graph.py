"""A rating over time, as coordinates from 0 to 100 for the page to draw."""

import math
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from ratings.models import RatingChange

MOST_DOTS = 40


class Graph(NamedTuple):
    line: str
    band: str  # One deviation to each side; empty in a system that has none.
    dots: list[tuple[str, str, RatingChange]]
    rules: list[tuple[str, int]]
    first: date
    last: date


def graph_of(changes: Sequence[RatingChange]) -> Graph | None:
    if len(changes) < 2:
        return None
    first, last = changes[0].played_on, changes[-1].played_on
    low, high = (
        pick(change.after + sign * change.deviation for change in changes) for pick, sign in ((min, -1), (max, 1))
    )
    step = next((size for size in (5, 10, 25, 50, 100, 200, 500) if high - low <= 4 * size), 1000)
    low, high = step * math.floor((low - 1) / step), step * math.ceil((high + 1) / step)
    days = (last - first).days
    across = [
        f"{100 * ((change.played_on - first).days / days if days else place / (len(changes) - 1)):.2f}"
        for place, change in enumerate(changes)
    ]

    def height(rating: int) -> str:
        return f"{100 * (high - rating) / (high - low):.2f}"

    def points(sign: int) -> list[str]:
        return [
            f"{x},{height(change.after + sign * change.deviation)}" for x, change in zip(across, changes, strict=True)
        ]

    band: Iterable[str] = [*points(1), *reversed(points(-1))] if changes[-1].deviation else []
    dots = [(x, height(change.after), change) for x, change in zip(across, changes, strict=True)]
    rules = [(height(rating), rating) for rating in range(low, high + 1, step)]
    return Graph(" ".join(points(0)), " ".join(band), dots if len(dots) <= MOST_DOTS else dots[-1:], rules, first, last)
