"""What a division plays by, and who belongs in it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count

from games.queries.rules import lexicon_for
from games.rule_descriptions import PRESET_NAMES
from tournaments.models import Division, Entrant, Prize, Tournament
from tournaments.places import playing
from tournaments.rounds.services.division_rules import rules_of


def word_list_of(division: Division) -> str:
    lexicon = lexicon_for(division.tournament.club, rules_of(division))
    return str(lexicon.name) if lexicon else ""


def division_by_rating(divisions: Sequence[Division], rating: int | None, wished: UUID | None = None) -> Division:
    """The one that they wish for, if it admits them. Otherwise their own, or else the nearest."""
    if asked := [division for division in divisions if division.pk == wished and division.admits(rating)]:
        return asked[0]

    def distance(division: Division) -> tuple[int, bool, int]:
        below, above = (division.lowest_rating or 0) - (rating or 0), (rating or 0) - (division.highest_rating or 10**5)
        return max(below, above, 0), not division.has_limits, -(division.lowest_rating or 0)

    return min(divisions, key=distance)


class DivisionFacts(NamedTuple):
    division: Division
    rounds: int
    rules: str
    word_list: str
    entrants: list[Entrant]  # The strongest first.
    prizes: list[Prize]


def divisions_of(tournament: Tournament) -> list[DivisionFacts]:
    fields = defaultdict(list)
    entrants = playing(tournament).select_related("player")
    for entrant in sorted(entrants, key=lambda entrant: entrant.seeding):
        fields[entrant.division_id].append(entrant)
    divisions = tournament.divisions.annotate(planned=Count("rounds")).order_by("position")
    return [
        DivisionFacts(
            division,
            division.planned,
            (rules := rules_of(division)).name or str(PRESET_NAMES[rules.preset]),
            word_list_of(division),
            fields[division.pk],
            list(division.prizes.all()),
        )
        for division in divisions.select_related("rules", "pool").prefetch_related("prizes")
    ]
