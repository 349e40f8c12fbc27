"""The simulation is worth something only if it fails when it should, and says why in few steps."""

from collections import defaultdict

import pytest

from tests.year.playing import Step

pytestmark = [pytest.mark.slow, pytest.mark.once]
ACTIONS = ["add_a_member", "set_up", "let_days_pass", *["open_a_round", "give_a_penalty"] * 12]


def test_a_planted_fault_is_found_and_cut_down_to_its_steps(stage, monkeypatch):
    monkeypatch.setattr("tournaments.snapshot.StoredDivisions.penalties", defaultdict(list))
    steps = [Step(action, seed, "plainly", at_the_venue=False) for seed, action in enumerate(ACTIONS)]
    failure = stage.shrink(stage.play(lambda year: steps, None))
    assert failure.kind == "AssertionError in compare_event"
    assert [step.action for step in failure.steps] == ["set_up", "open_a_round", "give_a_penalty"]
