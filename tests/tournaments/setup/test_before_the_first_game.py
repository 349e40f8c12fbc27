"""Until a game starts, the field can still be put right."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from jobs.polling import run_queued
from tournaments.models import Entrant, Unplayed
from tournaments.planning.services.unpublishing import pair_again
from tournaments.repairs.attendance import withdraw
from tournaments.rounds.services.publishing import publish_rounds
from tournaments.setup.services.check_in import change_entry, check_in
from tournaments.setup.services.entrants import remove_entrant
from web.refusals import BadInput

pytestmark = pytest.mark.once


def publish(open_, number):
    open_.pair(number)
    publish_rounds(**open_.by, rounds=open_.rounds(number))


def take_back(open_, number):
    for division in open_.tournament.divisions.all():
        pair_again(**open_.by, division=division, number=number)
    run_queued()


def test_a_round_robin_closes_up_when_someone_leaves_before_it_starts(event):
    open_ = event(7, pairing="team_round_robin")
    for team, names in (("Red", "ACEG"), ("Blue", "BDF")):
        Entrant.objects.filter(player__name__in=names).update(team=team)
    publish(open_, 1)
    withdraw(**open_.by, entrant=open_.entrant("C"))
    take_back(open_, 1)
    open_.play(1, 2, 3)
    games = sorted(game for number in (1, 2, 3) for game in open_.games(number))
    assert (games, Unplayed.objects.count()) == (["AB", "AD", "AF", "BE", "BG", "DE", "DG", "EF", "FG"], 0)


def test_someone_changes_division_once_round_1_is_taken_back(event):
    open_ = event(8, divisions=2)
    Entrant.objects.filter(player__name="D").update(division=open_.tournament.divisions.last())
    publish(open_, 1)
    move = {"entrant": open_.entrant("D"), "division": open_.division, "seed_rating": 2097, "team": ""}
    with pytest.raises(BadInput, match="pair it again first"):
        change_entry(**open_.by, **move)
    take_back(open_, 1)
    change_entry(**open_.by, **move)
    open_.open(1)
    assert open_.games(1) == ["AC", "BD", "EG", "FH"]


def test_taking_back_a_later_round_leaves_the_numbers_of_those_who_have_played(event):
    open_ = event(3)
    open_.play(1)
    publish(open_, 2)
    take_back(open_, 2)
    assert list(open_.division.entrants.values_list("number", flat=True)) == [1, 2, 3]


def test_a_draft_of_the_next_round_does_not_lock_an_unstarted_one(event):
    open_ = event(4, pairing="round_robin")
    publish(open_, 1)
    open_.pair(2)
    take_back(open_, 1)
    assert ([round_.state for round_ in open_.division.rounds.all()], open_.games(2)) == (
        ["draft", "planned", "planned"],
        [],
    )


def test_removing_an_entry_can_be_undone_with_its_fee(event, undo):
    open_ = event(2, entry_fee=12)
    check_in(actor=open_.director, entrant=open_.entrant("A"), paid=True)
    remove_entrant(actor=open_.director, entrant=open_.entrant("A"))
    undo("repair.removed")
    assert open_.paid_by("A") == 12


def test_an_overlong_paste_is_refused_before_the_database_is_touched(event):
    with CaptureQueriesContext(connection) as queries, pytest.raises(BadInput, match="This list has 5000 lines"):
        event(players="Ada\n" * 5000, divisions=2)
    assert len(queries) == 0
