"""Changing a seat's bingos and best word for an import, or for its undo."""

from games.models import Highlights, Seat
from tournaments.formats.events import FileHighlights


def swap_highlights(seat: int, before: FileHighlights, after: FileHighlights) -> bool:
    """Only if the seat still has `before`; return whether it had. The caller has the night's door open."""
    rows = Highlights.objects.filter(seat=seat)
    if before != FileHighlights():
        is_as_before = rows.filter(is_from_sheet=False, **before._asdict()).delete()[0] > 0
    else:
        is_as_before = Seat.objects.filter(pk=seat, highlights=None).exists()
    if is_as_before and after != FileHighlights():
        Highlights.objects.create(seat_id=seat, high_turn=after.best_word_score, **after._asdict())
    return is_as_before
