"""Checking a file that may not say which tiles it was played with."""

from math import inf

from games.gcg.checking import Replay
from games.gcg.reading import read
from games.gcg.records import RULES_PRAGMA, GcgError, GcgRecord
from games.gcg.variants import RULES_BY_TILES, fitting_tiles, has_english_lexicon, rules_of, stated_tiles, tiles_written
from games.rules.options import Rules
from games.rules.tiles import LEGACY_ENCODINGS
from text.decoding import WINDOWS

# Fewer or smaller slips than these could match another language's tiles by chance.
TELLING_SLIPS, TELLING_POINTS = 3, 11


class RulesTrial:
    """How a record fares under one set of rules."""

    def __init__(self, record: GcgRecord, rules: Rules, with_turns: bool) -> None:
        self.record, self.rules = record, rules
        self.outcome: Replay | GcgError
        self.reach: float = inf  # The line that stopped it.
        try:
            self.outcome = Replay(record, rules, with_turns=with_turns)
        except GcgError as error:
            self.outcome, self.reach = error, (error.later or error).line
        self.slips = [discrepancy for discrepancy in self.outcome.discrepancies if discrepancy.kind == "score"]

    @property
    def plays(self) -> int:
        lines = zip(self.record.events, self.record.event_lines, strict=True)
        return sum(1 for event, line in lines if event.where and line < self.reach)

    @property
    def is_doubtful(self) -> bool:
        if self.rules.tile_set.name != "english" or not tiles_written(self.record).isascii():
            return bool(self.slips) or self.reach < inf
        points = sum(abs(slip.recorded - slip.computed) for slip in self.slips)
        is_far_out = points >= TELLING_POINTS and 2 * len(self.slips) > self.plays
        return (len(self.slips) >= TELLING_SLIPS or is_far_out) and not has_english_lexicon(self.record)

    @property
    def merit(self) -> tuple[float, int]:
        return self.reach, -len(self.slips)

    def explains(self, first: "RulesTrial") -> bool:
        """Real miscounts are few, and other tiles do not mend them. The wrong tiles spoil one play after another."""
        remaining = sum(slip.line < first.reach for slip in self.slips)
        return self.merit > first.merit and 3 * remaining <= len(first.slips) and 6 * len(self.slips) <= self.plays


def check(data: bytes, tiles: str = "", encoding: str = "", *, with_turns: bool = False) -> Replay:
    """`tiles` names a tile set, in place of what the file says or suggests. Raise GcgError if it cannot be replayed."""
    record = read(data, encoding, LEGACY_ENCODINGS.get(tiles, WINDOWS))
    best = RulesTrial(record, rules_of(record, tiles), with_turns)
    is_stated = RULES_PRAGMA in record.pragmas or stated_tiles(record, tiles)
    if not is_stated and (best.slips or best.reach < inf) and best.is_doubtful:
        others = [RulesTrial(record, RULES_BY_TILES[name], with_turns) for name in fitting_tiles(record)]
        best = max((other for other in others if other.explains(best)), key=lambda other: other.merit, default=best)
    if isinstance(best.outcome, GcgError):
        raise best.outcome
    return best.outcome
