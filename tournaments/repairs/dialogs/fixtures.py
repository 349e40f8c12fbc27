from collections.abc import Mapping
from typing import Any, cast

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.dialogs.base import Dialog, DialogGroup, EntrantChoice, MemberChoice, PairingChoice, reason
from tournaments.models import Tournament, Trait
from tournaments.namesakes import tell_from_others
from tournaments.repairs import fixtures
from tournaments.repairs.fixtures import LeaversGames, NotPlayed
from tournaments.setup.forms import paste_field


class LeagueDialog(Dialog):
    offered_with = Trait.FIXTURES


class FixtureNotPlayed(LeagueDialog):
    slug = "not-played"
    heading = _("A fixture will not be played")
    service = fixtures.record_not_played
    pairing = PairingChoice(_("Fixture"))
    outcome = forms.ChoiceField(label=_("What it counts as"), choices=NotPlayed.choices, widget=forms.RadioSelect)

    def __init__(self, data: Any, tournament: Tournament, initial: Mapping[str, Any] | None = None) -> None:
        """Opened from a fixture, it keeps to that one, and so can say who forfeits by name."""
        super().__init__(data, tournament, initial)
        menu = cast(PairingChoice, self.fields["pairing"])
        if fixture := (chosen := menu.among.filter(pk=self.number_asked("pairing"))).first():
            menu.queryset = chosen
            tell_from_others([fixture.first, fixture.second])
            forfeits = gettext("%(name)s forfeits it")
            named = {
                NotPlayed.FIRST_FORFEITS.value: forfeits % {"name": fixture.first.full_name},
                NotPlayed.SECOND_FORFEITS.value: forfeits % {"name": fixture.second.full_name},
            }
            cast(forms.ChoiceField, self.fields["outcome"]).choices = list((dict(NotPlayed.choices) | named).items())


class PlayedAfterAll(LeagueDialog):
    slug = "play-after-all"
    heading = _("A fixture will be played after all")
    service = fixtures.open_fixture_again
    advice = _("It is still to play again, and takes a score like any other.")
    pairing = PairingChoice(_("Fixture"))


class Leaver(LeagueDialog):
    slug = "leaver"
    heading = _("Someone leaves the league")
    service = fixtures.record_leaver
    advice = _("You choose what their games count for. Games that were played stay rated.")
    entrant = EntrantChoice()
    games = forms.ChoiceField(
        label=_("In the standings"),
        choices=LeaversGames.choices,
        initial=LeaversGames.VOID.value,
        widget=forms.RadioSelect,
    )


class StandIn(LeagueDialog):
    slug = "stand-in"
    heading = _("Put in a stand-in")
    service = fixtures.put_in_stand_in
    advice = _("The stand-in plays the fixtures that are left, with a record of their own.")
    entrant = EntrantChoice(_("Who is replaced"))
    players = paste_field(1)
    member = MemberChoice(required=False)

    def __init__(self, data: Any, tournament: Tournament, initial: Mapping[str, Any] | None = None) -> None:
        super().__init__(data, tournament, initial)
        name = self.fields["players"]
        name.label, name.help_text = gettext("The stand-in's name"), gettext("Add a rating after it if they have one.")
        name.widget.attrs["placeholder"] = ""


class AdjustSpread(LeagueDialog):
    slug = "adjust-spread"
    heading = _("Adjust someone's spread")
    service = fixtures.adjust_spread
    advice = _("A penalty is a line of its own. The game's scores stay as they are.")
    entrant = EntrantChoice()
    spread = forms.IntegerField(label=_("Spread"), min_value=-5000, max_value=5000, initial=-50)
    reason = reason()


DIALOGS = DialogGroup(_("Fixtures"), [FixtureNotPlayed, PlayedAfterAll, Leaver, StandIn, AdjustSpread])
