"""The rules, in a player's words."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.rules.errors import RulesError
from games.rules.options import Rules
from games.rules.turns import TurnKind
from web.refusals import BadInput

PRESET_NAMES = {
    "classic": _("Classic (also travel sets)"),
    "naspa": _("NASPA-style"),
    "wespa": _("WESPA-style"),
    "russian": _("Russian"),
    "erudit": _("Erudit"),
    "sozcuk": _("Sözcük (its board is unknown: the standard one stands in)"),
}
TILE_SET_NAMES = {
    "english": _("English"),
    "russian": _("Russian"),
    "erudit": _("Erudit"),
    "turkish": _("Turkish"),
    "french": _("French"),
    "german": _("German"),
    "spanish": _("Spanish"),
    "polish": _("Polish"),
    "norwegian": _("Norwegian"),
    "catalan": _("Catalan"),
    "dutch": _("Dutch"),
    "italian": _("Italian"),
}
TURNS = {
    TurnKind.PASS: _("Pass"),
    TurnKind.EXCHANGE: _("Exchange"),
    TurnKind.WITHDRAWN: _("Challenged off"),
    TurnKind.STOOD: _("The play stands"),
    TurnKind.LOST_TURN: _("Lost a challenge"),
    TurnKind.PENALTY: _("Lost a challenge"),
    TurnKind.OUT: _("Went out"),
    TurnKind.RACK: _("Tiles left"),
    TurnKind.TIME: _("Overtime"),
    TurnKind.CLOCKED: _("Overtime"),
    TurnKind.COUNTED: _("Tiles left"),
    TurnKind.RESIGNED: _("Resigned"),
    TurnKind.LATE: _("Out of time"),
    TurnKind.AGREED: _("Ended by agreement"),
    TurnKind.MISFIT: _("No longer fits"),
}


def name_of(rules: Rules) -> str:
    return rules.name or str(PRESET_NAMES.get(rules.preset, rules.preset))


def sentence_for(error: RulesError) -> str:
    return gettext(error.fault.value) % error.facts


def refusal_for(error: RulesError, field: str = "move") -> BadInput:
    return BadInput(error.code, sentence_for(error), field=field)
