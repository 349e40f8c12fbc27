"""Reading a pasted list for a club."""

from collections.abc import Mapping
from types import MappingProxyType

from clubs.models import Club
from tournaments.files.queries.roster_changes import drop_unusable_details
from tournaments.files.queries.tables import remembered_by
from tournaments.formats.events import Reading
from tournaments.formats.paste import read_paste
from web.refusals import BadInput


class Paste(str):
    """Pasted text that came through a form, with the answers to the questions about it."""

    answers: Mapping[str, str] = MappingProxyType({})
    is_unseen = False  # The page had no preview of this text yet.


def reading_of_paste(club: Club, text: str) -> Reading:
    reading = read_paste(text, text.answers if isinstance(text, Paste) else {}, remembered_by(club), club.today())
    drop_unusable_details(reading)
    return reading


class ListUnclear(BadInput):
    """A program is told the open questions, which it can answer by sending the list again with `answers`."""

    def __init__(self, code: str, detail: str, reading: Reading) -> None:
        super().__init__(code, detail, field="players")
        self.extra = {"questions": {question: reading.questions[question] for question in reading.unanswered}}
