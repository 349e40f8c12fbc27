"""Telling apart two entrants who have one name, wherever a page lists both."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from clubs.choices import PersonField
from text.names import name_key
from tournaments.models import Entrant


def tell_apart(entrants: Iterable[Entrant]) -> None:
    """Give each namesake a `mark`: their rating or, where that would not do, their order of entry."""
    by_name = defaultdict(list)
    for entrant in entrants:
        for name in {entrant.player.name, entrant.player.full_name}:
            by_name[name_key(name)].append(entrant)
    for namesakes in by_name.values():
        ratings = {entrant.pk: entrant.seed_rating for entrant in namesakes}
        if len(ratings) > 1:
            ratings_differ = len(set(ratings.values()) - {None}) == len(ratings)
            for entrant in namesakes:
                entrant.mark = entrant.seed_rating if ratings_differ else sorted(ratings).index(entrant.pk) + 1


class EntrantField(PersonField):
    """For directors, who know an entrant by name whatever the public sees."""

    def people(self) -> list[Any]:
        tell_apart(entrants := super().people())
        return entrants

    def label_from_instance(self, entrant: Entrant) -> str:
        return entrant.full_name
