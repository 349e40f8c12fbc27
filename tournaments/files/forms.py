"""The forms of an import: the upload and the confirmation."""

import hashlib
import json
from typing import Any

from django import forms
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from clubs.matching import with_origin
from games.forms.games import ManyFilesField, ManyFilesInput
from text.names import LONGEST_NAME
from tournaments.files.night_store import NIGHTS, TOURNAMENTS
from tournaments.files.services.event_rows import USUAL_ROUNDS
from tournaments.files.services.importing import NEW, RENAME, Choices, usual_store
from tournaments.formats.events import MOST_ROUNDS
from tournaments.lists.kept import GameInDoubt, NameInDoubt, OfferedMember, Preview
from web.forms import day_field


class UploadForm(forms.Form):
    files = ManyFilesField(  # type: ignore[assignment]
        label=_("Drop files here, or choose them"), widget=ManyFilesInput({"class": "drop"}), allow_empty_file=True
    )


class PasteForm(forms.Form):
    text = forms.CharField(label=_("Or paste players or results"), strip=False, widget=forms.Textarea({"rows": 5}))


class ConfirmForm(forms.Form):
    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, preview: Preview) -> None:
        self.digest = hashlib.sha256(json.dumps(preview, sort_keys=True).encode()).hexdigest()[:16]
        super().__init__(data and {**data.dict(), "seen": self.digest}, initial={"seen": self.digest})
        self.is_stale = bool(data) and data.get("seen", self.digest) != self.digest
        self.doubts = preview["doubts"]
        self.book = preview.get("book")
        if self.book:
            self.fields["store_as"] = forms.ChoiceField(
                label=_("Keep these games as"),
                choices=[(NIGHTS, _("Club nights, one for each date")), (TOURNAMENTS, _("Tournaments"))],
                initial=usual_store(preview),
                required=False,
                widget=forms.RadioSelect,
            )
        lone = preview["events"][0] if preview["event_count"] == 1 else None
        if lone:
            self.fields["name"] = forms.CharField(
                label=pgettext_lazy("of a thing", "Name"), max_length=LONGEST_NAME, initial=lone["name"]
            )
            self.fields["rounds"] = forms.IntegerField(
                label=_("Rounds"),
                initial=lone["rounds"] or USUAL_ROUNDS,
                min_value=max(1, *(division["rounds"] for division in lone["divisions"])),
                max_value=MOST_ROUNDS,
                help_text=_("With more rounds than were played, you can carry on here."),
            )
        if preview["is_list"]:
            self.fields["label"] = forms.CharField(
                label=_("Keep as a national rating list called"),
                max_length=LONGEST_NAME,
                required=bool(preview["federation"]),
                initial=preview["federation"],
                help_text="" if preview["federation"] else _("Leave it empty to add these players as members."),
            )
        self.undated = {} if lone else preview["undated_events"]
        for key, name in self.undated.items():
            self.fields[f"date-{key}"] = day_field(_("Date of %(name)s") % {"name": name})
        if lone or preview["undated"] > len(self.undated) or preview["is_list"]:
            self.fields["dated"] = day_field(
                _("Date of the other events") if self.undated else _("Date"),
                required=bool(preview["federation"] or not preview["is_list"]),
                initial=lone["date"] if lone else preview["dated"],
            )
        if not preview["is_list"]:
            self.fields["is_rated"] = forms.BooleanField(label=_("Rated"), required=False, initial=True)
            self.fields["is_public"] = forms.BooleanField(label=_("Public"), required=False, initial=True)
        if preview["overlaps"]:
            self.fields["with_overlaps"] = forms.BooleanField(label=_("Count the same games twice"), required=False)
        if preview["has_unusual_table"]:
            self.fields["is_checked"] = forms.BooleanField(
                label=_("The games that are listed here are right"),
                help_text=_("This file's layout can be read in several ways, so check them against its lines."),
            )
        for index, doubt in enumerate(self.doubts):
            self.fields[f"who{index}"] = forms.ChoiceField(
                label=_("Who is %(name)s?") % {"name": doubt["name"]},
                choices=[*members_offered(doubt["members"]), *renamings_offered(doubt), (NEW, _("Someone else"))],
                widget=forms.RadioSelect,
            )

        self.game_doubts = self.book["doubts"] if self.book else []
        self.fields |= {f"game-{doubt['key']}": field_for_game(doubt) for doubt in self.game_doubts}

    def clean(self) -> None:
        if self.is_stale:
            raise forms.ValidationError(_("Check what was understood, and then press the button again."))

    def choices(self) -> Choices:
        values = {name: value for name, value in self.cleaned_data.items() if name not in ("seen", "is_checked")}
        players = {doubt["name"]: values.pop(f"who{at}") for at, doubt in enumerate(self.doubts)}
        dates = {key: values.pop(f"date-{key}") for key in self.undated}
        games = {doubt["key"]: values.pop(f"game-{doubt['key']}") for doubt in self.game_doubts}
        return Choices(players, dates=dates, games=games, **values)


def field_for_game(doubt: GameInDoubt) -> forms.ChoiceField:
    """It is needed only for nights, so the service checks that it is answered."""
    answers = {
        "club": _("One game, as the club has it"),
        "file": _("One game, as the file has it"),
        "another": _("Count it as another game"),
    }
    question = {
        "scores": _("The club has a game between these two on that date, with other scores. Is it the same game?"),
        "no_result": _("These two began a game on that date, and it has no result yet. Is it the same game?"),
        "date": _("The club has the same players and scores on another date. Is it the same game?"),
        "date_and_scores": _(
            "The club has a game of these two with another date and other scores. Is it the same game?"
        ),
        "rewritten": _("A game of one of these players has left the file, and this one is new. Is it the same game?"),
        "player": _("The club has the same scores on that date, with another player. Is it the same game?"),
    }[doubt["topic"]]
    advice = _("If the file's date is right, choose the first answer. Then change the date on that night's page.")
    needs_advice = doubt["topic"] == "date" and "file" not in doubt["answers"]
    facts = {"question": question, "doubt": doubt, "more": doubt["count"] - len(doubt["in_file"])}
    return forms.ChoiceField(
        label=render_to_string("tournaments/files/admin/game_in_doubt.html", facts),
        help_text=advice if needs_advice else "",
        choices=[(answer, answers[answer]) for answer in doubt["answers"]],
        required=False,
        widget=forms.RadioSelect,
    )


def renamings_offered(doubt: NameInDoubt) -> list[tuple[str, str]]:
    wording = _("%(member)s, whose name is now %(name)s")
    return [
        (RENAME + member["id"], wording % {"member": label, "name": doubt["name"]})
        for member, (_id, label) in zip(doubt["members"], members_offered(doubt["members"]), strict=True)
        if member.get("may_rename")
    ]


def members_offered(members: list[OfferedMember]) -> list[tuple[str, str]]:
    """Each with what tells them from a namesake, or shows why they are offered."""
    return [(member["id"], with_origin(member["name"], member.get("particulars"))) for member in members]
