"""Menus of people, in the order of the reader's alphabet."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.forms.models import ModelChoiceIterator

from clubs.sorting import by_name


class ByName(ModelChoiceIterator[Any]):
    def __iter__(self) -> Iterator[Any]:
        if self.field.empty_label is not None:
            yield "", self.field.empty_label
        yield from map(self.choice, sorted(self.queryset.all(), key=lambda person: by_name(str(person))))


class PersonField(forms.ModelChoiceField[Any]):
    iterator = ByName
