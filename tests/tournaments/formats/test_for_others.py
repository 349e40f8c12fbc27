"""What WESPA's and CoCo's readers need of a file, as running and reading them has shown."""

import re

import pytest

from tests.tournaments.formats.samples import DAY, TOU, read, tables_of
from tournaments.formats import faults
from tournaments.formats.tou import tou_names, write_tou
from tournaments.formats.writing import coco_rows


def event_from(text, name="a.t"):
    [event] = read(name, text).events
    event.played_on = DAY
    return event


def rows_of(event):
    return write_tou(event).decode().splitlines()[3:-1]


def test_a_win_with_a_negative_score_is_a_plain_number():
    event = event_from("Ada 0 2; -10\nBen 0 1; -30")
    assert rows_of(event)[0].split() == ["Ada", "1990", "2"]
    assert tables_of(read("e.tou", write_tou(event))) == [[("Ada", 1, 20), ("Ben", 0, -20)]]


def test_an_opponent_and_a_negative_score_do_not_read_as_such_a_win():
    event = event_from("Ada 0 2 2; 400 -120\nBen 0 1 1; 300 300")
    assert not re.search(r"2\s?-\d", rows_of(event)[0])


def test_a_withdrawn_players_row_is_as_long_as_the_others():
    event = event_from("Ada 0 2 3; 400 400\nBen 0 1; 300; off 0\nCleo 0 0 1; 50 300")
    assert rows_of(event)[1].split() == ["Ben", "300", "1", "0000", "2"]


@pytest.mark.parametrize(
    ("names", "written"),
    [
        (["Ada Quill", "Ada Quill (2)"], ["Ada Quill", "Ada Quill B"]),
        (["Jo Anne Lee", "Joanne Lee"], ["Jo Anne Lee", "Joanne Lee B"]),
        (["Ada - Lee", "Guest 2"], ["Ada_- Lee", "Guest_2"]),
    ],
)
def test_names_differ_in_their_letters_and_have_no_word_without_one(names, written):
    event = event_from("Ada 0 2; 400\nBen 0 1; 300")
    for person, name in zip(event.divisions[0].people, names, strict=True):
        person.name = name
    assert tou_names(event) == [written]


def test_a_name_that_wespa_takes_for_a_bye_is_pointed_out():
    event = event_from("Evans, Abby 0 2; 400\nBen 0 1; 300")
    assert [remark.facts["name"] for remark in faults.taken_for_byes(event)] == ["Abby Evans"]


def test_coco_gets_no_tie_for_a_lost_bye():
    event = event_from(TOU, "e.tou")
    byes = [row[2] for row in coco_rows(event, event.divisions[0]) if row[4] == "Bye"]
    assert byes == ["Cleo Tansy", "Ada Quill"]


def test_a_game_that_coco_would_not_rate_is_pointed_out():
    event = event_from("Ada 0 2 2; 400 410\nBen 0 1 1; 300 0")
    assert [remark.facts["round"] for remark in faults.scores_of_nothing(event)] == [2]
