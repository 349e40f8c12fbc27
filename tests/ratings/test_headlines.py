"""The sentence that opens an explanation agrees with the lines under it."""

from types import SimpleNamespace
from uuid import uuid4

import pytest

from ratings.queries.explanations import Explanation, GameShare, Reason


@pytest.mark.parametrize(
    ("reason", "told"),
    [
        (Reason.OPPONENTS, "the change comes from the scores."),
        (Reason.WINS, "the scores count as well as the wins."),
        (Reason.SWEEP, "the scores count as well as the wins."),
    ],
)
def test_a_change_is_put_down_to_the_scores_only_if_wins_added_nothing(reason, told):
    rated = SimpleNamespace(change=2, period=SimpleNamespace(pool=SimpleNamespace(rated_by="tilehall")))
    game = GameShare(1, 1, uuid4(), "Ben", 1300, 400, 390, result=1, expected=0.7, expected_spread=60, share=-14)
    assert Explanation(rated, [game], other_shares={reason: 16}).headline.endswith(f"That is close, so {told}")
