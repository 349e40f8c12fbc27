"""Why a move cannot be made. An error carries a code and facts; the web layer translates its sentence."""

from enum import Enum

from text.translation import gettext_noop


class Fault(Enum):
    UNREADABLE_MOVE = gettext_noop("Type a square and a word, such as 8F JACK (across) or F8 JACK (down).")
    UNKNOWN_TILE = gettext_noop("There is no tile for “%(letter)s” in this set.")
    ONE_WORD_A_TURN = gettext_noop("These rules allow one word in a turn.")
    NO_SWAPS = gettext_noop("These rules do not let a blank be taken from the board.")
    NO_BLANK_THERE = gettext_noop("There is no blank on %(square)s to take.")
    BLANK_NOT_USED = gettext_noop("A blank that is taken from the board must be played in the same turn.")
    WORD_REPEATED = gettext_noop("%(word)s has been played already, and these rules ban repeats.")
    OFF_BOARD = gettext_noop("The word runs off the board.")
    SQUARE_TAKEN = gettext_noop("%(square)s already holds %(has)s, not %(wanted)s.")
    TAKEN_OR_SKIPPED = gettext_noop("%(square)s already holds %(has)s, not %(wanted)s. Save again to play %(word)s.")
    SQUARE_EMPTY = gettext_noop("There is no tile on %(square)s to play through.")
    NO_NEW_TILE = gettext_noop("All of those tiles are on the board already.")
    OFF_CENTRE = gettext_noop("The first word must cover the centre, %(square)s.")
    TOO_SHORT = gettext_noop("The first word needs at least %(least)d tiles.")
    TOO_FEW_SYLLABLES = gettext_noop("The first word needs at least two syllables.")
    SPLIT_TILE = gettext_noop("%(word)s must use the tile that has both letters.")
    NOT_CONNECTED = gettext_noop("The word must touch a tile that is on the board.")
    TOO_MANY_TILES = gettext_noop("That takes more tiles (%(used)d) than are on the rack (%(held)d).")
    TILE_USED_UP = gettext_noop("No “%(letter)s” is left: the set has %(count)d.")
    NO_BLANK_LEFT = gettext_noop("No blank is left: the set has %(count)d. Lower case marks a blank.")
    NOT_ON_RACK = gettext_noop("“%(letter)s” is not on the rack.")
    WRONG_RACK = gettext_noop("The number of tiles on that rack should be %(held)d, not %(typed)d.")
    RACK_TILE_USED_UP = gettext_noop(
        "Check the rack %(rack)s: it has more of “%(letter)s” than are left. The set has %(count)d."
    )
    RACK_BLANK_USED_UP = gettext_noop(
        "Check the rack %(rack)s: it has more blanks than are left. The set has %(count)d."
    )
    BAG_TOO_LOW = gettext_noop("An exchange needs at least %(least)d tiles in the bag, which has %(bag)d.")
    NOTHING_TO_CHALLENGE = gettext_noop("Only the play just made can be challenged.")
    NO_CHALLENGES = gettext_noop("These rules have no challenges. Undo the play instead.")
    TOO_MANY_WORDS = gettext_noop("The number of words that the play made is %(words)d.")
    NO_SUCH_PLAYER = gettext_noop("Player %(seat)d cannot do that.")
    GAME_OVER = gettext_noop("Play has ended.")
    GAME_NOT_OVER = gettext_noop("No rack is waiting to be counted.")
    BAD_RULES = gettext_noop("These rules cannot be used: check “%(option)s”.")
    # Those of a game file.
    FILE_TOO_LARGE = gettext_noop("A game file can be at most 1 MB.")
    TOO_MANY_EVENTS = gettext_noop("A game can have at most %(most)d moves.")
    UNKNOWN_ENCODING = gettext_noop("The encoding %(name)s is not supported. Save the file as UTF-8.")
    OTHER_VARIANT = gettext_noop("This is another variant of the game: %(pragma)s.")
    PLAYERS_MISSING = gettext_noop("The lines #player1 and #player2 must come before the moves.")
    PLAYER_TWICE = gettext_noop("Each player must be declared once, with a nickname of their own.")
    UNKNOWN_NICKNAME = gettext_noop("No player has the nickname “%(name)s”.")
    UNREADABLE_LINE = gettext_noop("This line is not a move that GCG knows.")
    OUT_OF_TURN = gettext_noop("The same player moves twice in a row.")
    STRAY_CHALLENGE = gettext_noop("A withdrawal or a bonus must follow that player's play.")
    WRONG_LEFTOVERS = gettext_noop("The tiles left are %(tiles)s.")
    NOT_OUT = gettext_noop("This player has not gone out.")
    WORKED_OUT = gettext_noop("The file stops before the racks are counted. With them, the scores are %(scores)s.")
    NOT_COUNTED = gettext_noop("The file stops before the racks are counted. They are unknown, so there is no result.")


class RulesError(Exception):
    def __init__(self, fault: Fault, **facts: str | int) -> None:
        super().__init__(fault, facts)
        self.fault, self.facts = fault, facts

    @property
    def code(self) -> str:
        return self.fault.name.lower()

    def __str__(self) -> str:
        return self.fault.value % self.facts
