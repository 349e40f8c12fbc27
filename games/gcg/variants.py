"""Which rules a record was played under."""

import json
from dataclasses import replace

from games.gcg.records import PRESET_PRAGMA, RULES_PRAGMA, GcgError, GcgRecord
from games.rules.errors import Fault, RulesError
from games.rules.options import Rules
from games.rules.presets import CLASSIC, ERUDIT, PRESETS
from games.rules.tile_sets import TILE_SETS

STANDARD = {"", "classic", "crosswordgame", "standard15"}
LEXICONS = {"OSPS": "polish", "RD": "german", "GERMAN": "german", "FRA": "french", "ODS": "french"}
LEXICONS |= {"NSF": "norwegian", "DISC": "catalan", "FISE": "spanish", "FILE": "spanish"}
LEXICONS |= {"DEUTSCH": "german", "FRENCH": "french", "POLISH": "polish", "DSW": "dutch", "ZINGA": "italian"}
ENGLISH_LEXICONS = ("CSW", "NWL", "TWL", "OWL", "OTCWL", "OSPD", "OSW", "SOWPODS", "COLLINS", "ECWL", "NSWL")
LIKELIEST = ("english", "german", "polish", "russian", "turkish", "spanish", "norwegian", "catalan")
RULES_BY_TILES = {name: replace(CLASSIC, tile_set=TILE_SETS[name]) for name in (*LIKELIEST, *TILE_SETS)}
RULES_BY_TILES["erudit"] = ERUDIT


def rules_of(record: GcgRecord, tiles: str = "") -> Rules:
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
    tiles = stated_tiles(record, tiles) or guess_tiles(record)
    if tiles not in RULES_BY_TILES:
        raise other_variant(record, "#tile-distribution")
    preset = PRESETS.get(pragmas.get(PRESET_PRAGMA, ""))
    return preset if preset and preset.tile_set.name == tiles else RULES_BY_TILES[tiles]


def first_word(value: str) -> str:
    return value.split()[0].lower() if value else ""


def other_variant(record: GcgRecord, name: str) -> GcgError:
    pragma = f"{name} {record.pragmas.get(name, '')}"[:60]
    return GcgError(record.pragma_lines.get(name, 1), RulesError(Fault.OTHER_VARIANT, pragma=pragma))


def stated_tiles(record: GcgRecord, tiles: str) -> str:
    """The tile set that the caller or the file names, if any."""
    if tiles := tiles or first_word(record.pragmas.get("#tile-distribution", "")):
        return tiles
    lexicon = record.pragmas.get("#lexicon", "").upper()
    return next((name for prefix, name in LEXICONS.items() if lexicon.startswith(prefix)), "") if lexicon else ""


def has_english_lexicon(record: GcgRecord) -> bool:
    return record.pragmas.get("#lexicon", "").upper().startswith(ENGLISH_LEXICONS)


def tiles_written(record: GcgRecord) -> str:
    return "".join([event.rack + event.what if event.where else event.rack for event in record.events])


def fitting_tiles(record: GcgRecord) -> list[str]:
    """The sets that have every letter used, the likeliest first."""
    text = tiles_written(record).replace("UNKNOWN", "")  # Quackle's word for a rack that was never drawn.
    letters = {letter for letter in set(text) if letter.isalpha() or letter == "·"}
    return [
        name
        for name, rules in RULES_BY_TILES.items()
        if letters <= set("".join(rules.tile_set.letters)) and not ("[" in text and rules.tile_set.is_plain)
    ]


def guess_tiles(record: GcgRecord) -> str:
    text = tiles_written(record)
    return "english" if text.isascii() and "[" not in text else next(iter(fitting_tiles(record)), "english")
