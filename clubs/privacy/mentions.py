"""The texts and uploads that hold a name which is being erased, but may mean someone or something else."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.db.models import QuerySet

from clubs.privacy.redaction import Scrubber


@dataclass(frozen=True, slots=True)
class Mention:
    key: str  # What the director's tick sends.
    kind: str
    text: str
    remove: Callable[[], object]
    is_tied: bool = False  # It surely means this person, so it goes without a tick.


def key_of(rows: QuerySet[Any], pk: object, field: str = "") -> str:
    return f"{rows.model._meta.label_lower}:{pk}:{field}"


def mentions_in(rows: QuerySet[Any], field: str, kind: str, scrubber: Scrubber) -> Iterator[Mention]:
    for pk, text in rows.exclude(**{field: ""}).values_list("pk", field).iterator():
        if scrubber.finds(text):
            yield Mention(key_of(rows, pk, field), kind, text, partial(scrubber.clean_rows, rows.filter(pk=pk), field))
