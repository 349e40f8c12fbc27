"""With games open in two rounds, every page names the round that it means."""

import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from clubs.links import Signer
from clubs.services.players import choose_privacy
from games.services.results import Outcome, record_result
from tests.harness.pages import markup
from tournaments.links import phone_path
from tournaments.repairs.scores import record_provisional
from tournaments.rounds.queries.desk import games_for_the_desk
from tournaments.rounds.queries.floor import Floor
from tournaments.rounds.services.clock import extend_clock, pause_clock
from tournaments.rounds.services.phones import claim_result, revoke_link
from tournaments.rounds.services.publishing import publish_rounds, start_rounds
from web.refusals import Conflict


def enter(open_, pairing, scores=(400, 350)):
    record_result(actor=open_.director, game=pairing.game, outcome=Outcome.by_score(scores), seen_revision=0)


@pytest.fixture
def published_early(event):
    """Round 1 is being played, with table 1's result in, and round 2 is published."""
    open_ = event(4, pairing="round_robin")
    open_.open(1)
    enter(open_, open_.pairings(1)[0])
    open_.pair(2)
    publish_rounds(**open_.by, rounds=open_.rounds(2))
    return open_


@pytest.fixture
def provisional(event):
    """Round 2 has started, and A's game of round 1 has only a provisional score."""
    open_ = event(4, pairing="koth")
    open_.open(1)
    open_.report(1, C=400, D=300)
    record_provisional(**open_.by, entrant=open_.entrant("A"), number=1, score=380, against=370)
    open_.open(2)
    return open_


@pytest.fixture
def out_of_step(event):
    """Division A is playing round 2 while B is still playing round 1."""
    open_ = event(8, divisions=2, pairing="round_robin")
    open_.open(1)
    for pairing in open_.round(1).pairings.all():
        enter(open_, pairing)
    open_.pair(2, [open_.round(2)])
    publish_rounds(**open_.by, rounds=[open_.round(2)], and_start=True)
    return open_


def test_the_desk_lists_a_provisional_game_beside_the_next_rounds(provisional):
    games = [game for game in games_for_the_desk(Floor(provisional.tournament)) if "A" in game["names"]]
    assert [(game["round"], game["provisional"], game["open"]) for game in games] == [
        (1, True, False),
        (2, False, True),
    ]


def test_the_desk_still_lists_the_last_round_until_the_next_starts(event):
    open_ = event(4)
    open_.play(1)
    open_.pair(2)
    publish_rounds(**open_.by, rounds=open_.rounds(2))
    assert {(game["round"], game["begun"]) for game in games_for_the_desk(Floor(open_.tournament))} == {
        (1, True),
        (2, False),
    }
    start_rounds(**open_.by, rounds=open_.rounds(2))
    assert {game["round"] for game in games_for_the_desk(Floor(open_.tournament))} == {2}


def test_the_desk_keeps_to_the_round_in_play_after_a_correction(event, director, browse_as):
    open_, client = event(4), browse_as(director)
    open_.play(1)
    open_.open(2)
    control = reverse("admin:control", args=[open_.tournament.pk])
    correction = {"score0": 390, "score1": 380, "revision": 1, "reason": "Misread", "previewed": "390 380"}
    assert client.post(f"{control}results/{open_.pairings(1)[0].pk}/", correction).url == control
    assert {game["round"] for game in client.get(control, {"round": 1}).context["desk_games"]} == {2}


def test_a_receipt_names_the_round(provisional, director, browse_as):
    slip = {"pairing": provisional.pairings(1)[0].pk, "score0": 412, "score1": 388, "revision": 1}
    receipt = browse_as(director).post(reverse("admin:desk", args=[provisional.tournament.pk]), slip).json()
    assert receipt["detail"].startswith("Round 1, table 1: ")


def test_control_waits_for_the_round_in_play_and_can_start_the_next(published_early, read):
    control = read(published_early, "admin:control")
    assert re.findall(r"Round \d Waiting for \d", control) == ["Round 1 Waiting for 1"]
    assert "The round before it is still being played. Start round 2" in control


def test_missing_results_and_the_room_screen_keep_to_the_round_in_play(published_early, read):
    assert re.findall(r"Round \d", read(published_early, "admin:printout", "missing")) == ["Round 1"]
    room = read(published_early, "tournaments:room")
    assert "Round 1: Waiting for 1 table" in room
    assert room.index("Round 1") < room.index("Round 2 · not started")


def test_a_provisional_game_is_still_a_missing_result(provisional, read):
    assert re.findall(r"Round \d", read(provisional, "admin:printout", "missing")) == ["Round 1", "Round 2"]


@pytest.mark.parametrize("page", [("admin:printout", "standings"), ("tournaments:standings",), ("tournaments:room",)])
def test_standings_do_not_claim_a_round_that_is_unfinished(event, read, page):
    open_ = event(8)
    open_.play(1)
    open_.open(2)
    assert "After round 1" in read(open_, *page)
    enter(open_, open_.pairings(2)[0])
    standings = read(open_, *page)
    assert "Round 2: 1 of 4 results in" in standings
    assert "After round" not in standings


def test_standings_count_a_provisional_score_as_not_in(provisional, read):
    assert "Round 1: 1 of 2 results in" in read(provisional, "tournaments:standings")


@pytest.mark.parametrize("page", [("admin:printout", "by-name"), ("tournaments:pairings",), ("tournaments:room",)])
def test_pairings_by_name_put_each_division_under_its_own_round(out_of_step, read, page):
    text = read(out_of_step, *page)
    headings = re.findall(r"Round \d · Division \w", text)
    assert set(headings) == {"Round 1 · Division B", "Round 2 · Division A"}


def test_each_phone_shows_its_own_divisions_clock(out_of_step, client):
    def clocks_of(name):
        page = client.get(phone_path(out_of_step.entrant(name), Signer()))
        return [running.label for running in page.context["clocks"]]

    assert (clocks_of("A"), clocks_of("H")) == (["Round 2"], ["Round 1"])


def test_a_division_that_starts_later_has_its_own_full_time(out_of_step, monkeypatch):
    open_, later = out_of_step, timezone.now() + timedelta(minutes=20)
    for pairing in open_.pairings(1):
        if not pairing.game.revision:
            enter(open_, pairing)
    monkeypatch.setattr(timezone, "now", lambda: later)
    behind = open_.tournament.divisions.last().rounds.filter(number=2)
    open_.pair(2, list(behind))
    publish_rounds(**open_.by, rounds=list(behind), and_start=True)
    pause_clock(actor=open_.director, round_=behind.get())
    clocks = [open_.round(2).clock, behind.get().clock]
    assert [(round(clock.seconds_left(later) / 60), bool(clock.paused_at)) for clock in clocks] == [
        (30, False),
        (50, True),
    ]


def test_control_shows_every_running_clock(out_of_step, read):
    clocks = re.findall(r"Time left · (Round \d · Division \w)", read(out_of_step, "admin:control"))
    assert clocks == ["Round 1 · Division B", "Round 2 · Division A"]


def test_added_time_can_be_taken_off_but_not_more_than_is_left(event):
    open_ = event(2)
    open_.open(1)
    by = {"actor": open_.director, "round_": open_.round(1)}
    extend_clock(**by, minutes=5)
    extend_clock(**by, minutes=-5)
    with pytest.raises(Conflict, match="nothing was taken off"):
        extend_clock(**by, minutes=-60)
    assert open_.round(1).clock.duration == timedelta(minutes=50)


def test_a_phone_offers_the_provisional_game_and_the_next(provisional, phone):
    assert re.findall(r"Round (\d), table", phone(provisional, "A")) == ["1", "2"]
    assert re.findall(r"Round (\d), table", phone(provisional, "C")) == ["2"]


def test_a_phone_marks_a_round_that_is_published_early(published_early, phone):
    waiting = str(published_early.pairings(1)[1].first)
    assert re.findall(r"Round (\d), table \d( not started)?", phone(published_early, waiting)) == [
        ("1", ""),
        ("2", " not started"),
    ]


def test_a_phone_tells_a_player_of_their_bye(event, phone):
    open_ = event(3)
    open_.open(1)
    told = "Round 1 You have a bye: no game this round. It adds 1 to your wins and +50 to your spread."
    assert told in phone(open_, str(open_.round(1).unplayed.get().entrant))


def test_a_replaced_link_says_whom_to_ask(event, client):
    open_ = event()
    old = phone_path(open_.entrant("A"), Signer())
    revoke_link(**open_.by, entrant=open_.entrant("A"))
    page = client.get(old)
    assert (page.status_code, "Ask the director for a new one" in page.text) == (404, True)


def test_a_helpers_correction_waits_for_the_director(event, helper, browse_as):
    open_, client = event(), browse_as(helper)
    open_.play(1)
    pairing = open_.pairings(1)[0]
    url = reverse("admin:result", args=[open_.tournament.pk, pairing.pk])
    assert "Send to the director" in client.get(url).text
    assert client.post(url, {"score0": 301, "score1": 302, "revision": 1}).status_code == 302
    assert [(claim.scores, claim.is_open) for claim in pairing.game.claims.all()] == [([301, 302], True)]
    assert pairing.game.results.count() == 1


def test_control_does_not_say_that_every_result_is_in_during_a_dispute(event, read):
    open_ = event(2, rounds=1)
    open_.play(1)
    claim_result(entrant=open_.entrant("B"), pairing_id=open_.pairings(1)[0].pk, score=450, against=400)
    control = read(open_, "admin:control")
    assert ("Every result is in" in control, "A result is disputed" in control) == (False, True)


@pytest.mark.parametrize("route", ["tournaments:pairings", "admin:control"])
def test_a_table_links_to_its_game(event, director, browse_as, route):
    open_ = event(2)
    open_.open(1)
    page = browse_as(director).get(reverse(route, args=[open_.tournament.pk]))
    assert f'href="/games/{open_.pairings(1)[0].game_id}/"' in page.text


def test_an_empty_timetable_and_the_fees_are_plainly_labelled(event, read):
    open_ = event()
    assert "Round 1 no time set" in read(open_, "admin:timetable")
    assert "Fees taken 0" in read(open_, "admin:check-in")


def test_the_rating_report_says_why_each_rating_moved(event, read):
    open_ = event(2, rounds=1)
    open_.play(1)
    open_.finish()
    assert "better than the expected spread" in read(open_, "admin:printout", "ratings")


def test_a_provisional_score_never_looks_final(provisional, read, phone):
    pages = [
        phone(provisional, "A"),
        read(provisional, "tournaments:scorecard", provisional.entrant("A").pk),
        read(provisional, "tournaments:standings"),
        read(provisional, "admin:printout", "standings"),
        read(provisional, "admin:printout", "wall-chart"),
    ]
    for page in pages:
        assert set(re.findall(r"380–370\??", page)) == {"380–370?"}
        assert "400–300?" not in page


def test_pairings_of_two_rounds_are_not_marked_as_one_of_them(out_of_step, client):
    path = reverse("tournaments:pairings", args=[out_of_step.tournament.pk])
    assert re.findall(r'aria-current="page">(\d)<', markup(client.get(path))) == []
    assert re.findall(r'aria-current="page">(\d)<', markup(client.get(path, {"round": 1}))) == ["1"]


def test_a_sheet_of_tables_calls_a_division_a_division(out_of_step, read):
    assert "Round 1 · Division B" in read(out_of_step, "admin:printout", "by-table")


def test_the_desk_sees_a_hidden_player_by_name(event, read, director, browse_as):
    open_ = event(2, players="Ada Quill 1900\nBen Marrow 1800")
    open_.open(1)
    choose_privacy(actor=director, club=open_.club, player=open_.entrant("Ada Quill").player, privacy="hidden")
    assert "Ada Quill" in read(open_, "admin:control")
    slip = {"pairing": open_.pairings(1)[0].pk, "score0": 412, "score1": 388, "revision": 0}
    assert (
        "Ada Quill"
        in browse_as(director).post(reverse("admin:desk", args=[open_.tournament.pk]), slip).json()["detail"]
    )
