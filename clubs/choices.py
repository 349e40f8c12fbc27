"""Menus of people, in the order of the reader's alphabet."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, cast

from django.forms.models import ModelChoiceIterator
from django.utils.translation import gettext_lazy as _

from clubs.matching import candidates, origins_of_visitors, with_origin
from clubs.models import Club, Player
from clubs.particulars import particulars_of_namesakes
from text.names import LONGEST_NAME, fold, search_words
from web.menus import FindableChoice
from web.sorting import by_name


class ByName(ModelChoiceIterator[Any]):
    def __iter__(self) -> Iterator[Any]:
        if self.field.empty_label is not None:
            yield "", self.field.empty_label
        label_of = self.field.label_from_instance
        people = cast(PersonField, self.field).people()
        yield from map(self.choice, sorted(people, key=lambda person: by_name(label_of(person))))


class PersonField(FindableChoice):
    iterator = ByName
    hint = _("Type part of a name")

    def people(self) -> list[Any]:
        return list(self.among.all())

    def matching(self, typed: str) -> list[Any]:
        """By the names that the menu would show, so that typing gives no hidden one away. A whole name is enough."""
        wanted = fold(typed[:LONGEST_NAME])
        names = {person: fold(str(self.label_from_instance(person))) for person in self.people()}
        found = [person for person, name in names.items() if name == wanted] or [
            person for person, name in names.items() if wanted and all(word in name for word in wanted.split())
        ]
        return sorted(found, key=lambda person: by_name(self.label_from_instance(person)))

    def is_surely(self, thing: Any, typed: str) -> bool:
        """Only by whole words, or Ann Lee would be taken for Joann Leeds."""
        words = set(search_words(fold(str(self.label_from_instance(thing)))))
        return words.issuperset(search_words(fold(typed[:LONGEST_NAME])))


class MemberField(PersonField):
    """For directors, who know their own members by name whatever the public sees."""

    def label_from_instance(self, player: Player) -> str:
        return player.full_name


class ClubMemberField(MemberField):
    """All of a club's members. Those who share a name are told apart by what only its directors may see."""

    def __init__(self, club: Club, **options: Any) -> None:
        self.club = club
        super().__init__(Player.objects.members_of(club), **options)

    @cached_property
    def particulars(self) -> dict[str, str]:
        return particulars_of_namesakes(self.club)

    def label_from_instance(self, player: Player) -> str:
        return with_origin(player.full_name, self.particulars.get(str(player.pk)))


class CandidateField(PersonField):
    """The club's members, and the association's other players with their clubs and ratings."""

    def __init__(self, club: Club, **options: Any) -> None:
        self.origins = origins_of_visitors(club) | particulars_of_namesakes(club)
        super().__init__(candidates(club), **options)

    def label_from_instance(self, player: Player) -> str:
        return with_origin(player.full_name, self.origins.get(str(player.pk)))
