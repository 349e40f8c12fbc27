"""The rules, in a player's words."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clubs.refusals import BadInput
from games.rules.errors import RulesError
from games.rules.options import Rules
from games.rules.turns import Kind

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
    Kind.PASS: _("Pass"),
    Kind.EXCHANGE: _("Exchange"),
    Kind.WITHDRAWN: _("Challenged off"),
    Kind.STOOD: _("The play stands"),
    Kind.LOST_TURN: _("Lost a challenge"),
    Kind.PENALTY: _("Lost a challenge"),
    Kind.OUT: _("Went out"),
    Kind.RACK: _("Tiles left"),
    Kind.TIME: _("Overtime"),
    Kind.CLOCKED: _("Overtime"),
    Kind.COUNTED: _("Tiles left"),
    Kind.RESIGNED: _("Resigned"),
    Kind.LATE: _("Out of time"),
    Kind.AGREED: _("Ended by agreement"),
    Kind.MISFIT: _("No longer fits"),
}


def name_of(rules: Rules) -> str:
    return rules.name or str(PRESET_NAMES.get(rules.preset, rules.preset))


def sentence_for(error: RulesError) -> str:
    return gettext(error.fault.value) % error.facts


def refusal_for(error: RulesError, field: str = "move") -> BadInput:
    return BadInput(error.code, sentence_for(error), field=field)
