"""The texts and uploads that hold a name which is being erased, but may mean someone or something else."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet


@dataclass(frozen=True, slots=True)
class Mention:
    key: str  # What the director's tick sends.
    kind: str
    text: str
    remove: Callable[[], object]
    is_tied: bool = False  # It surely means this person, so it goes without a tick.
    is_likely: bool = False  # Its box is ticked at first.


def key_of(rows: QuerySet[Any], pk: object) -> str:
    return f"{rows.model._meta.label_lower}:{pk}"
