"""Taking a person's names out of free text."""

import re
from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet


class Scrubber:
    def __init__(self, names: Iterable[str], stand_in: str) -> None:
        self.names, self.stand_in = {name for name in names if name.strip("_ ")} - {stand_in}, stand_in
        spellings = "|".join(map(self.spelling, sorted(self.names, key=len, reverse=True))) or "(?!)"
        self.pattern = re.compile(rf"(?<![^\W_])(?:{spellings})(?![^\W_])")

    @staticmethod
    def spelling(name: str) -> str:
        """Files write Ada_Quill. A lone word keeps its case, so that erasing Will spares "will"."""
        words = [re.escape(word) for word in name.replace("_", " ").split()]
        return words[0] if len(words) == 1 else "(?i:" + r"[\s_.-]*".join(words) + ")"

    def also(self, names: Iterable[str]) -> "Scrubber":
        return Scrubber([*self.names, *names], self.stand_in)

    def clean(self, value: Any) -> Any:
        """Text, or JSON with text anywhere among its values."""
        if isinstance(value, str):
            return self.pattern.sub(lambda _match: self.stand_in, value)
        if isinstance(value, list):
            return [self.clean(each) for each in value]
        if isinstance(value, dict):
            return {key: self.clean(each) for key, each in value.items()}
        return value

    def clean_rows(self, rows: QuerySet[Any], *fields: str) -> None:
        limits = [getattr(rows.model._meta.get_field(name), "max_length", None) for name in fields]
        changes = {}
        for pk, *values in rows.values_list("pk", *fields).iterator():
            if (cleaned := self.clean(values)) != values:
                changes[pk] = [value[:limit] if limit else value for value, limit in zip(cleaned, limits, strict=True)]
        for pk, cleaned in changes.items():
            rows.model._default_manager.filter(pk=pk).update(**dict(zip(fields, cleaned, strict=True)))
