import json

import pytest

from text.decoding import decode
from tilehall.cli.pair import main
from tournaments.formats.tsh import TshError, read_division

THREE = """# Invented.
Quill, Ada:AA012345 1712.3 2 0 3; 412 50 388; board 1 00 1; p12 1 0 2; note a\\;b c\\\\; password hush

Märrow, Ben2 1540 1 3 0; 377 402 -50; ; off -50; p12 2 1 0
Tansy, Cleo 0 0 2 1; 50 402 455; p12 0 2 1; penalty 0 -10
"""
FOUR = "A 1900 2 3; 400 410\nB 1800 1 4; 300\nC 1700 4 1; 400 300\nD 1600 3 2; 390\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_file_is_read_whole(encoding, ending):
    division = read_division(decode(THREE.replace("\n", ending).encode(encoding))[0])
    ada, ben, cleo = division.players
    assert (ada.name, ada.id, ada.rating) == ("Quill, Ada", "AA012345", 1712)
    assert (ben.name, ben.number, ben.line, ben.is_withdrawn) == ("Märrow, Ben2", 2, 4, True)
    assert ada.tags["note"] == ("a;b", "c\\")
    assert ada.tags.keys() - ada.public_tags.keys() == {"password"}
    assert (ada.figure("board", 2), cleo.figure("penalty", 2)) == (None, -10)
    assert division.outcomes(cleo) == [(1, 0, 2, 50, None), (2, 2, 1, 0, False), (3, 1, 2, 67, True)]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", None, "no players"),
        ("A 1\nB", 2, "rating"),
        ("A 1 2; 4o0\nB 1 1; 300", 1, "'4o0'"),
        ("A 1 3\nB 1 1", 1, "player 3"),
        ("A 1 2\nB 1 3\nC 1 2", 1, "line 2 does not agree"),
        ("A 1; 400", 1, "no opponent"),
        ("A 1; ; p12 x", 1, "p12"),
    ],
)
def test_a_fault_names_its_line_and_cause(text, line, cause):
    with pytest.raises(TshError, match=cause) as raised:
        read_division(text)
    assert raised.value.line == line


@pytest.mark.parametrize("name", ["t01.t", "t02.t", "t03.t", "t04.t"])
def test_real_files_give_their_known_standings_and_can_be_paired(corpus, capsys, name):
    file = corpus / "tournaments" / name
    division = read_division(decode(file.read_bytes())[0])
    [known] = json.loads((file.parent / "expected.json").read_text())[name]["divisions"]
    records = {
        player.name: (sum(one.half_wins or 0 for one in outcomes) / 2, sum(one.spread for one in outcomes))
        for player in division.players
        for outcomes in [division.outcomes(player)]
    }
    assert records == {standing["name"]: (standing["wins"], standing["spread"]) for standing in known["standings"]}
    for method in ("swiss", "contender"):
        assert main([str(file), "--method", method, "--rounds", str(division.rounds + 2), "--json"]) == 0
        told = json.loads(capsys.readouterr().out)
        placed = [player for game in told["pairings"] for player in game] + told["byes"]
        assert sorted(placed) == [player.number for player in division.players if not player.is_withdrawn]


def test_the_command_names_a_missing_score_and_pairs_lagged(tmp_path, capsys):
    (file := tmp_path / "a.t").write_text(FOUR)
    assert main([str(tmp_path / "none.t"), str(file), "--method", "swiss", "--json"]) == 1
    missing, slow = map(json.loads, capsys.readouterr().out.splitlines())
    assert (missing["status"], slow["error_line"]) == ("invalid", 2)
    assert main([str(file), "--method", "swiss", "--lag", "1", "--json"]) == 0
    assert sorted(map(sorted, json.loads(capsys.readouterr().out)["pairings"])) == [[1, 4], [2, 3]]


def test_the_command_says_when_a_limit_cannot_be_met(tmp_path, capsys):
    (file := tmp_path / "a.t").write_text("A 1900 2; 400\nB 1800 1; 300\n")
    assert main([str(file), "--method", "koth", "--repeats", "0"]) == 1
    assert "meet more often than --repeats allows" in capsys.readouterr().out
