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
from ratings.systems.interface import RatedEvent, RatedGame, State, logistic, sides_of
from tests.clubs.conftest import play_night
from tournaments.formats.history import read_history
from tournaments.reports import spreadsheets
from tournaments.standings.rating_report import rating_report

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


@given(st.fixed_dictionaries(dict.fromkeys("abcd", states)), st.lists(games_among("abcde"), min_size=3, max_size=3))
def test_half_a_win_more_than_expected_gains_and_half_a_win_fewer_loses(known, sessions):
    event = RatedEvent([RatedGame("a", "b", 400, 400, 0.5), *(game for games in sessions for game in games)], TODAY)
    forecast, after = SYSTEM.forecast(known, event), SYSTEM.rate(known, event).states
    for player, sides in sides_of(enumerate(event.games)).items():
        surplus = sum(side.result - logistic(forecast[side.game] * (-1 if side.seat else 1)) for side in sides)
        if player in known and abs(surplus) >= 0.5:
            assert (round(after[player].rating) - round(known[player].rating)) * surplus > 0


def champions_event():
    """The top seed wins seven narrow games of eight, and loses one heavily."""
    known = {"top": SYSTEM.seeded(1900)} | {player: SYSTEM.seeded(1700) for player in PLAYERS}
    games = [RatedGame.by_score("top", player, 405, 400) for player in PLAYERS[1:]]
    return known, RatedEvent([*games, RatedGame.by_score("a", "top", 520, 300)], TODAY)


def test_a_champion_whose_wins_were_narrow_gains():
    known, event = champions_event()
    assert round(SYSTEM.rate(known, event).states["top"].rating) == 1918  # Ten points for each of 1.8 extra wins.


def test_a_player_just_short_of_half_a_win_over_loses_little_however_narrow_the_wins():
    known, event = champions_event()
    known["top"] = SYSTEM.seeded(2295)
    forecast = SYSTEM.forecast(known, event)
    assert 0.3 < 7 - sum(map(logistic, [*forecast[:7], -forecast[7]])) < 0.45
    assert -25 < SYSTEM.rate(known, event).states["top"].rating - 2295 < 5


def test_a_player_who_came_with_a_rating_gets_nothing_for_being_new():
    known, event = champions_event()
    known |= SYSTEM.rate(known, event).states
    assert SYSTEM.reasons(known, event).parts["top"]["experience"] == pytest.approx(0, abs=0.05)


@pytest.mark.parametrize(("games", "start"), [(3, 1500), (6, 1500), (15, 1318), (200, 1136)])
def test_a_newcomer_trails_only_players_who_have_had_practice(games, start):
    known = dict.fromkeys("abcd", State(1500, 200, games, TODAY, (0, 70)))
    event = RatedEvent([RatedGame.by_score("new", player, 400, 400) for player in known], TODAY)
    assert round(SYSTEM.update(known, event).field.ratings[0]) == start


def test_a_few_older_games_hardly_move_those_who_are_not_in_them():
    def round_robin(players, day):
        pairs = [(one, two) for one in players for two in players if one != two]
        return RatedEvent([RatedGame.by_score(*pair, 406, 394) for pair in pairs], day)

    night = round_robin("abcdefghi", TODAY)
    alone = club_scale.final_ratings(SYSTEM, [night])
    beside = club_scale.final_ratings(SYSTEM, [round_robin("abcd", TODAY - 300), night])
    assert max(abs(beside[player] - alone[player]) for player in "efghi") < 10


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


def test_why_begins_with_wins_against_expected_wins(narrow_win, client):
    page = client.get(f"/players/{narrow_win.player_id}/changes/{narrow_win.period_id}/").text
    assert "Won 2 of 2. The ratings before the event expected 1.9." in page.split("<table")[0]


def test_the_rating_report_expects_as_many_wins_as_why_does(event, client):
    open_ = event(6)
    open_.play(1, 2, 3)
    open_.finish()
    for row in rating_report(open_.tournament)[0][1]:
        why = client.get(f"/api/v1/players/{row.entrant.player_id}/changes/{row.change.period_id}/").json()
        assert row.expected_wins == pytest.approx(why["expected_wins"])


def test_the_rating_spreadsheet_says_why_a_rating_moved(event):
    open_ = event(4, rounds=1)
    open_.play(1)
    open_.finish()
    _heading, *rows = spreadsheets.ratings(open_.tournament)
    assert ["than the expected spread" in row[-1] for row in rows] == [True] * 4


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
    assert score(forecasts(SYSTEM, history), date(2012, 1, 1).toordinal()).log_loss <= 0.6288
    assert score(club_scale.later_nights(SYSTEM, club_scale.clubs_in(history))).log_loss <= 0.6475


def test_no_real_surplus_moves_a_rating_the_wrong_way(corpus):
    history = read_history((corpus / "ratings/history.csv").read_bytes())
    for events in (history, *club_scale.clubs_in(history)):
        assert min(club_scale.surplus_moves(SYSTEM, events)) > 0


def test_the_printed_report_says_why_a_rating_moved(narrow_win):
    told = summaries(narrow_win.period.subject)[narrow_win.player_id].why
    assert told.split(" ", 1)[1].startswith("worse than the expected spread. Winning every game always earns points.")
    assert "always earns points. (+" in told


def test_a_sure_favourites_long_sweep_earns_two_points_a_game():
    known = {"top": State(2400, 30, 500, TODAY, (0, 70)), "low": State(600, 30, 500, TODAY, (0, 70))}
    event = RatedEvent([RatedGame.by_score("top", "low", 410, 400)] * 30, TODAY)
    assert round(SYSTEM.rate(known, event).states["top"].rating) == 2460


def test_the_peak_is_the_starting_rating_of_someone_who_has_only_fallen(narrow_win, client):
    ben = RatingChange.objects.exclude(pk=narrow_win.pk).get().player
    assert "<dd>900<small>starting rating</small></dd>" in client.get(ben.get_absolute_url()).text


def test_why_writes_half_a_win_as_the_standings_do(event, client):
    open_ = event(2, rounds=1)
    open_.play(1)
    open_.report(1, reason="Misread", A=400, B=400)
    open_.finish()
    change = RatingChange.objects.get(player=open_.entrant("A").player)
    page = client.get(f"/players/{change.player_id}/changes/{change.period_id}/").text
    assert "Won ½ of 1." in page
    assert ">½</td>" in page.split("<tfoot>")[1]


def test_a_seeded_player_who_wins_as_expected_loses_little_by_one_heavy_loss():
    known = {player: SYSTEM.seeded(1650) for player in "abcde"}
    scores = {"b": (400, 390), "c": (400, 390), "d": (390, 400), "e": (303, 550)}
    games = [RatedGame.by_score("a", other, *scores[other]) for other in "bd"]
    games += [RatedGame.by_score(other, "a", *scores[other][::-1]) for other in "ce"]
    assert SYSTEM.rate(known, RatedEvent(games, TODAY)).states["a"].rating == pytest.approx(1650 - 22.5)
