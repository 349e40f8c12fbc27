"""Checking a file that may not say which tiles it was played with, or how it is encoded."""

from collections.abc import Iterator
from math import inf

from games.gcg.checking import Replay
from games.gcg.reading import read
from games.gcg.records import RULES_PRAGMA, GcgError, Record
from games.gcg.variants import RULES_BY_TILES, fitting_tiles, has_english_lexicon, rules_of, stated_tiles, tiles_written
from games.rules.options import Rules
from games.rules.tiles import LEGACY_ENCODINGS

# Fewer or smaller slips than these could match another language's tiles by chance.
TELLING_SLIPS, TELLING_POINTS = 3, 11


class Reading:
    """How a record fares under one set of rules."""

    def __init__(self, record: Record, rules: Rules, with_turns: bool) -> None:
        self.record, self.rules = record, rules
        self.outcome: Replay | GcgError
        self.reach: float = inf  # The line that stopped it.
        try:
            self.outcome = Replay(record, rules, with_turns=with_turns)
        except GcgError as error:
            self.outcome, self.reach = error, (error.later or error).line
        self.slips = [each for each in self.outcome.discrepancies if each.kind == "score"]

    @property
    def plays(self) -> int:
        lines = zip(self.record.events, self.record.event_lines, strict=True)
        return sum(1 for event, line in lines if event.where and line < self.reach)

    @property
    def is_doubtful(self) -> bool:
        if self.rules.tile_set.name != "english" or not tiles_written(self.record).isascii():
            return bool(self.slips) or self.reach < inf
        points = sum(abs(each.recorded - each.computed) for each in self.slips)
        is_far_out = points >= TELLING_POINTS and 2 * len(self.slips) > self.plays
        return (len(self.slips) >= TELLING_SLIPS or is_far_out) and not has_english_lexicon(self.record)

    @property
    def merit(self) -> tuple[float, int]:
        return self.reach, -len(self.slips)

    def explains(self, first: "Reading") -> bool:
        """Real miscounts are few, and other tiles do not mend them. The wrong tiles spoil one play after another."""
        remaining = sum(each.line < first.reach for each in self.slips)
        return self.merit > first.merit and 3 * remaining <= len(first.slips) and 6 * len(self.slips) <= self.plays


def candidates(data: bytes, record: Record, tiles: str) -> Iterator[tuple[Record, Rules]]:
    """Each tile set that has the file's letters, in the encodings of its language; the likeliest first."""
    if RULES_PRAGMA in record.pragmas:
        return
    stated = stated_tiles(record, tiles)
    if not record.is_encoding_guessed:
        if not stated:
            yield from ((record, RULES_BY_TILES[name]) for name in fitting_tiles(record))
        return
    records = {"": record}
    for name in [stated] if stated else RULES_BY_TILES:
        for encoding in LEGACY_ENCODINGS.get(name, [""]):
            if encoding not in records:
                records[encoding] = read(data, encoding)
            if name in fitting_tiles(records[encoding]):
                yield records[encoding], RULES_BY_TILES[name]


def check(data: bytes, tiles: str = "", *, with_turns: bool = False) -> Replay:
    """`tiles` names a tile set, in place of what the file says or suggests. Raise GcgError if it cannot be replayed."""
    record = read(data)
    likeliest = record, rules_of(record, tiles)
    if record.is_encoding_guessed:
        if encodings := LEGACY_ENCODINGS.get(stated_tiles(record, tiles)):
            likeliest = read(data, encodings[0]), likeliest[1]
        likeliest = next(candidates(data, record, tiles), likeliest)
    best = Reading(*likeliest, with_turns)
    if (best.slips or best.reach < inf) and best.is_doubtful:
        others = [Reading(*each, with_turns) for each in candidates(data, record, tiles) if each != likeliest]
        best = max((each for each in others if each.explains(best)), key=lambda each: each.merit, default=best)
    if isinstance(best.outcome, GcgError):
        raise best.outcome
    return best.outcome
