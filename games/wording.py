"""The rules' refusals, in a player's words."""

from django.utils.translation import gettext_lazy as _

from clubs.refusals import BadInput
from games.rules.errors import Fault, RulesError

FAULTS = {
    Fault.UNREADABLE: _("Type a square and a word, such as 8F JACK (across) or F8 JACK (down); pass; or exchange 3."),
    Fault.UNKNOWN_TILE: _("There is no tile for “%(letter)s” in this set."),
    Fault.OFF_BOARD: _("The word runs off the board."),
    Fault.SQUARE_TAKEN: _("%(square)s already holds %(has)s, not %(wanted)s."),
    Fault.SQUARE_EMPTY: _("There is no tile on %(square)s to play through."),
    Fault.NO_NEW_TILE: _("All of those tiles are on the board already."),
    Fault.WORD_RUNS_ON: _("The word runs into other tiles and makes %(word)s. Type the whole word."),
    Fault.OFF_CENTRE: _("The first word must cover the centre, %(square)s."),
    Fault.TOO_SHORT: _("The first word needs at least %(least)d tiles."),
    Fault.NOT_CONNECTED: _("The word must touch a tile that is on the board."),
    Fault.TOO_MANY_TILES: _("That takes more tiles (%(used)d) than are on the rack (%(held)d)."),
    Fault.TILE_USED_UP: _("No “%(letter)s” is left: the set has %(count)d. Capitals are tiles, lower case is a blank."),
    Fault.BAG_TOO_LOW: _("An exchange needs at least %(least)d tiles in the bag, which has %(bag)d."),
    Fault.GAME_OVER: _("Play has ended."),
    Fault.GAME_NOT_OVER: _("Leftover tiles are counted only when play has ended."),
    Fault.WRONG_LEFTOVERS: _("The number of tiles left on that rack is %(held)d, not %(typed)d."),
}


def refusal_for(error: RulesError) -> BadInput:
    return BadInput(error.fault.value, str(FAULTS[error.fault]) % error.facts, field="move")
