"""A rule about particular players holds, or the director is told that it cannot."""

from importlib import import_module

import pytest
from django.apps import apps
from django.utils.html import strip_tags

from tests.events import snapshot_of
from tournaments.models import Entrant
from tournaments.planning.queries.broken_rules import unkept
from tournaments.planning.queries.plans import review
from tournaments.planning.services.drafts import swap_players
from tournaments.planning.services.pair_rules import add_pair_rule
from tournaments.planning.services.plan import change_pairing_rules
from tournaments.previews.effects import preview
from tournaments.repairs.seating import pair_two
from tournaments.setup.services import check_in
from tournaments.setup.services.copying import rehearse
from tournaments.standings.places import standings, team_table
from tournaments.standings.scorecards import scorecards
from web.refusals import Conflict

pytestmark = pytest.mark.once


def add_rule(open_, one, other, kind="forbidden", **options):
    one, other = open_.entrant(one), open_.entrant(other)
    add_pair_rule(actor=open_.director, division=one.division, kind=kind, one=one, other=other, **options)


def rules_by_division(open_):
    return [list(map(str, division.pair_rules.all())) for division in open_.tournament.divisions.all()]


def test_a_rule_follows_its_players_through_a_split_and_its_undo(event, undo):
    open_ = event(8, divisions=2)
    add_rule(open_, "A", "C")
    Entrant.objects.filter(player__name__in="AC").update(seed_rating=900)
    check_in.split_by_rating(**open_.by)
    assert rules_by_division(open_) == [[], ["A – C"]]
    undo("repair.split")
    assert rules_by_division(open_) == [["A – C"], []]


def test_the_upgrade_brings_back_a_rule_that_a_split_left_behind(event):
    open_ = event(8, divisions=2)
    add_rule(open_, "A", "C")
    Entrant.objects.filter(player__name__in="AC").update(division=open_.tournament.divisions.last())
    import_module("tournaments.migrations.0003_rules_follow_players").follow_players(apps, None)
    assert rules_by_division(open_) == [[], ["A – C"]]


def test_a_rule_comes_back_with_a_player_who_was_left_out(event, undo):
    open_ = event(4)
    add_rule(open_, "A", "C")
    Entrant.objects.exclude(player__name="C").update(is_checked_in=True)
    check_in.leave_out_absent(**open_.by)
    undo("repair.left_out")
    assert rules_by_division(open_) == [["A – C"]]


def test_the_proposed_plan_gives_up_its_round_robin_to_keep_two_apart(event):
    open_ = event(6, rounds=5, pairing="proposed")
    add_rule(open_, "A", "B")
    open_.play(1, 2, 3, 4, 5)
    assert [number for number in range(1, 6) if "AB" in open_.games(number)] == []


def test_a_round_robin_says_at_once_that_it_cannot_keep_two_apart(event, browse_as):
    open_ = event(4, pairing="round_robin")
    add_rule(open_, "A", "D")
    page = browse_as(open_.director).get(f"/admin/tournaments/{open_.tournament.pk}/plan/")
    assert "A – D cannot be kept apart in a fixed schedule, such as that of round 1." in page.text
    with pytest.raises(Conflict, match="A and D were to be kept apart"):
        open_.open(1)


def test_a_pair_made_by_hand_needs_allowing_if_they_are_kept_apart(event):
    open_ = event(4)
    add_rule(open_, "A", "B")
    add_rule(open_, "A", "B", kind="forced", round=1)
    assert unkept(open_.division) == ["A – B are to be kept apart, but meet in round 1."]
    with pytest.raises(Conflict, match="were to be kept apart"):
        open_.open(1)


def test_a_swap_that_parts_a_fixed_pair_needs_allowing(event):
    open_ = event(4)
    add_rule(open_, "A", "B", kind="forced", round=1)
    open_.pair(1)
    two = {"one": open_.entrant("B"), "other": open_.entrant("C")}
    swap_players(actor=open_.director, round_=open_.round(1), seen_revision=1, **two)
    assert review(open_.round(1)).unmet == ["A and B were to meet."]


def test_a_repair_says_that_it_brings_two_together(event):
    open_ = event(4)
    add_rule(open_, "A", "B")
    open_.open(1)
    two = {"one": open_.entrant("A"), "other": open_.entrant("B")}
    effect = preview(open_.tournament, lambda: pair_two(**open_.by, **two, number=1))
    assert effect.told[1:] == ["A – B are to be kept apart, but meet in round 1."]


def test_a_copy_keeps_a_rule_whose_players_are_in_different_divisions(event):
    open_ = event(8, divisions=2)
    add_rule(open_, "A", "C")
    Entrant.objects.filter(player__name="C").update(division=open_.tournament.divisions.last())
    open_.tournament = rehearse(**open_.by)
    assert rules_by_division(open_) == [["A – C"], []]


def test_keeping_two_apart_twice_makes_one_rule(event):
    open_ = event(4)
    add_rule(open_, "A", "B")
    add_rule(open_, "B", "A")
    assert rules_by_division(open_) == [["A – B"]]


def in_schools(event):
    open_ = event(4)
    for name, team in zip("ABCD", ["Oak School", "Elm", "oak  school", "ELM"], strict=True):
        Entrant.objects.filter(player__name=name).update(team=team)
    change_pairing_rules(actor=open_.director, division=open_.division, teams_apart=True)
    return open_


def test_a_team_is_one_team_however_it_is_typed(event):
    open_ = in_schools(event)
    open_.open(1)
    assert open_.games(1) == ["AB", "CD"]


def test_teams_that_are_kept_apart_have_a_table_without_a_team_prize(event):
    open_ = in_schools(event)
    division = open_.tournament.divisions.get()
    assert [team.name for team in team_table(snapshot_of(division), division, standings(scorecards(division)))] == [
        "Elm",
        "Oak School",
    ]


def test_printed_standings_have_the_team_table_of_their_round(event, browse_as):
    open_ = in_schools(event)
    open_.play(1, 2)
    page = browse_as(open_.director).get(f"/admin/tournaments/{open_.tournament.pk}/print/standings/?round=1")
    teams_only = strip_tags(page.text.split("</table>")[0].split("<tbody>")[1])
    assert " ".join(teams_only.split()) == "1 Oak School 2–0 +100 2 Elm 0–2 −100"


def test_joining_a_team_takes_its_spelling_and_a_member_can_change_that(event):
    open_ = event(2)

    def teams_after(name, team):
        entrant = open_.entrant(name)
        check_in.change_entry(**open_.by, entrant=entrant, division=open_.division, seed_rating=None, team=team)
        return list(open_.division.entrants.values_list("team", flat=True))

    teams_after("A", "oak school")
    assert teams_after("B", "OAK school") == ["oak school"] * 2
    assert teams_after("B", "Oak School") == ["Oak School"] * 2
