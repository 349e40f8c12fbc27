"""The questions that a reader asks about a file or a pasted list, in words and as a form."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.formats.layouts import LAYOUT_QUESTION
from web.forms import ENCODING_NAMES

MOST_BUTTONS = 12
QUESTIONS = {
    "encoding": _("Which of these reads right?"),
    "dates": _("Does the day or the month come first?"),
    "year": _("Some dates have no year. Which year is the first of them in?"),
    "order": _("These dates have no year, and could run forwards or backwards. Which is right?"),
    "years": _("These games have a year, but no day. How should they be kept?"),
    "sheet": _("The workbook has several lists of people. Should those on this sheet be in the club?"),
    "listed": _("This name in the results is like one on the list of people. Who is it?"),
    "unread": _("This line may hold a game, but is not plainly one. If it is a game, correct it and send it again."),
    "day": _("This date is still to come, or does not fit among the others. Which day is meant?"),
    "repair": _("Repairs"),
    "dummies": _("A player seems to stand in for byes"),
    "spelling": _("Are these two spellings one player?"),
    "round": _("This game is alone in its round, and both players lack an earlier one"),
    "winner": _("The row gives the win to the player with the lower score. Which is right?"),
    "objection": _("Another cell in the row does not agree with the scores. Should the game count?"),
    "alone": _("This row has no opponent. Is it a player's bye?"),
    "high": _("This score is far higher than games reach. Should the game count?"),
    "low": _("This score is so low that it may lack a digit. Should the game count?"),
    "sides": _("An earlier row seems to be this game, with another score. Which is right?"),
    "elsewhere": _("Another sheet or file has a game with the same players and scores. Is this another game?"),
    "corrected": _(
        "Another sheet or file seems to have this game, with another score. "
        "If this row is the right one, leave out that one's line in its table."
    ),
    "nameless": _("One side of this game does not look like one player's name. Should the game count?"),
    "extra": _("This seems to be a name with something added. Which is the name?"),
    "added": _("This seems to be a name with something added. Which is the name?"),
    "withdrawn": _("The list says that this person has withdrawn, or has no place yet. Should they be entered?"),
    "gone": _("The list says that this person is no longer a member, but gives no date. Should they be in the club?"),
    "member": _("This name may be a member's. Who is it?"),
    "conceded": _("This game may have been lost on time, or by resigning. Who won?"),
    "forfeit": _("These figures look like a forfeit, and not like the scores of a game. Was it played?"),
    "walkover": _("This game was not played. Who forfeited it?"),
    "tally": _("These figures look like wins, and not like the scores of a game. Should the game count?"),
    "ditto": _("This game lacks a player's name. Is it the player of the row above?"),
    "turned": _("The spreadsheet may have mistaken the day for the month in some dates. Which day is meant?"),
    "again": _("An earlier row says just the same. Is this another person with that name?"),
    "twice": _("An earlier row has the same players and scores. Is this another game?"),
    "nil": _("The score is 0–0. Was the game played?"),
    "unplayed": _("This game has no scores, and its tournament stays open until it has. Is it still to be played?"),
    "crowded": _("This game has more than two players, and only games of two can be imported."),
    "line": _("This does not look like a name. What is it?"),
    "struck": _("This row is struck through, in whole or in part. Should it count?"),
    "hidden": _("The spreadsheet hides this row. Should it count?"),
    "hidden sheet": _("The workbook hides this sheet. Should it count?"),
    "noted": _("This row has a note. Should the row count?"),
    "surname": _("This person has no surname. Is it that of the row above?"),
    "remark": _("This row has a remark or a mark that Tilehall does not understand. How should the row count?"),
    "remarks": _("These rows have remarks or marks that Tilehall does not understand. Do they change anything?"),
    "subheadings": _("Lines of text stand between the games. What are they?"),
}
ANSWERS = {
    **ENCODING_NAMES,
    "dmy": _("Day first"),
    "mdy": _("Month first"),
    "as written": _("As it is written"),
    "name alone": _("The name alone"),
    "earlier row": _("One game, as the earlier row has it"),
    "later row": _("One game, as this row has it"),
    "no date": _("Leave the date out"),
    "other year": _("In another year"),
    "one year": _("They are all in one year"),
    "newest first": _("The newest is first, and the last is in an earlier year"),
    "each year": _("As a tournament for each year, dated at its end"),
    "no year": _("Together, whatever their year"),
    "people": _("Import this list"),
    "someone else": _("Someone else"),
    "yes": _("Make the repairs listed"),
    "keep": _("Keep as a player"),
    "byes": _("Turn into byes"),
    "two": _("Two players"),
    "one": _("One player"),
    "stay": _("Leave it in round"),
    "move": _("Move it to round"),
    "scores": _("The scores decide, as they are written"),
    "swap": _("Swap the scores"),
    "time": _("This player lost on time"),
    "resigned": _("This player resigned"),
    "forfeit": _("This player forfeited"),
    "other forfeit": _("This player forfeited"),
    "row above": _("The same player"),
    "turned": _("Swap the day and the month"),
    "new": _("A new member"),
    "twice": _("Count it as another game"),
    "bye": _("Count it as a bye"),
    "tie": _("Count it as a tie"),
    "to be played": _("It is still to be played"),
    "count": _("Count it"),
    "no change": _("No, count the rows as they are written"),
    "each": _("Yes, ask me about each row"),
    "surname above": _("The same surname"),
    "leave out": _("Leave it out"),
    "person": _("A player"),
    "remarks": _("Remarks, to be left out"),
    "no games": _("Headings of other figures, such as averages. Leave out the lines below them"),
    "others": _("A heading of other people or things. Leave out the lines below it"),
    "division": _("The name of the division below it"),
    "event": _("The name of the tournament below it"),
    "round": _("The name of the round below it"),
    "date": _("The date of the games below it"),
}


def wording_of(question: str, titles: Mapping[str, str] | None = None) -> str:
    """`titles` are of the upload's tables, by their prefixes, if it has several."""
    topic, _colon, subject = question.partition(":")
    wording = str(QUESTIONS[topic])
    if not (place := re.fullmatch(r"(table\d+\.)?(?:(\d+)\+*|all)", subject)):
        return wording
    if place[2]:
        wording = gettext("Line %(line)d: %(reason)s") % {"line": int(place[2]), "reason": wording}
    return " · ".join(filter(None, [(titles or {}).get(place[1] or ""), wording]))


def answer_text(answer: str, sample: str) -> str:
    return ": ".join(filter(None, [str(ANSWERS.get(answer, "")), sample]))


def distinct(options: Mapping[str, str], chosen: str) -> dict[str, str]:
    """Encodings that give the same letters are one choice."""
    first = {sample: answer for answer, sample in reversed(list(options.items()))}
    return {answer: sample for answer, sample in options.items() if answer in (first[sample], chosen)}


class QuestionsForm(forms.Form):
    """The picker asks about a table's layout, and this form about all else."""

    def __init__(
        self,
        data: Any,
        questions: Mapping[str, Mapping[str, str]],
        answers: Mapping[str, str],
        prefix: str | None = None,
        titles: Mapping[str, str] | None = None,
    ) -> None:
        # A repair has one answer, which the button gives. The first encoding is the one that the preview used.
        likeliest = next(iter(questions.get("encoding", ())), None)
        super().__init__(data, initial={"repair": "yes", "encoding": likeliest, **answers}, prefix=prefix)
        for question, options in questions.items():
            if LAYOUT_QUESTION.fullmatch(question):
                continue
            if question == "encoding":
                options = distinct(options, self.initial[question])
            choices = [(answer, answer_text(answer, sample)) for answer, sample in options.items()]
            is_long = len(choices) > MOST_BUTTONS
            self.fields[question] = forms.ChoiceField(
                label=wording_of(question, titles),
                required=question == "encoding",
                choices=[("", "")] * is_long + choices,
                widget=forms.Select if is_long else forms.RadioSelect,
            )

    def answers(self) -> dict[str, str]:
        return {question: answer for question, answer in self.cleaned_data.items() if answer}
