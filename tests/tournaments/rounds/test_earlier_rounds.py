"""A result of an earlier round is taken back or disputed, while the hall plays on."""

from datetime import UTC, datetime
from functools import partial

import pytest
from django.urls import reverse

from clubs.links import Signer
from games.services.claims import settle_claims
from tests.events import snapshot_of
from tests.tournaments.rounds.conftest import words_of
from tournaments.links import phone_path
from tournaments.models import Round
from tournaments.repairs.scores import take_back_result
from tournaments.rounds.queries.clocks import running_clocks
from tournaments.rounds.queries.control import control
from tournaments.rounds.queries.desk import games_for_the_desk
from tournaments.rounds.queries.floor import Floor
from tournaments.rounds.queries.phone import own_games
from tournaments.rounds.services.phones import claim_result
from tournaments.rounds.services.publishing import publish_rounds
from tournaments.setup.services.settings import set_timetable
from tournaments.templatetags.timetable import next_round

pytestmark = pytest.mark.once


def take_back_first_table(open_, number):
    take_back_result(**open_.by, pairing=open_.pairings(number)[0], reason="Wrong slip")


@pytest.fixture
def taken_back(event):
    """Round 3 is being played, and the first result of round 1 has been taken back. One player has each bye."""
    open_ = event(7, rounds=4, pairing="round_robin")
    open_.play(1, 2)
    open_.open(3)
    take_back_first_table(open_, 1)
    return open_


def test_the_room_screen_lists_only_the_round_that_is_being_played(taken_back, client):
    shown = client.get(reverse("tournaments:room", args=[taken_back.tournament.pk])).context
    assert [same.label for same in shown["rounds"]] == ["Round 3"]
    assert [(same.label, len(same.tables)) for same in shown["awaited"]] == [("Round 1", 1)]


def test_the_old_clock_stays_away(taken_back):
    assert [running.label for running in running_clocks(Floor(taken_back.tournament))] == ["Round 3"]


def test_the_pairings_show_only_the_awaited_table_of_the_old_round(taken_back, client):
    shown = client.get(taken_back.tournament.get_absolute_url()).context["rounds"]
    assert [(same.label, len(same.rows)) for same in shown] == [("Round 3", 7), ("Round 1", 2)]


def test_the_desk_offers_only_the_awaited_table_of_the_old_round(taken_back):
    assert [game["round"] for game in games_for_the_desk(Floor(taken_back.tournament))] == [1, 3, 3, 3]


def test_only_the_two_players_phones_go_back_to_the_old_round(taken_back, phone):
    awaited = taken_back.pairings(1)[0]
    asked = [name for name in "ABCDEFG" if "Round 1" in phone(taken_back, name).split("Scorecard")[0]]
    assert asked == sorted([str(awaited.first), str(awaited.second)])


def test_a_players_public_page_names_the_round_that_is_being_played(taken_back, client):
    player = taken_back.pairings(1)[1].first.player
    assert "Test Open · Round 3" in words_of(client.get(player.get_absolute_url()))


def test_the_round_just_closed_is_not_shown_again_beside_the_next(event):
    open_ = event(4)
    open_.play(1)
    open_.pair(2)
    publish_rounds(**open_.by, rounds=open_.rounds(2))
    take_back_first_table(open_, 1)
    floor = Floor(open_.tournament)
    assert [(sheet.round.number, len(sheet.tables)) for sheet in floor.present_sheets()] == [(2, 2), (1, 1)]
    assert running_clocks(floor) == []


def test_an_old_round_whose_clock_never_ran_is_not_the_next_to_start(event):
    open_ = event(4, rounds=4)
    set_timetable(**open_.by, number=1, starts_at=datetime(2031, 1, 1, 9, tzinfo=UTC), slot_minutes=60)
    open_.play(1, 2)
    Round.objects.update(started_at=None, clock=None)
    open_.open(3)
    take_back_first_table(open_, 1)
    open_.tournament.refresh_from_db()
    assert control(Floor(open_.tournament), with_drafts=True).steps == []
    assert [badge["label"] for badge in next_round(open_.tournament)["badges"]] == ["Round 4"]


@pytest.fixture
def in_round_2(event):
    """A beat C by 400 to 350 in round 1."""
    open_ = event(4)
    open_.play(1)
    open_.open(2)
    return open_


@pytest.mark.parametrize(("name", "scores"), [("A", "400–350"), ("C", "350–400")])
def test_a_score_that_came_a_round_late_shows_as_disputed_on_both_phones(in_round_2, phone, name, scores):
    claim_result(entrant=in_round_2.entrant("C"), pairing_id=in_round_2.pairings(1)[0].pk, score=410, against=400)
    assert [game.state for game in own_games(snapshot_of(in_round_2.division), in_round_2.entrant(name))] == [
        "open",
        "disputed",
    ]
    assert f"The desk has: {scores}" in phone(in_round_2, name)


def test_a_wrong_result_can_still_be_reported_once_the_next_round_is_out(in_round_2, phone):
    assert "Report a wrong result in an earlier round Game Round 1 · C · 400–350" in phone(in_round_2, "A")


def test_a_player_who_sends_scores_that_were_turned_down_is_told_so(in_round_2, client):
    entrant, pairing = in_round_2.entrant("C"), in_round_2.pairings(1)[0]
    claim_result(entrant=entrant, pairing_id=pairing.pk, score=410, against=400)
    settle_claims(actor=in_round_2.director, game=pairing.game, accepted=None, seen_revision=1)
    sent = {"pairing": pairing.pk, "score0": 410, "score1": 400}
    answer = client.post(phone_path(entrant, Signer()), sent, headers={"Accept": "application/json"})
    assert (answer.status_code, pairing.game.claims.filter(is_open=True).count()) == (409, 0)
    assert "have been set aside. The result is A 400, C 350." in answer.json()["detail"]


def test_the_desk_asks_before_it_saves_last_rounds_scores_to_this_rounds_game(in_round_2, browse_as):
    pairing, desk = in_round_2.pairings(2)[0], reverse("admin:desk", args=[in_round_2.tournament.pk])
    slip = {"pairing": pairing.pk, "revision": 0, "score0": 400, "score1": 350}
    client = browse_as(in_round_2.director)
    answer = client.post(desk, slip).json()
    assert (answer["code"], pairing.game.results.count()) == ("score_repeated", 0)
    client.post(desk, {**slip, "confirmed": answer["confirmation"]})
    assert pairing.game.results.get().scores == [400, 350]


def test_new_scores_from_a_desk_that_missed_the_new_round_are_no_correction(in_round_2, browse_as):
    pairing, desk = in_round_2.pairings(1)[0], reverse("admin:desk", args=[in_round_2.tournament.pk])
    slip = {"pairing": pairing.pk, "revision": 1, "score0": 444, "score1": 333}
    answer = browse_as(in_round_2.director).post(desk, slip).json()
    assert (answer["code"], "preview" in answer) == ("round_over", False)


def test_the_desk_asks_about_the_scores_that_this_table_had_with_other_players(event, browse_as):
    open_ = event(8, pairing="koth")
    open_.open(1)
    for pairing in open_.pairings(1):
        open_.report(1, **{str(pairing.first): 400 + pairing.table, str(pairing.second): 300})
    open_.open(2)
    pairing, then = open_.pairings(2)[0], open_.pairings(1)[0]
    assert not {pairing.first, pairing.second} & {then.first, then.second}
    slip = {"pairing": pairing.pk, "revision": 0, "score0": 401, "score1": 300}
    answer = browse_as(open_.director).post(reverse("admin:desk", args=[open_.tournament.pk]), slip)
    assert answer.json()["code"] == "score_repeated"


def test_a_phone_asks_before_it_sends_last_rounds_scores_for_this_rounds_game(in_round_2, client):
    pairing = in_round_2.pairings(2)[0]
    sent = {"pairing": pairing.pk, "score0": 400, "score1": 350}
    send = partial(client.post, phone_path(pairing.first, Signer()), headers={"Accept": "application/json"})
    answer = send(sent).json()
    assert not pairing.game.claims.exists()
    send({**sent, "confirmed": answer["confirmation"]})
    assert pairing.game.claims.get().scores == [400, 350]
