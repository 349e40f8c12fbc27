"""Each of these small files was given to MAGPIE, and the strict reader gives the same verdict."""

import pytest

from tests.games.strict_gcg import Refused, read_strictly

PLAYERS = "#player1 a Ada\n#player2 b Ben\n"
JACK = ">a: ACJK 8F JACK +34 34\n"
PASSES = ">b: EE - +0 0\n>a: II - +0 34\n" * 3
GAME = PLAYERS + JACK

REFUSED = {
    "a pragma of our own": "#tilehall-preset naspa\n" + GAME,
    "a lexicon that it lacks": "#lexicon Club list\n" + GAME,
    "an id of one word": "#id 17\n" + GAME,
    "namesakes": GAME.replace("Ben", "Ada"),
    "a player with no full name": GAME.replace(" Ben", ""),
    "a note before the first move": PLAYERS + "#note Hello\n" + JACK,
    "a pragma inside a note": GAME + "#note See the #title\n",
    "a move inside a note": GAME + "#note Try >a: AT 8H AT +4 4\n",
    "player 2 first": PLAYERS + JACK.replace(">a", ">b"),
    "no rack": GAME.replace("ACJK 8F", " 8F"),
    "no total": GAME.replace("+34 34", "+34"),
    "a misadded play": GAME.replace("+34 34", "+36 36"),
    "a rack with a tile that is on the board": GAME + ">b: J - +0 0\n",
    "a rack with a tile that the opponent took back": GAME + ">a: ACJK -- -34 0\n>b: J - +0 0\n",
    "an exchange by number": GAME + ">b: EE -2 +0 0\n",
    "two bonuses": GAME + ">a: E (challenge) +5 39\n>a: E (challenge) +5 44\n",
    "a penalty in mid-game": GAME + ">b: E (time) -5 -5\n>b: E - +0 -5\n",
    "a seventh scoreless turn": GAME + PASSES + ">b: EE - +0 0\n",
    "a deduction after two passes": GAME + ">b: EE - +0 0\n>a: II - +0 34\n>b: EE (EE) -2 -2\n",
    "a deduction written as +0": GAME + PASSES + ">b: ? (?) +0 0\n",
    "points given on time": GAME + PASSES + ">b: EE (EE) -2 -2\n>b: EE (time) +5 3\n",
    "a deduction when the sixth scoreless turn was a withdrawal": (
        GAME + PASSES.removesuffix(">a: II - +0 34\n") + ">a: S 8F ....S +18 52\n>a: S -- -18 34\n>b: EE (EE) -2 -2\n"
    ),
    "both last racks": GAME + "#rack1 EE\n#rack2 II\n",
}
ACCEPTED = {
    "a last rack": (GAME + "#rack2 II\n", [34, 0]),
    "a withdrawal": (GAME + ">a: ACJK -- -34 0\n", [0, 0]),
    "a bonus with no rack": (GAME + ">a:  (challenge) +5 39\n", [39, 0]),
    "a stalemate and overtime": (GAME + PASSES + ">b: EE (EE) -2 -2\n>a: ? (?) -0 34\n>a: ? (time) -10 24\n", [24, -2]),
}


@pytest.mark.parametrize("case", REFUSED)
def test_it_refuses_what_magpie_refuses(case):
    with pytest.raises(Refused):
        read_strictly(REFUSED[case].encode())


@pytest.mark.parametrize("case", ACCEPTED)
def test_it_reaches_the_totals_that_magpie_reaches(case):
    text, totals = ACCEPTED[case]
    assert read_strictly(text.encode()) == totals
