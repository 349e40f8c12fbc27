"""Reading a number or an id from a query or a form, where anything else counts as none."""

from collections.abc import Iterable
from contextlib import suppress
from uuid import UUID


def number_in(text: str | None, most: int = 10**15) -> int | None:
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 20 and int(text) <= most else None


def ids_among(texts: Iterable[str]) -> set[UUID]:
    """Those of the texts that are UUIDs."""
    found = set()
    for text in texts:
        with suppress(ValueError):
            found.add(UUID(text))
    return found
