"""Games that can be typed up from paper, and what a typed-up sheet says of the result."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from django.urls import reverse
from django.utils import timezone

from clubs.links import Signer
from clubs.models import AuditEntry
from games.models import Game, Seat
from games.queries.sheets import Sheet
from games.rules.ending import Tally, tally
from games.rules.game import GameState, replay
from games.rules.options import Rules
from games.rules.turns import Turn, TurnKind

TYPED_UP = "game.typed_up"


def takes_paper(game: Game) -> bool:
    """It has a final result and no moves."""
    if not game.revision or game.is_provisional or game.edition or game.file_hash:
        return False
    return not game.events.exists() and game.seats.filter(place__isnull=False).exists()


def typed_so_far(game: Game) -> dict[str, str] | None:
    """The boxes of a sheet that was saved before its end, which the log keeps. None once its moves have changed."""
    if not game.is_from_paper:
        return None
    saves = AuditEntry.objects.filter(
        subject=f"game:{game.pk}", action=TYPED_UP, about__version=str(game.sheet_version)
    )
    return saves.values_list("after", flat=True).first()


def is_resumed(game: Game, seen_version: int | None) -> bool:
    return seen_version == game.sheet_version and bool(typed_so_far(game))


def awaits_moves(game: Game) -> bool:
    return takes_paper(game) or bool(typed_so_far(game))


def adds_up(rules: Rules, state: GameState, seats: Sequence[Seat]) -> bool:
    """Whether the sheet reaches the end and gives the result, as it was written or on a recount."""
    standing = [seat.score for seat in seats]
    return any(closed.places and closed.totals == standing for closed in (tally(state), recounted(rules, state)))


def recounted(rules: Rules, state: GameState) -> Tally:
    entries = [entry._replace(announced=None) for entry in state.entries]
    return tally(replay(rules, state.seats, state.turns[0].seat if state.turns else 0, entries))


def link_subject(game: Game, day: date) -> tuple[str, int]:
    return f"paper:{game.pk}:{day}", game.link_counter


def paper_path(game: Game, signer: Signer | None = None) -> str:
    """A player's own page hands it out afresh, and it lapses tomorrow night, so it cannot long outlive their link."""
    return reverse("games:paper", args=[game.pk, (signer or Signer()).sign(*link_subject(game, timezone.localdate()))])


def accepts_link(game: Game, signature: str) -> bool:
    signer, today = Signer(), timezone.localdate()
    return any(signer.accepts(signature, *link_subject(game, today - timedelta(days))) for days in (0, 1))


@dataclass(frozen=True, slots=True)
class Recount:
    slips: list[tuple[str, Turn]]  # Each misadded turn, after its player's name.
    names: list[str]
    standing: list[int | None]  # The result.
    totals: list[int] | None  # With every play as computed; None if the sheet does not reach the end.
    changes_winner: bool

    @property
    def differs(self) -> bool:
        return self.totals is not None and self.totals != self.standing


def recount_of(sheet: Sheet, state: GameState) -> Recount:
    closed = recounted(sheet.rules, state)
    plays = (turn for turn in state.turns if turn.kind is TurnKind.PLAY)
    return Recount(
        slips=[(sheet.names[turn.seat], turn) for turn in plays if turn.score != turn.computed],
        names=sheet.names,
        standing=[seat.score for seat in sheet.seats],
        totals=closed.totals if closed.places else None,
        changes_winner=closed.places not in (None, [seat.place for seat in sheet.seats]),
    )
