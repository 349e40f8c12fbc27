"""Teams, each known by its name however that was typed, and who else is kept apart."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from uuid import UUID

from pairing.methods import BY_TEAMS
from text.names import name_key
from tournaments.models import Division, Entrant, PairRule, Tournament


def team_names(entrants: Iterable[Entrant], field: str = "team") -> dict[int, str]:
    """Each entrant's team or category, spelt as it is for the first of its members to have entered."""
    spellings: dict[str, str] = {}
    return {
        entrant.pk: (name := getattr(entrant, field)) and spellings.setdefault(name_key(name), name)
        for entrant in sorted(entrants, key=lambda entrant: entrant.pk)
    }


def offered(tournament: Tournament, field: str) -> list[str]:
    """The teams or the categories to pick from: those listed, then any other that an entrant has."""
    listed = tournament.teams if field == "team" else tournament.categories
    in_use = Entrant.objects.filter(division__tournament=tournament).exclude(**{field: ""})
    spellings = {name_key(name): name for name in listed}
    for name in in_use.values_list(field, flat=True):
        spellings.setdefault(name_key(name), name)
    return list(spellings.values())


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
