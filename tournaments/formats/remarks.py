"""What a reader has to say about a file. The words are marked here, and translated where they are shown."""

from collections.abc import Callable
from typing import Any, NamedTuple


class Remark(NamedTuple):
    template: str
    facts: dict[str, Any]
    line: int | None = None
    sheet: str = ""  # Of a workbook that has several.

    def worded(self, translate: Callable[[str], str] = str) -> str:
        return translate(self.template) % self.facts if self.facts else translate(self.template)

    def __str__(self) -> str:
        return f"line {self.line}: {self.worded()}" if self.line else self.worded()


class FormatError(ValueError):
    """The only error that a reader raises. A fault of the whole file is at line 1."""

    def __init__(self, template: str, line: int | None = 1, **facts: Any) -> None:
        self.remark = Remark(template, facts, line)
        super().__init__(str(self.remark))
        self.reason, self.line = self.remark.worded(), line
        self.file = ""
