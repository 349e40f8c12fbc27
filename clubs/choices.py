"""Menus of people, in the order of the reader's alphabet."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.forms.models import ModelChoiceIterator

from clubs.models import Player
from web.sorting import by_name


class ByName(ModelChoiceIterator[Any]):
    def __iter__(self) -> Iterator[Any]:
        if self.field.empty_label is not None:
            yield "", self.field.empty_label
        label_of = self.field.label_from_instance
        yield from map(self.choice, sorted(self.queryset.all(), key=lambda person: by_name(label_of(person))))


class PersonField(forms.ModelChoiceField[Any]):
    iterator = ByName


class MemberField(PersonField):
    """For directors, who know their own members by name whatever the public sees."""

    def label_from_instance(self, player: Player) -> str:
        return player.full_name
