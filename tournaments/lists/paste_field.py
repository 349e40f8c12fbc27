"""The box for pasted players, which shows what was understood before anyone is created."""

import hashlib
from collections.abc import Mapping
from typing import Any

from django import forms
from django.urls import reverse
from django.utils.translation import gettext as _

from clubs.matching import match_names
from clubs.models import Club
from tournaments.lists.pastes import Paste, reading_of_paste
from tournaments.lists.picker import Picker
from tournaments.lists.questions import QuestionsForm
from tournaments.lists.remarks import MOST_SHOWN, told
from tournaments.lists.tables import table_data

PREFIX, SEEN, ANSWERS = "paste-", "paste-seen", "answers"
MOST_LINES = 2100  # A longer list is left to the services, which know how many players there is room for.


def digest_of(text: str) -> str:
    return hashlib.sha256("\n".join(text.strip().splitlines()).encode(errors="replace")).hexdigest()[:16]


def paste_in(data: Mapping[str, Any], name: str) -> Paste:
    """The picker's answers hold only for the text that they were given for."""
    paste = Paste(data.get(name) or "")
    paste.is_unseen = SEEN in data and data[SEEN] != digest_of(paste)
    if not paste.is_unseen:
        from_page = {key.removeprefix(PREFIX): data[key] for key in data if key.startswith(PREFIX) and key != SEEN}
        from_program = data.get(ANSWERS)
        paste.answers = from_program if isinstance(from_program, dict) else from_page
    return paste


def is_previewed(text: str) -> bool:
    return bool(text.strip()) and text.count("\n") < MOST_LINES


def paste_preview(club: Club, paste: Paste) -> dict[str, Any]:
    if not is_previewed(paste):
        return {}
    reading = reading_of_paste(club, paste)
    shown = reading.people[:MOST_SHOWN]
    matches = match_names(club, [person.name for person in reading.people])
    people = [
        {
            "person": person,
            "more": ", ".join(filter(None, [person.team, person.division, person.category, *person.details.values()])),
            "is_member": bool(person.member),
            "name": matches.full_names.get(person.member, person.name),
            "origin": matches.origins.get(person.member),
        }
        for person in shown
    ]
    return {
        "seen": digest_of(paste),
        "picker": Picker(table_data(reading.tables[0], reading), PREFIX) if reading.tables else None,
        "questions": QuestionsForm(None, reading.questions, paste.answers, PREFIX.rstrip("-")),
        "is_open": bool(reading.notes or reading.is_layout_in_doubt or reading.problem or paste.answers),
        "problem": told(reading.problem.remark) if reading.problem else "",
        "notes": list(map(told, reading.notes[:MOST_SHOWN])),
        "people": people,
        "count": len(reading.people),
        "new_count": sum(not person.member for person in reading.people),
    }


class PasteBox(forms.Textarea):
    template_name = "tournaments/lists/paste_box.html"
    club: Club | None = None

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Paste:
        return paste_in(data, name)

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        context = super().get_context(name, value, attrs)
        if self.club:
            context["preview_url"] = reverse("admin:paste-preview", args=[self.club.slug])
            context["paste"] = paste_preview(self.club, value if isinstance(value, Paste) else Paste(value or ""))
        return context


class PasteField(forms.CharField):
    """A list with a doubt, or with something left out, goes no further until its preview has been seen."""

    widget: PasteBox

    def clean(self, value: Any) -> Paste:
        super().clean(value)
        paste, club = value if isinstance(value, Paste) else Paste(value or ""), self.widget.club
        if club and paste.is_unseen and is_previewed(paste):
            reading = reading_of_paste(club, paste)
            if reading.notes or reading.unanswered:
                raise forms.ValidationError(_("Check what was understood, and then press the button again."))
        return paste


def left_out_of(form: forms.BaseForm, club: Club) -> list[str]:
    """What the preview would have said of a valid form's pasted list, for a program, which sees none."""
    pastes = (value for value in form.cleaned_data.values() if isinstance(value, Paste) and is_previewed(value))
    return [told(note) for paste in pastes for note in reading_of_paste(club, paste).notes]


def preview_for(form: forms.BaseForm, club: Club) -> None:
    """Tell the form's paste box, if it has one, whose members and remembered layouts to use."""
    for field in form.fields.values():
        if isinstance(field, PasteField):
            field.widget.club = club
