"""What a workbook says by its looks: the zeros before a number, notes, and rows struck through or hidden."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import fromstring, iterparse

STRUCK, HIDDEN = "struck", "hidden"
FORMAT_PART = re.compile(r'[0# -]|\\[0 -]|"[0 -]+"')  # A digit's place, or a zero or a gap that is always shown.

# Excel puts a notice for its older versions before a threaded comment, in the user's language.
THREAD_NOTICE = re.compile(r"^\[.*?linkid=870924[^:]*:", re.DOTALL)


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


def notes_of(sheet: Any) -> Iterator[tuple[int, str]]:
    """Each cell's note, with its line. openpyxl gives these, too, only of a sheet that it holds whole in memory."""
    from openpyxl.packaging.relationship import get_dependents, get_rels_path
    from openpyxl.utils.cell import coordinate_to_tuple
    from openpyxl.xml.constants import COMMENTS_NS

    archive, links = sheet.parent._archive, get_rels_path(sheet._worksheet_path)  # type: ignore[no-untyped-call]
    for link in get_dependents(archive, links).find(COMMENTS_NS) if links in archive.namelist() else ():
        for note in fromstring(archive.read(link.target)).iterfind(".//{*}comment"):
            text = "".join(part.text or "" for part in note.iterfind(".//{*}t"))
            yield coordinate_to_tuple(note.attrib["ref"])[0], THREAD_NOTICE.sub("", text)
