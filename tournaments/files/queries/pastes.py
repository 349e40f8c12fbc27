"""Reading a pasted list for a club."""

from collections.abc import Mapping
from types import MappingProxyType

from clubs.models import Club
from tournaments.files.queries.roster_changes import drop_unusable_details
from tournaments.files.queries.tables import remembered_by
from tournaments.formats.events import Reading
from tournaments.formats.paste import read_paste


class Paste(str):
    """Pasted text that came from a page, with what the director said of its columns. A program's is a plain string."""

    answers: Mapping[str, str] = MappingProxyType({})
    is_unseen = False  # The page had no preview of this text yet.


def reading_of_paste(club: Club, text: str) -> Reading:
    reading = read_paste(text, text.answers if isinstance(text, Paste) else {}, remembered_by(club))
    drop_unusable_details(reading)
    return reading
