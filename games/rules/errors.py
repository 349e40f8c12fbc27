"""Why a move cannot be made. An error carries a code and facts; the web layer words it."""

from enum import StrEnum


class Fault(StrEnum):
    UNREADABLE = "unreadable_move"
    UNKNOWN_TILE = "unknown_tile"
    OFF_BOARD = "off_board"
    SQUARE_TAKEN = "square_taken"
    SQUARE_EMPTY = "square_empty"
    NO_NEW_TILE = "no_new_tile"
    WORD_RUNS_ON = "word_runs_on"
    OFF_CENTRE = "off_centre"
    TOO_SHORT = "too_short"
    NOT_CONNECTED = "not_connected"
    TOO_MANY_TILES = "too_many_tiles"
    TILE_USED_UP = "tile_used_up"
    BAG_TOO_LOW = "bag_too_low"
    GAME_OVER = "game_over"
    GAME_NOT_OVER = "game_not_over"
    WRONG_LEFTOVERS = "wrong_leftovers"


class RulesError(Exception):
    def __init__(self, fault: Fault, **facts: str | int) -> None:
        super().__init__(fault, facts)
        self.fault, self.facts = fault, facts
