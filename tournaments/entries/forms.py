import zlib
from typing import Any
from uuid import UUID

from django import forms
from django.template.defaultfilters import floatformat
from django.utils.translation import gettext_lazy as _

from clubs.privacy.masking import shown
from ratings.services.seeds import HIGHEST_SEED, LOWEST_SEED
from text.names import LONGEST_NAME
from tournaments.entries.queries.flyer import Fee, fees_on_offer
from tournaments.entries.queries.statuses import EntryStatus
from tournaments.entries.services.checking import LONGEST_ANSWER
from tournaments.models import Tournament
from tournaments.setup.queries.teams import offered
from web.email_addresses import EmailField
from web.forms import ChangeForm


def menu(label: Any, choices: list[str], *, required: bool = False) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, required=required, choices=[(choice, choice) for choice in ["", *choices]])


class EntryForm(forms.Form):
    """It has only the fields that mean something to this event."""

    name = forms.CharField(label=_("Name"), max_length=LONGEST_NAME, widget=forms.TextInput({"autocomplete": "name"}))
    email = EmailField(required=False, widget=forms.EmailInput({"autocomplete": "email"}))
    phone = forms.CharField(label=_("Phone"), max_length=40, required=False, widget=forms.TelInput)
    rating = forms.IntegerField(
        label=_("Rating, if you have one"), required=False, min_value=LOWEST_SEED, max_value=HIGHEST_SEED
    )

    def __init__(self, data: Any, tournament: Tournament, *, for_member: bool = False, **options: Any) -> None:
        super().__init__(data, **options)
        self.tournament = tournament
        if for_member:
            self.fields.clear()
        self.add_divisions()
        for name, label, listed in (
            ("team", _("Team"), tournament.teams),
            ("category", _("Category"), tournament.categories),
        ):
            if listed:
                self.fields[name] = menu(label, offered(tournament, name))
        if any(fee.name for fee in self.fees()):
            choices = [(fee.name, f"{fee.label}: {floatformat(fee.amount, -2)}") for fee in self.fees()]
            self.fields["fee_tier"] = forms.ChoiceField(label=_("Fee"), choices=choices, required=False)
        # Named for their text, so that an answer from an old page cannot land under another question.
        questions = shown(tournament, "questions")
        self.questions = {f"answer{zlib.crc32(asked['text'].encode())}": asked for asked in questions}
        for name, asked in self.questions.items():
            label, required = asked["text"], asked["is_required"]
            typed = forms.CharField(label=label, required=required, max_length=LONGEST_ANSWER)
            self.fields[name] = menu(label, asked["choices"], required=required) if asked["choices"] else typed

    def fees(self) -> list[Fee]:
        return fees_on_offer(self.tournament)

    def add_divisions(self) -> None:
        choices = [
            (str(division.pk), ", ".join(filter(None, [division.name, division.limits])))
            for division in self.tournament.divisions.all()
        ]
        if len(choices) > 1:
            self.fields["division"] = forms.TypedChoiceField(
                label=_("Division"),
                choices=[("", _("Wherever my rating puts me")), *choices],
                required=False,
                coerce=UUID,
                empty_value=None,
            )

    def values(self) -> dict[str, Any]:
        return self.values_of(list(self.fields))

    def values_of(self, names: list[str]) -> dict[str, Any]:
        answers = {self.questions[name]["text"]: self.cleaned_data[name] for name in names if name in self.questions}
        return {name: self.cleaned_data[name] for name in names if name not in self.questions} | {"answers": answers}


class ChangeEntryForm(ChangeForm, EntryForm):
    def __init__(self, data: Any, status: EntryStatus) -> None:
        sign_up, holder, self.status = status.sign_up, status.holder, status
        super().__init__(data, sign_up.tournament)
        answers = shown(sign_up, "answers")
        self.initial = {
            **vars(sign_up),
            "division": sign_up.division_id if sign_up.division_id == holder.division_id else None,
            "team": holder.team,
            "category": holder.category,
            **{name: answers.get(asked["text"], "") for name, asked in self.questions.items()},
        }
        settled = [*(["name", "rating"] if sign_up.player_id else []), *(["fee_tier"] if status.account.paid else [])]
        for name in settled:
            self.fields.pop(name, None)
        if sign_up.follows_member:
            self.fields["email"].help_text = _("Letters go to the address that the club has, unless you change this.")

    def fees(self) -> list[Fee]:
        """They keep the fee that they entered at, even once it is no longer offered."""
        own = Fee(self.status.sign_up.fee_tier, self.status.account.fee)
        return [own, *(fee for fee in super().fees() if fee.name != own.name)]

    def values(self) -> dict[str, Any]:
        return self.values_of(self.changed_data)


class PersonForm(EntryForm):
    """One person of a group, who shares its address and phone. Left empty, it is passed over."""

    def __init__(self, data: Any, tournament: Tournament, number: int) -> None:
        super().__init__(data, tournament, prefix=f"p{number}", use_required_attribute=False, empty_permitted=True)
        self.number = number
        del self.fields["email"], self.fields["phone"]
        self.fields["name"].widget.attrs["autocomplete"] = "off"

    def has_changed(self) -> bool:
        """The menu of fees always sends one."""
        return bool(set(self.changed_data) - {"fee_tier"})


class ContactForm(forms.Form):
    email = EntryForm.base_fields["email"]
    phone = EntryForm.base_fields["phone"]


class GroupAddressForm(ChangeForm, forms.Form):
    email = EntryForm.base_fields["email"]
