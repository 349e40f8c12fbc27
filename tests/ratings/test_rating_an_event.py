from jobs.polling import run_queued
from ratings.models import Rating


def ratings():
    return {rating.player.name: (rating.rating, rating.games) for rating in Rating.objects.all()}


def test_byes_are_not_rated_and_winners_gain(event):
    open_ = event(5, rounds=2)
    open_.play(1, 2)
    before = ratings()
    open_.finish()
    after = ratings()
    assert sum(games for _, games in after.values()) == 8
    assert after["A"][0] > before["A"][0]
    assert after["E"][0] < before["E"][0]


def test_a_correction_after_the_finish_rates_again(event):
    open_ = event(2, rounds=1)
    open_.play(1)
    open_.finish()
    open_.report(1, A=300, B=450, reason="Swapped")
    run_queued()
    assert ratings()["B"][0] > ratings()["A"][0]


def test_an_unrated_event_moves_nobody(event):
    open_ = event(2, rounds=1, is_rated=False)
    open_.play(1)
    open_.finish()
    assert ratings() == {"A": (2100, 0), "B": (2099, 0)}
