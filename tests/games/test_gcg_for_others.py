"""Files that other programs open, and files that stop too soon."""

import random
from dataclasses import replace
from datetime import date

import pytest

from clubs.audit.undo import undo_entry
from clubs.services.players import add_players, choose_privacy
from games.gcg.guessing import check
from games.gcg.portable import portable_lines
from games.gcg.recording import record_of
from games.gcg.records import GcgError
from games.gcg.steps import SteppedReplay
from games.gcg.writing import write
from games.models import Game
from games.queries.sheets import sheet_of
from games.rules.ending import tally
from games.rules.presets import PRESETS
from games.services.attaching import attach_game, date_game
from games.services.imports import store_game
from tests.games.playing import Dealer, only, played
from tests.games.strict_gcg import read_strictly
from tests.games.test_gcg import GAME
from web.refusals import Conflict

NAMES = ["Ada Quill", "Ben Marrow"]


@pytest.mark.parametrize("with_racks", [True, False])
@pytest.mark.parametrize("preset", PRESETS)
def test_a_random_game_is_accepted_by_a_strict_reader_and_comes_back_the_same(preset, with_racks):
    rules = PRESETS[preset]
    for seed in range(8):
        dealer = Dealer(rules, 2, random.Random(f"{preset} {seed}"))
        while dealer.step():
            pass
        closed = tally(dealer.state)
        turns = [turn if with_racks or turn.kind == "rack" else replace(turn, rack="") for turn in closed.turns]
        record = record_of(NAMES, turns, has_ended=True)
        data = write(record, rules)
        if preset != "erudit":  # Another board is written for Tilehall alone.
            is_told = b"Final score on the sheet: " in data
            assert (read_strictly(data, rules.tile_set) == closed.totals) != is_told
            assert not (is_told and rules.going_out == "double" and dealer.state.ending == "out")
        again = check(data)
        assert (again.record.events, again.rules, again.warnings) == (record.events, rules, [])
        assert (again.is_finished, again.final_totals, again.places) == (True, closed.totals, closed.places)


def test_a_real_game_with_a_wrong_rack_is_written_with_a_possible_one():
    game = check(GAME.replace("ACJKQRS", "AAAAAAA").encode())
    data = write(game.record, game.rules)
    assert read_strictly(data) == [34, 81]
    assert check(data).record.events == game.record.events


def test_the_winners_points_after_a_loss_on_time_go_in_a_note():
    state = played("8F JACK", "time 1 601", preset="naspa", overtime_penalty=1)
    closed = tally(state)
    data = write(record_of(NAMES, closed.turns, has_ended=True), state.rules)
    assert read_strictly(data) == [34, 0]
    assert (check(data).totals, check(data).places) == (closed.totals, closed.places) == ([24, 25], [2, 1])


def test_a_game_whose_racks_do_not_count_comes_back_finished():
    state = played("8G İLİK", "pass", "pass", "pass", "pass", preset="sozcuk")
    again = check(write(record_of(NAMES, tally(state).turns, has_ended=True), state.rules))
    assert (again.is_finished, again.places, again.warnings) == (True, [1, 2], [])


SMALL = replace(PRESETS["wespa"], tile_set=only("ATSNOQZE"), rack_size=2)


def small_game(*moves, keep):
    state = played(*moves, preset="wespa", tile_set=SMALL.tile_set, rack_size=2)
    record = record_of(NAMES, tally(state).turns)
    record.events = record.events[:keep]
    return tally(state).totals, check(write(record, SMALL))


def test_a_file_that_stops_at_the_last_play_gets_its_result_and_a_warning():
    totals, game = small_game("8H AT", "8H ..S", "H8 .NO", "10H .Z", "10H ..E", keep=5)
    assert (game.final_totals, game.totals[0], game.is_finished) == (totals, totals[0] - 20, True)
    assert [warning.cause.code for warning in game.warnings] == ["worked_out"]


@pytest.mark.parametrize(("rack", "final", "code"), [("AEINRSQ", [18, -7], "worked_out"), ("", None, "not_counted")])
def test_a_file_that_deducts_one_rack_of_two(rack, final, code):
    lines = [">a: 8F JACK +34 34", ">b: - +0 0", f">a: {rack} - +0 34", ">b: EEIIOOU (EEIIOOU) -7 -7"]
    game = check("\n".join(["#player1 a", "#player2 b", *lines]).encode())
    assert (game.final_totals if game.is_finished else None, game.totals) == (final, [34, -7])
    assert [warning.cause.code for warning in game.warnings] == [code]


def test_every_real_game_that_stops_at_the_last_play_is_warned_of(corpus):
    for name in ("g001", "g003", "g084", "g151", "g183"):
        assert check((corpus / f"games/{name}.gcg").read_bytes()).warnings[-1].cause.code == "worked_out", name


@pytest.mark.parametrize(("old", "new"), [("YEU.Y", "YEU(K)Y"), ("ACJKQRS", "acjkqrs"), ("QRSTUVW -QV", "qrstuvw -qv")])
def test_other_programs_spellings(old, new):
    game = check(GAME.replace(old, new).encode())
    assert (game.totals, game.discrepancies, game.warnings) == ([34, 81], [], [])


def test_a_tile_of_two_letters_between_bars():
    assert check(b"#player1 a\n#player2 b\n>a: |CH|E 8G |CH|E +12 12").rules.tile_set.name == "spanish"
    with pytest.raises(GcgError):
        check(b"#player1 a\n#player2 b\n>a: 8G |CHE +12 12")


def test_a_download_keeps_the_description_id_and_rack_but_gives_no_hidden_name_away(director, club):
    ada, ben = add_players(actor=director, club=club, names=NAMES)
    lines = ["#description Won by Ben Marrow", "#id org.example 17", "#rack1 RSTUW"]
    game = store_game(
        actor=director,
        club=club,
        played=check((GAME + "\n".join(lines)).encode(), with_turns=True),
        players=[ada.pk, ben.pk],
    )
    assert set(lines) <= set(sheet_of(game).as_gcg().decode().splitlines())
    choose_privacy(actor=director, club=club, player=ben, privacy="hidden")
    text = sheet_of(game).as_gcg().decode()
    assert ("Marrow" in text, "#id" in text) == (False, False)


def test_an_imported_game_joins_its_tournament_game_and_can_leave_it(director, club, event):
    tournament = event(2, rounds=1)
    tournament.play(1)
    target = tournament.pairings(1)[0].game
    seated = list(target.seats.values_list("player", "score"))
    players = [player for player, _score in reversed(seated)]
    game = store_game(actor=director, club=club, played=check(GAME.encode(), with_turns=True), players=players)
    date_game(actor=director, game=game, played_on=date(2025, 5, 4))
    attach_game(actor=director, game=game, target=target)
    target = Game.objects.get()
    assert (sheet_of(target).totals, list(target.seats.values_list("player", "score"))) == ([81, 34], seated)
    with pytest.raises(Conflict):
        attach_game(actor=director, game=game, target=target)
    undo_entry(actor=director, entry=club.log.get(action="game.attached"))
    alone = Game.objects.get(host="")
    assert (alone.played_on, sheet_of(alone).totals, target.events.count()) == (date(2025, 5, 4), [81, 34], 0)


@pytest.mark.parametrize("preset", ["classic", "naspa", "wespa"])
def test_a_stand_in_rack_takes_no_tile_from_the_opponent_once_the_bag_is_empty(preset):
    rules, compared = PRESETS[preset], 0
    for seed in range(8):
        dealer = Dealer(rules, 2, random.Random(f"{preset} {seed}"))
        while dealer.step():
            pass
        if dealer.state.ending == "out":
            turns = tally(dealer.state).turns
            hidden = [turn if turn.kind == "rack" else replace(turn, rack="") for turn in turns]
            steps = SteppedReplay(record_of(NAMES, hidden, has_ended=True), rules).steps
            true = SteppedReplay(record_of(NAMES, turns, has_ended=True), rules).steps
            for line in portable_lines(steps, rules):
                if line.is_bag_empty and line.kind in ("play", "pass") and true[line.source].rack.total() == line.held:
                    assert line.rack <= true[line.source].rack
                    compared += 1
    assert compared
