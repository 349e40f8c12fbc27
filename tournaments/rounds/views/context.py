"""What every live page of an event needs."""

from typing import Any

from tournaments.models import Division, Entrant, Tournament
from tournaments.rounds.queries.clocks import running_clocks
from tournaments.rounds.queries.sheets import rounds_of

PAGES_A_SECOND = 50  # What a whole field's phones may fetch between them.


def event_context(tournament: Tournament, division: Division | None = None) -> dict[str, Any]:
    calm = Entrant.objects.filter(division__tournament=tournament).count() // PAGES_A_SECOND
    clocks = running_clocks(tournament, division)
    return {"tournament": tournament, "club": tournament.club, "clocks": clocks, "calm": calm}


def published_numbers(tournament: Tournament) -> list[int]:
    return sorted({round_.number for rounds in rounds_of(tournament) for round_ in rounds if round_.is_published})
