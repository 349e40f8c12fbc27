"""A game record as a GCG file states it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from games.rules.errors import RulesError
from games.rules.turns import TurnKind

LARGEST_FILE = 1_000_000
RULES_PRAGMA, PRESET_PRAGMA = "#tilehall-rules", "#tilehall-preset"
KEPT_PRAGMAS = ("#description", "#id")
# What GCG has no line for, as notes that people can read too.
UNCOUNTED_END = "The game ended here, and its racks do not count."
# It begins a note that tells people what the lines leave out. An import drops it, and reads the corrections.
EXPLANATION = "Tilehall: "
# MAGPIE takes no note in a game with no moves, so each is a description that begins with this.
EARLY_NOTE = "Tilehall note: "
JOINER = "\u2060"  # An invisible character, which keeps other programs from reading part of a note as a pragma.


class Discrepancy(NamedTuple):
    line: int
    event: int
    kind: str  # The "score" of a move, the "end" points, or a running "total".
    recorded: int
    computed: int


class GcgError(Exception):
    """The only error that reading or replaying a file raises."""

    def __init__(self, line: int, cause: RulesError, later: "GcgError | None" = None) -> None:
        super().__init__(line, cause)
        self.line, self.cause = line, cause
        self.later = later  # What stopped the replay, if this fault alone would not have.
        self.discrepancies: Sequence[Discrepancy] = ()  # Those found before it stopped.

    @property
    def reason(self) -> str:
        return f"{self.cause} The replay stops at {self.later}" if self.later else str(self.cause)

    def __str__(self) -> str:
        return f"line {self.line}: {self.reason}"


class GcgEvent(NamedTuple):
    seat: int
    rack: str
    where: str  # Empty but for a play.
    what: str  # A play's word, or -, -TILES, --, (challenge), (time) or (TILES).
    score: int
    total: int | None


class Competitor(NamedTuple):
    nickname: str
    name: str


class Departure(NamedTuple):
    after: int  # The number of events before it.
    seat: int
    how: TurnKind  # RESIGNED or LATE.


@dataclass(slots=True)
class GcgRecord:
    players: list[Competitor] = field(default_factory=list)
    events: list[GcgEvent] = field(default_factory=list)
    notes: dict[int, str] = field(default_factory=dict)  # By the number of events before them.
    departures: list[Departure] = field(default_factory=list)
    pragmas: dict[str, str] = field(default_factory=dict)
    # Where things stood in the file.
    event_lines: list[int] = field(default_factory=list)
    pragma_lines: dict[str, int] = field(default_factory=dict)
    racks: dict[int, tuple[int, str]] = field(default_factory=dict)  # By seat: the line, and the rack now held.
    fault: GcgError | None = None  # What stopped the reading. An earlier line may hold a fault of play.
