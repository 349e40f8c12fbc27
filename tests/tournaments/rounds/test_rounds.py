from datetime import timedelta

import pytest
from django.utils import timezone

from clubs import audit
from tournaments.planning.services.drafts import swap_players
from tournaments.planning.services.plan import change_round
from tournaments.repairs.attendance import withdraw
from tournaments.rounds.services.clock import extend_clock, pause_clock, resume_clock
from tournaments.rounds.services.finishing import finish_tournament
from tournaments.rounds.services.publishing import publish_rounds
from tournaments.setup.services.pasting import enter_pasted
from web.refusals import Conflict

pytestmark = pytest.mark.once_on_postgres


def test_divisions_share_a_clock_but_no_table(event):
    open_ = event(11, divisions=3)
    open_.open(1)
    assert [pairing.table for pairing in open_.pairings(1)] == [1, 2, 3, 4, 5]
    assert [round_.state for round_ in open_.rounds(1)] == ["playing"] * 3
    assert open_.tournament.clocks.count() == 1


def test_a_missing_result_is_named_and_the_last_one_closes_the_round(event):
    open_ = event(4)
    open_.open(1)
    open_.report(1, A=400, C=400)
    with pytest.raises(Conflict, match=r"round 1, table 2 \((B v D|D v B)\)"):
        open_.pair(2)
    open_.report(1, B=412, D=388)
    assert open_.round(1).state == "closed"
    assert list(open_.records().items()) == [("B", (1, 24)), ("A", (0.5, 0)), ("C", (0.5, 0)), ("D", (0, -24))]


def test_a_draft_cannot_be_published_once_its_input_has_changed(event):
    open_ = event(4)
    open_.play(1)
    open_.pair(2)
    open_.report(1, A=300, C=400, reason="Swapped")
    with pytest.raises(Conflict, match="Pair it again"):
        publish_rounds(**open_.by, rounds=open_.rounds(2))
    open_.open(2)
    assert open_.games(2) == ["AD", "BC"]


def test_swapping_moves_the_bye_and_stops_a_stale_page(event, director):
    open_ = event(7)
    open_.pair(1)
    draft = open_.round(1)
    swap_players(actor=director, round_=draft, one=open_.entrant("G"), other=open_.entrant("C"), seen_revision=1)
    assert open_.games(1) == ["AD", "BE", "FG"]
    assert [str(bye.entrant) for bye in draft.unplayed.all()] == ["C"]
    with pytest.raises(Conflict, match="since this page was opened"):
        publish_rounds(**open_.by, rounds=[draft], seen_revisions={draft.pk: 1})


def test_withdrawing_forfeits_the_open_game(event, director):
    open_ = event(4)
    open_.open(1)
    open_.report(1, B=400, D=390)
    withdraw(**open_.by, entrant=open_.entrant("A"))
    open_.open(2)
    assert open_.records() == {"C": (1, 50), "D": (1, 40), "B": (1, 10), "A": (0, -50)}


def test_a_latecomer_takes_a_round_robins_bye_and_no_more(event, director):
    open_ = event(3, pairing="round_robin")
    open_.play(1)
    late = {"actor": director, "division": open_.division, "member": None, "missed_as": "forfeit"}
    enter_pasted(**late, players="Y 2500")
    with pytest.raises(Conflict, match="round robin has begun"):
        enter_pasted(**late, players="Z")
    open_.play(2, 3)
    assert sorted(game for number in (1, 2, 3) for game in open_.games(number)) == ["AB", "AC", "BC", "BY", "CY"]
    assert open_.records()["Y"] == (0, -150)


def test_a_full_round_robin_takes_a_latecomer_once_its_plan_is_changed_as_advised(event, director):
    open_ = event(4, pairing="round_robin")
    open_.play(1)
    late = {"actor": director, "division": open_.division, "member": None, "missed_as": "forfeit", "players": "Z"}
    with pytest.raises(Conflict, match="change the remaining rounds of division A to Swiss"):
        enter_pasted(**late)
    for round_ in open_.division.rounds.filter(number__gt=1):
        change_round(actor=director, round_=round_, method="swiss")
    enter_pasted(**late)
    open_.play(2, 3)
    assert "Z" in "".join(open_.games(2) + open_.games(3))


@pytest.mark.parametrize(("size", "latecomers"), [(12, "Z"), (12, "Y\nZ"), (9, "Y\nZ")])
def test_latecomers_to_the_proposed_opening_get_no_second_bye_and_no_repeat(event, director, size, latecomers):
    open_ = event(size, rounds=7, pairing="proposed")
    open_.play(1)
    enter_pasted(actor=director, division=open_.division, member=None, missed_as="did_not_play", players=latecomers)
    open_.play(2, 3)
    assert {open_.round(number).method for number in (1, 2, 3)} == {"fontes"}
    games = [game for number in (1, 2, 3) for game in open_.games(number)]
    byes = [bye.entrant_id for number in (1, 2, 3) for bye in open_.round(number).unplayed.all()]
    assert len(set(games)) == len(games)
    assert len(set(byes)) == len(byes)


def test_the_clock_pauses_and_extends(event, monkeypatch):
    open_ = event(2)
    open_.open(1)
    start = open_.tournament.clocks.get().started_at

    def left_at(minutes, service=None, **options):
        now = start + timedelta(minutes=minutes)
        monkeypatch.setattr(timezone, "now", lambda: now)
        if service:
            service(actor=open_.director, round_=open_.round(1), **options)
        return open_.tournament.clocks.get().seconds_left(now) / 60

    def extend(**by):
        extend_clock(**by, minutes=5)

    times = [left_at(10, pause_clock), left_at(25), left_at(30, resume_clock), left_at(40, extend), left_at(99)]
    assert times == [40, 40, 40, 35, 0]
    assert left_at(100, extend) == 5


def test_finishing_needs_every_round_unless_it_is_meant(event):
    open_ = event(2)
    open_.play(1)
    with pytest.raises(Conflict, match="Round 2 of division A has not been played"):
        open_.finish()
    finish_tournament(**open_.by, early=True)
    with pytest.raises(Conflict, match="is finished"):
        open_.pair(2)


def test_the_log_reads_as_sentences(event, club):
    open_ = event(2, rounds=1)
    open_.play(1)
    open_.report(1, A=412, B=350, reason="Misread")
    told = [audit.sentence(entry) for entry in club.log.all()]
    assert told[0] in (
        "Round 1, table 1: A 400, B 350 was corrected to A 412, B 350.",
        "Round 1, table 1: B 350, A 400 was corrected to B 350, A 412.",
    )
    assert "Round 1 of division A was published." in told
