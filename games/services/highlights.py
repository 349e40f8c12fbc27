"""Bingos, best word and high turn. For other services, which have checked permission."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from clubs import audit
from clubs.models import User
from games.models import Game, Highlights, Seat
from games.queries.paper import adds_up
from games.queries.sheets import sheet_of
from games.rules.ending import tally
from games.rules.game import GameState
from games.rules.limits import HIGHEST_PLAY, LONGEST_WORD, MOST_BINGOS
from games.rules.options import Rules
from games.rules.turns import Turn, TurnKind, standing_plays
from web.refusals import BadInput


@contextmanager
def logging_replaced(actor: User | None, game: Game, rows: QuerySet[Highlights]) -> Iterator[None]:
    """Log the figures of any of these rows that the block replaces or removes."""
    fields = ("seat__position", "bingos", "best_word", "best_word_score")
    before = list(rows.values(*fields))
    yield
    after = list(Highlights.objects.filter(seat__game=game).values(*fields)) if before else []
    if any(row not in after for row in before):
        subject, about = f"game:{game.pk}", {"game": game.pk}
        audit.record(actor, game.club, "game.highlights", subject=subject, about=about, before=before, after=after)


def note_highlights(
    seat: Seat, *, bingos: int | None = None, best_word: str = "", best_word_score: int | None = None
) -> None:
    """For a game with no transcript. It replaces what the seat had."""
    best_word = best_word.strip()
    if not 0 <= (bingos or 0) <= MOST_BINGOS or not 0 <= (best_word_score or 0) <= HIGHEST_PLAY:
        raise BadInput("impossible_highlight", _("That many bingos or points is not possible."))
    if len(best_word) > LONGEST_WORD or (best_word and not best_word.replace("·", "").isalpha()):
        raise BadInput("impossible_word", _("The best word must be one word."), field="best_word")
    figures = {"bingos": bingos, "best_word": best_word, "best_word_score": best_word_score}
    Highlights.objects.update_or_create(
        seat=seat, defaults=figures | {"high_turn": best_word_score, "is_from_sheet": False}
    )


def derive_highlights(seats: Sequence[Seat], rules: Rules, turns: Sequence[Turn], *, is_over: bool) -> None:
    """A sheet replaces what was noted by hand only once it is complete."""
    stale = Highlights.objects.filter(seat__in=seats)
    (stale if is_over else stale.filter(is_from_sheet=True)).delete()
    bonuses: dict[int, int] = {}
    for turn in turns:
        if turn.kind is TurnKind.PLAY:
            latest = id(turn)
        elif turn.kind is TurnKind.STOOD:
            bonuses[latest] = bonuses.get(latest, 0) + turn.score
    rows = []
    for seat in seats:
        if plays := [play for play in standing_plays(turns) if play.seat == seat.position]:
            best = max(plays, key=lambda play: play.computed)
            row = Highlights(
                seat=seat,
                bingos=sum(play.laid == rules.rack_size for play in plays),
                best_word=best.words[0].text,
                best_word_score=best.computed,
                high_turn=max(play.computed + bonuses.get(id(play), 0) for play in plays),
                is_from_sheet=True,
            )
            rows.append(row)
    Highlights.objects.bulk_create(rows, ignore_conflicts=True)


def was_rejected(game: Game, seats: Sequence[Seat]) -> bool:
    """Whether the sheet has sent totals, and a director has settled on others."""
    closed = game.claims.filter(seat=None, author=None, is_open=False, is_withdrawn=False)
    return any(scores != [seat.score for seat in seats] for scores in closed.values_list("scores", flat=True))


def is_believed(game: Game, seats: Sequence[Seat], rules: Rules, state: GameState) -> bool:
    """A sheet counts unless the result contradicts it. One player alone types up a paper one, so that must add up."""
    if adds_up(rules, state, seats):
        return True
    is_settled = seats[0].place is not None and not game.is_provisional
    is_contradicted = is_settled and tally(state).places is not None
    return not (game.is_from_paper or is_contradicted or (game.host and was_rejected(game, seats)))


def follow_transcript(actor: User | None, game: Game, seats: Sequence[Seat], rules: Rules, state: GameState) -> None:
    counts = is_believed(game, seats, rules, state)
    is_over = counts and tally(state).places is not None and not state.misfits
    with logging_replaced(actor, game, Highlights.objects.filter(seat__game=game, is_from_sheet=False)):
        derive_highlights(seats, rules, state.turns if counts else [], is_over=is_over)


def follow_result(game: Game) -> None:
    if game.sheet_version and (sheet := sheet_of(game)).state:
        follow_transcript(None, game, sheet.seats, sheet.rules, sheet.state)
