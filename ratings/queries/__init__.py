"""What other apps ask of ratings."""

from ratings.queries.current import current_ratings, expected_wins, period_changes, pool_of
from ratings.queries.estimates import estimate_ratings, preview_correction
from ratings.queries.national import national_ratings

__all__ = [
    "current_ratings",
    "estimate_ratings",
    "expected_wins",
    "national_ratings",
    "period_changes",
    "pool_of",
    "preview_correction",
]
