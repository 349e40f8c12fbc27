"""Rules are data: one choice of board, tiles and options."""

from dataclasses import dataclass, fields
from typing import Any

from games.rules.board import PREMIUMS, SIZE
from games.rules.errors import Fault, RulesError
from games.rules.tiles import BLANK, TileSet

CHOICES = {
    "who_starts": ("tile", "balanced", "lots"),
    "first_word": ("any", "five", "syllables", "either"),
    "stalemate": ("passes", "scoreless"),
    "going_out": ("transfer", "double"),
    "challenge": ("void", "single", "double", "five", "ten"),
    "ties": ("draw", "before_racks"),
}
RANGES = {
    "rack_size": (2, 9),
    "bingo_bonus": (0, 200),
    "square_bonus": (0, 200),
    "bag_to_exchange": (0, 20),
    "stalemate_rounds": (1, 9),
    "clock_minutes": (0, 180),
    "overtime_penalty": (0, 50),
    "overtime_limit": (0, 60),
    "time_loss_margin": (1, 200),
    "move_minutes": (0, 4320),
    "game_minutes": (0, 240),
    "target_score": (0, 1500),
}


@dataclass(frozen=True, slots=True)
class Rules:
    preset: str
    layout: tuple[str, ...]
    tile_set: TileSet
    name: str = ""  # Of a club's own copy.
    rack_size: int = 7
    bingo_bonus: int = 50
    square_bonus: int = 30
    who_starts: str = "tile"
    first_word: str = "any"
    bag_to_exchange: int = 7  # The bag must also hold as many as are exchanged.
    stalemate: str = "passes"
    stalemate_rounds: int = 1
    deduct_at_stalemate: bool = True
    going_out: str = "transfer"
    ties: str = "draw"
    challenge: str = "single"
    challenge_per_word: bool = True
    challenger_pays: bool = False
    clock_minutes: int = 0
    overtime_penalty: int = 0
    overtime_limit: int = 0  # The game is lost once overtime exceeds this many minutes; 0 for never.
    time_loss_margin: int = 1
    move_minutes: int = 0
    game_minutes: int = 0  # For all the players together; 0 for no limit.
    target_score: int = 0  # The game ends when someone reaches it; 0 for never.
    several_words: bool = False  # In one turn.
    swaps_blanks: bool = False  # A blank on the board can be taken for its letter, to be used in that turn.
    blank_scores_letter: bool = False
    bans_repeats: bool = False
    word_list: str = ""  # A list's hash; empty for the club's usual one.
    plurals: bool = False
    strict_yo: bool = False
    whole_digraphs: bool = True

    def to_data(self) -> dict[str, Any]:
        data = {field.name: getattr(self, field.name) for field in fields(self)}
        return data | {"layout": list(self.layout), "tile_set": self.tile_set.name, "tiles": self.tile_set.table}

    @classmethod
    def from_data(cls, data: Any) -> "Rules":
        """Raise RulesError unless the rules can be played by: they may come from a form or a file."""
        try:
            options = dict(data)
            tile_set = TileSet.of(options.pop("tile_set"), options.pop("tiles"))
        except (TypeError, ValueError, KeyError):
            raise RulesError(Fault.BAD_RULES, option="tiles") from None
        try:
            rules = cls(**{**options, "layout": tuple(options["layout"]), "tile_set": tile_set})
        except (TypeError, KeyError):
            raise RulesError(Fault.BAD_RULES, option="layout") from None
        if wrong := rules.unusable_option():
            raise RulesError(Fault.BAD_RULES, option=wrong)
        return rules

    def unusable_option(self) -> str:
        for field in fields(self):
            value = getattr(self, field.name)
            if field.type in (str, int, bool) and type(value) is not field.type:
                return field.name
            if field.name in CHOICES and value not in CHOICES[field.name]:
                return field.name
            if field.name in RANGES and not RANGES[field.name][0] <= value <= RANGES[field.name][1]:
                return field.name
        rows = [row for row in self.layout if isinstance(row, str) and len(row) == SIZE and set(row) <= set(PREMIUMS)]
        if not len(rows) == len(self.layout) == SIZE:
            return "layout"
        return "" if is_playable(self.tile_set, self.rack_size) else "tiles"


def is_playable(tiles: TileSet, rack_size: int) -> bool:
    def is_letter(face: str) -> bool:
        return len(face) <= 3 and face.replace("·", "").isalpha() and tiles.upper(face) == face != tiles.lower(face)

    return (
        isinstance(tiles.name, str)
        and len(tiles.counts) == len(tiles.rows)
        and all(0 <= count <= 99 and 0 <= value <= 30 for _, count, value in tiles.rows)
        and all(face == BLANK or is_letter(face) for face in tiles.counts)
        and 4 * rack_size <= sum(tiles.counts.values()) <= 300
    )
