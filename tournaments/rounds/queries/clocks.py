"""The clocks that are running, and whose they are."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import UUIDField

from tournaments.models import Entrant, Round, RoundClock
from tournaments.rounds.queries.floor import Floor
from tournaments.rounds.queries.sheets import rounds_label
from web.prepared import Prepared

PAGES_A_SECOND = 50  # What a whole field's phones may fetch between them.
ENTRANT_IDS = Prepared(
    lambda pk: Entrant.objects.filter(division__tournament=pk).order_by().values_list("pk"), UUIDField
)


@dataclass(frozen=True, slots=True)
class RunningClock:
    clock: RoundClock
    round: Round  # Any of those that share it.
    label: str


def running_clocks(floor: Floor) -> list[RunningClock]:
    sharing = defaultdict(list)
    for round_ in floor.rounds:
        if round_.state == Round.State.PLAYING and round_.clock and not floor.is_behind(round_):
            sharing[round_.clock].append(round_)
    clocks, divisions = sorted(sharing, key=lambda clock: clock.pk), len(floor.divisions)
    return [RunningClock(clock, sharing[clock][0], rounds_label(sharing[clock], divisions)) for clock in clocks]


def event_context(floor: Floor) -> dict[str, Any]:
    tournament = floor.tournament
    calm = len(ENTRANT_IDS(tournament.pk)) // PAGES_A_SECOND
    return {"tournament": tournament, "club": tournament.club, "clocks": running_clocks(floor), "calm": calm}
