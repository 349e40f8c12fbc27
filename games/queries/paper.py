"""Games that can be typed up from paper, and what a typed-up sheet says of the result."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from clubs.links import Signer
from games.analysis.boxes import Box, boxes_of
from games.models import Game, Seat
from games.queries.sheets import Sheet, entries_of
from games.rules.ending import Tally, tally
from games.rules.game import GameState, replay
from games.rules.options import Rules
from games.rules.turns import Turn, TurnKind
from games.scores import scoreline


def has_final_result(game: Game) -> bool:
    return bool(game.revision) and not game.is_provisional and game.seats.filter(place__isnull=False).exists()


def takes_paper(game: Game) -> bool:
    """It has a final result and no moves."""
    return not (game.edition or game.file_hash) and has_final_result(game) and not game.events.exists()


def saved_boxes(game: Game, state: GameState) -> list[Box] | None:
    """The boxes with which a saved paper sheet opens again, or None if it cannot."""
    boxes = boxes_of(state, game.first_seat) if game.is_from_paper and has_final_result(game) else None
    if boxes is None:
        return None
    if game.recount:  # It was saved whole, with every question answered.
        return [box._replace(confirmed=box.contents) if box.chosen else box for box in boxes]
    # A misadded score that nobody has vouched for may be the sign of a wrong word, with wrong squares after it.
    is_suspect = state.misfits or any(turn.slip for turn in state.turns)
    return [box._replace(chosen="") for box in boxes] if is_suspect else boxes


def awaits_moves(game: Game) -> bool:
    """It has only a result, or a paper sheet that stops before the end."""
    if not game.is_from_paper or game.recount:
        return takes_paper(game)
    state = replay(Rules.from_data(game.rules.data), game.seats.count(), game.first_seat, entries_of(game))
    return tally(state).places is None and has_final_result(game)


def with_open_recounts(games: QuerySet[Game]) -> QuerySet[Game]:
    """Those whose paper sheet recounts to other totals than the result, and that no director has settled.

    It replays nothing. `Game.recount` has the totals by seat, and `admin:paper` is the page that settles one.
    """
    return games.filter(is_recount_open=True)


def adds_up(rules: Rules, state: GameState, seats: Sequence[Seat]) -> bool:
    """Whether the sheet reaches the end and gives the result, as it was written or on a recount."""
    standing = [seat.score for seat in seats]
    return any(closed.places and closed.totals == standing for closed in (tally(state), recounted(rules, state)))


def recounted(rules: Rules, state: GameState) -> Tally:
    if all(entry.announced is None for entry in state.entries):
        return tally(state)
    entries = [entry._replace(announced=None) for entry in state.entries]
    return tally(replay(rules, state.seats, state.turns[0].seat if state.turns else 0, entries))


def recounted_totals(rules: Rules, state: GameState) -> list[int] | None:
    """None unless the sheet reaches the end."""
    closed = recounted(rules, state)
    return closed.totals if closed.places and not state.misfits else None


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
    is_explained: bool  # The sheet as it was written gives the result, so its slips are the whole difference.

    @property
    def differs(self) -> bool:
        return self.totals is not None and self.totals != self.standing

    @property
    def totals_line(self) -> str:
        return scoreline(self.names, self.totals or [None] * len(self.names))

    @property
    def standing_line(self) -> str:
        return scoreline(self.names, self.standing)


def recount_of(sheet: Sheet, state: GameState) -> Recount:
    closed = recounted(sheet.rules, state)
    plays = (turn for turn in state.turns if turn.kind is TurnKind.PLAY)
    standing = [seat.score for seat in sheet.seats]
    return Recount(
        slips=[(sheet.names[turn.seat], turn) for turn in plays if turn.slip],
        names=sheet.names,
        standing=standing,
        totals=closed.totals if closed.places and not state.misfits else None,
        changes_winner=closed.places not in (None, [seat.place for seat in sheet.seats]),
        is_explained=tally(state).totals == standing,
    )
