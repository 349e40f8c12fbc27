"""Whether a night's forms have boxes for bingos and best words."""

from typing import NamedTuple

from games.models import Highlights
from games.rules.limits import MOST_BINGOS
from nights.models import Night
from nights.queries.honours import choices_of

LATELY = 4  # Nights, with this one.


class HighlightBoxes(NamedTuple):
    are_offered: bool  # The club shows at least one of the two honours.
    are_open: bool  # It has noted some lately. Otherwise they are folded away.
    counts: range = range(MOST_BINGOS + 1)


def highlight_boxes(night: Night) -> HighlightBoxes:
    lately = list(night.club.nights.filter(played_on__lte=night.played_on).values_list("pk", flat=True)[:LATELY])
    noted = Highlights.objects.filter(seat__game__night_game__night__in=lately, is_from_sheet=False)
    return HighlightBoxes(not {"bingos", "high_word"} <= set(choices_of(night.club).hidden), noted.exists())
