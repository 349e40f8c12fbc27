from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from games.models import Claim, Highlights


@pytest.mark.parametrize(("sheets_totals", "kept"), [([400, 350], 1), ([470, 350], 0)])
def test_the_upgrade_removes_the_bingos_of_a_sheet_whose_totals_were_rejected(event, sheets_totals, kept):
    open_ = event(2)
    open_.open(1)
    game = open_.pairings(1)[0].game
    open_.report(1, **{str(game.pairing.first): 400, str(game.pairing.second): 350})
    Claim.objects.create(game=game, scores=sheets_totals, places=[1, 2], is_open=False)
    Highlights.objects.create(seat=game.seats.first(), bingos=1, is_from_sheet=True)
    step = import_module("games.migrations.0007_recounts").drop_rejected_highlights
    step(apps, SimpleNamespace(connection=connection))
    assert Highlights.objects.count() == kept
