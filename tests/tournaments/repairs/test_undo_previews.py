"""Undo asks first when it would change who has won."""

import pytest
from django.urls import reverse

from tournaments.models import Prize

pytestmark = pytest.mark.once


@pytest.fixture
def press_undo(browse_as, director, club):
    def press(**sent):
        entry = club.log.filter(action="result.recorded").first()
        return browse_as(director).post(reverse("admin:undo", args=[club.slug, entry.pk]), sent)

    return press


def corrected_so_that_b_wins(event, rounds):
    open_ = event(2, rounds=rounds)
    open_.play(1)
    open_.report(1, "Swapped", A=350, B=400)
    return open_


def test_an_undo_that_changes_the_winner_asks_and_changes_nothing(event, press_undo):
    open_ = corrected_so_that_b_wins(event, rounds=1)
    assert "A goes from place 2 to place 1." in press_undo().context["question"]
    assert open_.records()["B"] == (1, 50)


def test_the_question_names_the_prizes_that_change_hands(event, press_undo):
    open_ = corrected_so_that_b_wins(event, rounds=1)
    Prize.objects.create(division=open_.division, kind=Prize.Kind.HIGH_WIN)
    assert "The prize “High win” goes to A instead of B." in press_undo().context["question"]


def test_saying_yes_undoes_it(event, press_undo):
    open_ = corrected_so_that_b_wins(event, rounds=1)
    press_undo(answer="yes")
    assert open_.records()["A"] == (1, 50)


def test_while_rounds_remain_an_undo_takes_one_press(event, press_undo):
    open_ = corrected_so_that_b_wins(event, rounds=2)
    press_undo()
    assert open_.records()["A"] == (1, 50)
