from datetime import date, timedelta

import pytest

from clubs.services.players import add_players
from games.models import Game
from games.services.moves import record_move
from games.services.results import Outcome, record_result
from jobs.polling import run_queued
from nights.links import night_path
from nights.queries.recap import recap
from nights.queries.seasons import season_page, seasons_of
from nights.queries.tonight import games_of
from nights.services.matching import GameReport
from nights.services.nights import change_night, close_night, revoke_night_link, start_night
from nights.services.people import add_newcomer, arrive, change_attendance
from nights.services.reports import count_as_another_game, report_game
from nights.services.seasons import save_season
from nights.services.tables import drop_game, start_games
from ratings.models import Period
from ratings.queries.current import period_changes
from ratings.services.pools import create_pool, invite_club, leave_pool, use_pool
from tests.harness.pages import markup
from web.refusals import Conflict


@pytest.fixture
def members(director, club):
    return {player.name: player for player in add_players(actor=director, club=club, names="ABCD")}


@pytest.fixture
def night_of(director, club):
    return lambda days_ago: start_night(actor=director, club=club, played_on=club.today() - timedelta(days_ago))


@pytest.fixture
def card(director, members):
    def type_up(night, names, score, against, is_own=True, **highlights):
        report = GameReport(members[names[0]], members[names[1]], score, against, is_own)
        return report_game(actor=director, night=night, report=report, **highlights)

    return type_up


def results(night):
    return [game.scoreline for game in games_of(night)]


def close(director, night, **options):
    close_night(actor=director, night=night, **options)
    run_queued()


def test_tonight_starts_with_last_weeks_settings(director, night_of):
    change_night(actor=director, night=night_of(7), style="record", fee=4)
    assert (night_of(0).style, night_of(0).fee, night_of(0)) == ("record", 4, night_of(0))


def test_the_two_cards_of_a_game_merge(night_of, card):
    night = night_of(3)
    typed = [("AB", 412, 388), ("AB", 300, 350), ("BA", 350, 300), ("BA", 388, 412), ("AB", 412, 388)]
    assert {card(night, *scores) for scores in typed} == {"agreed"}
    assert results(night) == ["A 412, B 388", "B 350, A 300"]


def test_cards_that_differ_are_flagged_and_may_be_two_games(director, night_of, card):
    night = night_of(3)
    assert [card(night, "AB", 412, 388), card(night, "BA", 398, 412)] == ["agreed", "disputed"]
    [played] = games_of(night)
    assert (played.is_dispute, results(night)) == (True, ["A 412, B 388"])
    count_as_another_game(actor=director, night=night, claim=played.open_claims[0])
    assert results(night) == ["A 412, B 388", "A 412, B 398"]
    assert not any(game.is_dispute for game in games_of(night))


def test_the_desk_can_retry_and_can_enter_a_rematch(night_of, card):
    night = night_of(0)
    for scores in ((412, 388), (412, 388), (300, 350)):
        card(night, "AB", *scores, is_own=False)
    assert results(night) == ["A 412, B 388", "B 350, A 300"]


def test_closing_names_unfinished_games_and_rates_only_games_for_two(director, night_of, members):
    night = night_of(0)
    here = [arrive(actor=director, night=night, player=player).pk for player in members.values()]
    here.append(add_newcomer(actor=director, night=night, name="Zed").pk)
    three, two = start_games(actor=director, night=night, tables=[here[:3], here[3:]])
    with pytest.raises(Conflict, match="playing already"):
        start_games(actor=director, night=night, tables=[here[3:]])
    record_result(actor=director, game=three, outcome=Outcome.by_score([250, 200, 180]), seen_revision=0)
    with pytest.raises(Conflict, match="no result: D – Zed"):
        close(director, night)
    record_result(actor=director, game=two, outcome=Outcome.by_score([400, 300]), seen_revision=0)
    close(director, night)
    assert sorted(change.player.name for change in period_changes(night.subject).values()) == ["D", "Zed"]
    drop_game(actor=director, night=night, game=two)
    run_queued()
    assert period_changes(night.subject) == {}


def test_closing_names_a_dispute(director, night_of, card, browse_as):
    night = night_of(3)
    card(night, "AB", 412, 388)
    card(night, "BA", 398, 412)
    assert "will count as they stand" in browse_as(director).get(f"/admin/nights/{night.pk}/").text
    with pytest.raises(Conflict, match="disputed: A – B"):
        close(director, night)
    close(director, night, drop_unfinished=True)
    assert len(period_changes(night.subject)) == 2


def test_the_recap_names_everyone_who_tied_for_a_best(night_of, card):
    night = night_of(0)
    card(night, "AB", 450, 300, bingos=2, best_word="QUARTZ", best_word_score=96)
    card(night, "CD", 450, 310, bingos=1, best_word="JUKEBOX", best_word_score=96)
    card(night, "AD", 450, 290)
    assert recap(night).split("\n\n")[2].splitlines() == [
        "High game: 450 (A, C)",
        "High loss: 310 (D)",
        "Best word: QUARTZ 96 (A), JUKEBOX 96 (C)",
        "Most bingos in a game: 2 (A)",
    ]


def test_a_card_typed_after_closing_is_rated(director, night_of, card):
    night = night_of(2)
    close(director, night)
    card(night, "AB", 412, 388)
    run_queued()
    assert len(period_changes(night.subject)) == 2


def test_the_recap_and_season_tell_of_records_and_milestones(director, club, night_of, card):
    first, second = night_of(7), night_of(0)
    for score in range(400, 424):
        card(first, "AB", score, 300, is_own=False)
    card(second, "AC", 530, 290, bingos=3, best_word="QUARTZ", best_word_score=96)
    for night in (first, second):
        close(director, night)
    told = recap(second)
    assert "A club record fell. High game: 530 (A) beats 423 (A)." in told
    assert "Best word: QUARTZ 96 (A)" in told
    assert "A reached win number 25." in told
    assert "record fell" not in recap(first)

    span = {"starts_on": first.played_on, "ends_on": second.played_on}
    save_season(actor=director, club=club, name="Winter", minimum_games=2, **span)
    [season] = seasons_of(club)
    page = season_page(season)
    assert [(row.rank, row.player.name, row.nights, row.games, row.bingos) for row in page["table"]] == [
        (1, "A", 2, 25, 3),
        (2, "B", 1, 24, 0),
        (None, "C", 1, 1, 0),
    ]


def test_the_nights_link_takes_games_until_it_is_closed_or_revoked(director, night_of, members, client):
    night = night_of(0)
    for name in "AB":
        arrive(actor=director, night=night, player=members[name])

    def send(opponent, score):
        sent = {"player": members["A"].pk, "opponent": members[opponent].pk, "score0": score, "score1": 300}
        return client.post(night_path(night), sent, HTTP_ACCEPT="application/json").status_code

    assert [send("C", 400), send("B", 4120), send("B", 400)] == [400, 400, 200]
    close(director, night)
    assert send("B", 350) == 409
    revoke_night_link(actor=director, night=night)
    assert (send("B", 350), results(night)) == (404, ["A 400, B 300"])


def test_a_night_typed_up_from_cards_suggests_no_games(client, director, night_of, card):
    client.force_login(director)
    earlier, tonight = night_of(7), night_of(0)

    def shown(night):
        return client.get(f"/admin/nights/{night.pk}/").content.decode()

    assert "Tick people off" in shown(tonight)
    assert "Tick people off" not in shown(earlier)
    for night in (earlier, tonight):
        card(night, "AB", 400, 350)
        card(night, "CD", 400, 350)
    assert "Next games" in shown(tonight)
    assert "Next games" not in shown(earlier)


def test_a_night_that_runs_past_midnight_still_suggests_games(client, director, members, night_of):
    client.force_login(director)
    night = night_of(1)
    here = [arrive(actor=director, night=night, player=player) for player in members.values()]
    start_games(actor=director, night=night, tables=[[person.pk for person in here[:2]]])
    assert "Next games" in client.get(f"/admin/nights/{night.pk}/").content.decode()


def test_a_mistyped_date_is_changed_with_its_games_and_ratings(director, club, night_of, card, browse_as):
    night, meant, taken = start_night(actor=director, club=club, played_on=date(2016, 3, 1)), night_of(9), night_of(2)
    card(night, "AB", 400, 300)
    close(director, night)
    browser, page = browse_as(director), f"/admin/nights/{night.pk}/"
    assert "2016</h1>" in markup(browser.get(page))
    assert "was deleted" in browser.post(f"/admin/nights/{meant.pk}/delete/", follow=True).text
    sent = {"do": "settings", "style": "free", "first_game": "draw", "odd_one": "rota", "rules": "classic", "fee": 0}
    days = (taken.played_on, club.today() + timedelta(1), meant.played_on)
    for day, told in zip(days, ("on that date already", "today or in the past", "are saved"), strict=True):
        assert told in browser.post(page, sent | {"is_rated": "on", "played_on": day}, follow=True).text
    run_queued()
    dated = [club.nights.get(pk=night.pk), Game.objects.get(), *period_changes(night.subject).values()]
    assert [dated_night.played_on for dated_night in dated] == [meant.played_on] * 4


def test_corrected_rules_reach_the_games_that_have_no_moves(director, members, night_of, card):
    def change_to(rules):
        change_night(actor=director, night=night, rules=rules)
        return [str(result.game.rules) for result in sorted(games_of(night), key=lambda result: result.game.pk)]

    night = night_of(0)
    card(night, "AB", 400, 300)
    here = [arrive(actor=director, night=night, player=player).pk for player in members.values()]
    start_games(actor=director, night=night, tables=[here[:2], here[2:]])
    record_move(actor=director, game=Game.objects.latest("pk"), number=1, move="8F JACK")
    assert change_to("wespa") == ["wespa", "wespa", "classic"]
    assert change_to("russian") == ["wespa", "russian", "classic"]


def test_only_a_night_without_scores_is_deleted(director, club, members, night_of, card, browse_as):
    played, mistaken, browser = night_of(7), night_of(0), browse_as(director)
    card(played, "AB", 400, 300)
    table = [arrive(actor=director, night=mistaken, player=members[name]).pk for name in "AB"]
    start_games(actor=director, night=mistaken, tables=[table])
    close(director, mistaken, drop_unfinished=True)
    assert "cannot be deleted" in browser.post(f"/admin/nights/{played.pk}/delete/", follow=True).text
    browser.post(f"/admin/nights/{mistaken.pk}/delete/")
    run_queued()
    assert (list(club.nights.all()), Game.objects.count(), Period.objects.count()) == ([played], 1, 0)


def test_a_closed_night_is_rated_again_when_a_newcomer_is_not_one(director, night_of, card, members):
    night = night_of(0)
    change_night(actor=director, night=night, rates_newcomers=False)
    card(night, "AB", 400, 300)
    close(director, night)
    for is_newcomer, rated in ((True, 0), (False, 2)):
        change_attendance(actor=director, attendance=night.attendance.first(), is_newcomer=is_newcomer)
        run_queued()
        assert len(period_changes(night.subject)) == rated


def test_a_night_is_named_in_the_readers_language(director, night_of, card, members, browse_as, client):
    night = night_of(0)
    card(night, "AB", 400, 300)
    browse_as(director).post(f"/admin/nights/{night.pk}/", {"do": "close"}, headers={"Accept-Language": "ru"})
    run_queued()
    why = f"{members['A'].get_absolute_url()}changes/{Period.objects.get().pk}/"
    for language, name in (("tr", "Kulüp akşamı"), ("en", "Club night")):
        assert f">{name}</a>" in client.get(why, headers={"Accept-Language": language}).text


def test_what_is_still_to_be_rated_goes_to_the_main_pool_when_its_own_is_left(
    director, club, other_director, night_of, card, event
):
    shared = create_pool(actor=other_director, club=other_director.roles.get().club, name="League")
    invite_club(actor=other_director, pool=shared, slug="lantern")
    use_pool(actor=director, club=club, pool=shared)
    rated, open_ = night_of(7), event(players="Ada\nBen", rounds=1, pool=shared)
    change_night(actor=director, night=rated, pool=shared)
    card(rated, "AB", 400, 300)
    close(director, rated)
    tonight = night_of(0)

    leave_pool(actor=director, club=club, pool=shared)
    assert {night.pool for night in (*club.nights.all(), *club.tournaments.all())} == {None}
    for night in (rated, tonight):
        card(night, "CD", 400, 300)
        close(director, night)
    open_.play(1)
    open_.finish()
    pools = dict(Period.objects.values_list("subject", "pool__club__slug"))
    assert pools == {rated.subject: "harbour", tonight.subject: "lantern", open_.tournament.subject: "lantern"}


def test_a_member_whose_dues_have_run_out_is_flagged_on_arriving(tonight, club):
    assert "lapsed" not in tonight.page()
    club.dues.create(player=tonight.ben, amount=10, paid_on=date(2020, 1, 1), until=date(2020, 12, 31))
    assert tonight.page().count(">lapsed<") == 1
