"""Closed and fixed tables hold, and a copy takes what still applies."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from clubs.models import Club
from tournaments.planning.queries.plans import review
from tournaments.previews.effects import preview
from tournaments.repairs.seating import close_tables, fix_table, move_table
from tournaments.rounds.services.publishing import publish_rounds
from tournaments.setup.services.copying import copy_tournament, rehearse
from tournaments.setup.services.settings import change_settings, set_timetable
from web.refusals import Conflict

pytestmark = pytest.mark.once
LONDON = ZoneInfo("Europe/London")


def tables(open_):
    return [pairing.table for pairing in open_.pairings(1)]


def test_a_draft_leaves_a_table_that_is_taken_out_of_use(event):
    open_ = event(8, divisions=2)
    open_.pair(1)
    close_tables(**open_.by, tables=[2])
    publish_rounds(**open_.by, rounds=open_.rounds(1))
    assert tables(open_) == [1, 3, 4, 5]


def test_a_draft_takes_up_a_table_that_is_fixed_later(event):
    open_ = event(4)
    open_.pair(1)
    fix_table(**open_.by, entrant=open_.entrant("D"), table=9)
    assert tables(open_) == [1, 9]


def test_an_unstarted_game_leaves_a_closed_table(event):
    open_ = event(4)
    open_.pair(1)
    publish_rounds(**open_.by, rounds=open_.rounds(1))
    close_tables(**open_.by, tables=[1])
    assert tables(open_) == [2, 3]
    with pytest.raises(Conflict, match="Table 1 is out of use"):
        move_table(**open_.by, pairing=open_.pairings(1)[0], table=1)


def test_closing_a_table_names_its_game_and_whose_table_it_is(event):
    open_ = event(4)
    fix_table(**open_.by, entrant=open_.entrant("D"), table=7)
    open_.open(1)
    assert preview(open_.tournament, lambda: close_tables(**open_.by, tables=[7])).told[1:] == [
        "Table 7 is out of use, so D cannot have it as their fixed table.",
        "Table 7 is out of use, but has a game in round 1. Move it to another table.",
    ]


def test_a_draft_says_who_is_not_at_their_fixed_table(event):
    open_ = event(4)
    fix_table(**open_.by, entrant=open_.entrant("D"), table=7)
    close_tables(**open_.by, tables=[7])
    open_.pair(1)
    assert review(open_.round(1)).notices == ["D is at table 2, because their fixed table, 7, is not free."]


def test_undoing_a_fixed_table_forgets_it_for_later_events_too(event, undo):
    open_ = event(2)
    fix_table(**open_.by, entrant=open_.entrant("A"), table=7, remember=True)
    undo("repair.table_fixed")
    assert event(2).entrant("A").fixed_table is None


@pytest.fixture
def timetabled(event, club):
    Club.objects.update(time_zone="Europe/London")
    club.refresh_from_db()
    open_ = event(2, starts_on=date(2030, 1, 5))
    set_timetable(**open_.by, number=1, starts_at=datetime(2030, 1, 5, 9, 30, tzinfo=LONDON), slot_minutes=60)
    return open_


def test_a_copy_moves_the_timetable_to_its_day_and_has_every_table(timetabled):
    close_tables(**timetabled.by, tables=[3])
    copy = copy_tournament(**timetabled.by, name="Summer", starts_on=date(2030, 7, 6), with_players=False)
    assert (copy.time_of(2), copy.tables_out_of_use) == (datetime(2030, 7, 6, 10, 30, tzinfo=LONDON), [])


def test_the_timetable_moves_with_the_events_date(timetabled):
    change_settings(**timetabled.by, starts_on=date(2030, 1, 12))
    timetabled.tournament.refresh_from_db()
    assert timetabled.tournament.time_of(1) == datetime(2030, 1, 12, 9, 30, tzinfo=LONDON)


def test_a_rehearsal_has_the_days_tables_and_times(timetabled):
    close_tables(**timetabled.by, tables=[3])
    fix_table(**timetabled.by, entrant=timetabled.entrant("A"), table=7)
    timetabled.tournament = rehearsal = rehearse(**timetabled.by)
    assert (rehearsal.tables_out_of_use, rehearsal.time_of(1).hour, timetabled.entrant("A").fixed_table) == ([3], 9, 7)


def test_a_table_fixed_in_a_rehearsal_stays_there(event):
    open_ = event(2)
    open_.by["tournament"] = open_.tournament = rehearse(**open_.by)
    fix_table(**open_.by, entrant=open_.entrant("A"), table=7, remember=True)
    assert event(2).entrant("A").fixed_table is None
