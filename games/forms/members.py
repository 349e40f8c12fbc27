"""A menu of a club's members for its own staff, who know them by their full names."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.forms.models import ModelChoiceIterator

from clubs.models import Player
from clubs.sorting import by_name


class ByFullName(ModelChoiceIterator[Player]):
    def __iter__(self) -> Iterator[Any]:
        if self.field.empty_label is not None:
            yield "", self.field.empty_label
        yield from map(self.choice, sorted(self.queryset.all(), key=lambda member: by_name(member.full_name)))


class MemberField(forms.ModelChoiceField[Player]):
    iterator = ByFullName

    def label_from_instance(self, obj: Player) -> str:
        return obj.full_name
