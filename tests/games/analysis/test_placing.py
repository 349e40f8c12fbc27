import json
import random
from dataclasses import replace

import pytest

from games.analysis.boxes import Box
from games.analysis.paper import PaperError, read_sheet
from games.analysis.placing import WHOLE_ALLOWANCE, Search, place
from games.analysis.typing_up import type_up
from games.rules.ending import tally
from games.rules.presets import CLASSIC, ERUDIT, SOZCUK, WESPA
from games.rules.tile_sets import TILE_SETS
from tests.games.analysis.invented import as_boxes, copied
from tests.games.analysis.real_games import (
    blamed,
    is_found,
    misadded,
    miscopied,
    on_paper,
    sound_games,
    swapped,
    wordnik,
)
from tilehall.cli import placegame


def likeliest(text, rules=CLASSIC):
    layout = place(rules, read_sheet(rules, text))[0]
    if layout.error:
        raise layout.error
    return [placed.move for placed in layout.moves]


@pytest.mark.parametrize(
    ("text", "rules", "moves"),
    [
        ("JACKS 52\nexchange 3\npass", CLASSIC, ["8D JACKS", "exchange 3", "pass"]),
        ("Jacks\t+52\r\n\r\n-QV", CLASSIC, ["8D JACKS", "exchange QV"]),
        ("JACkS 42", CLASSIC, ["8D JACkS"]),
        ("JAC?KS 42", CLASSIC, ["8D JACkS"]),
        ("exchange\nExch.\nx 2", CLASSIC, ["exchanged", "exchanged", "exchange 2"]),
        ("change\nSwap 3 0\nSWAP 18", CLASSIC, ["exchanged", "exchange 3", "8E SWAP"]),
        ("JACKS stands 52", CLASSIC, ["8D JACKS"]),
        ("JACKS 52 stands", CLASSIC, ["8D JACKS"]),
        ("JACKS 52 +5", WESPA, ["8D JACKS"]),
        ("JACKS +5 57", WESPA, ["8D JACKS"]),
        ("PASS 12", CLASSIC, ["8E PASS"]),
        ("sözcük 50", SOZCUK, ["8H SÖZCÜK"]),
        ("CHOCOS 34", replace(CLASSIC, tile_set=TILE_SETS["spanish"]), ["8D [CH]OCOS"]),
    ],
)
def test_a_sheet_as_people_write_it(text, rules, moves):
    assert moves in [[placed.move for placed in layout.moves] for layout in place(rules, read_sheet(rules, text))]


def test_a_blank_that_was_not_marked_is_worked_out():
    [layout, *_rest] = place(CLASSIC, read_sheet(CLASSIC, "FIZZY 46"))
    assert (layout.moves[0].score, layout.moves[0].move.count("z"), layout.moves[0].slip) == (46, 1, 0)


@pytest.mark.parametrize(
    ("text", "line", "told"),
    [
        ("JACK 34\nJ4CK 12", 2, "no tile for"),
        ("JACK 34\nCAT", 2, "needs its score"),
        ("JACK 34\n\nABCDEFGHIJKLMN 40", 3, "No likely place"),
        ("JACK 34\nCAT+DOG 12", 2, "one word in a turn"),
        ("CAT 901\nCOT 902\nTOT 903\nTAT 904", 1, "No likely place for CAT gives 901"),
        ("pass\n" * 501, 501, "at most 500"),
    ],
)
def test_nonsense_gets_a_message_with_its_line(text, line, told):
    with pytest.raises(PaperError, match=told) as raised:
        likeliest(text)
    assert raised.value.line == line


def test_random_text_raises_only_the_readers_own_error():
    dice, pieces = random.Random(1), [*"AEQ?*+-,([]) \n\t9ж\0", "CAT", "off", "swap A", "pass", " 12\n", " 7\n"]
    lines = []
    for _sheet in range(300):
        try:
            likeliest("".join(dice.choices(pieces, k=dice.randint(1, 6))), dice.choice([CLASSIC, ERUDIT]))
        except PaperError as error:
            lines.append(error.line)
    assert min(lines) == 1


def test_running_totals_challenges_and_overtime():
    boxes = [Box("JACKS +5", "57"), Box("QZX off", "0"), Box("-3", "57"), Box("pass", ""), Box("time", "37")]
    found = type_up(WESPA, boxes, [1, 0], True, None)
    moves = [entry.move.partition(" ")[2] for entry in found.state.entries]
    assert (found.error, moves[:2], moves[3:]) == (None, ["JACKS", "stands 1"], ["off", "3", "", "2 120"])
    assert tally(found.state).totals == [0, 57]


def test_overtime_can_be_typed_without_a_minus_in_the_score_box():
    found = type_up(WESPA, [Box("JACKS", "52"), Box("Time -20")], [0, 1], False, None)
    assert (found.error, found.state.entries[-1].move) == (None, "time 2 120")


def test_four_players_take_the_columns_in_turn():
    boxes = [Box("pass"), Box("pass"), Box("JACKS", "52"), Box("pass")]
    assert type_up(CLASSIC, boxes, [2, 3, 0, 1], False, None).state.totals == [52, 0, 0, 0]


def test_an_erudit_turn_of_several_words_with_a_star_taken():
    boxes = [Box("ДОм", "3"), Box("swap М + ДА + МЫс", "10")]
    found = type_up(ERUDIT, boxes, [0, 1], False, None)
    assert (found.error, found.state.turns[1].swaps, found.state.turns[1].laid) == (None, 1, 3)


def test_the_command_gives_a_move_for_each_turn_and_the_slip(tmp_path, capsys):
    (tmp_path / "sheet.txt").write_text("JACKS 53\npass\n")
    assert placegame.main(["--json", str(tmp_path / "sheet.txt"), str(tmp_path / "none.txt")]) == 1
    good, bad = map(json.loads, capsys.readouterr().out.splitlines())
    assert (good["readings"][0], good["misadded"]) == (
        ["8D JACKS", "pass"],
        [{"line": 1, "recorded": 53, "computed": 52}],
    )
    assert bad["status"] == "invalid"


def answer_for(turns, tmp_path, capsys):
    (tmp_path / "sheet.txt").write_text("".join(f"{word} {score}\n" for word, score in turns))
    placegame.main(["--json", str(tmp_path / "sheet.txt")])
    return json.loads(capsys.readouterr().out)


def test_the_command_names_a_misspelt_word_and_places_the_right_one(tmp_path, capsys):
    answer = answer_for(copied(CALAMARI="CALAMRAI"), tmp_path, capsys)
    assert answer["misspelt"] == [{"line": 2, "word": "CALAMRAI", "probably": "CALAMARI"}]
    assert answer["misadded"] == []
    assert answer["readings"][0][1] == "F6 CALAMARI"


def test_the_command_names_a_wrong_last_word_and_places_the_rest(tmp_path, capsys):
    answer = answer_for(copied(AIR="QROZ"), tmp_path, capsys)
    assert answer["error_line"] == 23
    assert [slip["line"] for slip in answer["misspelt"]] == [23]
    assert len(answer["readings"][0]) == 22


@pytest.fixture
def searches(monkeypatch):
    made, run = set(), Search.run
    monkeypatch.setattr(Search, "run", lambda search, *how, **more: made.add(search) or run(search, *how, **more))
    return made


def test_looking_for_a_play_that_came_off_keeps_within_the_limit_of_work(searches):
    turns = copied(MEDIANT="QROZ")
    result = [sum(score for _word, score in turns[column::2]) - 25 for column in (0, 1)]
    type_up(CLASSIC, as_boxes(turns), [0, 1], False, None, result=result)
    assert len(searches) == 4
    assert sum(search.work for search in searches) < 1.5 * WHOLE_ALLOWANCE.both_passes


def test_a_sheet_of_nonsense_costs_no_more_work_than_the_limit(searches):
    place(CLASSIC, read_sheet(CLASSIC, "AN 4\nTO 5\nEAT 6\nIS 3\n" * 125))
    assert sum(search.work for search in searches) < 1.5 * WHOLE_ALLOWANCE.both_passes


@pytest.fixture
def real(corpus):
    return wordnik(corpus).__contains__, [game.turns for _name, game in sound_games(corpus)]


@pytest.mark.slow
@pytest.mark.once
@pytest.mark.parametrize("marks_blanks", [True, False])
def test_real_games_are_found_from_their_words_and_scores(real, marks_blanks):
    is_word, games = real
    found = [is_found(place(CLASSIC, on_paper(turns, marks_blanks=marks_blanks), is_word), turns) for turns in games]
    assert sum(found) >= 0.98 * len(games)


@pytest.mark.slow
@pytest.mark.once
def test_real_games_are_found_with_a_score_misadded(real):
    """benchmarks/paper.py does this, and the next, to every game."""
    is_word, games = real
    sheets = [misadded(on_paper(turns), seed)[0] for seed, turns in enumerate(games[:20])]
    assert (
        sum(is_found(place(CLASSIC, sheet, is_word), turns) for sheet, turns in zip(sheets, games, strict=False)) >= 17
    )


@pytest.mark.slow
@pytest.mark.once
def test_in_real_games_two_swapped_letters_are_named_and_no_score_is_blamed(real):
    is_word, games = real
    sheets = [miscopied(on_paper(turns, marks_blanks=False), swapped, seed) for seed, turns in enumerate(games[:40])]
    assert sum(blamed(sheet, place(CLASSIC, sheet, is_word)[0]) == ([line], []) for sheet, line in sheets) >= 34
