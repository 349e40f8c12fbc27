"""Which round a dialog means when the director has not said."""

from collections.abc import Collection, Sequence

from django.db.models import Q

from tournaments.models import Entrant, Pairing, Round
from tournaments.rounds.queries.sheets import present_rounds


def possible_rounds(rounds: Sequence[Round], entrants: Collection[Entrant] | None = None) -> list[int]:
    """Of one division's rounds, those that wait for a result. With `entrants`, a provisional one must be theirs."""
    provisional = Pairing.objects.filter(round__in=rounds, game__is_provisional=True)
    if entrants is not None:
        provisional = provisional.filter(Q(first__in=entrants) | Q(second__in=entrants))
    present = (round_.number for round_ in present_rounds(rounds))
    return sorted({*present, *provisional.values_list("round__number", flat=True)})
