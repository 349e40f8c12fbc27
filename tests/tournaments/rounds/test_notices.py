"""What the control page, the lists and the printouts must say, and must not."""

from datetime import UTC, date, datetime, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from games.queries.paper import paper_path
from games.services.claims import settle_claims
from jobs.polling import run_queued
from tests.games.test_paper import SHEET, TO_THE_END
from tournaments.models import Round, Tournament
from tournaments.planning.reasons import why
from tournaments.planning.services.drafts import pair_lagged
from tournaments.planning.services.pair_rules import add_pair_rule
from tournaments.planning.services.plan import add_round, change_pairing_rules, change_round
from tournaments.previews.effects import preview
from tournaments.repairs.attendance import bring_back, withdraw
from tournaments.repairs.scores import swap_scores
from tournaments.reports.prizes import add_prize, decide_prize
from tournaments.rounds.queries.floor import Floor
from tournaments.rounds.services.finishing import finish_tournament
from tournaments.rounds.services.publishing import publish_rounds
from tournaments.setup.services.copying import copy_tournament
from tournaments.setup.services.settings import change_settings, set_timetable
from web.refusals import BadInput, Conflict

pytestmark = pytest.mark.once
KEPT_APART = "A and C are to be kept apart, but this round was published with them paired."


def test_control_warns_of_a_keep_apart_rule_made_after_publishing(event, read):
    open_ = event(4)
    open_.open(1)
    pair = {"one": open_.entrant("A"), "other": open_.entrant("C")}
    add_pair_rule(actor=open_.director, division=open_.division, kind="forbidden", **pair)
    assert KEPT_APART in read(open_, "admin:control").replace("C and A", "A and C")
    open_.report(1, A=400, C=350)
    assert "kept apart" not in read(open_, "admin:control")


def test_control_warns_of_team_mates_who_are_kept_apart_after_publishing(event, read):
    open_ = event(4)
    open_.division.entrants.filter(player__name__in="AC").update(team="Reds")
    open_.open(1)
    change_pairing_rules(actor=open_.director, division=open_.division, teams_apart=True)
    assert KEPT_APART in read(open_, "admin:control").replace("C and A", "A and C")


@pytest.fixture
def lagged(event):
    """The plan lags round 3, and round 2 was paired without waiting for round 1."""
    open_ = event(6)
    change_round(actor=open_.director, round_=open_.round(3), lag=1)
    open_.open(1)
    pair_lagged(actor=open_.director, round_=open_.round(2))
    run_queued()
    return open_


def test_a_copy_has_the_planned_lags_and_not_the_one_used_on_the_day(lagged):
    copy = copy_tournament(**lagged.by, name="Next", starts_on=date(2031, 1, 1), with_players=False)
    assert [round_.lag for round_ in lagged.division.rounds.all()] == [0, 1, 1]
    assert [round_.lag for round_ in Round.objects.filter(division__tournament=copy)] == [0, 0, 1]


def test_an_added_round_does_not_take_a_lag_used_on_the_day(event):
    open_ = event(6, rounds=2)
    open_.open(1)
    pair_lagged(actor=open_.director, round_=open_.round(2))
    assert add_round(actor=open_.director, division=open_.division).lag == 0


@pytest.fixture
def tied_semi_final(event):
    open_ = event(4, rounds=2, pairing="elimination")
    open_.open(1)
    open_.report(1, A=400, D=400)
    open_.report(1, B=400, C=350)
    return open_


@pytest.mark.parametrize(
    "page", [["admin:control"], ["tournaments:pairings"], ["tournaments:standings"], ["admin:printout", "standings"]]
)
def test_pages_say_that_the_better_seed_won_a_tied_knock_out_game(tied_semi_final, read, page):
    assert "Round 1: A and D were level, so the better seed, A, won the match." in read(tied_semi_final, *page)


def test_only_the_two_players_phones_speak_of_their_tied_knock_out_game(tied_semi_final, phone):
    assert [name for name in "ABCD" if "the better seed" in phone(tied_semi_final, name)] == ["A", "D"]


def test_the_standings_say_that_a_level_match_went_by_spread(event, read):
    open_ = event(2, rounds=2, pairing="elimination")
    for number in (1, 2):
        change_round(actor=open_.director, round_=open_.round(number), match_games=2)
    open_.play(1)
    open_.open(2)
    open_.report(2, A=300, B=400)
    told = "Round 2: B and A were level on wins, so B won the match on spread."
    assert read(open_, "tournaments:standings").count(told) == 1


def test_printed_standings_of_a_bracket_say_how_places_go(tied_semi_final, read):
    assert "Places go by the stage reached" in read(tied_semi_final, "admin:printout", "standings")


def test_printed_standings_have_columns_for_the_next_round_only_once_it_is_out(event, read):
    open_ = event(4)
    open_.play(1)
    assert "Last game Round 2 Table" not in read(open_, "admin:printout", "standings")
    open_.open(2)
    assert "Last game Round 2 Table" in read(open_, "admin:printout", "standings")


def test_a_draft_below_a_play_off_gives_the_places_in_the_standings(event):
    open_ = event(8, rounds=2)
    change_round(actor=open_.director, round_=open_.round(2), method="elimination", bracket_size=4)
    open_.play(1)
    open_.pair(2)
    assert [why(pairing).split(",")[0] for pairing in open_.pairings(2)[2:]] == ["Places 5 and 6", "Places 7 and 8"]


@pytest.fixture
def before_a_final(event):
    """A and B have won, and their final is published."""
    open_ = event(4, rounds=2)
    change_round(actor=open_.director, round_=open_.round(2), method="elimination", bracket_size=2)
    open_.play(1)
    open_.pair(2)
    publish_rounds(**open_.by, rounds=open_.rounds(2))
    return open_


@pytest.mark.parametrize(
    ("is_played", "follows"), [(False, "To do that, pair round 2 again."), (True, "The bracket stays as it is.")]
)
def test_a_correction_names_whom_it_would_put_in_the_play_off(before_a_final, is_played, follows):
    open_ = before_a_final
    if is_played:
        open_.report(2, A=400, B=300)
        open_.report(2, C=400, D=300)
    effect = preview(open_.tournament, lambda: swap_scores(**open_.by, pairing=open_.pairings(1)[0]))
    assert f"These results would put C in the play-off, instead of A. {follows}" in effect.told


def test_a_finalist_who_leaves_is_not_said_to_have_missed_the_play_off(before_a_final):
    open_ = before_a_final
    effect = preview(open_.tournament, lambda: withdraw(**open_.by, entrant=open_.entrant("A")))
    assert effect.told
    assert not [told for told in effect.told if "play-off" in told]


def test_a_drafts_places_count_a_leader_who_has_withdrawn(event):
    open_ = event(6, pairing="koth")
    open_.play(1)
    withdraw(**open_.by, entrant=open_.entrant("A"))
    open_.pair(2)
    assert why(open_.pairings(2)[0]) == "King of the hill: places 2 and 3."


@pytest.mark.parametrize(
    "page",
    [["admin:control"], ["tournaments:pairings"], ["tournaments:room"]]
    + [["admin:printout", slug] for slug in ("by-name", "by-table")],
)
def test_a_player_who_came_back_after_the_pairing_is_on_every_list(event, read, page):
    open_ = event(5)
    open_.play(1)
    withdraw(**open_.by, entrant=open_.entrant("B"))
    open_.open(2)
    bring_back(**open_.by, entrant=open_.entrant("B"))
    assert " B No game" in read(open_, *page)


def timetabled(event, *size, **options):
    """Rounds are two hours apart from 20:00 on the event's first day."""
    open_ = event(*size, starts_on=date(2031, 1, 1), **options)
    set_timetable(**open_.by, number=1, starts_at=datetime(2031, 1, 1, 20, tzinfo=UTC), slot_minutes=120)
    open_.tournament.refresh_from_db()
    return open_


def test_the_next_round_badge_names_divisions_that_are_at_different_rounds(event, read):
    open_ = timetabled(event, 8, divisions=2)
    assert "Division" not in read(open_, "tournaments:room").split("Round 1")[1].split("20:00")[0]
    open_.pair(1)
    publish_rounds(**open_.by, rounds=[open_.round(1)], and_start=True)
    assert "Round 1 · Division B at Wed 20:00, 1 Jan Round 2 · Division A at" in read(open_, "tournaments:room")


@pytest.mark.parametrize("ends_on", [None, date(2031, 1, 1)])
def test_an_event_lasts_as_long_as_its_timetable(event, client, ends_on):
    open_ = timetabled(event, 4, rounds=2)
    change_settings(**open_.by, ends_on=ends_on)
    add_round(actor=open_.director, division=open_.division)
    assert client.get(f"/api/v1/tournaments/{open_.tournament.pk}/").json()["last_day"] == "2031-01-02"
    assert client.get("/api/v1/tournaments/").json()["results"][0]["last_day"] == "2031-01-02"


def test_a_last_day_before_the_timetables_is_refused(event):
    with pytest.raises(BadInput, match="The timetable has a round on"):
        change_settings(**timetabled(event, 4).by, ends_on=date(2031, 1, 1))


@pytest.fixture
def typed_up(event, client):
    """A beat B by 400 to 350, and has typed up a sheet that comes to 45 and -7."""
    open_ = event(2, rounds=2)
    open_.play(1)
    open_.open(2)
    open_.tournament.refresh_from_db()
    client.post(paper_path(open_.pairings(1)[0].game), SHEET | TO_THE_END)
    return open_


def test_control_tells_of_a_paper_sheet_that_recounts_to_other_scores(typed_up, read):
    assert "A recount of the paper sheet gives A 45, B -7, which is not the result." in read(typed_up, "admin:control")


def test_a_saved_paper_sheet_refreshes_the_events_screens(typed_up):
    assert Tournament.objects.get().version > typed_up.tournament.version


def test_a_players_page_links_to_a_game_that_they_typed_up(typed_up, phone):
    assert "See the game: Round 1" in phone(typed_up, "A")


@pytest.mark.parametrize("minutes_ago", [120, 40])
def test_the_hall_is_told_no_time_that_has_passed_or_that_the_clock_runs_beyond(event, read, minutes_ago):
    open_ = event(4)
    set_timetable(**open_.by, number=1, starts_at=timezone.now() - timedelta(minutes=minutes_ago), slot_minutes=65)
    open_.open(1)
    assert "Round 2 at" not in read(open_, "tournaments:room")


@pytest.mark.parametrize(
    ("page", "told"),
    [
        ("admin:control", "Division A has no rounds left, and third place is not decided."),
        ("tournaments:standings", "Third place is not decided"),
        ("tournaments:room", "Third place is not decided"),
    ],
)
def test_a_tied_game_for_third_place_is_not_called_an_undecided_final(event, read, page, told):
    open_ = event(4, rounds=2, pairing="elimination")
    for number in (1, 2):
        change_round(actor=open_.director, round_=open_.round(number), match_tie="extra", third_place=True)
    open_.play(1)
    open_.open(2)
    open_.report(2, A=430, B=380)
    open_.report(2, C=400, D=400)
    assert told in read(open_, page)


def test_the_standings_say_that_a_finalist_lost_by_a_corrected_result(event, read):
    open_ = event(4, rounds=2, pairing="elimination")
    open_.play(1, 2)
    open_.report(1, reason="Swapped", A=350, D=400)
    assert "A went on to the next stage, although the results do not now" in read(open_, "tournaments:standings")


@pytest.fixture
def tied_final(event):
    open_ = event(2, rounds=1, pairing="elimination")
    change_round(actor=open_.director, round_=open_.round(1), match_tie="extra")
    open_.open(1)
    open_.report(1, A=400, B=400)
    return open_


def test_an_event_is_not_finished_on_a_tied_final_unless_the_director_says_so(tied_final):
    with pytest.raises(Conflict, match="The bracket of division A is not decided"):
        finish_tournament(**tied_final.by)
    finish_tournament(**tied_final.by, early=True)
    assert Tournament.objects.get().finished_at


def test_the_standings_say_that_a_tied_final_is_not_decided(tied_final, read):
    assert "The final is not decided" in read(tied_final, "tournaments:standings")


def test_a_preview_says_that_a_named_winner_changes_place(event, read):
    open_ = event(4, rounds=1)
    add_prize(**open_.by, kind="place", value=100)
    open_.play(1)
    decide_prize(**open_.by, prize=open_.division.prizes.get(), entrant=open_.entrant("B"))
    effect = preview(open_.tournament, lambda: open_.report(1, reason="Swapped", B=350, D=400))
    assert "B changes place, but keeps Place 1 because you named them as its winner." in " ".join(effect.told)
    assert "Place 1 named by the director B" in read(open_, "tournaments:prizes")


def test_a_player_who_waits_for_the_other_matchs_extra_game_is_listed_and_one_who_is_out_is_not(event):
    open_ = event(4, rounds=3, pairing="elimination")
    change_round(actor=open_.director, round_=open_.round(1), match_tie="extra")
    open_.open(1)
    open_.report(1, A=400, D=400)
    open_.report(1, B=400, C=350)
    open_.open(2)
    assert list(map(str, Floor(open_.tournament).sheet(open_.round(2)).idle)) == ["B"]


def test_control_adds_a_round_for_an_undecided_final_in_one_press(tied_final, browse_as):
    plan = reverse("admin:division-plan", args=[tied_final.tournament.pk, tied_final.division.position])
    rounds = tied_final.division.rounds.count()
    answer = browse_as(tied_final.director).post(plan, {"do": "add", "last": rounds, "from_control": 1}, follow=True)
    assert f"Pair round {rounds + 1}" in answer.text


def test_a_late_slip_is_answered_as_kept_and_once_it_is_turned_down_as_set_aside(event, browse_as):
    open_ = event(2)
    open_.open(1)
    open_.report(1, A=400, B=350)
    [pairing], client = open_.pairings(1), browse_as(open_.director)
    desk = reverse("admin:desk", args=[open_.tournament.pk])
    slip = {"pairing": pairing.pk, "revision": 0, "score0": 410, "score1": 390}
    assert client.post(desk, slip).json()["isDisputed"]
    settle_claims(actor=open_.director, game=pairing.game, accepted=None, seen_revision=1)
    answer = client.post(desk, slip).json()
    assert "have been set aside" in answer["detail"]
    assert "isDisputed" not in answer


def test_a_helpers_correction_at_the_desk_is_answered_as_kept(event, helper, browse_as):
    open_ = event(2)
    open_.open(1)
    open_.report(1, A=400, B=350)
    slip = {"pairing": open_.pairings(1)[0].pk, "revision": 1, "score0": 410, "score1": 390}
    answer = browse_as(helper).post(reverse("admin:desk", args=[open_.tournament.pk]), slip)
    assert (answer.status_code, answer.json()["detail"]) == (
        202,
        "This game has another result. Your scores are kept, for the director to choose.",
    )
