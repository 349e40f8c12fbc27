"""Days that break the order of a book of games, and would fit it a year earlier or later."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from itertools import pairwise

LEAP = timedelta(270)  # A step that may be a slip in the year.
LONGEST_BREAK = timedelta(95)


def stretches_of(days: Sequence[date]) -> list[list[date]]:
    stretches: list[list[date]] = []
    for day in days:
        if not stretches or abs(day - stretches[-1][-1]) > LEAP:
            stretches.append([])
        stretches[-1].append(day)
    return stretches


def runs_on(days: Sequence[date], direction: int) -> bool:
    return all(timedelta() <= direction * (later - earlier) <= LONGEST_BREAK for earlier, later in pairwise(days))


def moved_to_fit(stretch: list[date], before: list[date], after: list[date], direction: int) -> dict[date, date]:
    """`before` and `after` have the neighbouring day, if there is one. A direction of 0 is either way."""
    for years in (1, -1):
        with suppress(ValueError):  # 29 February.
            moved = [day.replace(year=day.year + years) for day in stretch]
            if any(runs_on([*before, *moved, *after], way) for way in ([direction] if direction else [1, -1])):
                return dict(zip(stretch, moved, strict=True))
    return {}


def a_year_off(days: Sequence[date]) -> dict[date, date]:
    """The likelier day for each. `days` are in the file's order."""
    stretches = stretches_of(days)
    steps = sum((later > earlier) - (later < earlier) for part in stretches for earlier, later in pairwise(part))
    direction = (steps > 0) - (steps < 0)
    suspects = sorted(range(1, len(stretches) - 1), key=lambda at: len(stretches[at]))
    if len(stretches) == 2 and direction * (stretches[1][0] - stretches[0][-1]) < timedelta():
        suspects = [0 if len(stretches[0]) == 1 else 1]
    uses, moved, likelier = Counter(days), set[int](), dict[date, date]()
    for at in suspects:
        # A day is corrected wherever it is written, so one that also stands in another stretch is let be.
        if moved & {at - 1, at + 1} or sum(uses[day] for day in set(stretches[at])) > len(stretches[at]):
            continue
        before = stretches[at - 1][-1:] if at else []
        after = stretches[at + 1][:1] if at + 1 < len(stretches) else []
        if found := moved_to_fit(stretches[at], before, after, direction):
            moved.add(at)
            likelier |= found
    corrected = [likelier.get(day, day) for day in days]
    has_no_order = any(direction * (earlier - later) > LEAP for earlier, later in pairwise(corrected))
    return {} if has_no_order else likelier
