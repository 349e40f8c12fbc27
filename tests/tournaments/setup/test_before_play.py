from datetime import date

import pytest
from django.urls import reverse

from clubs.models import Player
from clubs.privacy.services import erase_person
from games.models import Game
from ratings.queries.current import current_ratings, period_changes
from tournaments.links import tablet_path
from tournaments.planning.services.pair_rules import add_pair_rule
from tournaments.repairs.attendance import add_latecomers
from tournaments.reports.prizes import add_prize
from tournaments.setup.services import check_in, copying
from tournaments.setup.services.settings import change_settings
from web.refusals import Conflict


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
        return ["".join(map(str, division.entrants.all())) for division in open_.tournament.divisions.all()]

    assert (field(), open_.paid_by("C")) == (["CZ", "DE"], 12)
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
    assert [(round_.method, round_.state) for round_ in division.rounds.all()] == [("koth", "planned")] * 2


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


def rating_of(open_, name):
    player = open_.entrant(name).player_id
    return current_ratings(open_.club, [player]).get(player)


def correct_rating(open_, name, rating):
    check_in.change_entry(**open_.by, entrant=open_.entrant(name), division=open_.division, seed_rating=rating, team="")


def test_a_corrected_entry_rating_is_what_a_newcomer_is_rated_from(event, undo):
    open_ = event(0, rounds=1, players="A\t150\nB")
    for name, typed in (("A", 150), ("B", None)):
        correct_rating(open_, name, 1500)
        assert rating_of(open_, name) == 1500
        undo("repair.entry")
        assert rating_of(open_, name) == typed
    correct_rating(open_, "A", 1500)
    open_.play(1)
    open_.finish()
    change = period_changes(open_.tournament.subject)[open_.entrant("A").player_id]
    assert change.before == 1500

    later = event(2)
    correct_rating(later, "A", 900)
    assert (rating_of(later, "A"), later.entrant("A").player.seeds.get().rating) == (change.after, 1500)


def test_a_rehearsal_seeds_nobody_and_takes_its_invented_players_with_it(event):
    real, open_ = event(0, players="A\t1500\nB"), event(0, players="A")
    open_.by["tournament"] = open_.tournament = copying.rehearse(**open_.by)
    open_.division = open_.tournament.divisions.get()
    add_latecomers(**open_.by, division=open_.division, players="B\t1900\nMade Up\t1900\nReal Person\t1900")
    correct_rating(open_, "A", 900)
    assert [rating_of(open_, name) for name in ("A", "B", "Made Up")] == [1500, None, None]
    add_latecomers(**real.by, division=real.division, players="Real Person\t900")
    open_.play(1)
    copying.discard_rehearsal(**open_.by)
    assert sorted(map(str, Player.objects.all())) == ["A", "B", "Real Person"]
    assert rating_of(real, "Real Person") == 900


def test_a_copy_leaves_out_and_names_those_who_are_no_longer_members(event, director, club, browse_as):
    old = event(4)
    old.play(1)
    erased = old.entrant("B").player
    erase_person(actor=director, club=club, player=erased)
    club.memberships.filter(player=old.entrant("C").player).update(left_on=club.today())
    form = {"name": "Next", "starts_on": "2031-01-01", "with_players": "on"}
    page = browse_as(director).post(reverse("admin:dialog", args=[old.tournament.pk, "copy"]), form, follow=True)
    assert f"Left out, as no longer members: {erased.stand_in}, C." in page.text
    copies = club.tournaments.get(name="Next"), copying.rehearse(**old.by)
    assert ["".join(map(str, copy.divisions.get().entrants.all())) for copy in copies] == ["AD", "ACD"]
