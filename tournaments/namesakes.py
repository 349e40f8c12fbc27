"""Telling apart two entrants who have one name."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from clubs.choices import PersonField
from text.names import name_key
from tournaments.models import Entrant, Tournament
from tournaments.models.entrants import Marks, marked


class Named(NamedTuple):
    """An entrant, with what tells them from another."""

    pk: int
    name: str
    full_name: str
    folded: str  # The full name.
    rating: int | None

    @classmethod
    def among(cls, entrants: QuerySet[Entrant]) -> list["Named"]:
        columns = ("pk", "player__name", "player__full_name", "player__full_search_name", "seed_rating")
        return [cls(*row) for row in entrants.values_list(*columns)]


def marks_by(names: Mapping[Named, str]) -> dict[int, int]:
    """By entrant, each namesake's rating or, where that would not do, their order of entry."""
    by_name: dict[str, dict[int, int | None]] = defaultdict(dict)
    for person, name in names.items():
        by_name[name_key(name)][person.pk] = person.rating
    marks = {}
    for ratings in by_name.values():
        if len(ratings) > 1:
            ratings_differ = len(set(ratings.values()) - {None}) == len(ratings)
            for order, pk in enumerate(sorted(ratings), 1):
                marks[pk] = (ratings_differ and ratings[pk]) or order
    return marks


def marks_of(people: Collection[Named]) -> dict[int, Marks]:
    shown = marks_by({person: person.name for person in people})
    full = marks_by({person: person.full_name for person in people})
    return {pk: Marks(shown.get(pk), full.get(pk)) for pk in shown.keys() | full.keys()}


def give_marks(entrants: Iterable[Entrant], marks: Mapping[int, Marks]) -> None:
    for entrant in entrants:
        entrant.marks = marks.get(entrant.pk, Entrant.marks)


def tell_apart(entrants: Collection[Entrant]) -> None:
    """Mark the namesakes in a list that has everyone."""
    named = [Named(one.pk, one.player.name, one.player.full_name, "", one.seed_rating) for one in entrants]
    give_marks(entrants, marks_of(named))


def tell_from_others(entrants: Sequence[Entrant]) -> None:
    """Mark those of a few entrants who have a namesake anywhere in their event."""
    if entrants:
        shown = Q(player__search_name__in={entrant.player.search_name for entrant in entrants})
        full = Q(player__full_search_name__in={entrant.player.full_search_name for entrant in entrants})
        alike = Entrant.objects.filter(shown | full, division__tournament__divisions=entrants[0].division_id)
        give_marks(entrants, marks_of(Named.among(alike)))


def shown_names(tournament: Tournament, entrant_ids: Sequence[int]) -> list[str]:
    """What `str` gives for each after `tell_from_others`. It takes one narrow query, as every result needs it."""
    theirs = Entrant.objects.filter(pk__in=entrant_ids).values("player__search_name")
    alike = Entrant.objects.filter(division__tournament=tournament, player__search_name__in=theirs)
    people = {person.pk: person for person in Named.among(alike)}
    marks = marks_by({person: person.name for person in people.values()})
    return [marked(people[pk].name, marks.get(pk)) for pk in entrant_ids]


class EntrantField(PersonField):
    """For directors, who know an entrant by name whatever the public sees."""

    def people(self) -> list[Any]:
        tell_from_others(entrants := super().people())
        return entrants

    def clean(self, value: Any) -> Any:
        if entrant := super().clean(value):
            tell_from_others([entrant])
        return entrant

    def label_from_instance(self, entrant: Entrant) -> str:
        return entrant.full_name
