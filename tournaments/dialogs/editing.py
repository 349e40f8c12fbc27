"""Dialogs that change one thing, and so start from what it has now."""

from collections.abc import Mapping
from typing import Any

from tournaments.dialogs.base import ScopedChoice
from tournaments.models import Tournament
from web.numbers import number_in


class Editing:
    """Mix in before `Dialog`, so that `present_values` can see which thing the link or the request chose."""

    tournament: Tournament
    base_fields: Any

    def __init__(self, data: Any, tournament: Tournament, initial: Mapping[str, Any] | None = None) -> None:
        self.asked = initial or {}
        super().__init__(data, tournament, initial)  # type: ignore[call-arg]

    def number_asked(self, name: str, most: int = 10**15) -> int | None:
        return number_in(str(self.asked.get(name)), most)

    def values_of(self, name: str, **paths: str) -> dict[str, Any]:
        """Some fields of whatever is chosen in the field `name`, if anything is."""
        choice: ScopedChoice = self.base_fields[name]
        row = choice.within(self.tournament).filter(pk=self.number_asked(name)).values_list(*paths.values()).first()
        return dict(zip(paths, row, strict=True)) if row else {}
