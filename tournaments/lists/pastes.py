"""Reading a pasted list for a club."""

from collections.abc import Mapping
from types import MappingProxyType

from clubs.matching import match_names
from clubs.models import Club
from clubs.particulars import labels_for
from text.names import name_key
from tournaments.formats.events import Reading
from tournaments.formats.paste import read_paste
from tournaments.lists.roster_changes import drop_unusable_details
from tournaments.lists.tables import remembered_by
from web.refusals import BadInput

NEW = "new"


class Paste(str):
    """Pasted text that came through a form, with the answers to the questions about it."""

    answers: Mapping[str, str] = MappingProxyType({})
    is_unseen = False  # The page had no preview of this text yet.


def ask_who_is_meant(club: Club, reading: Reading) -> None:
    """About each name that several members have, or that is only like a member's."""
    matches = match_names(club, [person.name for person in reading.people])
    labels = labels_for(club, matches, {pk for near in matches.near.values() for pk in near})
    for person in reading.people:
        near = matches.near.get(person.name, [])
        if len(near) == 1 and near == matches.namesakes(person.name):  # The list has one member twice.
            person.member = near[0]
        elif near:
            question = f"member:{person.line}"
            while question in reading.questions:  # Lists may stand side by side.
                question += "+"
            answer = reading.ask(question, {pk: labels[pk] for pk in near} | {NEW: person.name[:60]})
            person.member = "" if answer == NEW else answer
        else:
            person.member = matches.sure.get(name_key(person.name), "")


def reading_of_paste(club: Club, text: str) -> Reading:
    reading = read_paste(text, text.answers if isinstance(text, Paste) else {}, remembered_by(club), club.today())
    drop_unusable_details(reading)
    ask_who_is_meant(club, reading)
    return reading


class ListUnclear(BadInput):
    """A program is told the open questions, which it can answer by sending the list again with `answers`."""

    def __init__(self, code: str, detail: str, reading: Reading) -> None:
        super().__init__(code, detail, field="players")
        self.extra = {"questions": {question: reading.questions[question] for question in reading.unanswered}}
