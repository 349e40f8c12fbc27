"""From a record to a GCG file."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from games.gcg.corrections import PRAGMAS, PREFIX, checksum, corrections_for
from games.gcg.departures import clear_name, remark
from games.gcg.explaining import explanations
from games.gcg.lines import write_line
from games.gcg.portable import portable_lines
from games.gcg.records import (
    EARLY_NOTE,
    EXPLANATION,
    JOINER,
    PRESET_PRAGMA,
    RULES_PRAGMA,
    Competitor,
    GcgError,
    GcgEvent,
    GcgRecord,
)
from games.gcg.stand_ins import shown_tiles
from games.gcg.steps import GcgStep, SteppedReplay
from games.gcg.variants import RULES_BY_TILES
from games.rules.options import Rules
from games.rules.presets import CLASSIC, PRESETS, STANDARD_BOARD

# MAGPIE refuses a lexicon that it has no file for. These are the ones that it comes with.
COMMON_LEXICONS = {"CSW21", "CSW24", "NWL20", "NWL23", "TWL98", "TWL06", "TWL14"}
COMMON_LEXICONS |= {"DISC2", "DSW25", "FRA20", "OSPS49", "RD29"}
# Other programs look for pragmas and events anywhere in a line, so also inside a note or a name.
LOOKS_LIKE_A_PRAGMA = re.compile(r"#(?=player|title|description|id|rack|character|note|lexicon|game|tile|board)")


def as_text(text: str) -> str:
    """Put an invisible character into whatever would be read as more than text. Our reader takes it out again."""
    text = LOOKS_LIKE_A_PRAGMA.sub(f"#{JOINER}", text)
    text = " ".join(
        f"{word}{JOINER}" if ">" in word and word.endswith(":") else word for word in re.split("[ \t]", text)
    )
    return JOINER + text if text.startswith((PREFIX, EXPLANATION, EARLY_NOTE)) else text


def is_standard(rules: Rules, seats: int) -> bool:
    def scoring(given: Rules) -> object:
        erudit = given.several_words, given.swaps_blanks, given.blank_scores_letter, given.target_score
        return given.layout, given.tile_set, given.rack_size, given.bingo_bonus, erudit

    usual = RULES_BY_TILES.get(rules.tile_set.name)
    return seats == 2 and usual is not None and scoring(rules) == scoring(usual) and rules.layout == STANDARD_BOARD


def preset_name(rules: Rules) -> str:
    is_preset = rules.preset != CLASSIC.preset and replace(rules, word_list="") == PRESETS.get(rules.preset)
    return rules.preset if is_preset else ""


def notes_of(record: GcgRecord) -> dict[int, list[str]]:
    """The lines of notes, by the number of events before them."""
    notes = {after: note.split("\n") for after, note in record.notes.items()}
    for after, seat, how in record.departures:
        notes.setdefault(after, []).append(remark(record.players, seat, how))
    return {after: list(map(as_text, notes[after])) for after in sorted(notes)}


def header(players: Sequence[Competitor], pragmas: dict[str, str]) -> Iterator[str]:
    for seat, player in enumerate(players, 1):
        yield f"#player{seat} {as_text(player.nickname)} {as_text(clear_name(players, seat - 1))}"
    for name in ("#title", "#description", "#id", "#lexicon"):
        if pragmas.get(name):
            yield f"{name} {as_text(pragmas[name])}"


def body(players: Sequence[Competitor], events: Sequence[GcgEvent], notes: dict[int, list[str]]) -> Iterator[str]:
    for number, event in enumerate(events, 1):
        yield f">{as_text(players[event.seat].nickname)}: {write_line(event)}"
        yield from (f"#note {line}".rstrip() for line in notes.get(number, ()))


def as_recorded(record: GcgRecord, rules: Rules) -> Iterator[str]:
    """Other programs take the standard game for granted, so any other is marked to make them refuse it."""
    notes = notes_of(record)
    yield "#game-type tilehall"
    yield f"{RULES_PRAGMA} {json.dumps(rules.to_data(), ensure_ascii=False)}"
    yield from header(record.players, record.pragmas)
    yield from (f"#note {line}".rstrip() for line in notes.get(0, ()))
    yield from body(record.players, record.events, notes)
    yield from (f"#rack{seat + 1} {rack}" for seat, (_line, rack) in sorted(record.racks.items()) if rack)


def placed_notes(notes: dict[int, list[str]], lines: Sequence[GcgStep]) -> dict[int, list[str]]:
    """Each note follows the last written line that came before it, or the first, since MAGPIE takes none earlier."""
    placed: dict[int, list[str]] = {}
    for after, note in notes.items():
        earlier = (number for number, line in enumerate(lines, 1) if line.source is not None and line.source < after)
        placed.setdefault(max(earlier, default=1), []).extend(note)
    return placed


def rack_to_show(played: SteppedReplay, lines: Sequence[GcgStep]) -> int | None:
    """MAGPIE takes only one of the racks now held. Return whose: the player's to move, if it is known and possible."""
    to_move = 1 - lines[-1].event.seat if lines else 0
    for seat in (to_move, 1 - to_move):
        text = played.record.racks.get(seat, (0, ""))[1]
        rack = played.read_rack(text)
        if 0 < len(rack) <= played.table.held[seat] and text == played.rules.tile_set.write(rack):
            free = Counter(played.table.unseen) - shown_tiles(lines, played.rules)[1 - seat]
            if Counter(rack) <= free:
                return seat
    return None


def accepted_pragmas(pragmas: dict[str, str]) -> dict[str, str]:
    is_refused = {
        "#lexicon": pragmas.get("#lexicon") not in COMMON_LEXICONS,
        "#id": len(pragmas.get("#id", "").split()) < 2,
        PRESET_PRAGMA: True,
    }
    return {name: value for name, value in pragmas.items() if not is_refused.get(name)}


def is_swapped(lines: Sequence[GcgStep]) -> bool:
    """MAGPIE takes player 1 to move first."""
    return bool(lines) and lines[0].event.seat == 1


def all_corrections(played: SteppedReplay, lines: Sequence[GcgStep], shown_rack: int | None) -> Iterator[str]:
    record = played.record
    pragmas = record.pragmas | {PRESET_PRAGMA: preset_name(played.rules)}
    for name, pragma in PRAGMAS.items():
        if pragmas.get(pragma) and pragma not in accepted_pragmas(pragmas):
            yield f"{name} {as_text(pragmas[pragma])}"
    yield f"check {checksum([line.event for line in lines])}"
    yield from corrections_for(record.events, lines)
    if is_swapped(lines):
        yield "swapped"
    for seat, (_line, rack) in record.racks.items():
        if rack and seat != shown_rack:
            yield f"rack{seat + 1} {rack}"
    if notes := notes_of(record):
        yield " ".join(["notes", *(f"{after}:{len(note)}" for after, note in notes.items())])


def for_any_program(played: SteppedReplay) -> Iterator[str]:
    record = played.record
    lines = portable_lines(played.steps, played.rules)
    shown_rack = rack_to_show(played, lines)
    seats = [1, 0] if is_swapped(lines) else [0, 1]

    # Quackle shows only the last line of an event's notes, so those for people come last.
    notes = {1: [PREFIX + correction for correction in all_corrections(played, lines, shown_rack)]}
    for number, sentences in explanations(played, lines).items():
        notes.setdefault(number, []).extend(EXPLANATION + as_text(sentence) for sentence in sentences)
    for number, note in placed_notes(notes_of(record), lines).items():
        notes.setdefault(number, []).extend(note)

    yield f"#tile-distribution {played.rules.tile_set.name}"
    if not lines:
        yield from (f"#description {EARLY_NOTE}{line}" for line in notes[1])
    yield from header([record.players[seat] for seat in seats], accepted_pragmas(record.pragmas))
    yield from body(record.players, [line.event for line in lines], notes)
    if shown_rack is not None:
        yield f"#rack{seats.index(shown_rack) + 1} {record.racks[shown_rack][1]}"


def write(record: GcgRecord, rules: Rules) -> bytes:
    lines = as_recorded(record, rules)
    if is_standard(rules, len(record.players)):
        with suppress(GcgError):  # A record that cannot be replayed is written as it stands.
            lines = for_any_program(SteppedReplay(record, rules))
    return "".join(f"{line}\n" for line in ["#character-encoding UTF-8", *lines]).encode(errors="replace")
