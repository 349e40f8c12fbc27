import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.models import Seat
from jobs.models import Job
from jobs.polling import run_queued
from tilehall import data_check


@pytest.fixture
def played(event, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    open_ = event(2)
    open_.play(1)
    return open_.pairings(1)[0].game


@pytest.fixture
def owners_browser(director, browse_as):
    director.is_superuser = True
    director.save()
    return browse_as(director)


def spoil(game):
    Seat.objects.filter(game=game, position=0).update(score=999)


def test_sound_data_gives_no_lines(played):
    call_command("checkdata", "--json", stdout=(printed := StringIO()))
    assert printed.getvalue() == ""


def test_a_breach_is_a_line_and_a_failing_status(played):
    spoil(played)
    with pytest.raises(CommandError, match="Problems found: 1"):
        call_command("checkdata", "--json", stdout=(printed := StringIO()))
    assert json.loads(printed.getvalue()) == {
        "check": "seats_agree_with_the_result",
        "subject": f"game:{played.pk}",
        "detail": "Seat 1 does not have the score of the game's latest result.",
    }


def test_site_status_shows_the_commands_last_answer(played, owners_browser):
    assert "Last checked" not in owners_browser.get("/admin/site/").text
    call_command("checkdata", stdout=StringIO())
    assert "No problem was found." in owners_browser.get("/admin/site/").text


def test_check_now_pressed_twice_runs_once_and_shows_what_it_found(played, owners_browser):
    spoil(played)
    for _press in range(2):
        owners_browser.post("/admin/site/check/")
    assert "The check is running." in owners_browser.get("/admin/site/").text
    run_queued()
    assert [job.state for job in Job.objects.filter(kind=data_check.CHECK)] == ["done"]
    assert "Problems found: 1." in owners_browser.get("/admin/site/").text
