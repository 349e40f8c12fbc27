"""GCG files that a release wrote, with what that release read from them."""

import json
from pathlib import Path

import pytest

from games.gcg.guessing import check

FILES = sorted(Path(__file__).parent.glob("*/games/*.gcg"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: f"{file.parts[-3]} {file.stem}")
def test_a_released_game_file_is_read_whole(file):
    game = check(file.read_bytes())
    assert json.loads(file.with_name("answers.json").read_text("utf-8"))[file.stem] == {
        "preset": game.rules.preset,
        "totals": game.final_totals,
        "places": game.places if game.is_finished else None,
        "events": [list(event) for event in game.record.events],
        "notes": list(game.record.notes.values()),
    }
