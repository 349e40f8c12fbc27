"""What GCG or MAGPIE cannot say travels in notes. Other programs load the rest, and Tilehall gets all of it back."""

import random
from dataclasses import replace

import pytest

from clubs.services.players import add_players
from games.gcg.guessing import check
from games.gcg.recording import record_of
from games.gcg.writing import write
from games.rules.ending import tally
from games.rules.game import TypedMove, replay
from games.rules.presets import CLASSIC, NASPA, WESPA
from tests.games.playing import Dealer
from tests.games.strict_gcg import read_strictly
from web.slow_work import slow_work

NAMES = ["Ada Quill", "Ben Marrow"]
COUNTED = ["left AEIQRST", "left DEGLNOU"]
PAYING = replace(WESPA, challenger_pays=True)


def download(moves, rules=NASPA, names=NAMES, first=0):
    """Return the file, having checked that it comes back as the same game."""
    entries = [TypedMove(move) if isinstance(move, str) else TypedMove(*move) for move in moves]
    closed = tally(replay(rules, 2, first, entries))
    record = record_of(names, closed.turns, has_ended=closed.places is not None)
    data = write(record, rules)
    again = check(data)
    assert again.record.players == record.players
    assert again.record.events == record.events
    assert again.record.notes == record.notes
    assert again.final_totals == closed.totals
    assert closed.places in (None, again.places)
    return data


def played_out(rules):
    """The moves of a game in which someone goes out, without racks."""
    for seed in range(100):
        dealer = Dealer(rules, 2, random.Random(seed))
        while dealer.step():
            pass
        if dealer.state.ending == "out" and dealer.state.open_play and tally(dealer.state).turns[-1].score:
            return [entry.move for entry in dealer.state.entries], dealer.state
    raise AssertionError("No game was played out.")


@pytest.mark.parametrize(
    ("moves", "rules", "totals"),
    [
        pytest.param([], NASPA, [0, 0], id="no move yet"),
        pytest.param(["note Board 3.", "resign"], NASPA, [0, 0], id="resigned before the first move"),
        pytest.param(["note Board 3.", "8F JACK"], NASPA, [34, 0], id="a note before the first move"),
        pytest.param(["8F JACK", "note #title, >a: AT 8H AT +4 4"], NASPA, [34, 0], id="a note that looks like GCG"),
        pytest.param(["8F JACK", "note tilehall-swapped"], NASPA, [34, 0], id="a note that looks like a correction"),
        pytest.param([("8F JACK", "", 36), "pass", "pass"], NASPA, [34, 0], id="a misadded play"),
        pytest.param(["8F JACK", "1A ZOO", "8F JACKS"], NASPA, [52, 0], id="a move that no longer fits"),
        pytest.param(["8F JACK", "challenge off", "8H JO"], NASPA, [0, 18], id="both played the only J"),
        pytest.param(["8F JACK", "challenge stands", "pass"], PAYING, [34, 0], id="the challenger pays"),
        pytest.param(["8F JACK", *["exchange 2"] * 7, "8F JACKS"], CLASSIC, [52, 0], id="seven exchanges"),
        pytest.param(["8F JACK", "pass", "pass", *COUNTED], CLASSIC, [34, 0], id="two passes end it"),
        pytest.param(["8F JACK", *["pass"] * 6, *COUNTED], NASPA, [18, -9], id="six passes end it"),
        pytest.param(["8F JACK", *["pass"] * 6, *COUNTED, "time 1 5"], NASPA, [8, -9], id="six passes, and overtime"),
        pytest.param(["8F JACK", "time 2 601"], NASPA, [34, 0], id="lost on time"),
    ],
)
def test_a_strict_reader_loads_it(moves, rules, totals):
    assert read_strictly(download(moves, rules)) == totals


def test_namesakes_are_numbered():
    data = download(["8F JACK", "resign"], names=["Ann Lee", "Ann Lee"])
    assert read_strictly(data) == [34, 0]
    assert "#note Ann Lee (2) resigned." in data.decode()


def test_whoever_moves_first_is_player_one():
    data = download(["8F JACK"], first=1)
    assert read_strictly(data) == [34, 0]
    assert "#player1 Ben_Marrow Ben Marrow" in data.decode()


def test_going_out_under_tournament_rules_gives_the_same_totals_after_a_lost_challenge_and_overtime():
    moves, state = played_out(NASPA)
    first, second = tally(state).totals
    assert read_strictly(download([*moves, "challenge stands", "time 1 61"])) == [first - 20, second]


def test_going_out_under_classic_rules_is_told_in_a_note():
    moves, state = played_out(CLASSIC)
    data = download(moves, CLASSIC)
    assert read_strictly(data) == state.totals
    assert "Final score on the sheet: Ada Quill {}, Ben Marrow {}.".format(*tally(state).totals) in data.decode()


@pytest.mark.parametrize(("name", "is_named"), [("CSW24", True), ("Club list", False)])
def test_only_a_lexicon_that_other_programs_have_is_named_to_them(name, is_named):
    game = check(f"#player1 a Ada\n#player2 b Ben\n#lexicon {name}\n>a: 8F JACK +34 34".encode())
    data = write(game.record, game.rules)
    assert (b"\n#lexicon" in data) == is_named
    assert check(data).record.pragmas["#lexicon"] == name


def test_a_rack_that_the_file_left_uncounted_is_deducted_in_the_download():
    passes = ">b: EEIIOOU - +0 0\n>a: AEINRSQ - +0 34\n" * 3
    game = check(f"#player1 a\n#player2 b\n>a: 8F JACK +34 34\n{passes}>b: EEIIOOU (EEIIOOU) -7 -7".encode())
    assert read_strictly(write(game.record, game.rules)) == game.final_totals == [18, -7]


def test_a_real_rack_added_in_another_program_is_kept():
    data = download(["8F JACK", "pass"]).replace(b": ACJK 8F", b": ACJKQRS 8F")
    assert [event.rack for event in check(data).record.events] == ["ACJKQRS", ""]


def test_corrections_lapse_once_another_program_has_changed_a_move():
    data = download([("8F JACK", "", 36)]).replace(b"ACJK 8F JACK +34 34", b"AJOY 8H JOY +26 26")
    assert check(data).totals == [26, 0]


def test_a_last_rack_follows_an_exchange_whose_tiles_are_unknown():
    game = check(b"#player1 a\n#player2 b\n>a: -3 +0 0\n#rack1 AEI\n#rack2 QZ")
    data = write(game.record, game.rules)
    assert read_strictly(data) == [0, 0]
    assert {rack for _line, rack in check(data).record.racks.values()} == {"AEI", "QZ"}


def test_a_download_that_was_copied_from_a_web_page_keeps_its_ending():
    data = download(["8F JACK", "resign"]).decode().replace(" ", "\u00a0").encode()
    assert check(data).is_finished


def test_a_players_zip_waits_its_turn_with_other_slow_work(director, club, client, monkeypatch):
    [ada] = add_players(actor=director, club=club, names=NAMES[:1])
    monkeypatch.setattr("web.slow_work.LONGEST_WAIT_SECONDS", 0)
    with slow_work():
        assert client.get(f"/players/{ada.pk}/games.zip").status_code == 429
