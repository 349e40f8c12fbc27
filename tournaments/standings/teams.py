"""Teams, each known by its name however that was typed."""

from collections.abc import Iterable

from text.names import name_key
from tournaments.models import Entrant


def team_names(entrants: Iterable[Entrant], field: str = "team") -> dict[int, str]:
    """Each entrant's team or category, spelt as it is for the first of its members to have entered."""
    spellings: dict[str, str] = {}
    return {
        entrant.pk: (name := getattr(entrant, field)) and spellings.setdefault(name_key(name), name)
        for entrant in sorted(entrants, key=lambda entrant: entrant.pk)
    }
