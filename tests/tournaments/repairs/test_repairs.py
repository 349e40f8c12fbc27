"""What goes wrong on the day. Numbered cases are those that broke other programs."""

from datetime import UTC, datetime

import pytest

from clubs import audit
from jobs.polling import run_queued
from tests.events import snapshot_of
from tournaments.planning.services import unpublishing
from tournaments.previews.effects import preview
from tournaments.repairs import attendance, scores, seating
from tournaments.reports.printouts import Wanted, changed
from tournaments.reports.prizes import add_prize
from tournaments.rounds.queries.attention import paired_on_old_results, stranded
from tournaments.rounds.queries.floor import Floor
from tournaments.rounds.services.publishing import publish_rounds
from tournaments.setup.services.settings import change_settings, set_timetable
from tournaments.standings.player_events import placings
from tournaments.standings.scorecards import scorecards
from web.refusals import Conflict, NotAllowed


def games_by_table(open_, number):
    return {pairing.table: "".join(sorted(f"{pairing.first}{pairing.second}")) for pairing in open_.pairings(number)}


def unplayed(open_, number):
    return {str(missed.entrant): missed.kind for missed in open_.round(number).unplayed.all()}


def late(open_, players, **options):
    attendance.add_latecomers(**open_.by, division=open_.division, players=players, **options)


def test_case_1_a_withdrawal_settles_the_open_game_unrated(event):
    open_ = event(2 * 2, rounds=3)
    open_.play(1)
    open_.open(2)
    open_.report(2, C=400, D=390)
    attendance.withdraw(**open_.by, entrant=open_.entrant("A"), missed_as="forfeit")
    assert unplayed(open_, 2) == {"A": "forfeit_loss", "B": "forfeit_win"}
    open_.play(3)
    open_.finish()
    assert open_.records()["A"] == (1, 50 - 50 - 50)
    assert open_.tournament.club.log.filter(action="repair.withdrawn").count() == 1


def test_someone_who_withdrew_can_return(event):
    open_ = event(4)
    open_.play(1)
    attendance.withdraw(**open_.by, entrant=open_.entrant("D"))
    open_.play(2)
    attendance.bring_back(**open_.by, entrant=open_.entrant("D"))
    open_.open(3)
    assert ("D" in "".join(open_.games(2)), "D" in "".join(open_.games(3))) == (False, True)
    assert open_.records()["D"] == (0, -50)


def test_case_3_the_bye_moves_and_there_is_still_one(event, undo):
    open_ = event(7)
    open_.open(1)
    before = open_.pairings(1)
    seating.move_bye(**open_.by, entrant=open_.entrant("C"), number=1)
    assert (open_.games(1), unplayed(open_, 1)) == (["AD", "BE", "FG"], {"C": "bye"})
    [sheet] = changed(Wanted(snapshot_of(open_.division)))["sheets"]
    assert ([table.pairing.table for table in sheet.tables], sheet.round.revision) == ([3], 2)

    undo("repair.bye_moved")
    assert [(pairing.pk, pairing.game_id) for pairing in open_.pairings(1)] == [
        (pairing.pk, pairing.game_id) for pairing in before
    ]
    assert unplayed(open_, 1) == {"G": "bye"}


def test_case_5_a_missing_slip_is_named_and_linked(event, browse_as, director):
    open_ = event(8)
    open_.open(1)
    for one, other in ("AE", "BF", "CG"):
        open_.report(1, **{one: 400, other: 300})
    with pytest.raises(Conflict, match=r"Results are missing: round 1, table 4 \((D v H|H v D)\)"):
        open_.pair(2)
    control = f"/admin/tournaments/{open_.tournament.pk}/"
    page = browse_as(director).post(f"{control}step/", {"step": "pair", "round": f"{open_.round(2).pk}:0"}, follow=True)
    assert "Results are missing: round 1, table 4" in page.text
    assert f'href="{control}results/{open_.pairings(1)[3].pk}/"' in page.text


def test_case_11_two_latecomers_play_each_other_at_the_next_table(event):
    open_ = event(10)
    open_.open(1)
    before = games_by_table(open_, 1)
    late(open_, "Y\nZ", play_now=True)
    assert games_by_table(open_, 1) == {**before, 6: "YZ"}


def test_case_11_one_latecomer_plays_the_bye(event, undo):
    open_ = event(5)
    open_.play(1)
    open_.open(2)
    open_.report(2, **dict(zip(open_.games(2)[0], (400, 300), strict=True)))
    [(resting, _)] = unplayed(open_, 2).items()
    late(open_, "Z", play_now=True, missed_as="forfeit")
    assert (games_by_table(open_, 2)[3], unplayed(open_, 2)) == (f"{resting}Z", {})
    assert open_.records()["Z"] == (0, -50)
    undo("repair.latecomers")
    assert (unplayed(open_, 2), "Z" in open_.records()) == ({resting: "bye"}, False)


@pytest.mark.parametrize(("missed_as", "record"), [("did_not_play", (0, 0)), ("forfeit", (0, -100)), ("bye", (2, 100))])
def test_a_latecomers_missed_rounds_count_as_the_director_chooses(event, missed_as, record):
    open_ = event(4)
    open_.play(1, 2)
    late(open_, "Z", missed_as=missed_as)
    assert open_.records()["Z"] == record


def test_no_shows_and_the_two_that_they_strand(event):
    open_ = event(6)
    open_.open(1)
    for name in "AB":
        attendance.record_no_show(**open_.by, entrant=open_.entrant(name), number=1, pair_next=name == "A")
    [(one, other)] = stranded(Floor(open_.tournament))
    seating.pair_two(**open_.by, one=one.entrant, other=other.entrant, number=1)
    assert games_by_table(open_, 1) == {1: "DE", 3: "CF"}
    assert unplayed(open_, 1) == {"A": "forfeit_loss", "B": "forfeit_loss"}
    assert (open_.entrant("A").is_withdrawn, open_.entrant("B").is_withdrawn) == (False, True)


def test_when_both_are_absent_both_lose(event):
    open_ = event(2)
    open_.open(1)
    attendance.record_no_show(**open_.by, entrant=open_.entrant("A"), number=1, both=True)
    assert (open_.records(), open_.round(1).state) == ({"A": (0, -50), "B": (0, -50)}, "closed")


def test_swapped_scores_move_a_win_and_48_spread(event, undo):
    open_ = event(2)
    open_.open(1)
    open_.report(1, A=412, B=388)
    swap = {**open_.by, "pairing": open_.pairings(1)[0], "revision": 1}
    scores.swap_scores(**swap)
    with pytest.raises(Conflict):
        scores.swap_scores(**swap)  # Sent twice.
    assert open_.records() == {"B": (1, 24), "A": (0, -24)}
    undo("result.recorded")
    assert open_.records() == {"A": (1, 24), "B": (0, -24)}


def test_the_wrong_people_played(event, club):
    open_ = event(4)
    open_.open(1)
    seating.pair_two(**open_.by, one=open_.entrant("A"), other=open_.entrant("D"), number=1)
    assert games_by_table(open_, 1) == {1: "AD", 2: "BC"}
    assert "A should have played C. D should have played B." in audit.sentence(club.log.first())


def test_the_real_starter_balances_later_rounds(event):
    open_ = event(2)
    open_.play(1)
    [planned] = open_.pairings(1)
    seating.record_starter(**open_.by, entrant=planned.second, number=1)
    open_.open(2)
    assert open_.pairings(2)[0].first == planned.first


def test_a_slow_game_is_paired_on_a_provisional_score(event):
    open_ = event(2, rounds=2)
    open_.open(1)
    scores.record_provisional(**open_.by, entrant=open_.entrant("B"), number=1, score=400, against=380)
    open_.play(2)
    with pytest.raises(Conflict, match="Results are missing: round 1, table 1"):
        open_.finish()
    open_.report(1, A=380, B=400)
    open_.finish()
    assert open_.records()["B"] == (1, -30)


def test_a_fixed_table_is_remembered_and_never_public(event, client):
    open_ = event(4)
    seating.fix_table(**open_.by, entrant=open_.entrant("D"), table=1, remember=True)
    assert event(4).entrant("D").fixed_table == 1
    open_.open(1)
    for url in (open_.tournament.get_absolute_url(), f"/api/v1/divisions/{open_.division.pk}/standings/"):
        answer = client.get(url)
        assert (answer.status_code, "fixed" in answer.text) == (200, False)


def test_a_cap_and_a_penalty_change_spread_but_no_score(event, undo):
    open_ = event(2)
    open_.open(1)
    open_.report(1, A=650, B=200)
    change_settings(**open_.by, spread_caps=[300])
    scores.add_penalty(**open_.by, entrant=open_.entrant("A"), number=1, spread=-25, reason="Phone rang")
    assert open_.records() == {"A": (1, 275), "B": (0, -300)}
    assert scorecards(open_.division)[open_.entrant("A").pk].lines[0].score == 650
    assert placings([open_.division])[open_.division.pk][open_.entrant("A").player_id.hex].spread == 275
    undo("repair.settings")
    undo("repair.penalty")
    assert open_.records()["A"] == (1, 450)


@pytest.mark.parametrize("choice", ["keep", "again"])
def test_case_16_a_round_paired_on_a_wrong_result(event, choice):
    open_ = event(8, rounds=4)
    add_prize(**open_.by, kind="place", value=100)
    open_.play(1, 2)
    open_.pair(3)
    publish_rounds(**open_.by, rounds=open_.rounds(3))
    played, published, records = open_.games(2), open_.games(3), open_.records()

    effect = preview(open_.tournament, lambda: open_.report(1, A=350, E=400, reason="Swapped"))
    assert (effect.stale_rounds, open_.records()) == ([3], records)
    assert "A" in [place.name for place in effect.places]
    [rival] = [name for name, (wins, _spread) in records.items() if wins == 2 and name != "A"]
    assert effect.prizes == [("Place 1", f"A, {rival}", f"{rival}, E")]

    open_.report(1, A=350, E=400, reason="Swapped")
    assert paired_on_old_results(Floor(open_.tournament)) == [open_.round(3)]
    decide = unpublishing.keep_pairings if choice == "keep" else unpublishing.pair_again
    decide(**open_.by, division=open_.division, number=3)
    run_queued()
    assert (paired_on_old_results(Floor(open_.tournament)), open_.games(2)) == ([], played)
    assert (open_.games(3) == published, open_.round(3).state) == (
        (True, "published") if choice == "keep" else (False, "draft")
    )


def test_an_undo_says_why_it_is_too_late(event, undo):
    open_ = event(5)
    open_.open(1)
    late(open_, "Z", play_now=True)
    open_.report(1, E=400, Z=300)
    with pytest.raises(Conflict, match="Table 3 has a result now"):
        undo("repair.latecomers")
    open_.report(1, A=400, C=300)
    attendance.withdraw(**open_.by, entrant=open_.entrant("B"))
    open_.open(2)
    with pytest.raises(Conflict, match="Round 2 has been published since"):
        undo("repair.withdrawn")


def test_a_timetable_with_a_break(event, client):
    open_ = event(2, rounds=5)
    for number, hour, minute in ((1, 9, 0), (4, 13, 30)):
        set_timetable(
            **open_.by, number=number, starts_at=datetime(2030, 1, 5, hour, minute, tzinfo=UTC), slot_minutes=65
        )
    open_.tournament.refresh_from_db()
    assert [f"{open_.tournament.time_of(number):%H:%M}" for number in range(1, 6)] == [
        "09:00",
        "10:05",
        "11:10",
        "13:30",
        "14:35",
    ]
    open_.play(1, 2, 3)
    assert "Round 4 at Sat 13:30" in client.get(open_.tournament.get_absolute_url()).text


def test_a_helper_cannot_repair(event, helper):
    open_ = event(2)
    with pytest.raises(NotAllowed):
        attendance.withdraw(actor=helper, tournament=open_.tournament, entrant=open_.entrant("A"))
