"""Who must not meet whom."""

from dataclasses import dataclass

from pairing.methods import BY_TEAMS
from tournaments.models import Division, PairRule
from tournaments.snapshot import Snapshot
from tournaments.standings.teams import team_names


@dataclass(frozen=True, slots=True)
class KeptApart:
    """For games that are made in a published round, which no pairing method has a say in."""

    rules: set[tuple[frozenset[int | None], int | None]]  # Two entrants, and the round if it is for only one.
    team_of: dict[int, str]  # Empty unless team-mates must not meet.

    @classmethod
    def of(cls, snapshot: Snapshot, division: Division) -> "KeptApart":
        rules = (rule for rule in snapshot.pair_rules[division.pk] if rule.kind == PairRule.Kind.FORBIDDEN)
        by_teams = any(round_.method in BY_TEAMS for round_ in snapshot.rounds_by_division[division.pk])
        members = (entrant for entrant in snapshot.entrants_by_division[division.pk] if entrant.team)
        team_of = team_names(members) if by_teams or division.teams_apart else {}
        return cls({(frozenset((rule.one_id, rule.other_id)), rule.round) for rule in rules}, team_of)

    def forbids(self, one: int, other: int, number: int) -> bool:
        pair = frozenset((one, other))
        are_team_mates = one in self.team_of and self.team_of[one] == self.team_of.get(other)
        return are_team_mates or (pair, None) in self.rules or (pair, number) in self.rules
