from datetime import timedelta

import pytest

from clubs.links import Signer
from clubs.services.merging import merge_players
from clubs.services.players import add_players
from games.models import Game
from games.services.results import Outcome, record_result
from jobs.polling import run_queued
from nights.services.nights import change_night, reopen_night
from ratings.models import Period, Rating
from ratings.queries.careers import games_of
from ratings.queries.waiting import waiting_events
from ratings.services.approval import require_approval, send_back
from series.leagues.publishing import start_league
from series.leagues.queries import league_tables
from series.leagues.services import close_season, create_league, next_season
from tests.clubs.conftest import play_night
from tournaments.links import phone_path
from tournaments.models import Pairing, Tournament
from tournaments.repairs.attendance import add_latecomers
from tournaments.repairs.identity import reassign_entrant
from tournaments.rounds.services.phones import claim_result
from tournaments.setup.services.settings import change_settings
from tournaments.snapshot import Snapshot
from tournaments.standings.rating_report import rating_changes
from venue.services.lending import offer_event
from web.refusals import Conflict


def started(home, names, days_left=5, **options):
    today = home.club.today()
    dates = {"starts_on": today - timedelta(60), "deadline": today + timedelta(days_left)}
    players = "\n".join(f"{name}\t{2100 - at}" for at, name in enumerate(names))
    league = create_league(**home.by, **{"name": "League", "players": players, **dates, **options})
    for _press in range(2):
        start_league(actor=home.director, league=league)
    return league


def send(pairing, day=None, scores=(400, 350)):
    claim_result(entrant=pairing.first, pairing_id=pairing.pk, score=scores[0], against=scores[1], played_on=day)
    claim_result(entrant=pairing.second, pairing_id=pairing.pk, score=scores[1], against=scores[0])


def fields(league):
    return [
        "".join(sorted(row.name for row in table.rows))
        for table in league_tables(league, Snapshot(Tournament.objects.get(league=league)))
    ]


@pytest.mark.slow
def test_three_divisions_roll_into_a_second_season(home, north, browse_as):
    league, today = started(north, "ABCDEFGHIJKL", divisions=3), home.club.today()
    for ago, pairing in enumerate(Pairing.objects.order_by("-pk")):
        send(pairing, today - timedelta(ago), (400, 350) if str(pairing.first) < str(pairing.second) else (350, 400))
    run_queued()
    close_season(actor=north.director, league=league)
    run_queued()
    assert set(Rating.objects.values_list("games", flat=True)) == {3}
    assert [(today - period.played_on).days for period in Period.objects.all()] == list(range(17, -1, -1))
    browser, path = browse_as(north.director), f"/admin/leagues/{league.pk}/next-season/"
    form = browser.get(path).context["form"]
    for _press in range(2):
        assert browser.post(path, {field.name: field.value() for field in form}).status_code == 302
    start_league(actor=north.director, league=league.following)
    assert (fields(league.following), Pairing.objects.count()) == (["ABCE", "DFGI", "HJKL"], 36)


@pytest.mark.parametrize(("rule", "record"), [("both_lose", (0, 4, -100)), ("drawn", (2, 2, 0)), ("void", (0, 0, 0))])
def test_unplayed_games_follow_the_rule(home, browse_as, rule, record):
    league = started(home, "ABC", unplayed=rule)
    close_season(actor=home.director, league=league)
    assert {
        (row.half_wins, row.half_losses, row.spread)
        for row in league_tables(league, Snapshot(Tournament.objects.get(league=league)))[0].rows
    } == {record}
    event = f"/tournaments/{league.pk}/"
    for path in (event, f"{event}?round=1", f"{event}charts/", f"/admin{event}", f"/admin{event}export/tsh/"):
        assert browse_as(home.director).get(path, follow=True).status_code == 200


def test_after_the_deadline_a_link_takes_only_a_game_played_in_time(home, client):
    started(home, "AB", days_left=-2)
    pairing, day = Pairing.objects.get(), home.club.today() - timedelta(3)
    with pytest.raises(Conflict, match="deadline"):
        send(pairing)
    sent = {"pairing": pairing.pk, "score0": 400, "score1": 400}
    client.post(phone_path(pairing.first, Signer()), {**sent, "played_on": day})
    client.post(phone_path(pairing.second, Signer()), sent)
    assert Period.objects.get().played_on == day


def test_an_unconfirmed_score_stops_the_season_from_closing(home):
    league, pairing = started(home, "AB"), Pairing.objects.get()
    claim_result(entrant=pairing.first, pairing_id=pairing.pk, score=400, against=300)
    with pytest.raises(Conflict, match="not confirmed"):
        close_season(actor=home.director, league=league)


def test_a_result_that_is_taken_back_leaves_the_ratings(home):
    started(home, "AB")
    send(pairing := Pairing.objects.get())
    record_result(actor=home.director, game=pairing.game, outcome=Outcome.void(2), seen_revision=1, reason="Slip")
    run_queued()
    assert Period.objects.count() == 0


@pytest.mark.parametrize(("scores", "days_ago"), [([300, 500], 0), ([400, 350], 20)])
def test_a_date_goes_with_the_result_that_is_taken_back_and_returns_with_it(home, scores, days_ago):
    started(home, "AB")
    send(pairing := Pairing.objects.get(), home.club.today() - timedelta(20))
    by = {"actor": home.director, "game": pairing.game, "reason": "Slip"}
    record_result(**by, outcome=Outcome.void(2), seen_revision=1)
    assert Pairing.objects.get().played_on is None
    record_result(**by, outcome=Outcome.by_score(scores), seen_revision=2)
    assert Period.objects.get().played_on == home.club.today() - timedelta(days_ago)


def test_a_fixture_that_was_sent_back_waits_again_once_it_is_corrected(home, north, officer):
    require_approval(**officer, is_required=True)
    started(north, "AB")
    send(pairing := Pairing.objects.get(), scores=(40, 350))
    send_back(**officer, seen=[event.seen for event in waiting_events(home.club)], reason="Is 40 right?")
    corrected = Outcome.by_score([400, 350])
    record_result(actor=north.director, game=pairing.game, outcome=corrected, seen_revision=1, reason="Slip")
    assert Period.objects.get().hold == Period.Hold.WAITING


def test_a_fixture_that_a_night_has_too_is_rated_once(home):
    started(home, "AB")
    pairing = Pairing.objects.get()
    play_night(home.director, home.club, (pairing.first.player, pairing.second.player))
    seats = pairing.first.player.seats.exclude(score=None).get().game.seats
    send(pairing, scores=[seats.get(player=side.player).score for side in (pairing.first, pairing.second)])
    run_queued()
    assert list(Rating.objects.values_list("games", flat=True)) == [1, 1]


def test_teams_go_up_and_down_whole(home):
    lines = [f"{team}{seat}x,{team},{'A' if team in 'PQ' else 'B'}" for team in "PQRS" for seat in "ab"]
    league = started(home, "", by_teams=True, players="\n".join(["Name,Team,Division", *lines]))
    for pairing in Pairing.objects.all():
        send(pairing, scores=(400, 350) if pairing.first.team < pairing.second.team else (350, 400))
    close_season(actor=home.director, league=league)
    today = home.club.today()
    assert fields(next_season(actor=home.director, league=league, name="Two", starts_on=today, deadline=today)) == [
        "PR",
        "QS",
    ]


def test_a_league_is_not_lent(home):
    with pytest.raises(Conflict, match="A league stays"):
        offer_event(actor=home.director, tournament=started(home, "AB").tournament)


def test_the_date_is_the_first_senders(home):
    started(home, "AB")
    pairing, day = Pairing.objects.get(), home.club.today() - timedelta(9)
    claim_result(entrant=pairing.first, pairing_id=pairing.pk, score=400, against=350, played_on=day)
    answer = {"entrant": pairing.second, "pairing_id": pairing.pk, "score": 350, "against": 400}
    with pytest.raises(Conflict, match="Your opponent gave"):
        claim_result(**answer, played_on=day + timedelta(1))
    claim_result(**answer, played_on=day)
    assert Period.objects.get().played_on == day


def written_twice(home, first):
    """One game, 420 to 350, in a league and at a night. The `first` of the two had it first."""
    started(home, "AB")
    pairing = Pairing.objects.get()
    if first == "tournament":
        send(pairing, scores=(420, 350))
    night = play_night(home.director, home.club, (pairing.first.player, pairing.second.player))
    if first == "night":
        send(pairing, scores=(420, 350))
    assert rated_copies() == ["tournament"]
    return night


def rated_copies():
    run_queued()
    rated = Game.objects.filter(period_game__isnull=False, seats__position=0, seats__score__isnull=False)
    return sorted(rated.values_list("host", flat=True))


def correct(home, host, outcome):
    game = Game.objects.get(host=host)
    record_result(actor=home.director, game=game, outcome=outcome, seen_revision=game.revision, reason="Slip")


@pytest.mark.parametrize(("first", "second"), [("tournament", "night"), ("night", "tournament")])
def test_the_other_copy_is_rated_when_one_is_taken_back(home, first, second):
    written_twice(home, first)
    correct(home, first, Outcome.void(2))
    assert rated_copies() == [second]
    assert list(Rating.objects.values_list("games", flat=True)) == [1, 1]


@pytest.mark.parametrize(("is_rated", "rated"), [(False, "night"), (True, "tournament")])
def test_the_nights_copy_is_rated_only_while_the_league_is_not(home, is_rated, rated):
    written_twice(home, "night")
    for setting in (False, is_rated):
        change_settings(actor=home.director, tournament=Tournament.objects.get(), is_rated=setting)
        run_queued()
    assert rated_copies() == [rated]


def test_a_players_page_says_that_a_nights_game_was_rated_with_the_league(home, client):
    written_twice(home, "night")
    page = client.get(Pairing.objects.get().first.player.get_absolute_url())
    assert "Games rated with their league or tournament, and not here: 1" in page.text


@pytest.mark.parametrize(
    ("scores", "is_told"), [((402, 350), True), ((350, 420), True), ((420, 350), False), ((401, 299), False)]
)
def test_the_league_page_points_out_a_nights_game_that_is_nearly_a_fixture(home, browse_as, scores, is_told):
    league = started(home, "AB")
    send(pairing := Pairing.objects.get(), scores=scores)
    play_night(home.director, home.club, (pairing.first.player, pairing.second.player))
    page = browse_as(home.director).get(f"/admin/leagues/{league.pk}/")
    assert ("nearly their league result" in page.text) == is_told


def scores_in_both():
    return [[seat.score for seat in game.seats.all()] for game in Game.objects.order_by("host")]


@pytest.mark.parametrize("first", ["tournament", "night"])
@pytest.mark.parametrize("corrected", ["tournament", "night"])
def test_correcting_one_copy_corrects_the_other(home, first, corrected):
    written_twice(home, first)
    for scores in ([300, 350], [420, 350]):
        correct(home, corrected, Outcome.by_score(scores))
        assert rated_copies() == ["tournament"]
        assert scores_in_both() == [scores, scores]


@pytest.mark.parametrize("first", ["tournament", "night"])
def test_two_copies_stay_one_game_when_a_date_is_changed(home, first):
    night = written_twice(home, first)
    change_night(actor=home.director, night=night, played_on=night.played_on - timedelta(1))
    assert len(rated_copies()) == 1
    assert len(games_of(Pairing.objects.get().first.player, home.director)) == 1


def test_a_nights_copy_is_another_game_once_the_leagues_players_have_changed_places(home):
    written_twice(home, "night")
    correct(home, "tournament", Outcome.by_score([430, 350]))
    assert rated_copies() == ["tournament"]
    pairing = Pairing.objects.get()
    league = pairing.round.division.tournament
    reassign_entrant(actor=home.director, tournament=league, entrant=pairing.first, member=pairing.second.player)
    assert rated_copies() == ["night", "tournament"]


def test_undoing_the_correction_that_made_two_games_agree_changes_only_its_own(home):
    started(home, "AB")
    send(pairing := Pairing.objects.get(), scores=(402, 350))
    play_night(home.director, home.club, (pairing.first.player, pairing.second.player))
    correct(home, "tournament", Outcome.by_score([420, 350]))
    assert len(rated_copies()) == 1
    correct(home, "tournament", Outcome.by_score([402, 350]))
    assert rated_copies() == ["night", "tournament"]
    assert scores_in_both() == [[420, 350], [402, 350]]


def test_the_rating_report_has_a_fixture_that_a_night_had_first(home):
    written_twice(home, "night")
    changes = rating_changes(Pairing.objects.get().round.division.tournament)
    assert {player: change.after for player, change in changes.items()} == dict(
        Rating.objects.values_list("player", "rating")
    )


@pytest.mark.parametrize("is_reopened", [False, True])
def test_a_night_gives_up_a_game_that_a_tournament_hands_over_later(home, event, is_reopened):
    (open_ := event(2, rounds=1)).open(1)
    open_.report(1, A=420, B=350)
    night = play_night(home.director, home.club, (open_.entrant("A").player, open_.entrant("B").player))
    assert rated_copies() == ["night"]
    if is_reopened:
        reopen_night(actor=home.director, night=night)
        change_night(actor=home.director, night=night, played_on=night.played_on - timedelta(1))
    open_.finish()
    assert rated_copies() == ["tournament"]


def test_a_merge_that_shows_two_copies_to_be_one_game_rates_it_once(home):
    started(home, "AB")
    send(pairing := Pairing.objects.get(), scores=(420, 350))
    [twin] = add_players(**home.by, names=["Misspelt"])
    play_night(home.director, home.club, (twin, pairing.second.player))
    merge_players(**home.by, keep=pairing.first.player, drop=twin)
    assert len(rated_copies()) == 1


def test_a_latecomer_gets_no_free_win_in_a_league(home):
    league = started(home, "ABCD")
    late = {"division": league.tournament.divisions.get(), "players": "Late Comer", "play_now": True}
    with pytest.raises(Conflict, match="A league is run from its League page"):
        add_latecomers(actor=home.director, tournament=league.tournament, **late)
    assert fields(league) == ["ABCD"]


@pytest.mark.parametrize(("days_left", "told"), [(5, "games still to play: 3."), (-1, "the deadline has passed.")])
def test_the_home_page_leads_to_a_league_and_asks_for_no_clock(home, browse_as, days_left, told):
    league = started(home, "ABC", days_left=days_left)
    step = browse_as(home.director).get("/admin/clubs/lantern/").context["steps"][0]
    assert (step.told, step.href) == (f"League: {told}", f"/admin/leagues/{league.pk}/")
