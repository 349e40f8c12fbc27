"""The event as a whole: settings, timetable, check-in, links and copies."""

from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubs.money import MoneyField
from clubs.names import LONGEST_NAME
from tournaments.dialogs.base import Dialog, DivisionChoice, EntrantChoice, round_number, tick
from tournaments.dialogs.tables import Numbers
from tournaments.forms import SetUpForm, paste_field
from tournaments.services import check_in, copying, phones, settings

GROUP = _("The event")
SET_UP = SetUpForm.base_fields


class Settings(Dialog):
    slug, group, heading, service = "settings", GROUP, _("Settings"), settings.change_settings
    name, starts_on, round_minutes = SET_UP["name"], SET_UP["starts_on"], SET_UP["round_minutes"]
    bye_spread, forfeit_spread = SET_UP["bye_spread"], SET_UP["forfeit_spread"]
    spread_caps = Numbers(_("Spread cap"), help_text=_("Empty for none. Several are by round, and the last repeats."))
    entry_fee = MoneyField(label=_("Entry fee"))
    accepts_one_claim = tick(_("One player's phone is enough for a result"))
    one_prize_each = tick(_("One prize each"))
    is_rated, is_public = SET_UP["is_rated"], SET_UP["is_public"]

    def present_values(self) -> dict[str, Any]:
        values = {name: getattr(self.tournament, name) for name in self.base_fields}
        return {**values, "spread_caps": ", ".join(map(str, values["spread_caps"]))}


class Timetable(Dialog):
    slug, group, heading, service = "timetable", GROUP, _("Timetable"), settings.set_timetable
    advice = _("Set a round's time, and the later ones follow. For a break, set the time of the round after it.")
    returns_to, shows_effect = "admin:timetable", False
    number = round_number()
    starts_at = forms.DateTimeField(
        label=_("Starts at"), widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
    )
    slot_minutes = forms.IntegerField(label=_("Minutes from one round to the next"), min_value=1, max_value=1440)

    def present_values(self) -> dict[str, Any]:
        event = self.tournament
        return {
            "number": 1,
            "starts_at": event.time_of(1) or f"{event.starts_on}T09:00",
            "slot_minutes": event.slot_minutes,
        }

    def full_clean(self) -> None:
        with timezone.override(self.tournament.club.zone):
            super().full_clean()

    def clean_starts_at(self) -> Any:
        if not 1900 < self.cleaned_data["starts_at"].year < 3000:
            raise forms.ValidationError(self.fields["starts_at"].error_messages["invalid"])
        return self.cleaned_data["starts_at"]


class Announce(Dialog):
    slug, group, heading, service, shows_effect = "announce", GROUP, _("Announcement"), settings.announce, False
    advice = _("Shown on the room screen and on phones. Leave it empty to take it down.")
    announcement = forms.CharField(
        label=_("Announcement"), required=False, max_length=300, widget=forms.Textarea({"rows": 3})
    )

    def present_values(self) -> dict[str, Any]:
        return {"announcement": self.tournament.announcement}


class RevokeLink(Dialog):
    slug, group, heading, service = "revoke-link", GROUP, _("A QR code is lost"), phones.revoke_link
    advice = _("The old code stops working; print the scorecard again. Choose nobody for the check-in tablet's link.")
    entrant = EntrantChoice(required=False)


class Copy(Dialog):
    slug, group, heading, service, shows_effect = "copy", GROUP, _("Copy this event"), copying.copy_tournament, False
    advice = _("The copy has the same settings, plan, divisions and prizes.")
    returns_to = "admin:entrants"
    name, starts_on = SET_UP["name"], SET_UP["starts_on"]
    with_players = tick(_("With the same players"), initial=True)

    def present_values(self) -> dict[str, Any]:
        return {"name": self.tournament.name, "starts_on": self.tournament.club.today()}


class Rehearse(Dialog):
    slug, group, heading, service, shows_effect = "rehearse", GROUP, _("Rehearse"), copying.rehearse, False
    advice = _("Practise on a private copy with made-up results. It never reaches the ratings.")


class MakeUpResults(Dialog):
    slug, heading, service, shows_effect = "make-up-results", _("Make up the results"), copying.make_up_results, False


class DiscardRehearsal(Dialog):
    slug, heading, service, shows_effect = "discard", _("Delete the rehearsal"), copying.discard_rehearsal, False
    returns_to = "admin:index"


class WalkIns(Dialog):
    slug, heading, service, shows_effect = "walk-ins", _("Add a walk-in"), check_in.add_walk_ins, False
    returns_to = "admin:check-in"
    players = paste_field(2)
    division = DivisionChoice()


class LeaveOut(Dialog):
    slug, heading, service, returns_to = (
        "leave-out",
        _("Leave out the absent"),
        check_in.leave_out_absent,
        "admin:entrants",
    )


class Split(Dialog):
    slug, heading, service, returns_to = (
        "split",
        _("Split the divisions by rating"),
        check_in.split_by_rating,
        "admin:entrants",
    )


class ChangeEntry(Dialog):
    slug, heading, service, shows_effect = "entry", _("Change an entry"), check_in.change_entry, False
    returns_to = "admin:entrants"
    entrant = EntrantChoice()
    division = DivisionChoice()
    seed_rating = forms.IntegerField(label=_("Rating"), required=False, min_value=1, max_value=4000)
    team = forms.CharField(label=_("Team"), required=False, max_length=LONGEST_NAME)
