"""Addresses for pages that have hundreds. `reverse` takes as long as drawing the rest of a table's row."""

from collections.abc import Callable
from functools import lru_cache

from django.urls import reverse

STAND_IN = 987_654_321_987_654


@lru_cache(maxsize=2000)
def path_to(route: str, *arguments: object) -> str:
    return reverse(route, args=arguments)


def paths_by_id(route: str, *arguments: object) -> Callable[[int], str]:
    """For a route whose last argument is a number: a function from the number to the address."""
    before, _stand_in, after = path_to(route, *arguments, STAND_IN).rpartition(str(STAND_IN))
    return lambda number: f"{before}{number:d}{after}"
