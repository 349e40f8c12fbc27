"""Who must not meet whom."""

from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID

from pairing.methods import BY_TEAMS
from tournaments.models import Division, PairRule
from tournaments.standings.teams import team_names


@dataclass(frozen=True, slots=True)
class KeptApart:
    """For games that are made in a published round, which no pairing method has a say in."""

    rules: set[tuple[frozenset[int | None], int | None]]  # Two entrants, and the round if it is for only one.
    team_of: dict[int, str]  # Empty unless team-mates must not meet.

    @classmethod
    def of(cls, division: Division) -> "KeptApart":
        rules = division.pair_rules.filter(kind=PairRule.Kind.FORBIDDEN).values_list("one", "other", "round")
        by_teams = division.teams_apart or division.rounds.filter(method__in=BY_TEAMS).exists()
        team_of = team_names(division.entrants.exclude(team="")) if by_teams else {}
        return cls({(frozenset((one, other)), number) for one, other, number in rules}, team_of)

    @classmethod
    def by_division(cls, divisions: Collection[Division]) -> dict[UUID, "KeptApart"]:
        """For those divisions in which the director keeps anyone apart. Most events have none, and cost one query."""
        rules = PairRule.objects.filter(division__in=divisions, kind=PairRule.Kind.FORBIDDEN)
        with_rules = set(rules.values_list("division", flat=True))
        return {one.pk: cls.of(one) for one in divisions if one.teams_apart or one.pk in with_rules}

    def forbids(self, one: int, other: int, number: int) -> bool:
        pair = frozenset((one, other))
        are_team_mates = one in self.team_of and self.team_of[one] == self.team_of.get(other)
        return are_team_mates or (pair, None) in self.rules or (pair, number) in self.rules
