"""The kinds of event, and what each allows. Other code asks for a trait, and never for a kind."""

from enum import StrEnum

from django.db import models


class Kind(models.TextChoices):
    TOURNAMENT = "tournament"
    LEAGUE = "league"
    REHEARSAL = "rehearsal"


class Trait(StrEnum):
    ROUNDS = "rounds"  # It is paired and played round by round, with tables, clocks and byes.
    FIXTURES = "fixtures"  # All its games are published at once, played in any order, and rated each on its own date.
    REAL = "real"  # It can be public and rated, and it changes what the club knows about its members.
    PRACTICE = "practice"  # Its results can be made up, and it can be deleted with them.
    TRAVELS = "travels"  # It can be lent to a laptop.


TRAITS: dict[str, frozenset[Trait]] = {
    Kind.TOURNAMENT: frozenset({Trait.ROUNDS, Trait.REAL, Trait.TRAVELS}),
    Kind.LEAGUE: frozenset({Trait.FIXTURES, Trait.REAL}),
    Kind.REHEARSAL: frozenset({Trait.ROUNDS, Trait.PRACTICE}),
}


def kinds_with(trait: Trait) -> list[str]:
    return [str(kind) for kind, traits in TRAITS.items() if trait in traits]
