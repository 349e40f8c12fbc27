from collections import Counter
from typing import Any
from uuid import UUID

from django import forms
from django.utils.translation import gettext_lazy as _

from clubs.choices import ClubMemberField
from clubs.matching import match_names
from clubs.models import Club
from games.models import Game
from games.queries.rules import rule_choices
from games.rule_descriptions import TILE_SET_NAMES
from games.services.games import FEWEST_SEATS, MOST_SEATS
from text.likeness import MOST_CANDIDATES, likeness_key
from text.names import LONGEST_NAME, fold
from web import menus
from web.forms import ENCODING_NAMES, day_field


class SeatsForm(forms.Form):
    def add_seat(self, club: Club, seat: int) -> None:
        self.fields[f"seat{seat}"] = ClubMemberField(
            club, label=_("Player %(seat)d") % {"seat": seat}, required=seat <= FEWEST_SEATS
        )

    def taken_seats(self) -> dict[int, UUID]:
        chosen = {seat: self.cleaned_data.get(f"seat{seat}") for seat in range(1, MOST_SEATS + 1)}
        return {seat: player.pk for seat, player in chosen.items() if player}


class NewGameForm(SeatsForm):
    def __init__(self, data: Any, club: Club) -> None:
        super().__init__(data)
        for seat in range(1, MOST_SEATS + 1):
            self.add_seat(club, seat)
        self.fields["rules"] = forms.ChoiceField(
            label=_("Rules"),
            choices=rule_choices(club),
            help_text=_("Sözcük's own board is unknown, so the standard one stands in."),
        )
        self.fields["bonus_squares"] = forms.CharField(
            label=_("+30 squares"), required=False, help_text=_("For Sözcük: this game's squares, such as J8 C3.")
        )
        self.fields["game_minutes"] = forms.TypedChoiceField(
            label=_("Minutes for the whole game"),
            choices=[("", _("As the rules say")), (15, "15"), (30, "30"), (60, "60")],
            coerce=int,
            empty_value=None,
            required=False,
        )


class OtherEditionForm(SeatsForm):
    edition = forms.ChoiceField(label=_("Edition"), choices=Game.Edition.choices)

    def __init__(self, data: Any, club: Club) -> None:
        super().__init__(data)
        for seat in range(1, MOST_SEATS + 1):
            self.add_seat(club, seat)
            label = _("Chips or place of player %(seat)d") % {"seat": seat}
            self.fields[f"figure{seat}"] = forms.IntegerField(label=label, min_value=0, max_value=99, required=False)

    def clean(self) -> None:
        for seat in self.taken_seats():
            if self.cleaned_data.get(f"figure{seat}") is None and f"figure{seat}" not in self.errors:
                self.add_error(f"figure{seat}", forms.Field.default_error_messages["required"])


class SheetForm(forms.Form):
    """Everything that a scoresheet's buttons and boxes send."""

    version = forms.IntegerField(min_value=0, required=False)
    revision = forms.IntegerField(min_value=0, required=False)
    number = forms.IntegerField(min_value=1, required=False)
    seat = forms.IntegerField(min_value=0, required=False)
    move = forms.CharField(label=_("Move"), max_length=200, required=False)
    rack = forms.CharField(label=_("Rack"), max_length=60, required=False)
    tiles = forms.CharField(label=_("Tiles"), max_length=60, required=False)
    text = forms.CharField(label=_("Note"), max_length=190, required=False)
    announced = forms.IntegerField(label=_("Announced score"), min_value=0, max_value=2000, required=False)
    over = forms.RegexField(
        r"^[0-9]{1,2}[:.][0-5][0-9]$",
        label=_("Overtime"),
        required=False,
        error_messages={"invalid": _("Type minutes and seconds: 0:10 is ten seconds, and 10:00 is ten minutes.")},
    )
    is_automatic = forms.BooleanField(required=False)  # The sheet's own clock sent the overtime, unasked.
    answer = forms.CharField(required=False)
    overruled = forms.BooleanField(required=False)
    reason = forms.CharField(max_length=500, required=False)


class ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class ManyFilesField(forms.FileField):
    def clean(self, data: Any, initial: Any = None) -> Any:
        return [forms.FileField.clean(self, file) for file in data or [None]]


class ImportForm(forms.Form):
    files = ManyFilesField(  # type: ignore[assignment]
        label=_("GCG files, or a zip of them"), widget=ManyFilesInput, allow_empty_file=True
    )
    tile_set = forms.ChoiceField(
        label=_("Tile set"), required=False, choices=[("", _("As each file suggests")), *TILE_SET_NAMES.items()]
    )
    played_on = day_field(
        _("Date"), required=False, help_text=_("Today, if left empty. Each game can have its own later.")
    )


class MatchForm(forms.Form):
    """A box for each name in the files, which holds a member's name or a new one."""

    def __init__(self, data: Any, club: Club, names: list[str]) -> None:
        super().__init__(data)
        self.names, self.members = names, dict[str, UUID]()
        matches, labels, seen = match_names(club, names, any_order=True), {}, Counter[str]()
        for pk, name in matches.full_names.items():
            seen[name] += 1
            labels[pk] = matches.label(pk) + f" ({seen[name]})" * (seen[name] > 1)
            self.members[labels[pk]] = UUID(pk)
        alike = {*matches.sure.values(), *(pk for found in matches.near.values() for pk in found)}
        self.suggested = [label for pk, label in labels.items() if len(labels) <= menus.MOST_LISTED or pk in alike]
        newcomers: dict[str, str] = {}
        for index, name in enumerate(names):
            likely = matches.likely(name)
            hint: Any
            if len(likely) == 1 and likeness_key(matches.full_names[likely[0]]) == likeness_key(name):
                label, hint = labels[likely[0]], _("A member.")
            elif likely:  # The box is left empty, so that the form cannot be sent without an answer.
                asked = _("Is this %(members)s? Type the member's name, or another name for a new member.")
                label, hint = "", asked % {"members": " / ".join(labels[pk] for pk in likely[:MOST_CANDIDATES])}
            else:
                label, hint = newcomers.setdefault(fold(name) or name, name), _("A new member.")
            self.fields[f"name{index}"] = forms.CharField(
                label=name,
                initial=label,
                help_text=hint,
                max_length=2 * LONGEST_NAME + 20,
                widget=forms.TextInput({"list": "members"}),
            )

    def matches(self) -> dict[str, UUID | str]:
        typed = {name: self.cleaned_data[f"name{index}"] for index, name in enumerate(self.names)}
        return {name: self.members.get(label, label) for name, label in typed.items()}


class EncodingForm(forms.Form):
    encoding = forms.ChoiceField(
        label=_("If letters look wrong, read the files as"),
        choices=[("", _("Tilehall's guess")), *ENCODING_NAMES.items()],
        required=False,
    )
