"""Games that can be typed up from paper, and what a typed-up sheet says of the result."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from clubs.links import Signer
from games.analysis.boxes import Box, boxes_of
from games.analysis.doubts import MOST_USUAL_SLIPS
from games.models import Game, Seat
from games.queries.rules import lexicon_for, lexicon_of
from games.queries.sheets import Sheet, entries_of
from games.rules.ending import Tally, tally
from games.rules.game import GameState, replay
from games.rules.options import Rules
from games.rules.turns import Turn, TurnKind
from games.scores import scoreline
from games.words.lexicons import Lexicon


def has_final_result(game: Game) -> bool:
    return bool(game.revision) and not game.is_provisional and game.seats.filter(place__isnull=False).exists()


def takes_paper(game: Game) -> bool:
    """It has a final result and no moves."""
    return not (game.edition or game.file_hash) and has_final_result(game) and not game.events.exists()


def paper_lexicon(game: Game, rules: Rules) -> Lexicon | None:
    """The list by which a paper sheet's spelling is checked."""
    return lexicon_of(game, rules) or lexicon_for(game.club, rules)


def awaits_spelling_check(game: Game, rules: Rules) -> bool:
    """Its sheet was saved with no word list, and there is one now."""
    return not game.is_spelling_checked and paper_lexicon(game, rules) is not None


def saved_boxes(game: Game, state: GameState) -> list[Box] | None:
    """The boxes with which a saved paper sheet opens again, or None if it cannot."""
    if not (game.is_from_paper and has_final_result(game)):
        return None
    boxes = boxes_of(state, game.first_seat, game.guessed_blanks, game.guessed_plays, game.written_squares)
    if boxes is None:
        return None
    # A sheet with a recount was saved whole, with every question answered. A first word list has new questions.
    if game.recount and not awaits_spelling_check(game, state.rules):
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


def recounts_to_settle(games: QuerySet[Game]) -> list[tuple[Game, str, str]]:
    """Each open recount's game, with its totals and then its result. Names are in full, so it is for directors."""
    listed = []
    for game in with_open_recounts(games).order_by("played_on", "pk").prefetch_related("seats__player"):
        names, scores = [seat.full_name for seat in game.seats.all()], [seat.score for seat in game.seats.all()]
        listed.append((game, scoreline(names, game.recount or scores), scoreline(names, scores)))
    return listed


def adds_up(rules: Rules, state: GameState, seats: Sequence[Seat]) -> bool:
    """Whether the sheet reaches the end and gives the result, as it was written or on a recount."""
    standing = [seat.score for seat in seats]
    return any(closed.places and closed.totals == standing for closed in (tally(state), recounted(rules, state)))


def recounted(rules: Rules, state: GameState) -> Tally:
    if all(entry.announced is None for entry in state.entries):
        return tally(state)
    entries = [entry._replace(announced=None) for entry in state.entries]
    return tally(replay(rules, state.seats, state.turns[0].seat if state.turns else 0, entries))


def fits_other_going_out(state: GameState, standing: Sequence[int | None]) -> bool:
    """Whether the result comes from leftovers doubled where the rules transfer them, or the other way round."""
    if state.ending is not TurnKind.OUT:
        return False
    rules = replace(state.rules, going_out="transfer" if state.rules.going_out == "double" else "double")
    return tally(replay(rules, state.seats, state.turns[0].seat, state.entries)).totals == standing


def has_too_many_slips(state: GameState) -> bool:
    """One miscopied turn puts later words on wrong squares, and their right scores then look misadded."""
    return sum(bool(turn.slip) for turn in state.turns if turn.kind is TurnKind.PLAY) > MOST_USUAL_SLIPS


def recounted_totals(rules: Rules, state: GameState) -> list[int] | None:
    """None unless the sheet reaches the end, on a board that can be trusted."""
    closed = recounted(rules, state)
    return closed.totals if closed.places and not state.misfits and not has_too_many_slips(state) else None


def reverses_result(sheet: Sheet, state: GameState) -> bool:
    """Whether each of two players gets the other's score, as when the wrong one is said to start."""
    standing = [seat.score for seat in sheet.seats]
    is_reversible = len(standing) == 2 and standing[0] != standing[1]
    return is_reversible and adds_up(sheet.rules, state, sheet.seats[::-1])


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
    totals: list[int] | None  # With every play as computed; None if the sheet gives no recount.
    changes_winner: bool
    is_explained: bool  # The sheet as it was written gives the result, so its slips are the whole difference.
    fits_other_going_out: bool  # It gives the result if the leftovers are counted as other rules count them.
    is_board_wrong: bool  # So its slips are not to be believed.
    is_spelling_checked: bool  # With no list, a miscopied word can pass for a misadded score in any later turn.

    @property
    def differs(self) -> bool:
        return self.totals is not None and self.totals != self.standing

    @property
    def totals_line(self) -> str:
        return scoreline(self.names, self.totals or [None] * len(self.names))

    @property
    def standing_line(self) -> str:
        return scoreline(self.names, self.standing)


def recount_of(sheet: Sheet, state: GameState, *, is_spelling_checked: bool) -> Recount:
    closed = recounted(sheet.rules, state)
    plays = (turn for turn in state.turns if turn.kind is TurnKind.PLAY)
    standing = [seat.score for seat in sheet.seats]
    is_explained = tally(state).totals == standing
    return Recount(
        slips=[(sheet.names[turn.seat], turn) for turn in plays if turn.slip],
        names=sheet.names,
        standing=standing,
        totals=recounted_totals(sheet.rules, state),
        changes_winner=closed.places not in (None, [seat.place for seat in sheet.seats]),
        is_explained=is_explained,
        fits_other_going_out=not is_explained and fits_other_going_out(state, standing),
        is_board_wrong=has_too_many_slips(state),
        is_spelling_checked=is_spelling_checked,
    )
