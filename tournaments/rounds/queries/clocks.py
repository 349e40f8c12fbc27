"""The clocks that are running, and whose they are."""

from collections import defaultdict
from dataclasses import dataclass

from tournaments.models import Division, Round, RoundClock, Tournament
from tournaments.rounds.queries.sheets import rounds_label


@dataclass(frozen=True, slots=True)
class RunningClock:
    clock: RoundClock
    round: Round  # Any of those that share it.
    label: str


def running_clocks(tournament: Tournament, division: Division | None = None) -> list[RunningClock]:
    """Every clock of a round that is being played, or those of one division alone."""
    playing = Round.objects.filter(division__tournament=tournament, state=Round.State.PLAYING)
    if division:
        playing = playing.filter(division=division)
    sharing = defaultdict(list)
    playing = playing.select_related("clock", "division").only("number", "name", "clock", "division__name")
    for round_ in playing.order_by("clock", "division"):
        if round_.clock:
            sharing[round_.clock].append(round_)
    divisions = 1 if division or not sharing else tournament.divisions.count()
    return [RunningClock(clock, rounds[0], rounds_label(rounds, divisions)) for clock, rounds in sharing.items()]
