"""Bingos and best words, in the columns that clubs keep for them. All the books are invented."""

from datetime import date

import pytest

from tournaments.formats.uploads import read_upload
from tournaments.lists.remarks import told

ADA, BEN = (2, "QUIZ", 92), (1, "JINX", 54)


def read(text):
    reading = read_upload([("book.csv", text.encode())], today=date(2025, 1, 1))
    assert reading.unanswered == []
    return reading


def people_in(reading):
    return {one.name: one for event in reading.events for division in event.divisions for one in division.people}


def highlights_in(text):
    people = people_in(read(text))
    return {name: [(game.score, game.highlights) for game in one.entries.values()] for name, one in people.items()}


@pytest.mark.parametrize(
    "text",
    [
        "Date,Player 1,Score 1,Player 2,Score 2,Bingos 1,Bingos 2,Best word 1,Best word 2\n"
        "2024-03-05,Ada,400,Ben,350,2,1,QUIZ 92,JINX (54)",
        "Date,Player,Score,Bingos,Best word,Points,Opponent,Score,Bingos,Best word,Points\n"
        "2024-03-05,Ada,400,2,QUIZ,92,Ben,350,1,JINX,54",
        "Дата;Игрок 1;Очки;Бинго;Лучшее слово;Очки;Игрок 2;Очки;Бинго;Лучшее слово;Очки\n"
        "05.03.2024;Ada;400;2;QUIZ;92;Ben;350;1;JINX;54",
        "Date,Winner,Score,Loser,Score,Loser's bingos,Winner's bingos,Loser's high word,Winner's high word\n"
        '2024-03-05,Ada,400,Ben,350,|,"RETAINS, SEALION 71",54 JINX,QU(I)Z for 92',
        "Date,Name,Opponent,For,Against,Bingos,High word,Word score\n"
        "2024-03-05,Ada,Ben,400,350,2,QUIZ,92\n2024-03-05,Ben,Ada,350,400,1,JINX,54",
        "Date,Round,Name,Opponent,For,Against,Bingos,High word,Word score\n"
        "2024-03-05,1,Ada,Ben,400,350,2,QUIZ,92\n2024-03-05,1,Ben,Ada,350,400,1,JINX,54",
        "Date,Name,Opponent,Score,Bingos,Best word\n2024-03-05,Ada,Ben,400,2,QUIZ 92\n2024-03-05,Ben,Ada,350,1,JINX 54",
        "Date,Table,Name,Score,Bingos,Best word\n2024-03-05,1,Ada,400,2,QUIZ 92\n2024-03-05,1,Ben,350,1,JINX 54",
        "Date,Ada,Ben,Winner,Ada's bingos,Ben's bingos,Ada's best word,Ben's best word\n"
        "2024-03-05,400,350,Ada,2,1,QUIZ 92,JINX 54",
    ],
)
def test_each_player_keeps_their_own(text):
    assert highlights_in(text) == {"Ada": [(400, ADA)], "Ben": [(350, BEN)]}


@pytest.mark.parametrize(("heading", "cells"), [("Best word,Points,By", "JINX,54,Ben"), ("Best word", "JINX 54 (Ben)")])
def test_a_games_one_best_word_goes_to_whoever_is_named(heading, cells):
    text = f"Date,Player 1,Score 1,Player 2,Score 2,{heading}\n2024-03-05,Ada,400,Ben,350,{cells}"
    assert highlights_in(text) == {"Ada": [(400, None)], "Ben": [(350, (None, "JINX", 54))]}


def test_a_column_that_could_be_either_players_is_given_to_neither():
    text = "Date,Player 1,Score 1,Player 2,Score 2,Bingos\n2024-03-05,Ada,400,Ben,350,3"
    assert highlights_in(text) == {"Ada": [(400, None)], "Ben": [(350, None)]}
    assert any("which player “Bingos” is about" in told(note) for note in read(text).notes)


def test_a_word_of_over_200_is_no_score_where_the_scores_have_their_columns():
    text = "Date,Winner,Score,Best word,Pts,Loser,Score,Best word,Pts\n2024-03-05,Ada,520,QUETZALS,212,Ben,333,OX,30"
    assert highlights_in(text) == {"Ada": [(520, (None, "QUETZALS", 212))], "Ben": [(333, (None, "OX", 30))]}


def test_a_score_after_a_word_is_still_the_games():
    text = "Date,Player,Best word,Score,Opponent,Best word,Score\n2024-03-05,Ada,QUIZ,400,Ben,JINX,350"
    assert highlights_in(text) == {"Ada": [(400, (None, "QUIZ", None))], "Ben": [(350, (None, "JINX", None))]}


def test_a_card_has_bingos_for_each_game_and_one_word_for_them_all():
    text = (
        "Date,Name,Opp 1,Score 1,Bingos 1,Opp 2,Score 2,Bingos 2,Best word\n"
        "2024-03-05,Ada,Ben,400,2,Cleo,380,0,QUIZ 92\n2024-03-05,Ben,Ada,350,1,,,,JINX 54\n"
        "2024-03-05,Cleo,,,,Ada,390,3,"
    )
    people = people_in(read(text))
    assert {name: [game.highlights.bingos for game in one.entries.values()] for name, one in people.items()} == {
        "Ada": [2, 0],
        "Ben": [1],
        "Cleo": [3],
    }
    assert [one.card for one in people.values()] == [{None: (None, "QUIZ", 92)}, {None: (None, "JINX", 54)}, {}]


def test_a_cell_that_cannot_be_read_is_named_and_its_game_counts():
    text = "Date,Player,Opponent,For,Against,Bingos,Best word\n2024-03-05,Ada,Ben,400,350,lots,QUIZ 92"
    assert highlights_in(text)["Ada"] == [(400, (None, "QUIZ", 92))]
    assert "Line 2: this text is left out: lots" in map(told, read(text).notes)


@pytest.mark.parametrize(
    ("cells", "meant"),
    [
        ('"retains, nastier and outlier","QUIZ 92, JAZZ 101"', (3, "JAZZ", 101)),
        ("RETAINS x2,n/a", (2, "", None)),
        ("two,none", (2, "", None)),
        ("nil,NO 30", (0, "NO", 30)),
        ("1,JAZZY 999", (1, "", None)),
    ],
)
def test_cells_as_people_write_them(cells, meant):
    text = f"Night,Player,Opponent,For,Against,Bingos played,Highest play\n2024-03-05,Ada,Ben,400,350,{cells}"
    assert (highlights_in(text)["Ada"], read(text).events[0].played_on) == ([(400, meant)], date(2024, 3, 5))
