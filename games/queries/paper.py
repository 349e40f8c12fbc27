"""Games that can be typed up from paper, and what a typed-up sheet says of the result."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.urls import reverse
from django.utils import timezone

from clubs.links import Signer
from games.models import Game
from games.queries.sheets import Sheet
from games.rules.ending import tally
from games.rules.game import GameState, replay
from games.rules.turns import Turn, TurnKind


def takes_paper(game: Game) -> bool:
    """It has a final result and no moves."""
    if not game.revision or game.is_provisional or game.edition or game.file_hash:
        return False
    return not game.events.exists() and game.seats.filter(place__isnull=False).exists()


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
    entries = [entry._replace(announced=None) for entry in state.entries]
    first = state.turns[0].seat if state.turns else 0
    recounted = tally(replay(sheet.rules, state.seats, first, entries))
    plays = (turn for turn in state.turns if turn.kind is TurnKind.PLAY)
    return Recount(
        slips=[(sheet.names[turn.seat], turn) for turn in plays if turn.score != turn.computed],
        names=sheet.names,
        standing=[seat.score for seat in sheet.seats],
        totals=recounted.totals if recounted.places else None,
        changes_winner=recounted.places not in (None, [seat.place for seat in sheet.seats]),
    )
