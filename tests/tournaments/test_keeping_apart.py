"""A rule about particular players holds, or the director is told that it cannot."""

from importlib import import_module

import pytest
from django.apps import apps

from tournaments.models import Entrant
from tournaments.services import check_in
from tournaments.services.pair_rules import add_pair_rule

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
