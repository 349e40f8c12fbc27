"""Brackets, team round robins and divisions out of step, on a day when things go wrong."""

import re
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import translation

from jobs.polling import run_queued
from tests.events import snapshot_of
from tournaments.models import Entrant, Prize
from tournaments.planning.services.drafts import request_pairing, swap_players
from tournaments.previews.effects import preview
from tournaments.repairs.attendance import add_latecomers, bring_back, record_no_show, recount_missed_round, withdraw
from tournaments.repairs.scores import swap_scores
from tournaments.repairs.seating import move_bye, pair_two
from tournaments.rounds.queries.attention import stranded
from tournaments.rounds.queries.control import control
from tournaments.rounds.queries.floor import Floor
from tournaments.rounds.services.publishing import publish_rounds
from tournaments.setup.services.check_in import change_entry
from tournaments.setup.services.settings import set_timetable
from tournaments.standings.awards import awards, statistics
from tournaments.standings.places import standings
from tournaments.standings.player_events import placings
from tournaments.standings.scorecards import scorecards
from tournaments.templatetags.timetable import next_round
from web.refusals import Conflict

pytestmark = pytest.mark.once


@pytest.fixture
def knockout(event):
    def make(size, rounds, best_of=1, **options):
        open_ = event(size, rounds=rounds, pairing="elimination", **options)
        open_.division.rounds.update(match_games=best_of)
        return open_

    return make


def order(open_, after_round=None):
    return "".join(str(row.entrant) for row in standings(scorecards(open_.division), after_round))


def game_of(open_, number, name):
    return next(pairing for pairing in open_.pairings(number) if name in (str(pairing.first), str(pairing.second)))


def page(browser, name, open_):
    return browser.get(reverse(name, args=[open_.tournament.pk])).text


def late(open_, name):
    add_latecomers(**open_.by, division=open_.division, players=name, play_now=True)


def test_the_winner_of_the_final_is_first_whatever_the_spread(knockout):
    open_ = knockout(6, 9, best_of=3)
    for place in (1, 2):
        Prize.objects.create(division=open_.division, kind="place", place=place, value=400 - 100 * place)
    for number, games in enumerate(
        [*["D400E350 C450F350"] * 2, *["A400D350 C450B350"] * 2, "A350C400", *["A400C350"] * 2], 1
    ):
        open_.open(number)
        for game in games.split():
            open_.report(number, **{name: int(score) for name, score in re.findall(r"(\D)(\d+)", game)})
    assert (open_.records()["A"], open_.records()["C"]) == ((4, 150), (5, 350))
    assert (order(open_), order(open_, after_round=4)) == ("ACDBEF", "CADBEF")
    assert [award.names for award in awards(snapshot_of(open_.division), open_.division)] == ["A", "C"]
    assert placings([open_.division])[open_.division.pk][open_.entrant("A").player_id.hex].rank == 1
    open_.finish()  # The two rounds that were not needed do not stand in the way.


def test_a_bracket_after_other_rounds_ranks_by_stage_only_from_its_first_round(event):
    open_ = event(4, rounds=5, pairing="round_robin")
    open_.division.rounds.filter(number__gt=3).update(method="elimination")
    open_.play(1, 2, 3)
    open_.open(4)
    open_.report(4, A=390, D=400)
    open_.report(4, B=400, C=390)
    open_.open(5)
    open_.report(5, B=390, D=400)
    assert (order(open_, after_round=3), order(open_)) == ("ABCD", "DBAC")


def test_standings_of_a_bracket_take_the_same_queries_for_any_field(knockout):
    counts = []
    for size in (4, 12):
        open_ = knockout(size, 4)
        open_.play(1)
        with CaptureQueriesContext(connection) as queries:
            order(open_)
            control(Floor(open_.tournament), with_drafts=True)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_correction_leaves_later_stages_as_played_and_the_preview_says_so(knockout):
    open_ = knockout(8, 3)
    open_.play(1, 2)
    wrong = game_of(open_, 1, "A")
    effect = preview(open_.tournament, lambda: swap_scores(**open_.by, pairing=wrong))
    assert effect.told[-1].startswith("A would no longer have won the match, but is in the next stage already.")
    swap_scores(**open_.by, pairing=wrong)
    open_.play(3)
    assert (open_.games(3), order(open_)[:5]) == (["AB"], "ABCDH")


def test_a_correction_before_the_next_stage_changes_who_goes_on(knockout):
    open_ = knockout(4, 2)
    open_.play(1)
    swap_scores(**open_.by, pairing=game_of(open_, 1, "A"))
    open_.open(2)
    assert open_.games(2) == ["BD"]


@pytest.mark.parametrize(("played", "next_games"), [((), ["AD"]), ((4,), ["AB"])])
def test_a_match_that_a_correction_levels_goes_on_unless_the_next_stage_has_begun(knockout, played, next_games):
    open_ = knockout(4, 7, best_of=3)
    open_.play(1)
    open_.open(2)
    open_.report(2, A=400, D=350)
    open_.report(2, B=350, C=400)
    open_.play(3, *played)
    swap_scores(**open_.by, pairing=game_of(open_, 2, "A"))
    open_.open(4 + len(played))
    assert open_.games(4 + len(played)) == next_games


def test_the_winners_go_on_when_the_wrong_people_played(knockout):
    open_ = knockout(4, 2)
    open_.open(1)
    pair_two(**open_.by, one=open_.entrant("A"), other=open_.entrant("B"), number=1)
    open_.report(1, A=350, B=400)
    open_.report(1, C=400, D=300)
    open_.open(2)
    assert open_.games(2) == ["BC"]
    with pytest.raises(Conflict, match="In a bracket, opponents can change only"):
        pair_two(**open_.by, one=open_.entrant("A"), other=open_.entrant("B"), number=2)


def test_a_moved_bye_takes_its_new_holder_through(knockout):
    open_ = knockout(3, 2)
    open_.open(1)
    move_bye(**open_.by, entrant=open_.entrant("C"), number=1)
    open_.report(1, A=350, B=400)
    open_.open(2)
    assert open_.games(2) == ["BC"]


def test_opponents_cannot_change_in_the_middle_of_a_match(knockout, director):
    open_ = knockout(4, 6, best_of=3)
    open_.play(1)
    open_.pair(2)
    two = {"one": open_.entrant("A"), "other": open_.entrant("B")}
    with pytest.raises(Conflict, match="only for the first game"):
        swap_players(actor=director, round_=open_.round(2), seen_revision=open_.round(2).revision, **two)
    open_.open(2)
    with pytest.raises(Conflict, match="only for the first game"):
        pair_two(**open_.by, number=2, **two)


def test_nobody_joins_a_bracket_that_has_begun(knockout):
    open_ = knockout(8, 3)
    withdraw(**open_.by, entrant=open_.entrant("H"))
    open_.open(1)
    with pytest.raises(Conflict, match="nobody can join"):
        late(open_, "Z")
    with pytest.raises(Conflict, match="nobody can join"):
        bring_back(**open_.by, entrant=open_.entrant("H"))
    with pytest.raises(Conflict, match="byes and forfeits decide"):
        recount_missed_round(**open_.by, entrant=open_.entrant("A"), number=1, missed_as="forfeit")
    record_no_show(**open_.by, entrant=open_.entrant("G"), number=1)
    assert (open_.division.entrants.count(), stranded(Floor(open_.tournament))) == (8, [])


def test_neither_of_two_no_shows_goes_on(knockout):
    open_ = knockout(4, 2)
    open_.open(1)
    record_no_show(**open_.by, entrant=open_.entrant("A"), number=1, both=True)
    open_.report(1, B=400, C=350)
    open_.open(2)
    assert (open_.games(2), [f"{missed.entrant}: {missed.kind}" for missed in open_.round(2).unplayed.all()]) == (
        [],
        ["B: bye"],
    )


def test_someone_who_withdraws_with_byes_does_not_win_the_bracket(knockout):
    open_ = knockout(4, 2)
    open_.play(1)
    withdraw(**open_.by, entrant=open_.entrant("A"), missed_as="bye")
    open_.open(2)
    assert order(open_)[:2] == "BA"


def test_a_bracket_with_too_few_rounds_is_warned_of(knockout, browse_as):
    open_ = knockout(9, 3)
    browser = browse_as(open_.director)
    assert "Players: 9; rounds it can take: 4; rounds planned: 3." in page(browser, "admin:plan", open_)
    assert "may end before its final" not in page(browser, "admin:plan", knockout(8, 3))
    open_.play(1, 2, 3)
    assert "Division A has no rounds left, and its final is not decided." in page(browser, "admin:control", open_)


def open_what_is_due(open_):
    rounds = control(Floor(open_.tournament), with_drafts=True).steps[0].rounds
    request_pairing(**open_.by, rounds=rounds)
    run_queued()
    publish_rounds(**open_.by, rounds=rounds, and_start=True)


def test_a_division_whose_final_is_over_lets_the_others_go_on(knockout, browse_as):
    open_ = knockout(10, 3, divisions=2)
    open_.play(1, 2)
    assert "The bracket of division B is over." in page(browse_as(open_.director), "admin:control", open_)
    job = request_pairing(**open_.by, rounds=open_.rounds(3))
    run_queued()
    job.refresh_from_db()
    assert job.error.startswith("Division B cannot be paired. The final has been decided.")
    open_what_is_due(open_)
    open_.report(3, A=400, B=350)
    assert control(Floor(open_.tournament), with_drafts=True).is_played_out
    open_.finish()


def test_a_division_of_one_lets_the_others_go_on(event):
    open_ = event(6, divisions=2, rounds=3, pairing="round_robin")
    set_timetable(**open_.by, number=1, starts_at=datetime(2031, 1, 1, 9, tzinfo=UTC), slot_minutes=60)
    open_.play(1)
    withdraw(**open_.by, entrant=open_.entrant("F"))
    for number in (2, 3):
        open_what_is_due(open_)
        open_.tournament.refresh_from_db()
        assert [badge["at"].hour for badge in next_round(open_.tournament)["badges"]] == {2: [11], 3: []}[number]
        for one, other in open_.games(number):
            open_.report(number, **{one: 400, other: 350})
    open_.finish()
    assert open_.records()["A"] == (3, 150)


def test_an_event_without_players_is_not_over(event):
    assert control(Floor(event(0).tournament), with_drafts=True).steps[0].kind == "pair"


def test_with_divisions_out_of_step_each_keeps_its_own_round(event, browse_as, api_as):
    open_ = event(4, divisions=2)
    open_.open(1)
    open_.report(1, A=400, B=350)
    open_what_is_due(open_)
    browser = browse_as(open_.director)
    boards = re.findall(r"<h2>Round (\d) (.*?)</section>", page(browser, "tournaments:room", open_), re.DOTALL)
    assert [(number, re.findall(r"<b>(.)</b>", rows)) for number, rows in boards] == [
        ("1", ["C", "D"]),
        ("2", ["A", "B"]),
    ]
    dialog = reverse("admin:dialog", args=[open_.tournament.pk, "no-show"])
    shown = browser.post(dialog, {"entrant": open_.entrant("C").pk, "number": "", "pair_next": "on"}).context
    assert (shown["effect"].told[0], shown["form"]["number"].value()) == ("Forfeited round 1: C.", "1")
    browser.post(dialog, {**shown["form"].data, "previewed": shown["previewed"]})
    api_as(open_.director).post(
        f"/api/v1/tournaments/{open_.tournament.pk}/no-show/", {"entrant": open_.entrant("A").pk}
    )
    assert [open_.entrant(name).unplayed.get().round.number for name in "CA"] == [1, 2]


def test_a_return_to_a_round_robin_needs_a_place_in_it(event):
    full, odd = (event(size, rounds=5, pairing="round_robin") for size in (5, 6))
    for open_ in (full, odd):
        withdraw(**open_.by, entrant=open_.entrant("B"))
        open_.play(1, 2)
    with pytest.raises(Conflict, match="only take the place of its bye"):
        bring_back(**full.by, entrant=full.entrant("B"))
    withdraw(**full.by, entrant=full.entrant("C"))
    bring_back(**full.by, entrant=full.entrant("C"))  # She has kept her place.
    bring_back(**odd.by, entrant=odd.entrant("B"))
    odd.play(3, 4, 5)
    games = [game for number in range(1, 6) for game in odd.games(number)]
    assert len(set(games)) == len(games) == 13


def in_teams(event, teams, rounds):
    open_ = event(len(teams), rounds=rounds, pairing="team_round_robin")
    for name, team in zip("ABCDEF", teams, strict=False):
        Entrant.objects.filter(pk=open_.entrant(name).pk).update(team=team)
    return open_


def test_a_substitute_takes_over_the_games_of_a_team_mate_who_withdrew(event):
    plain, open_ = (in_teams(event, "XXYYWW", 6) for _ in range(2))
    plain.play(1, 2, 3, 4, 5, 6)
    open_.play(1, 2)
    with pytest.raises(Conflict, match="only join a short team or replace"):
        late(open_, "Z")
    withdraw(**open_.by, entrant=open_.entrant("A"))
    late(open_, "Z")
    with pytest.raises(Conflict, match="only join a short team or replace"):
        change_entry(**open_.by, entrant=open_.entrant("Z"), division=open_.division, seed_rating=None, team="Y")
    with pytest.raises(Conflict, match="team round robin has begun"):
        change_entry(**open_.by, entrant=open_.entrant("B"), division=open_.division, seed_rating=2099, team="Y")
    open_.play(3, 4, 5, 6)
    for number in range(3, 7):
        assert open_.games(number) == sorted("".join(sorted(game.replace("A", "Z"))) for game in plain.games(number))
    open_.division.rounds.create(number=7, method="team_round_robin")
    with pytest.raises(Conflict, match="only join a short team or replace"):
        bring_back(**open_.by, entrant=open_.entrant("A"))


def test_a_latecomer_fills_a_short_team_and_the_standings_show_the_teams(event, client):
    open_ = in_teams(event, "XXXY", 3)
    open_.open(1)
    late(open_, "Z")
    assert open_.games(1) == ["AD", "BZ"]
    open_.report(1, A=400, D=350)
    open_.report(1, B=350, Z=400)
    open_.play(2, 3)
    assert sorted(game for number in (1, 2, 3) for game in open_.games(number)) == ["AD", "AZ", "BD", "BZ", "CD", "CZ"]
    text = re.sub(
        r"\s+",
        " ",
        re.sub(r"</?b>|(<[^>]+>)", lambda tag: " " * bool(tag[1]), page(client, "tournaments:standings", open_)),
    )
    assert "1 X 8–1 +350 2 Y 1–5 −200" in text
    open_.division.rounds.update(method="swiss")  # Now they may be only families.
    assert "<th>Team</th>" not in page(client, "tournaments:standings", open_)


@pytest.mark.parametrize(("language", "figures"), [("en", ["400.0", "+0.5"]), ("ru", ["400,0", "+0,5"])])
def test_prize_figures_have_the_readers_decimal_mark(event, language, figures):
    open_ = event(2, rounds=1)
    open_.play(1)
    with translation.override(language):
        found = {
            statistic.prize.kind: statistic.winners[0].figure
            for statistic in statistics(snapshot_of(open_.division), open_.division)
        }
    assert [found[Prize.Kind.AVERAGE], found[Prize.Kind.ABOVE_EXPECTED]] == figures
