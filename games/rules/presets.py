from dataclasses import replace

from games.rules.options import Rules
from games.rules.tile_sets import TILE_SETS


def mirrored(*top: str) -> tuple[str, ...]:
    return (*top, *reversed(top[:-1]))


STANDARD_BOARD = mirrored(
    "T..d...T...d..T",
    ".D...t...t...D.",
    "..D...d.d...D..",
    "d..D...d...D..d",
    "....D.....D....",
    ".t...t...t...t.",
    "..d...d.d...d..",
    "T..d...D...d..T",
)
ERUDIT_BOARD = mirrored(*STANDARD_BOARD[:5], ".t...........t.", STANDARD_BOARD[6], "T..d.......d..T")

CLASSIC = Rules("classic", STANDARD_BOARD, TILE_SETS["english"])
NASPA = replace(
    CLASSIC,
    preset="naspa",
    who_starts="balanced",
    stalemate="scoreless",
    stalemate_rounds=3,
    going_out="double",
    challenge="double",
    clock_minutes=25,
    overtime_penalty=10,
    overtime_limit=10,
)
WESPA = replace(NASPA, preset="wespa", challenge="five")
RUSSIAN = Rules(
    "russian", STANDARD_BOARD, TILE_SETS["russian"], who_starts="lots", bag_to_exchange=0, stalemate_rounds=2
)
ERUDIT = replace(
    RUSSIAN,
    preset="erudit",
    layout=ERUDIT_BOARD,
    tile_set=TILE_SETS["erudit"],
    bingo_bonus=15,
    challenge="void",
    several_words=True,
    swaps_blanks=True,
)
# The standard board stands in for Sözcük's own, which is unknown; so is the length of its deadline.
SOZCUK = replace(
    RUSSIAN, preset="sozcuk", tile_set=TILE_SETS["turkish"], deduct_at_stalemate=False, challenge="void", move_minutes=3
)

PRESETS = {rules.preset: rules for rules in (CLASSIC, NASPA, WESPA, RUSSIAN, ERUDIT, SOZCUK)}
