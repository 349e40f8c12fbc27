"""What a workbook says by its looks: the zeros before a number, and the rows that are struck through or hidden."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import iterparse

STRUCK, HIDDEN = "struck", "hidden"
FORMAT_PART = re.compile(r'[0# -]|\\[0 -]|"[0 -]+"')  # A digit's place, or a zero or a gap that is always shown.


@lru_cache(maxsize=256)
def parts_of(number_format: str) -> list[str]:
    """They are none unless the format is only of digits and gaps, as that of a phone or membership number is."""
    parts = FORMAT_PART.findall(number_format)
    return parts if "".join(parts) == number_format else []


def with_leading_zeros(number: int, number_format: str) -> str:
    """42 with the format 0000 is 0042. A format that puts no zero first changes nothing."""
    digits, shown, parts = str(number), "", parts_of(number_format)
    first_place = next((at for at, part in enumerate(parts) if part in ("0", "#")), None)
    for at, part in reversed(list(enumerate(parts))):
        if at == first_place:  # It takes all the digits that are left.
            digits, shown = "", (digits or part.strip("#")) + shown
        elif part in ("0", "#"):
            digits, shown = digits[:-1], (digits[-1:] or part.strip("#")) + shown
        else:
            shown = part.strip('\\"') + shown
    return shown if number > 0 and not digits and shown.startswith("0") else str(number)


def rows_hidden(sheet: Any) -> Iterator[tuple[int, bool]]:
    """Each row's line, and whether it is hidden. openpyxl tells that only of a sheet that it holds whole in memory."""
    line = 0
    with sheet._get_source() as source:
        for _event, element in iterparse(source):
            if element.tag.endswith("}row"):
                line = int(float(element.get("r", line + 1)))
                yield line, element.get("hidden") in ("1", "true")
                element.clear()
