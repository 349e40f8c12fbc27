"""Every text or JSON field says what it holds, so that hiding and erasing a name miss nothing.

A field with `choices` needs no declaration. A test fails for any other that makes none.
"""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import Any, TypeVar

from django.db.models import Field, Model
from django_stubs_ext import StrOrPromise

AnyField = TypeVar("AnyField", bound="Field[Any, Any]")
DECLARED = "tilehall_text"


class Use(Enum):
    FREE = auto()
    TITLE = auto()
    PERSONAL = auto()
    CODE = auto()


@dataclass(frozen=True, slots=True)
class Declared:
    use: Use
    label: StrOrPromise = ""  # What the page for erasing calls it.
    prefix: str = ""  # Only the values that begin with this are of that use. The rest are codes.

    def covers(self, value: Any) -> bool:
        return not self.prefix or value.lower().startswith(self.prefix)


@dataclass(frozen=True, slots=True)
class Whose:
    """A model with free text or a title has one of these as its `TEXTS`. Each path leads from one of its rows."""

    club: str
    own: str = ""  # To the players who take part in it. Erasing one of them takes their name out, unasked.
    about: str = ""  # To those whom it is about. Then a first name or a surname alone is taken to mean them.
    public: str = ""  # To the flag that shows it to visitors, if it may name the members of an association's clubs.


def declare(field: AnyField, declared: Declared) -> AnyField:
    setattr(field, DECLARED, declared)
    return field


def free_text(label: StrOrPromise, field: AnyField, *, prefix: str = "") -> AnyField:
    """People's own words. Only a club's staff see them as typed; anyone else is given `shown`."""
    return declare(field, Declared(Use.FREE, label, prefix))


def title_of(label: StrOrPromise, field: AnyField) -> AnyField:
    """The name of a thing. It may honour a namesake, so it is shown as typed, and erased only when ticked."""
    return declare(field, Declared(Use.TITLE, label))


def personal(field: AnyField) -> AnyField:
    """Names or details of particular people. Its app's `PlayerData` erases it, unless it is a staff account's."""
    return declare(field, Declared(Use.PERSONAL))


def code(field: AnyField) -> AnyField:
    """Made or checked by the program, so it holds nobody's name."""
    return declare(field, Declared(Use.CODE))


@cache
def fields_for(model: type[Model], use: Use) -> dict[str, Declared]:
    declared = {field.name: getattr(field, DECLARED, None) for field in model._meta.concrete_fields}
    return {name: one for name, one in declared.items() if one and one.use is use}
