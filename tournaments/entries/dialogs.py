"""The event's page and its entry form."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from text.names import LONGEST_NAME
from tournaments.dialogs.base import Dialog, DialogGroup, tick
from tournaments.entries.services import form_parts
from tournaments.models import Tournament
from tournaments.setup.dialogs import SET_UP, Settings, SettingsDialog
from tournaments.setup.services.entrants import MOST_ENTRANTS
from web.forms import day_field
from web.money import MoneyField


def text_field(label: Any, rows: int, **options: Any) -> forms.CharField:
    return forms.CharField(
        label=label, required=False, max_length=4000, widget=forms.Textarea({"rows": rows}), **options
    )


class EntryFormDialog(Dialog):
    offered_with = None
    returns_to = "admin:entry-form"
    shows_preview = False


class Flyer(SettingsDialog, EntryFormDialog):
    slug = "page"
    heading = _("The event's page")
    advice = _("Everyone can read this. The page adds the divisions, timetable, fees, prizes and players by itself.")
    returns_to = "tournaments:about"
    ends_on = day_field(_("Last day"), required=False)
    venue = forms.CharField(label=_("Venue"), required=False, max_length=LONGEST_NAME)
    about = text_field(_("About the event"), 6)
    how_to_pay = text_field(_("How to pay"), 3, help_text=_("Tilehall takes no money."))
    prize_notes = text_field(_("Prizes"), 3)
    contact = forms.CharField(label=_("Contact"), required=False, max_length=LONGEST_NAME)


class EntryRules(SettingsDialog, EntryFormDialog):
    slug = "entry-rules"
    heading = _("Places and deadline")
    prefilled = ("entry_fee",)
    takes_sign_ups = Settings.base_fields["takes_sign_ups"]
    places = Settings.base_fields["places"]
    entries_close_on = day_field(_("Last day to enter"), required=False)
    most_waiting = forms.IntegerField(
        label=_("Longest waiting list"),
        required=False,
        min_value=0,
        max_value=MOST_ENTRANTS,
        help_text=_("Empty for no limit, or 0 for no waiting list."),
    )
    entry_fee = Settings.base_fields["entry_fee"]
    accepts = forms.ChoiceField(
        label=_("Entries that are accepted by themselves"),
        required=False,
        choices=Tournament.Accepts.choices,
        help_text=_("An accepted name is public. An entry that is in any doubt always waits for you."),
    )


class AddFee(EntryFormDialog):
    slug = "add-fee"
    heading = _("Add a fee")
    advice = _("Such as a rate for students, or for entering early.")
    service = form_parts.add_fee
    name = forms.CharField(label=SET_UP["name"].label, max_length=LONGEST_NAME)
    amount = MoneyField(label=_("Amount"))
    until = day_field(_("Offered until"), required=False)


class RemoveFee(EntryFormDialog):
    slug = "remove-fee"
    heading = _("Remove")
    service = form_parts.remove_fee
    name = AddFee.base_fields["name"]


class AddQuestion(EntryFormDialog):
    slug = "add-question"
    heading = _("Add a question")
    advice = _("Only this club's directors see the answers.")
    service = form_parts.add_question
    text = forms.CharField(label=_("Question"), max_length=LONGEST_NAME)
    choices = text_field(_("Choices"), 3, help_text=_("One on each line. Leave it empty for a typed answer."))
    is_required = tick(_("It must be answered"))


class RemoveQuestion(EntryFormDialog):
    slug = "remove-question"
    heading = _("Remove")
    service = form_parts.remove_question
    text = AddQuestion.base_fields["text"]


DIALOGS = DialogGroup(_("Sign-ups"), [], unlisted=[Flyer, EntryRules, AddFee, RemoveFee, AddQuestion, RemoveQuestion])
