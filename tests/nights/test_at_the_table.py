"""Bingos and best words beside the scores, corrections on an open night, and midnight."""

from datetime import datetime, time, timedelta

import pytest
from django.utils import timezone

from games.models import Highlights
from nights.links import night_path
from nights.services.nights import start_night
from nights.services.seasons import choose_honours
from tests.harness.forms import forms_on

pytestmark = pytest.mark.once


def noted():
    rows = Highlights.objects.values_list("seat__player__name", "bingos", "best_word", "best_word_score")
    return {name: tuple(rest) for name, *rest in rows}


def scores_of(game):
    return [seat.score for seat in game.seats.all()]


def form_of(tonight):
    page = tonight.browse_as(tonight.director).get(tonight.path)
    return next(form.values for form in forms_on(page) if "seat0-bingos" in form.values)


def test_a_phone_gives_both_players_and_each_ones_own_word_stands(tonight):
    tonight.send(tonight.ben, tonight.cleo, 400, 350, bingos=2, **{"their-bingos": 0, "their-best_word": "JINX"})
    tonight.send(tonight.cleo, tonight.ben, 350, 400, bingos=1, **{"their-bingos": 5})
    tonight.send(tonight.ben, tonight.cleo, 400, 350, best_word="QUIZ", best_word_score=92)
    assert noted() == {"Ben": (2, "QUIZ", 92), "Cleo": (1, "JINX", None)}


def test_a_stale_page_at_the_table_changes_only_what_was_typed_on_it(tonight):
    tonight.seat(tonight.ben, tonight.cleo)
    stale = form_of(tonight)
    tonight.send(tonight.ben, tonight.cleo, 400, 350, bingos=2)
    tonight.press("scores", **stale | {"score0": 400, "score1": 350, "seat1-bingos": 1})
    assert noted() == {"Ben": (2, "", None), "Cleo": (1, "", None)}
    tonight.press("scores", **form_of(tonight) | {"seat0-bingos": ""})
    assert noted() == {"Cleo": (1, "", None)}


def test_a_bad_word_saves_nothing(tonight):
    game = tonight.seat(tonight.ben, tonight.cleo)
    answer = tonight.press("scores", **form_of(tonight) | {"score0": 400, "score1": 350, "seat0-best_word": "A B"})
    assert (answer["detail"], scores_of(game)) == ("The best word must be one word.", [None, None])


def test_the_boxes_are_folded_until_the_club_uses_them_and_gone_if_it_shows_neither(tonight, client, director, club):
    def boxes():
        return client.get(night_path(tonight.night)).context["highlight_boxes"][:2]

    before = boxes()
    tonight.send(tonight.ben, tonight.cleo, 400, 350, bingos=2)
    assert (before, boxes()) == ((True, False), (True, True))
    choose_honours(actor=director, club=club, hidden=["bingos", "high_word"], mark=400, counts_tournaments=False)
    assert "their-bingos" not in client.get(night_path(tonight.night)).text


def both_correct(tonight, game):
    tonight.send(tonight.ben, tonight.cleo, 410, 350, answer=game.pk)
    tonight.send(tonight.cleo, tonight.ben, 350, 410, answer=game.pk)


def test_a_correction_that_both_players_send_stands(tonight):
    game = tonight.seat(tonight.ben, tonight.cleo)
    tonight.send(tonight.ben, tonight.cleo, 400, 350)
    both_correct(tonight, game)
    assert (scores_of(game), "disputed" in tonight.page()) == ([410, 350], False)


def test_over_a_directors_correction_it_is_one_version_to_accept(tonight):
    game = tonight.seat(tonight.ben, tonight.cleo)
    tonight.send(tonight.ben, tonight.cleo, 400, 350)
    tonight.press("scores", game=game.pk, revision=1, score0=405, score1=350)
    both_correct(tonight, game)
    assert (scores_of(game), tonight.page().count("Accept 410–350")) == ([405, 350], 1)


def test_a_correction_needs_a_reason_once_the_night_is_closed(tonight):
    game = tonight.seat(tonight.ben, tonight.cleo)
    tonight.send(tonight.ben, tonight.cleo, 400, 350)
    tonight.press("close")
    assert "Say why" in tonight.press("scores", game=game.pk, revision=1, score0=405, score1=350)["detail"]


@pytest.mark.parametrize(("hour", "is_tonight"), [(0, True), (5, True), (6, False)])
def test_a_night_that_runs_past_midnight_stays_tonight(tonight, director, club, client, monkeypatch, hour, is_tonight):
    later = datetime.combine(club.today() + timedelta(1), time(hour, 30), club.zone)
    monkeypatch.setattr(timezone, "now", lambda: later)
    home = tonight.browse_as(director).get(f"/admin/clubs/{club.slug}/").text
    assert ("Start tonight" not in home, bool(client.get("/").context["nights"])) == (is_tonight, is_tonight)
    assert (start_night(actor=director, club=club) == tonight.night) == is_tonight


def test_a_word_that_is_worth_more_than_the_game_is_refused(tonight):
    answer = tonight.send(tonight.ben, tonight.cleo, 410, 390, best_word="JAZZY", best_word_score=999)
    assert ("does not fit in a score of 410" in answer["detail"], noted()) == (True, {})
