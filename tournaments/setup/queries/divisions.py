"""What a division plays by, and who belongs in it."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from games.queries.rules import lexicon_for
from games.rules.options import Rules
from ratings.models import RatingChange
from ratings.queries.current import period_changes
from tournaments.models import Division, Tournament


def rules_of(division: Division) -> Rules:
    rules = Rules.from_data((division.rules or division.tournament.rules).data)
    return replace(rules, word_list=division.word_list) if division.word_list else rules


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


def rating_changes(tournament: Tournament) -> dict[UUID, RatingChange]:
    """What the event did to each player's rating, in their division's pool."""
    subjects = {division.rated_as for division in tournament.divisions.all()}
    return {player: change for subject in subjects for player, change in period_changes(subject).items()}
