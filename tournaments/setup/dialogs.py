"""The event as a whole: settings, timetable, check-in, links and copies."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, cast

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubs.models import Club
from games.models import FrozenRules
from games.queries.rules import rule_choices, rules_named
from games.rules.options import Rules
from ratings.models import Pool
from ratings.queries.current import destination
from text.names import LONGEST_NAME
from tournaments.dialogs.base import (
    Dialog,
    DialogGroup,
    DivisionChoice,
    EntrantChoice,
    Numbers,
    ScopedChoice,
    round_number,
    tick,
)
from tournaments.models import Tournament, Trait
from tournaments.rounds.admin.control import offer_games
from tournaments.rounds.services import phones
from tournaments.setup.forms import SetUpForm, paste_field
from tournaments.setup.queries.teams import offered
from tournaments.setup.services import check_in, copying, deleting, settings
from web.forms import ChangeForm
from web.money import MoneyField

SET_UP = SetUpForm.base_fields


def key_of_rules(frozen: FrozenRules, club: Club) -> str:
    """Nothing, if their rule set has been changed or deleted since."""
    rules = Rules.from_data(frozen.data)
    return next((key for key, _name in rule_choices(club) if rules_named(key, club) == rules), "")


class PoolChoice(ScopedChoice):
    title = _("Rating pool")

    def within(self, tournament: Tournament) -> QuerySet[Pool]:
        return Pool.objects.of_club(tournament.club)


class SettingsDialog(ChangeForm, Dialog):
    offered_with = None
    service = settings.change_settings

    def present_values(self) -> dict[str, Any]:
        return {name: getattr(self.tournament, name) for name in self.base_fields}

    def clean(self) -> dict[str, Any]:
        return self.changes()


class Settings(SettingsDialog):
    slug = "settings"
    heading = _("Settings")
    prefilled = ("name", "starts_on", "entry_fee")
    expert_fields = ("bye_spread", "forfeit_spread", "spread_caps", "pool", "accepts_one_claim")
    name = SET_UP["name"]
    starts_on = SET_UP["starts_on"]
    round_minutes = SET_UP["round_minutes"]
    bye_spread = SET_UP["bye_spread"]
    forfeit_spread = SET_UP["forfeit_spread"]
    spread_caps = Numbers(_("Spread cap"), help_text=_("Empty for none. Several are by round, and the last repeats."))
    # Each club has its own choices, so the service checks this one.
    rules = forms.CharField(
        label=_("Rules"), required=False, widget=forms.Select, help_text=_("For games that have no moves yet.")
    )
    pool = PoolChoice(required=False, empty_label=None)
    entry_fee = MoneyField(
        label=_("Entry fee"), help_text=_("Whoever has entered keeps their fee. Change that under Fees.")
    )
    accepts_one_claim = tick(_("One player's phone is enough for a result"))
    one_prize_each = tick(_("One prize each"))
    is_rated = SET_UP["is_rated"]
    is_public = SET_UP["is_public"]
    is_junior = SET_UP["is_junior"]
    takes_sign_ups = tick(_("Takes entries"))
    places = forms.IntegerField(
        label=_("Room for"), required=False, min_value=1, max_value=30_000, help_text=_("Players. Empty for no limit.")
    )

    def __init__(self, data: Any, tournament: Tournament, initial: Mapping[str, Any] | None = None) -> None:
        super().__init__(data, tournament, initial)
        self.hide_unless(Trait.ROUNDS, "round_minutes", "bye_spread", "spread_caps")
        # A rule set may have been changed or deleted since the event froze it.
        as_frozen = [] if self.initial["rules"] else [("", _("Keep the present rules"))]
        self.fields["rules"].widget.choices = [*as_frozen, *rule_choices(tournament.club)]
        if Pool.objects.of_club(tournament.club).count() < 2:
            self.fields["pool"].widget = forms.HiddenInput()

    def present_values(self) -> dict[str, Any]:
        event = self.tournament
        return super().present_values() | {
            "spread_caps": ", ".join(map(str, event.spread_caps)),
            "rules": key_of_rules(event.rules, event.club),
            "pool": destination(event.club, event.subject, event.pool),
        }


class Timetable(Dialog):
    slug = "timetable"
    heading = _("Timetable")
    service = settings.set_timetable
    prefilled = ("starts_at", "slot_minutes")
    advice = _("Set a round's time, and the later ones follow. For a break, set the time of the round after it.")
    returns_to = "admin:timetable"
    shows_preview = False
    number = round_number()
    starts_at = forms.DateTimeField(
        label=_("Starts at"), widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
    )
    slot_minutes = forms.IntegerField(label=_("Minutes from one round to the next"), min_value=1, max_value=1440)

    def present_values(self) -> dict[str, Any]:
        event, number = self.tournament, self.number_asked("number", most=100) or 1
        at = event.time_of(number)
        return {
            "number": number,
            # On the club's clock, as it is read back.
            "starts_at": timezone.make_naive(at, event.club.zone) if at else f"{event.starts_on}T09:00",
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
    slug = "announce"
    heading = _("Announcement")
    offered_with = None
    service = settings.announce
    shows_preview = False
    advice = _("Shown on the room screen and on phones. Leave it empty to take it down.")
    announcement = forms.CharField(
        label=_("Announcement"), required=False, max_length=300, widget=forms.Textarea({"rows": 3})
    )

    def present_values(self) -> dict[str, Any]:
        return {"announcement": self.tournament.announcement}


class RevokeLink(Dialog):
    slug = "revoke-link"
    heading = _("A QR code is lost")
    offered_with = None
    service = phones.revoke_link
    advice = _("The old code stops working; print the scorecard again. Choose nobody for the check-in tablet's link.")
    entrant = EntrantChoice(required=False)


class Copy(Dialog):
    slug = "copy"
    heading = _("Copy this event")
    offered_with = None
    service = copying.copy_tournament
    prefilled = ("name", "starts_on")
    shows_preview = False
    advice = _("The copy has the same settings, plan, timetable, divisions and prizes.")
    returns_to = "admin:entrants"
    name = SET_UP["name"]
    starts_on = SET_UP["starts_on"]
    with_players = tick(_("With the same players"), initial=True)

    def present_values(self) -> dict[str, Any]:
        return {"name": self.tournament.name, "starts_on": self.tournament.club.today()}


class Rehearse(Dialog):
    slug = "rehearse"
    heading = _("Rehearse")
    service = copying.rehearse
    shows_preview = False
    advice = _("Practise on a private copy with made-up results. It never reaches the ratings.")


class Delete(Dialog):
    slug = "delete"
    heading = _("Delete this event")
    offered_with = None
    service = deleting.delete_tournament
    advice = _("For an event made by mistake, with no results. Its entries, sign-ups and fees go for good.")
    returns_to = "admin:index"
    shows_preview = False
    deletes = True


class MakeUpResults(Dialog):
    slug = "make-up-results"
    heading = _("Make up the results")
    service = copying.make_up_results
    shows_preview = False


class DiscardRehearsal(Dialog):
    slug = "discard"
    heading = _("Delete the rehearsal")
    service = copying.discard_rehearsal
    shows_preview = False
    advice = _("Its results, and the players made up for it, go for good. The real event is not touched.")
    returns_to = "admin:index"
    deletes = True


class WalkIns(Dialog):
    slug = "walk-ins"
    heading = _("Add a walk-in")
    service = check_in.add_walk_ins
    shows_preview = False
    returns_to = "admin:check-in"
    players = paste_field(2)
    division = DivisionChoice()

    def after_saving(self, request: HttpRequest) -> None:
        offer_games(request, self.tournament)


class LeaveOut(Dialog):
    slug = "leave-out"
    heading = _("Leave out the absent")
    service = check_in.leave_out_absent
    returns_to = "admin:entrants"


class Split(Dialog):
    slug = "split"
    heading = _("Split the divisions by rating")
    offered_with = None
    service = check_in.split_by_rating
    returns_to = "admin:entrants"


class ChangeEntry(ChangeForm, Dialog):
    slug = "entry"
    heading = _("Change an entry")
    offered_with = None
    service = check_in.change_entry
    shows_preview = False
    returns_to = "admin:entrants"
    entrant = EntrantChoice()
    division = DivisionChoice()
    seed_rating = forms.IntegerField(label=_("Rating"), required=False, min_value=1, max_value=4000)
    team = forms.CharField(label=_("Team"), required=False, max_length=LONGEST_NAME)
    category = forms.CharField(label=_("Category"), required=False, max_length=LONGEST_NAME)

    def __init__(self, data: Any, tournament: Tournament, initial: Mapping[str, Any] | None = None) -> None:
        super().__init__(data, tournament, initial)
        menu = cast(EntrantChoice, self.fields["entrant"])
        if self.present_values():  # The page shows one player's entry, which must not be saved as another's.
            menu.queryset = menu.among.filter(pk=self.number_asked("entrant"))
        elif self.is_bound:
            with suppress(forms.ValidationError):  # The page was blank, so what was left blank stays as it is.
                self.asked = {"entrant": menu.clean(self["entrant"].data).pk}
                self.initial = {**self.initial, **self.asked, **self.present_values()}
        for name, listed in (("team", tournament.teams), ("category", tournament.categories)):
            if listed:
                names = dict.fromkeys(["", *offered(tournament, name), self.initial.get(name, "")])
                self.offer(name, [(choice, choice) for choice in names])

    def present_values(self) -> dict[str, Any]:
        return self.values_of("entrant", **{name: name for name in ("division", "seed_rating", "team", "category")})


DIALOGS = DialogGroup(
    _("The event"),
    [Settings, Timetable, Announce, RevokeLink, Copy, Rehearse, Delete],
    unlisted=[MakeUpResults, DiscardRehearsal, WalkIns, LeaveOut, Split, ChangeEntry],
)
