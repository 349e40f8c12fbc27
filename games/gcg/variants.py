"""Which rules a record was played under."""

import json
from dataclasses import replace

from games.gcg.records import RULES_PRAGMA, GcgError, Record
from games.rules.errors import Fault, RulesError
from games.rules.options import Rules
from games.rules.presets import CLASSIC, ERUDIT
from games.rules.tile_sets import TILE_SETS

STANDARD = {"", "classic", "crosswordgame", "standard15"}
LEXICONS = {"OSPS": "polish", "RD": "german", "GERMAN": "german", "FRA": "french", "ODS": "french"}
LEXICONS |= {"NSF": "norwegian", "DISC": "catalan", "FISE": "spanish", "FILE": "spanish"}
GUESSES = ("german", "polish", "russian", "turkish", "spanish", "norwegian", "catalan")
RULES_BY_TILES = {name: replace(CLASSIC, tile_set=tiles) for name, tiles in TILE_SETS.items()} | {"erudit": ERUDIT}


def rules_of(record: Record, tiles: str = "") -> Rules:
    """`tiles` names a tile set, in place of what the file says or suggests."""
    pragmas = record.pragmas
    if RULES_PRAGMA in pragmas:
        try:
            return Rules.from_data(json.loads(pragmas[RULES_PRAGMA]))
        except (ValueError, RecursionError, RulesError):
            raise other_variant(record, RULES_PRAGMA) from None
    for name in ("#game-type", "#board-layout", "#game-board"):
        if first_word(pragmas.get(name, "")) not in STANDARD:
            raise other_variant(record, name)
    tiles = tiles or first_word(pragmas.get("#tile-distribution", "")) or guess_tiles(record)
    if tiles not in RULES_BY_TILES:
        raise other_variant(record, "#tile-distribution")
    return RULES_BY_TILES[tiles]


def first_word(value: str) -> str:
    return value.split()[0].lower() if value else ""


def other_variant(record: Record, name: str) -> GcgError:
    pragma = f"{name} {record.pragmas.get(name, '')}"[:60]
    return GcgError(record.pragma_lines.get(name, 1), RulesError(Fault.OTHER_VARIANT, pragma=pragma))


def guess_tiles(record: Record) -> str:
    lexicon = record.pragmas.get("#lexicon", "").upper()
    for prefix, name in LEXICONS.items():
        if lexicon.startswith(prefix):
            return name
    text = "".join([event.rack + event.what if event.where else event.rack for event in record.events])
    if not text.isascii() or "[" in text:
        letters = {character for character in text if character.isalpha()}
        for name in GUESSES:
            if letters <= set("".join(TILE_SETS[name].letters)) and not ("[" in text and TILE_SETS[name].is_plain):
                return name
    return "english"
