"""What any member expects of the default rating, whatever the night was like."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import club_scale
from clubs.services.players import add_players
from jobs.polling import run_queued
from ratings.models import Rating, RatingChange
from ratings.queries.summaries import summaries
from ratings.services.seeds import seed_newcomers
from ratings.systems.backtest import forecasts, score
from ratings.systems.catalogue import DEFAULT, SYSTEMS
from ratings.systems.interface import RatedEvent, RatedGame, State
from tests.clubs.conftest import play_night
from tournaments.formats.history import read_history

SYSTEM, TODAY, PLAYERS = SYSTEMS[DEFAULT], 740_000, "abcdefgh"
states = st.builds(
    State,
    rating=st.floats(600, 2400),
    deviation=st.floats(30, 450),
    games=st.integers(0, 500),
    day=st.integers(TODAY - 4000, TODAY),
    extra=st.tuples(st.floats(-20, 20), st.floats(10, 80)),
)
pools = st.dictionaries(st.sampled_from(PLAYERS), states)


@st.composite
def wins(draw, winner, loser):
    """By the scores, by a resignation while ahead, or with no scores known."""
    low, margin = draw(st.integers(100, 550)), draw(st.integers(1, 350))
    own, other = draw(st.sampled_from([(low + margin, low), (low + 1, low), (low, low + margin), (0, 0)]))
    return draw(st.sampled_from([RatedGame(winner, loser, own, other, 1), RatedGame(loser, winner, other, own, 0)]))


def games_among(players):
    return st.lists(st.permutations(players).flatmap(lambda order: wins(*order[:2])), max_size=10)


@given(pools, states, games_among(PLAYERS), st.lists(st.sampled_from(PLAYERS), min_size=1, max_size=4), st.data())
def test_winning_every_game_earns_points(known, own, others, opponents, data):
    games = [*others, *(data.draw(wins("me", opponent)) for opponent in opponents)]
    after = SYSTEM.rate({**known, "me": own}, RatedEvent(games, TODAY)).states
    assert round(after["me"].rating) > round(own.rating)


@given(pools, states, games_among(PLAYERS), st.lists(st.sampled_from(PLAYERS), min_size=1, max_size=4), st.data())
def test_losing_every_game_costs_points(known, own, others, opponents, data):
    games = [*others, *(data.draw(wins(opponent, "me")) for opponent in opponents)]
    after = SYSTEM.rate({**known, "me": own}, RatedEvent(games, TODAY)).states
    assert round(after["me"].rating) < round(own.rating)


@given(pools, games_among(PLAYERS), st.integers(0, 2), st.data())
def test_of_two_newcomers_who_met_only_each_other_the_winner_ends_higher(known, others, losses, data):
    meetings = [("winner", "loser")] * (losses + 1) + [("loser", "winner")] * losses
    after = SYSTEM.rate(known, RatedEvent([*others, *(data.draw(wins(*pair)) for pair in meetings)], TODAY)).states
    assert round(after["winner"].rating) > round(after["loser"].rating)


@given(st.lists(games_among(PLAYERS).filter(bool), min_size=1, max_size=3), games_among("wxyz").filter(bool))
def test_an_event_among_strangers_changes_no_forecast_for_anyone_else(nights, strangers):
    own = [RatedEvent(games, TODAY + week) for week, games in enumerate([*nights, nights[0]])]
    alone, beside = (
        [forecast.log_odds.tolist() for forecast in forecasts(SYSTEM, events)]
        for events in (own, [RatedEvent(strangers, TODAY - 2000), *own])
    )
    assert beside[1:] == alone


def test_an_old_event_among_strangers_moves_no_stored_rating(season, director, club):
    before = season.ratings()
    strangers = add_players(actor=director, club=club, names=["X", "Y"])
    play_night(director, club, strangers, strangers, played_on=date(2015, 1, 1))
    run_queued()
    assert {name: rating for name, rating in season.ratings().items() if name not in "XY"} == before


@pytest.fixture
def narrow_win(director, club):
    """The change of a favourite who won twice, by far less than expected."""
    ada, ben = add_players(actor=director, club=club, names=["Ada", "Ben"])
    seed_newcomers(actor=director, club=club, ratings={ada.pk: 2100, ben.pk: 900})
    play_night(director, club, (ada, ben), (ada, ben))
    return RatingChange.objects.get(player=ada)


def test_why_says_that_winning_every_game_earns_points(narrow_win, client):
    page = client.get(f"/players/{narrow_win.player_id}/changes/{narrow_win.period_id}/").text
    assert Rating.objects.get(player=narrow_win.player).rating == 2104
    assert "Winning every game always earns points." in page
    assert page.count("worse than the expected spread") == 2


def test_every_share_of_a_change_has_a_reason(season, client):
    for change in RatingChange.objects.filter(played_on=season.day(5), before__isnull=False):
        why = client.get(f"/api/v1/players/{change.player_id}/changes/{change.period_id}/").json()
        assert sum(line["share"] for line in [*why["games"], *why["parts"]]) == pytest.approx(change.change)
        assert sum(abs(part["share"]) for part in why["parts"] if part["reason"] == "other") < 1.5


def test_a_nights_games_are_numbered_and_not_called_round_one(narrow_win, client, director, browse_as):
    path = f"/players/{narrow_win.player_id}/changes/{narrow_win.period_id}/"
    games = client.get(f"/api/v1{path}").json()["games"]
    assert [game["round"] for game in games] == [1, 2]
    client.post(path, {"game": narrow_win.period.games.last().pk, "message": "The scores are swapped"})
    home = browse_as(director).get("/admin/clubs/lantern/").text
    assert ("The scores are swapped" in home, "Round 1" in home) == (True, False)


def test_real_results_are_predicted_well_on_the_whole_and_at_a_clubs_scale(corpus):
    history = read_history((corpus / "ratings/history.csv").read_bytes())
    assert score(forecasts(SYSTEM, history), date(2012, 1, 1).toordinal()).log_loss <= 0.6285
    assert score(club_scale.later_nights(SYSTEM, club_scale.clubs_in(history))).log_loss <= 0.6475


def test_the_printed_report_says_why_a_rating_moved(narrow_win):
    told = summaries(narrow_win.period.subject)[narrow_win.player_id]
    assert told.split(" ", 1)[1].startswith("worse than the expected spread. Winning every game always earns points.")
