from datetime import date

import pytest

from clubs.refusals import Conflict
from games.models import Game
from ratings.queries import period_changes
from tournaments.links import tablet_path
from tournaments.services import check_in, copying
from tournaments.services.pair_rules import add_pair_rule
from tournaments.services.prizes import add_prize
from tournaments.services.settings import change_settings


def test_case_12_the_tablet_shows_the_name_large_and_one_tap_undoes(event, client):
    open_ = event(2)
    page = client.post(tablet_path(open_.tournament), {"here": open_.entrant("B").pk}, follow=True)
    assert '<span class="big">B</span>' in page.text
    assert open_.entrant("B").is_checked_in
    client.post(tablet_path(open_.tournament), {"away": open_.entrant("B").pk})
    assert not open_.entrant("B").is_checked_in


def test_check_in_walk_ins_fees_and_the_split(event, helper, api_as, undo):
    open_ = event(6, divisions=2)
    change_settings(**open_.by, entry_fee=12)
    for name in "CDE":
        api_as(helper).post(f"/api/v1/entrants/{open_.entrant(name).pk}/check-in/", {"here": True, "paid": name == "C"})
    check_in.add_walk_ins(**open_.by, players="Z 2500", division=open_.division)
    check_in.leave_out_absent(**open_.by)
    check_in.split_by_rating(**open_.by)

    def field():
        return ["".join(map(str, each.entrants.all())) for each in open_.tournament.divisions.all()]

    assert (field(), open_.entrant("C").fee_paid) == (["CZ", "DE"], 12)
    undo("repair.split")
    undo("repair.left_out")
    assert field() == ["ABCDZ", "EF"]


def test_a_copy_has_the_set_up_and_none_of_the_history(event):
    old = event(4, rounds=2, pairing="koth", bye_spread=75)
    add_prize(**old.by, kind="high_win", value=5)
    old.play(1, 2)
    old.finish()
    new = copying.copy_tournament(**old.by, name="Next", starts_on=date(2031, 1, 1), with_players=True)
    division = new.divisions.get()
    assert (new.bye_spread, new.finished_at, division.prizes.get().kind, division.entrants.count()) == (
        75,
        None,
        "high_win",
        4,
    )
    assert [(each.method, each.state) for each in division.rounds.all()] == [("koth", "planned")] * 2


def test_a_copy_keeps_family_apart_and_a_rehearsal_keeps_every_rule(event, director):
    old = event(5)
    a, b, c = (old.entrant(name) for name in "ABC")
    add_pair_rule(actor=director, division=old.division, kind="forbidden", one=a, other=b)
    add_pair_rule(actor=director, division=old.division, kind="forced", one=c, round=2)

    def rules_of(copy):
        rules = copy.divisions.get().pair_rules.all()
        assert all(rule.one.division.tournament == copy for rule in rules)
        return {(str(rule), rule.kind, rule.round) for rule in rules}

    new = copying.copy_tournament(**old.by, name="Next", starts_on=date(2031, 1, 1), with_players=True)
    assert rules_of(new) == {("A – B", "forbidden", None)}
    assert rules_of(copying.rehearse(**old.by)) == {("A – B", "forbidden", None), ("C – bye", "forced", 2)}


def test_a_rehearsal_never_reaches_ratings_and_leaves_nothing(event):
    open_ = event(4, rounds=1)
    with pytest.raises(Conflict, match="only in a rehearsal"):
        copying.make_up_results(**open_.by)
    open_.by["tournament"] = open_.tournament = copying.rehearse(**open_.by)
    with pytest.raises(Conflict, match="never public or rated"):
        change_settings(**open_.by, is_rated=True)
    open_.open(1)
    copying.make_up_results(**open_.by)
    open_.finish()
    assert (period_changes(open_.tournament.subject), Game.objects.count()) == ({}, 2)
    copying.discard_rehearsal(**open_.by)
    assert (Game.objects.count(), open_.club.tournaments.count()) == (0, 1)
