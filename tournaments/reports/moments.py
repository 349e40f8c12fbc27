"""Which printouts a director needs at this point of the event."""

from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from tournaments.models import Pairing, Round, Tournament, Trait


class Moment(NamedTuple):
    title: Any
    printouts: tuple[str, ...]


BEFORE = Moment(_("Before round 1"), ("roster", "scorecards", "blank-slips"))
SEATING = Moment(_("For this round"), ("by-name", "slips", "by-table"))
COLLECTING = Moment(_("While results come in"), ("missing", "by-name", "slips"))
BETWEEN = Moment(_("Between rounds"), ("standings", "wall-chart"))
ENDED = Moment(_("For the prize-giving"), ("prizes", "standings", "ratings"))

OF_A_LEAGUE = Moment(_("For the league"), ("standings", "scorecards", "prizes", "ratings", "roster"))


def moment_of(tournament: Tournament) -> Moment:
    if Trait.FIXTURES in tournament.traits:
        return OF_A_LEAGUE
    rounds = Round.objects.filter(division__tournament=tournament)
    states = set(rounds.values_list("state", flat=True))
    if tournament.finished_at or states == {Round.State.CLOSED}:
        return ENDED
    if Round.State.PUBLISHED in states:
        return SEATING
    if Round.State.PLAYING in states:
        playing = Pairing.objects.filter(round__in=rounds.filter(state=Round.State.PLAYING))
        return COLLECTING if playing.filter(game__seats__place__isnull=False).exists() else SEATING
    return BETWEEN if Round.State.CLOSED in states else BEFORE
