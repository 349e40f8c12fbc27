"""From a record, or a scoresheet's turns, to GCG."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from games.gcg.departures import ENDINGS, remark
from games.gcg.records import (
    KEPT_PRAGMAS,
    PRESET_PRAGMA,
    RULES_PRAGMA,
    STAND_INS_PRAGMA,
    TOP_UP,
    UNCOUNTED_END,
    Competitor,
    Departure,
    GcgEvent,
    GcgRecord,
)
from games.gcg.stand_ins import with_stand_ins
from games.gcg.variants import RULES_BY_TILES
from games.rules.options import Rules
from games.rules.presets import CLASSIC, PRESETS, STANDARD_BOARD
from games.rules.turns import Turn, TurnKind

MARKS = {TurnKind.PASS: "-", TurnKind.LOST_TURN: "-", TurnKind.WITHDRAWN: "--", TurnKind.STOOD: "(challenge)"}
MARKS |= {TurnKind.TIME: "(time)", TurnKind.PENALTY: "(time)"}
# What GCG has no line for.
REMARKS = {
    TurnKind.LOST_TURN: "%s lost a turn by challenging.",
    TurnKind.PENALTY: "%s lost points by challenging.",
    TurnKind.AGREED: "The game was ended by agreement on the turn of %s.",
}


def competitors(names: Sequence[str]) -> list[Competitor]:
    nicknames = [re.sub(r"[\s:]+", "_", name) for name in names]
    return [
        Competitor(nickname if nicknames.count(nickname) == 1 else f"{nickname}_{seat}", name)
        for seat, (nickname, name) in enumerate(zip(nicknames, names, strict=True), 1)
    ]


def record_of(names: Sequence[str], turns: Iterable[Turn], *, has_ended: bool = False) -> GcgRecord:
    record = GcgRecord(competitors(names))
    is_end_shown = False
    for turn in turns:
        is_end_shown |= turn.kind in (TurnKind.OUT, TurnKind.RACK)
        what = MARKS.get(turn.kind) or {
            TurnKind.PLAY: turn.tiles,
            TurnKind.EXCHANGE: f"-{turn.tiles}",
            TurnKind.OUT: f"({turn.tiles})",
            TurnKind.RACK: f"({turn.tiles})",
        }.get(turn.kind)
        if what:
            record.events.append(GcgEvent(turn.seat, turn.rack, turn.where, what, turn.score, turn.total))
        if turn.kind in ENDINGS:
            record.departures.append(Departure(len(record.events), turn.seat, turn.kind))
        if note := REMARKS[turn.kind] % names[turn.seat] if turn.kind in REMARKS else turn.note:
            after = len(record.events)
            record.notes[after] = f"{record.notes.get(after, '')}\n{note}".strip()
    record.event_lines = list(range(1, len(record.events) + 1))
    if has_ended and not is_end_shown and len(record.departures) < len(names) - 1:
        last = len(record.events)
        record.notes[last] = f"{record.notes.get(last, '')}\n{UNCOUNTED_END}".strip()
    return record


def rule_pragmas(rules: Rules, seats: int) -> list[str]:
    """Other programs take the standard game for granted, so anything else is marked and spelt out."""

    def scoring(given: Rules) -> object:
        erudit = given.several_words, given.swaps_blanks, given.blank_scores_letter, given.target_score
        return given.layout, given.tile_set, given.rack_size, given.bingo_bonus, erudit

    usual = RULES_BY_TILES.get(rules.tile_set.name)
    lines = [f"#tile-distribution {rules.tile_set.name}"] if usual else []
    if seats > 2 or not usual or scoring(rules) != scoring(usual) or rules.layout != STANDARD_BOARD:
        lines += ["#game-type tilehall", f"{RULES_PRAGMA} {json.dumps(rules.to_data(), ensure_ascii=False)}"]
    elif rules.preset != CLASSIC.preset and replace(rules, word_list="") == PRESETS.get(rules.preset):
        lines.append(f"{PRESET_PRAGMA} {rules.preset}")
    return lines


def stand_in_pragma(real: Sequence[GcgEvent], written: Sequence[GcgEvent]) -> list[str]:
    marks = [
        f"{number}:{event.rack}" + (f":{event.what}" if event.what != shown.what else "")
        for number, (event, shown) in enumerate(zip(real, written, strict=True), 1)
        if event != shown
    ]
    return [" ".join([STAND_INS_PRAGMA, *marks])] if marks else []


def write(record: GcgRecord, rules: Rules) -> bytes:
    def notes(after: int) -> list[str]:
        told = record.notes[after].split("\n") if after in record.notes else []
        told += [
            remark(record.players, departure.seat, departure.how)
            for departure in record.departures
            if departure.after == after
        ]
        return [f"#note {line}".rstrip() for line in told]

    events = with_stand_ins(record, rules) if len(record.players) == 2 else record.events
    lines = ["#character-encoding UTF-8", *rule_pragmas(rules, len(record.players))]
    lines += stand_in_pragma(record.events, events)
    lines += [
        f"#player{seat} {player.nickname} {player.name}".rstrip() for seat, player in enumerate(record.players, 1)
    ]
    named = ("#title", *KEPT_PRAGMAS, "#lexicon")
    lines += [f"{name} {record.pragmas[name]}" for name in named if record.pragmas.get(name)]
    lines += notes(0)
    for number, event in enumerate(events, 1):
        if number == len(events) and event.what == "(time)" and event.score > 0:
            lines += [*notes(number), f"#note {TOP_UP % (record.players[event.seat].nickname, event.score)}"]
            break
        move = f"{event.where} {event.what}".strip()
        total = "" if event.total is None else f" {event.total}"
        lines += [f">{record.players[event.seat].nickname}: {event.rack} {move} {event.score:+}{total}", *notes(number)]
    lines += [f"#rack{seat + 1} {rack}" for seat, (_line, rack) in sorted(record.racks.items()) if rack]
    return "".join(f"{line}\n" for line in lines).encode(errors="replace")
