"""What a scoresheet asks before it saves a change: each function says one thing that the change would do."""

from django.utils.translation import gettext as _

from games.rules.ending import tally
from games.rules.game import GameState
from games.rules.turns import TurnKind
from games.scores import scoreline


def ending_warning(before: GameState, after: GameState, names: list[str]) -> str:
    """Playing out, or up to the agreed score, is the ordinary end, and needs no warning."""
    if leavers := [turn for turn in after.turns if turn.kind in (TurnKind.RESIGNED, TurnKind.LATE)][len(before.gone) :]:
        told = _("%(name)s resigns.") if leavers[-1].kind is TurnKind.RESIGNED else _("%(name)s loses on time.")
        leaving = told % {"name": names[leavers[-1].seat]}
    else:
        leaving = ""
    if after.ending in (None, TurnKind.OUT, TurnKind.AGREED) or before.ending:
        return leaving
    ending = _("This ends the game, and shows every rack.")
    return f"{leaving} {ending}".strip()


def seats_of_moves(state: GameState, first: int) -> list[int | None]:
    """Who made each entry from number `first` on. None stands for one that is nobody's turn, such as a note."""
    kinds = (TurnKind.PLAY, TurnKind.PASS, TurnKind.EXCHANGE)
    seats = {turn.number: turn.seat for turn in state.turns if turn.kind in kinds}
    return [seats.get(number) for number in range(first, len(state.entries) + 1)]


def handover_warning(before: GameState, after: GameState, later: int) -> str:
    """`later` is how many entries follow the one that is fixed."""
    old, new = (seats_of_moves(state, len(state.entries) - later + 1) for state in (before, after))
    count = sum(None not in seats and seats[0] != seats[1] for seats in zip(old, new, strict=True))
    return _("Later moves that go to another player: %(count)d.") % {"count": count} if count else ""


def reopening_warning(before: GameState, after: GameState) -> str:
    if tally(before).places is None or after.ending:
        return ""
    return _("This reopens the game, although its racks have been shown.")


def misfit_warning(after: GameState) -> str:
    return _("Moves that no longer fit: %(count)d.") % {"count": len(after.misfits)} if after.misfits else ""


def totals_preview(before: GameState, after: GameState, names: list[str]) -> str:
    totals = tally(after).totals
    if totals == tally(before).totals:
        return ""
    return _("The totals become %(totals)s.") % {"totals": scoreline(names, totals)}
