"""Telling apart two entrants who have one name."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from django.db.models import IntegerField, Q, QuerySet

from clubs.choices import PersonField
from text.names import name_key
from tournaments.models import Entrant
from tournaments.models.entrants import Marks, marked
from web.prepared import Prepared


class Named(NamedTuple):
    """An entrant, with what tells them from another."""

    pk: int
    name: str
    full_name: str
    folded: str  # The full name.
    rating: int | None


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
    players = {entrant: entrant.player for entrant in entrants}
    shown = Counter(player.search_name for player in players.values())
    full = Counter(player.full_search_name for player in players.values())
    alike = [
        Named(entrant.pk, player.name, player.full_name, player.full_search_name, entrant.seed_rating)
        for entrant, player in players.items()
        if shown[player.search_name] > 1 or full[player.full_search_name] > 1
    ]
    give_marks(entrants, marks_of(alike))


def alike_in_the_event(entrant_ids: Sequence[Any]) -> QuerySet[Entrant, Any]:
    """These entrants, and all in their event whose shown or full name is like one of theirs."""
    theirs = Entrant.objects.filter(pk__in=entrant_ids)
    shown = Q(player__search_name__in=theirs.values("player__search_name"))
    full = Q(player__full_search_name__in=theirs.values("player__full_search_name"))
    event = Entrant.objects.filter(pk=entrant_ids[0]).values("division__tournament")
    alike = Entrant.objects.filter(shown | full, division__tournament__in=event)
    return alike.values_list("pk", "player__name", "player__full_name", "player__full_search_name", "seed_rating")


ALIKE_TO_TWO = Prepared(lambda one, other: alike_in_the_event([one, other]), IntegerField, IntegerField)


def namesakes_of(entrant_ids: Sequence[int]) -> list[Named]:
    """Every result asks this about its two players, so that query is prepared."""
    rows = ALIKE_TO_TWO(*entrant_ids) if len(entrant_ids) == 2 else alike_in_the_event(entrant_ids)
    return list(map(Named._make, rows))


def tell_from_others(entrants: Sequence[Entrant]) -> None:
    """Mark those of a few entrants who have a namesake anywhere in their event."""
    if entrants:
        give_marks(entrants, marks_of(namesakes_of([entrant.pk for entrant in entrants])))


def shown_names(entrant_ids: Sequence[int]) -> list[str]:
    """What `str` gives for each after `tell_from_others`."""
    people = {person.pk: person for person in namesakes_of(entrant_ids)}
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
