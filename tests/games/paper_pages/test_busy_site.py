"""A busy site refuses to read a paper sheet, and loses nothing that was typed."""

from urllib.parse import urlencode

import pytest

from games.models import TranscriptEvent
from games.queries.paper import paper_path
from games.queries.sheets import sheet_path
from tests.games.paper_pages.conftest import MISADDED
from web import slow_work


@pytest.fixture
def busy(monkeypatch):
    monkeypatch.setattr(slow_work, "LONGEST_WAIT_SECONDS", 0)
    with slow_work.slow_work():
        yield


def test_a_busy_site_refuses_to_read_a_sheet(game, client, busy):
    assert client.get(f"{paper_path(game)}?{urlencode(MISADDED)}").status_code == 429


def test_a_sheet_that_a_busy_site_did_not_save_stays_in_its_boxes(game, client, busy):
    page = client.post(paper_path(game), MISADDED)
    assert "Press Save again" in page.text
    assert 'value="CALAMARI"' in page.text


def test_a_busy_site_refuses_only_a_very_long_game(game, client, busy):
    assert client.get(game.get_absolute_url()).status_code == 200
    game.events.bulk_create(TranscriptEvent(game=game, number=number, move="note Hello") for number in range(1, 200))
    assert client.get(game.get_absolute_url()).status_code == 429
    assert client.get(sheet_path(game)).status_code == 429
