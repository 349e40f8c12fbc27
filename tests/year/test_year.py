"""`TILEHALL_YEARS=0-2000` plays those seeds in place of the usual few."""

import os

import pytest
from django.db import connection

from tests.year.playing import report_of

STEPS = 200
SEEDS_IN_A_TEST = 10
USUAL = {"sqlite": "0-3", "postgresql": "3-5"}
pytestmark = [pytest.mark.slow, pytest.mark.on_both]


def batches():
    first, end = map(int, os.environ.get("TILEHALL_YEARS", USUAL[connection.vendor]).split("-"))
    return [range(start, min(start + SEEDS_IN_A_TEST, end)) for start in range(first, end, SEEDS_IN_A_TEST)]


@pytest.mark.parametrize("seeds", batches(), ids=lambda seeds: f"{seeds.start}-{seeds.stop}")
def test_nothing_goes_wrong_in_a_year(stage, seeds):
    for seed in seeds:
        if failure := stage.play_seed(seed, STEPS):
            pytest.fail(report_of(seed, stage.shrink(failure)), pytrace=False)
    assert sum(count for outcome, count in stage.seen.items() if "done" in outcome) > len(seeds) * STEPS / 2
