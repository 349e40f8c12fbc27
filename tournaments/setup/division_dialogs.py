"""Divisions, teams and categories."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.queries.rules import lexicons, rule_choices
from games.rule_descriptions import TILE_SET_NAMES
from ratings.models import Pool
from tournaments.dialogs.base import Dialog, DialogGroup, DivisionChoice
from tournaments.models import Tournament, Trait
from tournaments.setup.dialogs import SET_UP, PoolChoice, key_of_rules
from tournaments.setup.services import divisions, teams
from web.forms import ChangeForm

AS_THE_EVENT = _("As the event")


def rating_field(label: Any, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, min_value=0, max_value=4000, **options)


class DivisionDialog(Dialog):
    offered_with = None
    returns_to = "admin:divisions"
    shows_preview = False
    expert_fields = ("rules", "word_list", "pool")
    name = forms.CharField(label=SET_UP["name"].label, max_length=60)
    lowest_rating = rating_field(_("Lowest rating"))
    highest_rating = rating_field(_("Highest rating"))
    play_up = rating_field(_("Playing up"), help_text=_("How many points below the lowest rating a player may be."))
    rounds = forms.IntegerField(label=_("Rounds"), required=False, min_value=1, max_value=100)
    rules = forms.CharField(label=_("Rules"), required=False)
    word_list = forms.CharField(label=_("Word list"), required=False, max_length=64)
    pool = PoolChoice(required=False, empty_label=AS_THE_EVENT)

    def __init__(self, data: Any, tournament: Tournament, initial: Mapping[str, Any] | None = None) -> None:
        super().__init__(data, tournament, initial)
        self.hide_unless(Trait.ROUNDS, "rounds")
        club, is_frozen = tournament.club, self.initial.get("rules") == divisions.AS_FROZEN
        as_frozen = [(divisions.AS_FROZEN, _("Keep the present rules"))] if is_frozen else []
        self.offer("rules", [("", AS_THE_EVENT), *as_frozen, *rule_choices(club)])
        lists = [
            (one.digest, f"{one.name} ({TILE_SET_NAMES.get(one.tile_set, one.tile_set)})") for one in lexicons(club)
        ]
        self.offer("word_list", [("", AS_THE_EVENT), *lists])
        if Pool.objects.of_club(club).count() < 2:
            self.fields["pool"].widget = forms.HiddenInput()


class AddDivision(DivisionDialog):
    slug = "add-division"
    heading = _("Add a division")
    service = divisions.add_division


class ChangeDivision(ChangeForm, DivisionDialog):
    slug = "division"
    heading = _("Change a division")
    service = divisions.change_division
    prefilled = ("name",)
    division = DivisionChoice(
        widget=forms.HiddenInput, error_messages={"required": _("Choose it on the Divisions page.")}
    )

    def present_values(self) -> dict[str, Any]:
        known, asked = list(self.tournament.divisions.all()), str(self.asked.get("division", ""))
        division = next((division for division in known if str(division.pk) == asked), known[0])
        own_rules = division.rules and (key_of_rules(division.rules, self.tournament.club) or divisions.AS_FROZEN)
        return vars(division) | {
            "rounds": division.rounds.count() if Trait.ROUNDS in self.tournament.traits else None,
            "rules": own_rules or "",
            "pool": division.pool_id,
        }


class RemoveDivision(Dialog):
    slug = "remove-division"
    heading = _("Remove a division")
    offered_with = None
    service = divisions.remove_division
    advice = _("Its plan and its prizes go for good. Its players move to the division that you choose.")
    returns_to = "admin:divisions"
    shows_preview = False
    deletes = True
    division = DivisionChoice()
    move_to = DivisionChoice(_("Move its players to"), required=False)


def lines_field(label: Any) -> forms.CharField:
    return forms.CharField(label=label, required=False, max_length=20_000, widget=forms.Textarea({"rows": 5}))


class ListTeams(ChangeForm, Dialog):
    slug = "teams"
    heading = _("Teams and categories")
    offered_with = None
    service = teams.list_teams
    advice = _("One on each line. Entrants pick from these, and the standings total them across divisions.")
    returns_to = "admin:teams"
    shows_preview = False
    teams = lines_field(_("Teams"))
    categories = lines_field(_("Categories"))

    def present_values(self) -> dict[str, Any]:
        return {name: "\n".join(getattr(self.tournament, name)) for name in self.base_fields}


DIALOGS = DialogGroup(_("Divisions"), [], unlisted=[AddDivision, ChangeDivision, RemoveDivision, ListTeams])
